"""The host grammar that links, emails and domains share."""

import re
from functools import cache, lru_cache

from linksift._data import characters as table
from linksift._find.chars import ALNUM, INVISIBLE, Run, is_unspaced, unspaced
from linksift._grammar import COMMONEST_TLDS, SURE_TLDS, TLDS, WORD_TLDS, any_of

MAX_LABEL = 63  # RFC 1035, section 2.3.4
MAX_HOST = 253
_LONGEST_GLUED = 60
_REACH = 300  # a host, and enough of what is glued to it

# Underscores are not valid in host names, but DNS and browsers take them.
HOST_RUN = Run(ALNUM + r"._\-", table.WORD)
# An ASCII host with an alphabetic last label, which needs none of the checks below.
PLAIN_HOST = rf"(?>(?:[{ALNUM}]++[.-](?=[{ALNUM}])){{1,20}})(?<=\.)(?:[a-z]++|[A-Z]++)(?![A-Za-z])"

_EDGE = "._-·・" + INVISIBLE
_LETTERS = re.compile(r"[A-Za-z]*+")
# A sentence or a footnote's number, with no space after a host in lower case.
_GLUED_TO_HOST = re.compile(
    rf"(?<=\.)(?:(?P<tld>[a-z]{{2,}}+)(?P<dot>\.)?(?P<word>[A-Z][a-z]*+)"
    rf"|(?P<sure>{any_of(SURE_TLDS)})[\d²³¹⁰-⁹][\d.-]*+)\Z"
)
_OCTET = r"(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])"
IPV4 = rf"{_OCTET}(?:\.{_OCTET}){{3}}"
_HOST_IN_LINK = re.compile(r"(?:[A-Za-z0-9+.-]++://)?(?:[^/?#]*@)?(\[[^\]]*+\]|[^/?#:]*+)")


def host_end(text: str, start: int) -> int:
    """Where the host that starts at ``start`` ends, less the sentence glued to it."""
    # Hosts may be glued together in one long run, so read on only when no cut comes in reach.
    window = text[start : start + _REACH]
    host = window[: HOST_RUN.end(window, 0)].partition("...")[0]
    if not host.isascii():
        host = _without_sentence(host)
    if len(host) == _REACH:
        host = text[start : HOST_RUN.end(text, start)]
    host = host.rstrip(_EDGE)
    if not text.startswith(("/", "@"), start + len(host)):
        host = _without_glued(host)
    name, dot, last = host.rpartition(".")
    if dot and not last.isalnum() and not text.startswith(("/", "@"), start + len(host)):
        # "example.com-based", "example.com--and so on"
        tld = re.split("[-·]", last, maxsplit=1)[0]
        if (before_underscore := tld.partition("_")[0]) in COMMONEST_TLDS:
            tld = before_underscore
        if is_tld(tld) and name.lower() != "www" and not is_tld(last):
            return start + len(name) + 1 + len(tld)
    return start + len(host)


def _without_glued(host: str) -> str:
    """Cut ``example.com.Thanks``. In ``example.com.Call``, the last label is a TLD by chance."""
    if host[-1:].islower() and host.islower():
        return host
    glued = _GLUED_TO_HOST.search(host, max(0, len(host) - _LONGEST_GLUED))
    if not glued or host[: glued.start()].lower() in ("www.", "."):
        return host
    tld, word = glued["tld"] or glued["sure"], (glued["word"] or "").lower()
    if glued["dot"] and word in TLDS:
        is_glued = tld in SURE_TLDS and (len(word) > 2 or word in WORD_TLDS)
    else:
        is_glued = tld in SURE_TLDS or (len(tld) == 2 and tld in TLDS and tld + word not in TLDS)
    return host[: glued.start() + len(tld)] if is_glued else host


def _without_sentence(host: str) -> str:
    """Cut ``example.com谢谢`` where the script changes after a whole host."""
    for run in unspaced().finditer(host):
        whole = host[: run.start()].rstrip(INVISIBLE)
        name, _, last = whole.removesuffix(".").rpartition(".")
        if whole.endswith(".") and has_tld(host.rstrip(_EDGE)):
            continue
        if name not in ("", "www") and last.isascii() and is_tld(last):
            return whole
        if whole.lower() == "localhost" or re.fullmatch(IPV4, whole):
            return whole
    if is_unspaced(host[-1]) and not has_tld(host):
        # An unknown TLD is noted later; the sentence after it is still no part of it.
        name, dot, last = host.rpartition(".")
        if dot and (letters := _LETTERS.match(last)) and letters[0]:
            return f"{name}.{letters[0]}"
    return host


def is_well_formed(host: str) -> bool:
    """Whether no label is empty, or starts or ends with a hyphen."""
    if ".." in host or ".-" in host or "-." in host:
        return False
    return host[:1].isalnum() or (host[:1] not in ".-" and any(map(str.isalnum, host)))


def fits_dns(host: str) -> bool:
    """Whether the host and its labels are short enough to exist."""
    return len(host) <= MAX_LABEL or (
        len(host) <= MAX_HOST and max(map(len, host.split("."))) <= MAX_LABEL
    )


def is_tld(label: str) -> bool:
    """Whether a label is a real top-level domain, in any letter case or IDNA spelling."""
    lowered = label.lower()
    if lowered in TLDS or label.isascii() or is_unspaced(label[0]):
        return lowered in TLDS
    return to_unicode(label) in TLDS


def has_tld(host: str) -> bool:
    """Whether a host has a name and then a real top-level domain."""
    name, _, last = host.rpartition(".")
    return bool(name) and is_tld(last)


def is_ip(host: str) -> bool:
    """Whether a link's host is an IP address."""
    return host.startswith("[") or (host[-1:].isdigit() and re.fullmatch(IPV4, host) is not None)


def is_ipv6(address: str) -> bool:
    """Whether the text between a host's square brackets is an IPv6 address."""
    import ipaddress

    try:
        ipaddress.IPv6Address(address)
    except ValueError:
        return False
    return True


def host_span(link: str) -> tuple[int, int]:
    """Where the host is in a link that was found, less its root dot."""
    found = _HOST_IN_LINK.match(link)
    assert found  # every part of the pattern is optional
    start, end = found.span(1)
    return start, end - (link[end - 1] == ".")


def host_of(link: str) -> str:
    """The host of a link that was found, as written."""
    start, end = host_span(link)
    return link[start:end]


def is_plain_ascii(lowered: str) -> bool:
    """Whether IDNA has nothing to map or decode in a lower-case text."""
    return lowered.isascii() and "xn--" not in lowered


def to_unicode(host: str) -> str:
    """The host in lower case, mapped by UTS #46, with punycode decoded. Never raises."""
    lowered = host.lower()
    if len(host) > 4 * MAX_HOST or (host.isascii() and is_plain_ascii(lowered)):
        return lowered
    return ".".join(map(_unicode_label, host.split(".")))


def to_ascii(host: str) -> str:
    """The host as DNS spells it. Never raises."""
    return ".".join(
        label
        if label.isascii() or len(label) > MAX_HOST  # punycode takes quadratic time
        else "xn--" + label.encode("punycode").decode()
        for label in to_unicode(host).split(".")
    )


@lru_cache(maxsize=4096)
def _unicode_label(label: str) -> str:
    try:
        if not label.isascii():
            import idna

            label = idna.uts46_remap(label, std3_rules=False)
        label = label.lower() if label.isascii() else label
        if label.startswith("xn--"):
            decoded = label[4:].encode("ascii").decode("punycode")
            # "xn--example-" decodes to "example", and is not that host.
            return label if decoded.isascii() else decoded
    except ValueError:
        return label.lower()
    return label


def registrable(host: str) -> str:
    """The public suffix and one label more; the host itself when it has no more."""
    if is_ip(host):
        return host
    rules = _suffix_rules()
    labels = host.split(".")
    names = [to_unicode(label) for label in labels[-10:]]
    suffix_length = 1
    for length in range(2, len(names) + 1):
        name = ".".join(names[-length:])
        if "!" + name in rules:
            suffix_length = length - 1
            break
        if name in rules or "*." + name.partition(".")[2] in rules:
            suffix_length = length
    return ".".join(labels[-suffix_length - 1 :])


@cache
def _suffix_rules() -> frozenset[str]:
    from linksift._data import suffixes

    return frozenset(suffixes.RULES.split())
