"""Whatever has the form of an address, wherever it stands: inside links too."""

import re
from collections.abc import Callable, Iterator
from itertools import chain

from linksift._context.decoded_text import Span
from linksift._context.layout.breaks import BREAK
from linksift._find.hosts import IPV4, has_tld
from linksift._sheets.redaction.searching import lowered, matches_at, starts_before, starts_of

_AT_HOST = re.compile(r"@(?:[\w-]++\.)+[^\W\d_]{2,}+")
_BROKEN_HOST = re.compile(rf"@([\w.-]++){BREAK}([\w-]++(?:\.[\w-]++)++)(?!@)")
_LOCAL_PART = re.compile(r"[\w.+'%$-]{0,200}(?<=[^\W_])|")  # it is read backwards
_PHONE_KEYS = ("tel", "phone", "mobile", "msisdn", "fax")
_PHONE = re.compile(
    r"(?<![\w.+-])(?<!\d:\d\d )"
    r"(\+[1-9]\d{7,14}|(?:\(\d{3}\)[ +]?|\d{3}[-.])\d{3}[-.]\d{4})(?![-.]?\d|\w)"
    rf"|(?i:\b(?:{'|'.join(_PHONE_KEYS)})(?:_?n(?:o|umber))?[=/]|wa\.me/)"
    r"(\+?\d[\d+()-]{5,20}\d)"
)
_PLUS = re.compile(r"\+\d{8}")
_LAST_GROUP = re.compile(r"[-.](?<=\d{3}.)\d{4}(?!\w)")
_IP_IN_NAME = re.compile(rf"(?<!\d)(?<!\d\.){IPV4}(?=\.[A-Za-z][\w-]*+\.[\w.-]*[a-z]{{2}})")
_NAME_AFTER_DIGIT = re.compile(r"\.(?<=\d\.)[A-Za-z][\w-]*+(?=\.)")


def _emails(text: str) -> Iterator[Span]:
    # A host with no TLD at a line's end goes on in the next line, if that gives it one.
    broken = (h for h in _BROKEN_HOST.finditer(text) if has_tld(h[2]) and not has_tld(h[1]))
    for host in chain(_AT_HOST.finditer(text), broken):
        at = host.start()
        local = _LOCAL_PART.match(text[max(0, at - 200) : at][::-1])
        if local and local[0]:
            yield at - local.end(), host.end()


def _phones(text: str) -> Iterator[Span]:
    starts = [
        *starts_before(_PLUS, text, [0]),
        *starts_before(_LAST_GROUP, text, range(len("202-555"), len("(202) 555") + 1)),
        *starts_of([*_PHONE_KEYS, "wa.me/"], lowered(text)),
    ]
    return (found.span(found.lastindex or 0) for found in matches_at(_PHONE, text, starts))


def _ips(text: str) -> Iterator[Span]:
    lengths = range(len("1.1.1.1"), len("255.255.255.255") + 1)
    starts = starts_before(_NAME_AFTER_DIGIT, text, lengths)
    return (found.span() for found in matches_at(_IP_IN_NAME, text, starts))


FORMS: dict[str, Callable[[str], Iterator[Span]]] = {
    "email": _emails,
    "phone": _phones,
    "ip": _ips,
}
