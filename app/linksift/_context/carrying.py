"""What is open where one chunk ends and the next begins."""

import re
from bisect import bisect_left
from typing import NamedTuple

from linksift._context.decoded_text import DecodedText

_ENDS = {"<!--": "-->", "<script": "</script", "<style": "</style"}
_ANY_START = re.compile(r"<(?:!--|[sS](?i:cript|tyle))")


class Carried(NamedTuple):
    """What a scan and its labels take from the chunk before."""

    table: str = ""  # the lead of `Tables`
    markup: str = ""  # the lead of `Markup`


def may_open_markup(decoded: DecodedText, position: int) -> bool:
    """A quick test of whether a comment, a script or a code block opens and is open here."""
    text = decoded.markup
    if "`" in text and "```" in text:
        return True
    if "<" not in text or not _ANY_START.search(text):
        return False
    edge = bisect_left(range(len(text)), position, key=decoded.from_markup)
    before, across = text[:edge].lower(), text[: edge + max(map(len, _ENDS))].lower()
    return any(across.rfind(start) > before.rfind(end) for start, end in _ENDS.items())
