"""Where a tally's matches are, packed so that a million fit.

A list and its counts need none of this, so batches wait here until it is asked for.
"""

from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import accumulate, compress, count, repeat
from operator import add, sub
from typing import NamedTuple

from linksift._results.batch import Batch
from linksift._results.places import Where

MOST_WAITING = 64  # batches; each holds its chunk of text
_MOST_WAITING_MATCHES = 1 << 16  # more would hold up the request that first needs them


class NearMissRow(NamedTuple):
    """A near miss, where it first appears."""

    value: str
    reason: str  # a key of REASONS
    file: str
    line: int
    suggestions: tuple[str, ...]
    place: Where


class Location(NamedTuple):
    """Where a match is."""

    file: str
    line: int
    place: Where


class Locations:
    """The file and line of each item and near miss and, on request, the span of each match."""

    def __init__(self, *, keep_spans: bool) -> None:
        self._keep_spans = keep_spans
        self._waiting: list[Batch] = []
        self._may_wait = keep_spans
        self._items: dict[str, int] = defaultdict(count().__next__)
        self._lines = array("Q")
        self._places: dict[int, Where] = {}
        self._near_misses: dict[str, NearMissRow] = {}
        self._match_items, self._starts, self._ends = array("I"), array("Q"), array("Q")
        # For each source: its name, its first item and its first match.
        self._names: list[str] = []
        self._first_items: list[int] = []
        self._first_matches: list[int] = []
        self._offset, self._line = 0, 1

    def begin(self, name: str) -> None:
        """Move on to the next source."""
        self._settle()
        self._names.append(name)
        self._first_items.append(len(self._lines))
        self._first_matches.append(len(self._starts))
        self._offset, self._line = 0, 1

    def add(self, batch: Batch) -> None:
        """Take the next batch. In a text that is too long or dense for all to wait, none does."""
        self._waiting.append(batch)
        matches = sum(len(each.values) for each in self._waiting)
        self._may_wait &= len(self._waiting) <= MOST_WAITING and matches <= _MOST_WAITING_MATCHES
        if not self._may_wait:
            self._settle()

    def steps(self) -> Iterator[None]:
        """Locate what waits, a batch at a time."""
        while self._waiting:
            self._locate(self._waiting.pop(0))
            yield

    def extend(self, other: "Locations") -> None:
        """Take over those of the next source."""
        other._settle()
        self.begin(other._names[0])
        items = list(map(self._items.__getitem__, other._items))
        is_new = [item >= self._first_items[-1] for item in items]
        self._lines.extend(compress(other._lines, is_new))
        self._places.update((items[at], place) for at, place in other._places.items() if is_new[at])
        self._match_items.extend(map(items.__getitem__, other._match_items))
        self._starts += other._starts
        self._ends += other._ends
        for value, row in other._near_misses.items():
            self._near_misses.setdefault(value, row)

    def near_misses(self) -> list[NearMissRow]:
        """The unique near misses, in order."""
        self._settle()
        return list(self._near_misses.values())

    def location(self, item: int) -> Location:
        """Where an item first appears."""
        self._settle()
        name = self._names[bisect_right(self._first_items, item) - 1]
        return Location(name, self._lines[item], self._places.get(item, ()))

    def spans(self, item: int, how_many: int) -> list[tuple[int, int, int]]:
        """The source's index, the start and the end of an item's first matches."""
        self._settle()
        spans = []
        at = -1
        for _ in range(how_many):
            at = self._match_items.index(item, at + 1)
            source = bisect_right(self._first_matches, at) - 1
            spans.append((source, self._starts[at], self._ends[at]))
        return spans

    def spans_in(self, source: int, start: int, end: int) -> list[tuple[int, int, int]]:
        """The item, the start and the end of each match that touches a part of a source."""
        self._settle()
        low, high = [*self._first_matches, len(self._starts)][source : source + 2]
        low = bisect_right(self._ends, start, low, high)
        part = slice(low, bisect_left(self._starts, end, low, high))
        return list(zip(self._match_items[part], self._starts[part], self._ends[part], strict=True))

    def _settle(self) -> None:
        for _ in self.steps():
            pass

    def _locate(self, batch: Batch) -> None:
        items = list(map(self._items.__getitem__, batch.keys))
        starts, ends = batch.spans
        chunk = batch.chunk
        if self._keep_spans:
            shift = repeat(self._offset - chunk.start)
            self._match_items.extend(items)
            self._starts.extend(map(add, starts, shift))
            self._ends.extend(map(add, ends, shift))
        lines_of = partial(lines_at, chunk.text, first_line=self._line, start=chunk.start)
        near_misses = batch.near_misses()
        at = [start for _, start, _, _ in near_misses]
        for miss, line, place in zip(near_misses, lines_of(at), batch.places.at(at), strict=True):
            value, _, reason, suggestions = miss
            row = NearMissRow(value, reason, self._names[-1], line, suggestions, place)
            self._near_misses.setdefault(value, row)
        first_start = dict(zip(reversed(items), reversed(starts), strict=True))
        firsts = [first_start[item] for item in range(len(self._lines), len(self._items))]
        if batch.places:
            self._places.update(enumerate(batch.places.at(firsts), len(self._lines)))
        *lines, self._line = lines_of([*firsts, chunk.end])
        self._lines.extend(lines)
        self._offset += chunk.end - chunk.start


def lines_at(text: str, positions: list[int], first_line: int = 1, start: int = 0) -> list[int]:
    """The line of each position, in rising order. LF, CRLF and CR each end a line."""

    def between(line_end: str) -> Iterator[int]:
        return map(text.count, repeat(line_end), [start, *positions], positions)

    breaks = between("\n")
    if positions and "\r" in text:
        breaks = map(sub, map(add, breaks, between("\r")), between("\r\n"))
    return list(accumulate(breaks, initial=first_line))[1:]
