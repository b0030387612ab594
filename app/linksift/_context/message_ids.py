"""Message-IDs and ``cid:`` names, which have an address's form (RFC 5322, section 3.6.4)."""

import re

from linksift._context.decoded_text import Span
from linksift._context.evidence import Proof
from linksift._context.lookbehind import Lookbehind
from linksift._context.signs import Sign

_LONGEST_ID = 250  # RFC 5536, section 3.1.3
_LONGEST_LEAD = 40

_FIELD = r"""(?i:message[-_]?id|msgid|in-reply-to|references|content-id)["']?[:=]\s*+"?<"""
_SCHEME = r"\b(?i:[cu]id):"
_ID_TEXT = r"[\w.!#$%&'*+=~-]"
_IN_ANGLES = "[!-;=?-~]*+"
# Where an ID's start is out of reach, it may be one.
MAY_BE_ID = Sign(before=rf"(?:{_FIELD}|\A){_IN_ANGLES}|{_SCHEME}{_ID_TEXT}*+")
_AFTER_FIELD = Lookbehind(_FIELD + _IN_ANGLES, _LONGEST_ID + _LONGEST_LEAD)
_AFTER_SCHEME = Lookbehind(rf"{_SCHEME}({_ID_TEXT}*+)", _LONGEST_ID)
# Mail programs fold IDs, and quote them with spaces.
_ID = rf"(?=[^<>]{{1,{_LONGEST_ID}}}+>)(?>(?:[^<>:\n]++|:(?!//)|\n(?!\S))+)(?=>)"
_LIST = re.compile(rf"{_ID}(?>(?:>,?(?:\r?\n(?=[ \t]))?[ \t]{{0,{_LONGEST_LEAD}}}+<{_ID})*)")
_LONE_ID = re.compile(rf"{_ID_TEXT}++@[\w.-]*+")
_MESSAGE_ID = Proof("a Message-ID")


def ids_around(text: str, at: int) -> tuple[Proof, Span] | None:
    """The span of the ID that an "@" is in, with the other IDs of its list."""
    if _AFTER_FIELD.is_at(text, at):
        start = text.rindex("<", 0, at) + 1
        ids = _LIST.match(text, start) or _LONE_ID.match(text, start)
    else:
        name = _AFTER_SCHEME.match(text, at)
        ids = _LONE_ID.match(text, at - len(name.text)) if name else None
    return (_MESSAGE_ID, ids.span()) if ids and ids.end() > at else None
