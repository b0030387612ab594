"""Where pasted vCards and calendars are. Lines are folded only there."""

import re
from collections.abc import Iterator

from linksift._context.chunks import Chunk
from linksift._document import Mark, Role, Wrapping

_CARD = "(?:VCARD|VCALENDAR)"
_BEGIN = re.compile(rf"BEGIN:{_CARD}[ \t]*+(?=[\r\n])")
# A card that was not copied to its end stops at a paragraph that is no property.
CARD_END = re.compile(rf"[\r\n]END:{_CARD}|\n\r?\n(?![\w.-]++[;:](?![ /])|[\r\n])")
_QUOTED_PRINTABLE_VALUE = re.compile(
    r"QUOTED-PRINTABLE[^:\r\n]{0,80}+:((?>(?:[^\r\n]*+(?<==)\r?\n)*)[^\r\n]*+)"
)


class CardRegions:
    """Marks the cards in one text's chunks, in order."""

    def __init__(self) -> None:
        self._open = False  # the next chunk starts inside a card

    def marks(self, chunk: Chunk) -> list[Mark]:
        """The folded regions of the next chunk, and the quoted-printable values in them."""
        marks = []
        cards, self._open = list(self._cards(chunk.text)), False
        for start, end in cards:
            self._open |= start < (chunk.next_start or 0) < end
            marks.append(Mark(start, end, Role.ESCAPED, Wrapping.FOLDED))
            marks += (
                Mark(*value.span(1), Role.ESCAPED, Wrapping.QUOTED_PRINTABLE)
                for value in _QUOTED_PRINTABLE_VALUE.finditer(chunk.text, start, end)
            )
        return marks

    def _cards(self, text: str) -> Iterator[tuple[int, int]]:
        start = 0 if self._open else _next_card(text, 0)
        while start is not None:
            end = found.start() if (found := CARD_END.search(text, start)) else len(text)
            yield start, end
            start = _next_card(text, end)


def _next_card(text: str, position: int) -> int | None:
    position = text.find("BEGIN:V", position)  # far faster than the pattern
    for found in _BEGIN.finditer(text, position) if position >= 0 else ():
        if text[found.start() - 1 : found.start()] in ("", "\n", "\r", "\ufeff"):
            return found.start()
    return None
