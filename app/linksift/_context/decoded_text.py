"""A text with its escapes undone layer by layer, and the map back to it as written."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Container, Iterable, Sequence
from functools import cached_property
from itertools import accumulate, chain, compress, islice, repeat, takewhile
from operator import add, itemgetter, sub
from typing import Any, TypeVar

from linksift._document import Escapes, Mark, Role

Span = tuple[int, int]
# A text split at its escapes: the even parts are untouched text, and the odd ones are escapes.
Parts = list[str]
Undo = Callable[["DecodedText"], None]  # undoes one layer
# The steps that found nothing in one text, each with those that had changed the text before it.
IdleSteps = set[tuple[Undo, ...]]
_Spanned = TypeVar("_Spanned", bound=tuple[Any, ...])  # its start and its end come first


class _Layer:
    """One kind of escape undone."""

    def __init__(self, written: Parts, decoded: Iterable[str]) -> None:
        self._written = written
        self._decoded = written.copy()
        self._decoded[1::2] = decoded
        self.text = "".join(self._decoded)

    @cached_property
    def _old_edges(self) -> list[int]:
        return list(accumulate(map(len, self._written), initial=0))

    @cached_property
    def _edges(self) -> list[int]:
        return list(accumulate(map(len, self._decoded), initial=0))

    @cached_property
    def _shifts(self) -> list[int]:
        """How far each edge has moved, after a 0 for what lies before the first."""
        return [0, *map(sub, self._old_edges, self._edges)]

    def restore(self, starts: Sequence[int], ends: Sequence[int]) -> tuple[list[int], list[int]]:
        """Map spans to the text before this layer. A span takes in an escape at its edge."""
        edges, shift = repeat(self._edges), self._shifts.__getitem__
        # A start moves as the edge before it does, and an end as the edge after it.
        before = map(shift, map(bisect_right, edges, starts))
        after = map(shift, map(add, map(bisect_left, edges, ends), repeat(1)))
        return list(map(add, starts, before)), list(map(add, ends, after))

    def starts_of(self, replacements: Container[str]) -> Iterable[int]:
        """Where the escapes that became one of these are, in the text after this layer."""
        return compress(self._edges[1::2], map(replacements.__contains__, self._decoded[1::2]))

    def project(self, position: int) -> int:
        """Map a position in the text before this layer to the text after it."""
        part = bisect_right(self._old_edges, position)
        if part == len(self._old_edges):
            return len(self.text)
        return min(position - self._shifts[part], self._edges[part])

    def project_near_edge(self, position: int, length: int) -> int:
        """The same, without the tables: only the parts up to the nearer end are measured."""
        from_end = position > length // 2
        order: Callable[[Parts], Iterable[str]] = reversed if from_end else iter
        distance = length - position if from_end else position
        edges = accumulate(map(len, order(self._written)), initial=0)
        *passed, last_edge = takewhile(distance.__ge__, edges)
        lengths = map(len, order(self._decoded))
        moved = sum(islice(lengths, len(passed))) + min(distance - last_edge, next(lengths, 0))
        return len(self.text) - moved if from_end else moved


class DecodedText:
    """A chunk of text as its author meant it. Its marks move along with it."""

    def __init__(
        self,
        text: str,
        marks: Iterable[Mark] = (),
        *,
        joining: bool = False,
        idle: IdleSteps | None = None,
    ) -> None:
        """Give the same ``idle`` whenever this text is decoded, and those steps are skipped."""
        self.written = self.text = text
        self.marks = list(marks)
        self.joining = joining  # whether an address may be joined across lines, tags or colours
        self.has_escaped_quotes = False
        self._layers: list[_Layer] = []
        self.markup = text  # as a parser of HTML would get it: with its entities still in place
        self._markup_depth = 0
        self._idle: IdleSteps = set() if idle is None else idle
        self._changed_by: tuple[Undo, ...] = ()

    def apply(self, *steps: Undo) -> bool:
        """Every change is made through this. Return whether the text or its marks changed."""
        before = self._changed_by
        for step in steps:
            if (path := (*self._changed_by, step)) not in self._idle:
                text, marks = self.text, len(self.marks)
                step(self)
                if self.text is text and len(self.marks) == marks:
                    self._idle.add(path)
                else:
                    self._changed_by = path
        return self._changed_by != before

    def keep_as_markup(self) -> None:
        """Say that all that is wrapped around any markup has been undone."""
        self.markup, self._markup_depth = self.text, len(self._layers)

    def from_markup(self, position: int) -> int:
        """Map a position in ``markup`` to the decoded text."""
        for layer in self._layers[self._markup_depth :]:
            position = layer.project(position)
        return position

    def entities_for(self, characters: Container[str]) -> Iterable[int]:
        """Where one of these characters is written as an entity in ``markup``."""
        positions: Iterable[int] = ()
        for layer in self._layers[self._markup_depth :]:
            positions = chain(map(layer.project, positions), layer.starts_of(characters))
        return positions

    def spans(self, role: Role, *data: object) -> list[Span]:
        """Where the marks of a role are. With ``data``, only those that have one of these."""
        return [
            (mark.start, mark.end)
            for mark in self.marks
            if mark.role is role and (not data or mark.data in data)
        ]

    def undo(
        self,
        parts: Parts,
        decode: Callable[[str], str],
        family: Escapes = Escapes.OTHERS,
        is_nested: Callable[[int], bool] | None = None,
    ) -> None:
        """Decode the escapes, but not in a link's target or where a reader has done so.

        ``is_nested`` says where decoded text holds source of its own, with its own escapes.
        """
        if self.marks and len(parts) > 1:
            parts = self._outside(parts, self.spans(Role.LINK), None)
            decoded = [
                (mark.start, mark.end)
                for mark in self.marks
                if mark.role is Role.DECODED and family in mark.data
            ]
            parts = self._outside(parts, decoded, is_nested)
        self.replace(parts, map(decode, parts[1::2]))

    def replace(self, parts: Parts, replacements: Iterable[str]) -> None:
        """Put other text in the place of each odd part."""
        if len(parts) > 1:
            self._layers = [*self._layers, layer := _Layer(parts, replacements)]  # copies share it
            self.text = layer.text
            self.marks = [
                Mark(layer.project(start), layer.project(end), role, data)
                for start, end, role, data in self.marks
            ]

    def restore(self, starts: list[int], ends: list[int]) -> tuple[list[int], list[int]]:
        """Map spans in the decoded text to the chunk as written."""
        for layer in reversed(self._layers if starts else ()):
            starts, ends = layer.restore(starts, ends)
        return starts, ends

    def project(self, position: int) -> int:
        """Map a position in the chunk as written to the decoded text. It is quick near an end."""
        length = len(self.written)
        for layer in self._layers:
            position, length = layer.project_near_edge(position, length), len(layer.text)
        return position

    def _outside(
        self, parts: Parts, spans: list[Span], exempt: Callable[[int], bool] | None
    ) -> Parts:
        if not spans:
            return parts
        starts = [start for start, _ in spans]
        furthest = list(accumulate((end for _, end in spans), max, initial=0))
        edges = list(accumulate(map(len, parts)))
        escapes = zip(edges[:-1:2], edges[1::2], strict=True)
        return split_at(
            self.text,
            (
                (start, end)
                for start, end in escapes
                if furthest[bisect_right(starts, start)] <= start or (exempt and exempt(start))
            ),
        )


def span_at(spans: Sequence[_Spanned], position: int) -> _Spanned | None:
    """The span that holds a position, among spans that are in order."""
    at = bisect_right(spans, position, key=itemgetter(0)) - 1
    return spans[at] if at >= 0 and position < spans[at][1] else None


def split_at(text: str, spans: Iterable[Span]) -> Parts:
    """Like a pattern's ``split``, but at chosen spans, which are in order and apart."""
    parts: Parts = []
    position = 0
    for start, end in spans:
        parts += text[position:start], text[start:end]
        position = end
    return [*parts, text[position:]]


def split_within(text: str, spans: Iterable[Span], escape: re.Pattern[str]) -> Parts:
    """Like ``escape.split(text)``, but only inside the spans."""
    return split_at(
        text, (found.span() for span in spans for found in escape.finditer(text, *span))
    )
