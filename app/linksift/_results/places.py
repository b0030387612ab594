"""The line, and the page, slide, cell, message or inner file that holds a match."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, repeat
from operator import add, sub
from typing import NamedTuple

from linksift._context.chunks import Chunk
from linksift._document import Place, Role

# From the outside in, the kind and the name of each: [("message", 2), ("cell", "Sheet1!B7")].
Where = tuple[tuple[str, str | int], ...]

_PLAIN_SHEET_NAME = re.compile(r"(?![A-Za-z]{1,3}\d++\Z)[^\W\d][\w.]*+")
_MOST_UNCOUNTED = 8  # chunks; each waits with its text until a line is asked for


class Location(NamedTuple):
    """Where a match is."""

    file: str
    line: int
    place: Where


class _Cursor(NamedTuple):
    """How far into a place a position is."""

    position: int
    lines: int = 0
    tabs: int = 0  # since the last line's end

    def moved(self, text: str, position: int) -> "_Cursor":
        if lines := text.count("\n", self.position, position):
            tabs = text.count("\t", text.rfind("\n", self.position, position), position)
            return _Cursor(position, self.lines + lines, tabs)
        return _Cursor(position, self.lines, self.tabs + text.count("\t", self.position, position))


class _Span(NamedTuple):
    start: _Cursor
    end: int
    place: Place


class Places:
    """The lines and places of one chunk."""

    def __init__(self, chunk: Chunk, previous: "Places | None") -> None:
        text, marks, self._start, self._end, next_start = chunk
        self._text = text
        self._first_line, self._previous = 1, previous
        self._uncounted: int = previous._uncounted + 1 if previous else 0
        if self._uncounted > _MOST_UNCOUNTED:
            self.count_earlier_lines()
        open_before = previous._open if previous else {}
        spans: dict[int, _Span] = {}
        # What is read in parts has a mark on each part, all with the very same place.
        for start, end, role, place in marks:
            if role is Role.PLACE:
                first = spans[id(place)].start if id(place) in spans else _Cursor(start)
                first = open_before[id(place)].start if id(place) in open_before else first
                spans[id(place)] = _Span(first, end, place)
        self._spans = list(spans.values())
        edge = len(text) if next_start is None else next_start  # where the next chunk starts
        self._open: dict[int, _Span] = {
            key: span._replace(start=span.start.moved(text, edge)._replace(position=0))
            for key, span in spans.items()
            if span.start.position < edge <= span.end
        }

    @property
    def exist(self) -> bool:
        """Plain text has only lines."""
        return bool(self._spans)

    def lines(self, positions: Sequence[int]) -> list[int]:
        """The line of each position, in rising order. LF, CRLF and CR each end a line."""
        self.count_earlier_lines()
        starts = [self._start, *positions]

        def between(line_end: str) -> Iterator[int]:
            return map(self._text.count, repeat(line_end), starts, positions)

        breaks = between("\n")
        if "\r" in self._text:
            breaks = map(sub, map(add, breaks, between("\r")), between("\r\n"))
        return list(accumulate(breaks, initial=self._first_line))[1:]

    def at(self, positions: Sequence[int]) -> list[Where]:
        """The place of each position, in rising order."""
        found: list[Where] = [()] * len(positions)
        innermost: dict[int, _Span] = {}
        for span in self._spans:
            first = bisect_left(positions, span.start.position)
            for at in range(first, bisect_left(positions, span.end, first)):
                found[at] += () if span.place.kind == "cells" else (span.place,)
                innermost[at] = span
        cursors: dict[int, _Cursor] = {}
        for at in sorted(innermost):
            start, _, place = innermost[at]
            if place.kind in ("cells", "file"):
                cursor = cursors.get(id(place), start).moved(self._text, positions[at])
                cursors[id(place)] = cursor
                found[at] = _exactly(found[at], place, cursor)
        return found

    def count_earlier_lines(self) -> None:
        """After this, it no longer holds on to the earlier chunks."""
        if self._previous:
            (self._first_line,) = self._previous.lines([self._previous._end])
            self._previous, self._uncounted = None, 0


def _exactly(where: Where, place: Place, cursor: _Cursor) -> Where:
    if place.kind == "file":
        return (*where, ("line", cursor.lines + 1))
    *outer, (_, sheet) = where
    # As a formula names it, so that it can be typed into a spreadsheet's name box.
    if not _PLAIN_SHEET_NAME.fullmatch(sheet := str(sheet)):
        sheet = "'" + sheet.replace("'", "''") + "'"
    return (*outer, ("cell", f"{sheet}!{_letters(cursor.tabs)}{cursor.lines + 1}"))


def _letters(column: int) -> str:
    rest, last = divmod(column, 26)
    return (_letters(rest - 1) if rest else "") + chr(ord("A") + last)


def in_english(where: Iterable[tuple[str, str | int]]) -> str:
    """For exports and the command.

    >>> in_english([("message", 2), ("file", "a.pdf"), ("page", 3)])
    'message 2 > a.pdf > page 3'
    """
    return " > ".join(name if isinstance(name, str) else f"{kind} {name}" for kind, name in where)
