"""Message-IDs and ``cid:`` names, which have an address's form (RFC 5322, section 3.6.4)."""

import re

from linksift._context.decoded_text import Span
from linksift._find.chars import before
from linksift._grammar import any_of

_FIELDS = (
    "message-id",
    "message_id",
    "messageid",
    "msgid",
    "in-reply-to",
    "references",
    "content-id",
)
_LONGEST_ID = 250  # RFC 5536, section 3.1.3
_LONGEST_LEAD = 40

# Read backwards from the "<" of a field's first ID.
FIELD_BACKWARDS = rf""""?\s*+[:=]["']?(?i:{any_of(name[::-1] for name in _FIELDS)})"""
_FIELD_BACKWARDS = re.compile(rf"([^\s<>]*+)<{FIELD_BACKWARDS}|([^\s<>:]*+):(?i:di[cu])\b")
# Mail programs fold IDs, and quote them with spaces.
_ID = rf"(?=[^<>]{{1,{_LONGEST_ID}}}+>)(?![^<>]*?(?:://|\n\S))[^<>]++"
_LIST = re.compile(rf"{_ID}(?>(?:>,?(?:\r?\n(?=[ \t]))?[ \t]{{0,{_LONGEST_LEAD}}}+<{_ID})*)")
_LONE_ID = re.compile(r"[\w.!#$%&'*+=~-]++@[\w.-]*+")


def ids_around(text: str, at: int) -> Span | None:
    """The span of the ID that an "@" is in, with the other IDs of its list."""
    if not (lead := _FIELD_BACKWARDS.match(before(text, at, _LONGEST_ID + _LONGEST_LEAD)[::-1])):
        return None
    start = at - lead.end(lead.lastindex or 0)
    ids = (lead[1] is not None and _LIST.match(text, start)) or _LONE_ID.match(text, start)
    return ids.span() if ids and ids.end() > at else None
