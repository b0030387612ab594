"""Cut a document into pieces that can be scanned one at a time.

Each piece owns a part of the text, and brings a margin on both sides as context. A match belongs
to the piece in whose own part it starts, so a cut may fall anywhere.

Where a pipe pauses, the whole lines so far are a provisional piece. It has no margin at its end,
so the next piece owns its last lines again.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from linksift._document import Document, Mark
from linksift._grammar import LISTED_SCHEME
from linksift._structure.inner_files import by_inner_file

PIECE = 1 << 18
MARGIN = 1 << 12  # no rule may look further from a match than this
_REACH = 1 << 14  # how far to look for a stop at a time

# Only a link can be longer than a margin, so a piece's text ends where no link goes on.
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


class Piece(NamedTuple):
    """A part of a document, with its margins and the marks that touch it."""

    text: str
    marks: list[Mark]
    start: int  # of its own part
    end: int
    next_start: int | None  # where the next piece's text starts in this one's, if they overlap
    unsettled: int = 0  # how much of its own part the next piece owns again

    @property
    def settled_end(self) -> int:
        """Where the next piece's own part starts."""
        return self.end - self.unsettled


def pieces(parts: Iterable[Document]) -> Iterator[Piece]:
    """The parts of one document, cut at places that do not depend on the parts' sizes."""
    for run in by_inner_file(parts):
        yield from _pieces(run)


def _pieces(parts: Iterator[Document]) -> Iterator[Piece]:
    window = _Window(parts)
    start = 0
    while True:
        try:
            piece = _next_piece(window, start)
        except _Paused:
            if not (provisional := _provisional_piece(window, start)):
                continue
            piece = provisional
        if piece.text:
            yield piece
        if piece.next_start is None:
            return
        window.advance(piece.next_start)
        start = piece.settled_end - piece.next_start


def _next_piece(window: "_Window", start: int) -> Piece:
    next_start = window.edge_after(max(1, start + PIECE - MARGIN))
    end = next_start + MARGIN
    limit = window.edge_after(end + MARGIN)
    text, marks = window.up_to(limit)
    if len(text) < limit:
        return Piece(text, marks, start, len(text), None)
    return Piece(text, marks, start, end + text.startswith("\r\n", end - 1), next_start)


def _provisional_piece(window: "_Window", start: int) -> Piece | None:
    if (end := window.end_of_new_lines()) <= start:
        return None
    text, marks = window.up_to(end)
    last_stop = deque(_STOP.finditer(text, start, end - MARGIN), maxlen=1)
    settled = last_stop[0].end() if last_stop else start
    # An open card or script carries over only to a piece that starts later.
    next_start = max(settled - MARGIN, int(start > 1 and window.has_advanced))
    return Piece(text, marks, start, end, next_start, end - settled)


class _Paused(Exception):
    """The text that is wanted has not arrived yet."""


class _Window:
    """The text from the start of a piece on, read as far as it is needed."""

    def __init__(self, parts: Iterator[Document]) -> None:
        self._parts = parts
        self._text = ""
        self._base = 0  # where the piece starts in _text
        self._offset = 0  # and in the document
        self._ahead: deque[Mark] = deque()  # marks, by their place in the document
        self._reached: list[Mark] = []
        self._seen = 0  # how much of the document had arrived at the last pause

    @property
    def has_advanced(self) -> bool:
        return self._offset > 0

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
        """The piece's text, and its marks cut to fit."""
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
