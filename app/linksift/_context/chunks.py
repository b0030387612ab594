"""Cut a document into chunks that can be scanned one at a time.

Each chunk owns a part of the text, and brings an overlap on both sides as context. A match belongs
to the chunk in whose own part it starts, so a cut may fall anywhere.

Where a pipe pauses, a chunk owns the finished lines so far, with whatever has arrived after them.
"""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from linksift._context.inner_files import by_inner_file
from linksift._document import Document, Mark
from linksift._grammar import LISTED_SCHEME

CHUNK = 1 << 18
OVERLAP = 1 << 12  # no rule may look further from a match than this
_REACH = 1 << 14  # how far to look for a stop at a time

# Only a link can be longer than an overlap, so a chunk's text ends where no link goes on.
# The pattern opens with one class, which is searched for far faster than a choice of branches.
_STOP = re.compile(
    rf"""[\0\t"<>。，\ \n\r,;|](?:
        (?<=[\0\t"<>。，])
      | (?<=\ )(?<![\r\n]\ )
      | (?<=\n)(?<!=\n)(?<!=\r\n)(?=[^\ \t])
      | (?<=\r)(?<!=\r)(?=[^\ \t\n])
      | (?<=[,;|])(?={LISTED_SCHEME}:)
    )""",
    re.VERBOSE,
)
_LONGEST_STOP = 32  # with what the pattern looks ahead at
_LINK_SIGNS = (":/", ":\\", "www.")

PAUSE = Document("")  # a part, known by its identity, which says that the next is long in coming


class Chunk(NamedTuple):
    """A part of a document, with its overlaps and the marks that touch it."""

    text: str
    marks: list[Mark]
    start: int  # of its own part
    end: int
    next_start: int | None  # where the next chunk's text starts in this one's, if they overlap


_FinishedEnd = Callable[[Chunk], int]


def chunks(
    parts: Iterable[Document], finished_end: _FinishedEnd = attrgetter("end")
) -> Iterator[Chunk]:
    """The parts of one document, cut at places that do not depend on the parts' sizes.

    At a pause, ``finished_end`` says how much of the whole lines so far can be scanned.
    """
    for run in by_inner_file(parts):
        yield from _chunks(run, finished_end)


def _chunks(parts: Iterator[Document], finished_end: _FinishedEnd) -> Iterator[Chunk]:
    window = _Window(parts)
    start = 0
    while True:
        try:
            chunk = _next_chunk(window, start)
        except _Paused:
            text, marks = window.up_to(window.end_of_new_lines())
            if (end := finished_end(Chunk(text, marks, start, len(text), None))) <= start:
                continue
            chunk = Chunk(text, marks, start, end, max(0, end - OVERLAP))
        if chunk.text:
            yield chunk
        if chunk.next_start is None:
            return
        window.advance(chunk.next_start)
        start = chunk.end - chunk.next_start


def _next_chunk(window: "_Window", start: int) -> Chunk:
    next_start = window.edge_after(max(1, start + CHUNK - OVERLAP))
    end = next_start + OVERLAP
    limit = window.edge_after(end + OVERLAP)
    text, marks = window.up_to(limit)
    if len(text) < limit:
        return Chunk(text, marks, start, len(text), None)
    return Chunk(text, marks, start, end + text.startswith("\r\n", end - 1), next_start)


class _Paused(Exception):
    """The text that is wanted has not arrived yet."""


class _Window:
    """The text from the start of a chunk on, read as far as it is needed."""

    def __init__(self, parts: Iterator[Document]) -> None:
        self._parts = parts
        self._text = ""
        self._base = 0  # where the chunk starts in _text
        self._offset = 0  # and in the document
        self._ahead: deque[Mark] = deque()  # marks, by their place in the document
        self._reached: list[Mark] = []
        self._seen = 0  # how much of the document had arrived at the last pause

    def end_of_new_lines(self) -> int:
        """Where the last whole line ends, or 0 if none has arrived since the last call."""
        first = self._base + max(0, self._seen - self._offset)
        self._seen = self._offset + len(self._text) - self._base
        return max(0, self._text.rfind("\n", first) + 1 - self._base)

    def edge_after(self, position: int) -> int:
        """The next place outside any link, or one past the end of the text."""
        searched = position
        while self._fill(searched + _REACH + _LONGEST_STOP) > searched:
            text, start = self._text, self._base + searched
            stop = _STOP.search(text, start, start + _REACH + _LONGEST_STOP)
            if stop and stop.start() < start + _REACH:
                return stop.end() - self._base
            if searched == position and not self._in_link(start):
                return position
            searched += _REACH
        return searched + 1

    def up_to(self, limit: int) -> tuple[str, list[Mark]]:
        """The chunk's text, and its marks cut to fit."""
        self._fill(limit)
        text, offset = self._text[self._base : self._base + limit], self._offset
        while self._ahead and self._ahead[0].start < offset + limit:
            self._reached.append(self._ahead.popleft())
        self._reached = [mark for mark in self._reached if mark.end > offset]
        return text, [
            Mark(max(start - offset, 0), min(end - offset, len(text)), role, data)
            for start, end, role, data in self._reached
        ]

    def advance(self, length: int) -> None:
        self._base += length
        self._offset += length

    def _in_link(self, position: int) -> bool:
        sign = max(self._text.rfind(sign, self._base, position) for sign in _LINK_SIGNS)
        return sign >= 0 and not _STOP.search(self._text, sign, position)

    def _fill(self, wanted: int) -> int:
        """Read until there are that many characters. Return how many there are."""
        held = size = len(self._text) - self._base
        if held >= wanted:
            return held
        texts, part = [], None
        # Growing by half keeps the copying linear, however long one link is.
        while size < max(wanted, held + held // 2) and (part := next(self._parts, None)):
            if part is PAUSE:
                break
            shift = self._offset + size
            self._ahead += (
                Mark(start + shift, end + shift, role, data)
                for start, end, role, data in part.marks
            )
            texts.append(part.text)
            size += len(part.text)
        if texts:
            self._text = "".join([self._text[self._base :], *texts] if held else texts)
            self._base = 0
        if part is PAUSE:
            raise _Paused
        return size
