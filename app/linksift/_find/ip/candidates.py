"""What is spelled like an IP address. `ipaddress` says whether it is one."""

import re
from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import lru_cache
from heapq import merge
from ipaddress import IPv4Address, IPv6Address, ip_address

from linksift._context.decoded_text import Span
from linksift._context.lookbehind import Lookbehind

_MOST_REMEMBERED = 4096  # addresses; a log repeats them
_HEX = "[0-9A-Fa-f]"
# Both open with a literal, which Python finds far faster than a digit.
LAST_THREE_PARTS = r"\.(?<=[0-9]\.)[0-9]{1,3}+\.[0-9]{1,3}+\.[0-9]{1,3}+(?![0-9])"
_COLONS = re.compile(rf":(?::|(?:{_HEX}{{1,4}}+:){{5}})[0-9A-Fa-f:]*+(?>(?:\.[0-9]++)*)")
_FIRST_PART = re.compile(rf"(?:(?<=%{_HEX}{_HEX})|(?<![0-9%])|(?<=%)(?![0-9]{{3}}))[0-9]{{1,3}}\Z")
_FIRST_GROUPS = Lookbehind(r"[0-9A-Fa-f:]*+")
_WORD_CHARACTER = re.compile(r"[A-Za-z0-9_]")
_PORT = re.compile(r"[:.][0-9]{1,5}\Z")
# Colons also end a sentence, as in "line 12::". So these need brackets or a prefix length.
_ONLY_COLONS_FOLLOW = re.compile(rf"(?!(?i:f[c-f]){_HEX}{{2}}){_HEX}*+::")
_NETWORK_END = re.compile(r"\]|/[0-9]")
# The ranges in use: global, local, multicast, loopback, and those that hold an IPv4 address.
_IN_USE = re.compile(
    rf"(?i)(?:[23]{_HEX}{{3}}|f[c-f]{_HEX}{{2}}|64:ff9b):|[0:]++(?:1?\Z|ffff:)|.*\."
)
_RESOLVERS = ("1.1.1.1", "1.0.0.1", "4.2.2.2", "8.8.4.4", "8.8.8.8", "9.9.9.9")


class Form(IntEnum):
    """What a spelling alone says."""

    FAMILIAR = 0  # IPv4 that is private, a mask or a well-known resolver
    IPV4 = 1
    LOW = 2  # IPv4 whose numbers are as low as those of a version or a section
    MALFORMED = 3  # four numbers that are no address
    IPV6 = 4
    UNUSED = 5  # IPv6 in a range that nobody has been given


@lru_cache(_MOST_REMEMBERED)
def parsed(value: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(value)
    except ValueError:
        return None


def spans(text: str, last_parts: Iterable[Span]) -> Iterator[Span]:
    """Those of IPv6, and of the IPv4 with these last parts, in order. They may overlap."""
    return merge(_ipv4_spans(text, last_parts), _ipv6_spans(text))


@lru_cache(_MOST_REMEMBERED)
def form_of(value: str) -> Form:
    if ":" in value:
        return Form.IPV6 if _IN_USE.match(value) else Form.UNUSED
    if not (address := parsed(value)):
        return Form.MALFORMED
    if value in _RESOLVERS or value == "0.0.0.0" or (address.packed[0] and address.is_private):
        return Form.FAMILIAR
    return Form.LOW if max(address.packed[:2]) <= 20 and address.packed[2] < 50 else Form.IPV4


def _ipv4_spans(text: str, last_parts: Iterable[Span]) -> Iterator[Span]:
    for dot, end in last_parts:
        if first := _FIRST_PART.search(text, max(0, dot - 3), dot):
            yield first.start(), end


def _ipv6_spans(text: str) -> Iterator[Span]:
    for rest in _COLONS.finditer(text):
        start, end = rest.span()
        if _WORD_CHARACTER.match(text, end):  # a word follows: std::vec, or fe80::1:eth0
            end = text.rfind(":", start, end)
            if end - start < 3 or text[end - 1] == ":":
                continue
        groups = _FIRST_GROUPS.match(text, start)
        start = groups.start if groups else start
        # A label may end in hex digits, as "source:" and "IPv6:" do.
        is_labelled = start and _WORD_CHARACTER.match(text, start - 1)
        if is_labelled or text.find(":", start, start + 5) < 0:
            start = text.index(":", start) + 1
        elif text[start] == ":" and text[start + 1] != ":":
            start += 1
        written = text[start:end]
        for value in (written, written.removesuffix(":"), _PORT.sub("", written)):
            if ":" in value and parsed(value):
                end = start + len(value)
                if not _ONLY_COLONS_FOLLOW.fullmatch(value) or _NETWORK_END.match(text, end):
                    yield start, end
                break
