"""The vCards and calendars of one chunk. Pasted ones get the marks that a reader would give."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from operator import attrgetter
from typing import TYPE_CHECKING

from linksift._context.card_regions import CARD_END
from linksift._context.decoded_text import DecodedText, Span, span_at
from linksift._context.evidence import Proof
from linksift._document import Mark, Person, Role, Wrapping

# Most texts have no card, so the parser is imported only for one that has.
if TYPE_CHECKING:
    from linksift._context.card_properties import Property

# In decoded text, a card may also stand in a cell or in a string of JSON.
_BEGIN = re.compile(r"BEGIN:(?i:VCARD|VCALENDAR)\b")
_END = re.compile(r"[\r\n]END:(?i:VCARD|VCALENDAR)\b")
_LINE = re.compile(r"(?<=[\r\n])[^\r\n]++")
_LONGEST_HEAD = 1000


class Cards:
    """Positions are in the decoded text."""

    def __init__(self, decoded: DecodedText) -> None:
        self._decoded = decoded
        self._text = decoded.text
        self._marks: dict[Role, list[Mark]] = {}

    @property
    def any_pasted(self) -> bool:
        return bool(self._spans)

    def mark_at(self, position: int, role: Role) -> Mark | None:
        """The card, the cell or the mailbox here, from a reader or from a pasted card."""
        if role not in self._marks:
            marks = (mark for mark in (*self._decoded.marks, *self._pasted) if mark.role is role)
            self._marks[role] = sorted(marks, key=attrgetter("start"))
        return span_at(self._marks[role], position)

    def property_head(self, position: int) -> Proof | None:
        """That a position is in the group, the name or the parameters of a pasted property."""
        if not span_at(self._spans, position):
            return None
        from linksift._context.card_properties import PROPERTY_HEAD

        text, floor = self._text, max(0, position - _LONGEST_HEAD)
        start = max(text.rfind("\n", floor, position), text.rfind("\r", floor, position)) + 1
        # After an escaped line break, a note goes on.
        head = start and self._is_unescaped(start - 1) and PROPERTY_HEAD.match(text, start)
        return Proof("a card's property") if head and position < head.end() else None

    @cached_property
    def _spans(self) -> list[Span]:
        text = self._text
        starts = [begin.start() for begin in _BEGIN.finditer(text)]
        is_open = any(start == 0 for start, _ in self._decoded.spans(Role.ESCAPED, Wrapping.FOLDED))
        spans = []
        for start, limit in pairwise(sorted({*starts, *[0] * is_open, len(text)})):
            end = _END.search(text, start, limit) or CARD_END.search(text, start, limit)
            spans.append((start, end.start() if end else limit))
        return spans

    @cached_property
    def _pasted(self) -> list[Mark]:
        return [mark for span in self._spans for mark in self._parsed(*span)]

    def _parsed(self, start: int, end: int) -> Iterator[Mark]:
        from linksift._context.card_properties import ATTENDEES, FIELDS, person_of
        from linksift._context.person_names import as_name

        properties = dict(self._properties(start, end))
        if not self._text.startswith("BEGIN:VCALENDAR", start):
            yield Mark(start, end, Role.CARD, person_of([*properties.values()]))
        for value, each in properties.items():
            if each.name in FIELDS:
                yield Mark(*value, Role.CELL, each.cell)
            elif each.name in ATTENDEES and each.components[0].lower().startswith("mailto:"):
                yield Mark(*value, Role.MAILBOX, Person(as_name(each.common_name)))

    def _properties(self, start: int, end: int) -> Iterator[tuple[Span, "Property"]]:
        """Each with the span of its value."""
        from linksift._context.card_properties import PROPERTY_HEAD, STRUCTURED, Property

        text = self._text
        for line in _LINE.finditer(text, start, end):
            if head := PROPERTY_HEAD.match(text, *line.span()):
                name, value = head["name"].upper(), (head.end(), line.end())
                components = (
                    self._components(*value) if name in STRUCTURED else [text[slice(*value)]]
                )
                yield value, Property(name, components, head["parameters"])

    def _components(self, start: int, end: int) -> list[str]:
        """The escapes are undone already, so only the text as written shows which ";" cuts."""
        text = self._text
        if not self._has_escaped_semicolons:
            return text[start:end].split(";")
        cuts = [at for at in range(start, end) if text[at] == ";" and self._is_unescaped(at)]
        return [text[before + 1 : after] for before, after in pairwise([start - 1, *cuts, end])]

    @cached_property
    def _has_escaped_semicolons(self) -> bool:
        return "\\;" in self._decoded.written

    def _is_unescaped(self, position: int) -> bool:
        (start,), (end,) = self._decoded.restore([position], [position + 1])
        return end - start == 1
