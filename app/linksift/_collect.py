"""Repeats and counts over one or more sources, packed so that a million matches fit."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, repeat
from operator import add, sub
from typing import NamedTuple

from linksift._model import Options, in_note_order
from linksift._scan import Batch, Scanner, finder_for, value_notes


class Unread(NamedTuple):
    """A near miss, where it first appears."""

    value: str
    reason: str  # a key of REASONS
    file: str
    line: int


class Tally:
    """The unique values of one kind. Item ``i`` is the ``i``-th to appear.

    With ``keep_spans`` off, memory follows the unique values and not the matches.
    """

    def __init__(self, options: Options, *, keep_spans: bool = True) -> None:
        self.options = options
        self.values: list[str] = []
        self.counts = array("Q")
        self.total = 0
        self.sources: list[str] = []
        self._keep_spans = keep_spans
        self._items: dict[str, int] = {}
        self._lines = array("Q")
        self._originals: dict[int, str] = {}
        self._context_notes: dict[int, set[str]] = {}
        self._notes: dict[int, tuple[str, ...]] = {}
        self._noted = 0  # items before this one have their notes worked out
        self._unread: dict[str, Unread] = {}
        # Every match, and for each source its first item and first match.
        self._match_items, self._starts, self._ends = array("I"), array("Q"), array("Q")
        self._first_items: list[int] = []
        self._first_matches: list[int] = []

    @property
    def found(self) -> int:
        """How many unique values there are."""
        return len(self.values)

    @property
    def repeats(self) -> int:
        """How many matches repeat an earlier one."""
        return self.total - self.found

    @property
    def unread(self) -> list[Unread]:
        """The unique near misses, in order."""
        return list(self._unread.values())

    def read(self, name: str, pieces: Iterable[str]) -> Iterator[int]:
        """Scan one source. After each piece, yield how many of its characters are done."""
        self.sources.append(name)
        self._first_items.append(self.found)
        self._first_matches.append(len(self._starts))
        scanner = Scanner(self.options)
        offset, line = 0, 1
        for piece in pieces:
            batch = scanner.scan(piece)
            firsts = self._count(batch, offset)
            *lines, next_line = _lines_at(piece, [*firsts, len(piece)], line)
            self._lines.extend(lines)
            lines = _lines_at(piece, [start for _, start, _ in batch.unread], line)
            for (value, _, reason), at in zip(batch.unread, lines, strict=True):
                self._unread.setdefault(value, Unread(value, reason, name, at))
            offset, line = offset + len(piece), next_line
            yield offset

    def _count(self, batch: Batch, offset: int) -> list[int]:
        """Add a batch, and return where its new items start."""
        keys = finder_for(self.options.kind).keys(batch.values, self.options)
        known, counts = self._items, self.counts
        items, firsts = [], []
        for at, key in enumerate(keys):
            item = known.setdefault(key, len(known))
            items.append(item)
            if item < len(counts):
                counts[item] += 1
            else:
                counts.append(1)
                firsts.append(at)
        self.values += map(batch.values.__getitem__, firsts)
        self.total += len(items)
        if batch.originals is not batch.values:
            for item, original, value in zip(items, batch.originals, batch.values, strict=True):
                if original != value:
                    self._originals.setdefault(item, original)
        for at, notes in batch.notes.items():
            self._context_notes.setdefault(items[at], set()).update(notes)
        if self._keep_spans:
            self._match_items.extend(items)
            self._starts.extend(map(add, batch.starts, repeat(offset)))
            self._ends.extend(map(add, batch.ends, repeat(offset)))
        return [batch.starts[at] for at in firsts]

    def notes(self, item: int) -> tuple[str, ...]:
        """The doubts that any of an item's matches raises."""
        if item == self._noted:
            # Walking through the items in order fills a cache that holds only the flagged.
            self._noted += 1
            if own := value_notes(self.values[item], self.options):
                self._notes[item] = tuple(own)
        if item < self._noted:
            notes = self._notes.get(item, ())
        else:
            notes = tuple(value_notes(self.values[item], self.options))
        return in_note_order([*notes, *self._context_notes.get(item, ())])

    def original(self, item: int) -> str:
        """The first spelling that the options changed into this item, else its value."""
        return self._originals.get(item) or self.values[item]

    def place(self, item: int) -> tuple[str, int]:
        """The source and line where an item first appears."""
        return self.sources[bisect_right(self._first_items, item) - 1], self._lines[item]

    def spans(self, item: int) -> list[tuple[int, int, int]]:
        """The source's index, the start and the end of each of an item's matches."""
        spans = []
        at = -1
        for _ in range(self.counts[item]):
            at = self._match_items.index(item, at + 1)
            source = bisect_right(self._first_matches, at) - 1
            spans.append((source, self._starts[at], self._ends[at]))
        return spans

    def spans_in(self, source: int, start: int, end: int) -> list[tuple[int, int, int]]:
        """The item, the start and the end of each match that touches a part of a source."""
        low, high = [*self._first_matches, len(self._starts)][source : source + 2]
        low = bisect_right(self._ends, start, low, high)
        part = slice(low, bisect_left(self._starts, end, low, high))
        return list(zip(self._match_items[part], self._starts[part], self._ends[part], strict=True))


def _lines_at(piece: str, positions: list[int], first_line: int) -> list[int]:
    """The line of each position, in rising order. LF, CRLF and CR each end a line."""

    def between(line_end: str) -> Iterator[int]:
        return map(piece.count, repeat(line_end), [0, *positions], positions)

    breaks = between("\n")
    if positions and "\r" in piece:
        breaks = map(sub, map(add, breaks, between("\r")), between("\r\n"))
    return list(accumulate(breaks, initial=first_line))[1:]
