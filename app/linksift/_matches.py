"""What a finder reports about one chunk of text."""

import sys
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import NamedTuple


class NearMissSpan(NamedTuple):
    """Where a near miss is, and the code for why it is not listed."""

    start: int
    end: int
    reason: str
    suggestions: tuple[str, ...] = ()  # what it probably should be
    rule: str = ""  # the rule that decided it, unless grammar alone did


class MatchTable:
    """Matches in order, held in columns: an object for each would cost more than finding it."""

    def __init__(
        self, values: Iterable[str] = (), starts: Iterable[int] = (), ends: Iterable[int] = ()
    ) -> None:
        self.values = list(values)
        self.starts = list(starts)
        self.ends = list(ends)
        # Notes that depend on the surroundings, by where the match starts.
        self.notes: dict[int, tuple[str, ...]] = {}
        # What a flagged match probably should be, likewise. Several values replace it together.
        self.suggestions: dict[int, tuple[str, ...]] = {}
        # The rule that decided a match, likewise. It has none if grammar alone did.
        self.rules: dict[int, str] = {}
        # These two are set last: what a restored match was, and where the defanged ones start.
        self.originals: dict[int, str] = {}
        self.defanged: set[int] = set()
        self.near_misses: list[NearMissSpan] = []
        self.other_schemes: list[int] = []  # where links start that `any_scheme` would list

    def add(
        self,
        value: str,
        start: int,
        end: int,
        notes: tuple[str, ...] = (),
        suggestions: tuple[str, ...] = (),
        rule: str = "",
    ) -> None:
        """Append one match."""
        if rule:
            self.rules[start] = rule
        if notes:
            self.notes[start] = notes
        if suggestions:
            self.suggestions[start] = suggestions
        self.values.append(value)
        self.starts.append(start)
        self.ends.append(end)

    def add_near_miss(
        self, start: int, end: int, reason: str, suggestions: tuple[str, ...] = (), rule: str = ""
    ) -> None:
        """Report text that is almost an address."""
        self.near_misses.append(NearMissSpan(start, end, reason, suggestions, rule))

    def noted(self) -> Iterator[tuple[int, int, str, tuple[str, ...]]]:
        """The start, end, value and notes of each match that has notes."""
        for start, notes in self.notes.items():
            at = bisect_left(self.starts, start)
            if notes and self.starts[at : at + 1] == [start]:
                yield start, self.ends[at], self.values[at], notes

    def take(self, other: "MatchTable", start: int, stop: int) -> int:
        """Append the matches of ``other`` that start in a range. Return where they end."""
        first = bisect_left(other.starts, start)
        last = bisect_left(other.starts, stop, first)
        if first == last:
            return start
        self.values += other.values[first:last]
        self.starts += other.starts[first:last]
        self.ends += other.ends[first:last]
        if other.rules:
            for at in other.rules.keys() & other.starts[first:last]:
                self.rules[at] = other.rules[at]
        return self.ends[-1]

    def copy(self) -> "MatchTable":
        """One that can be changed."""
        return self.within(0, sys.maxsize)

    def merged(self, other: "MatchTable") -> "MatchTable":
        """The matches of both in order, with the rules of both and all else of this one."""
        if not other.values:
            return self
        starts = self.starts + other.starts
        order = sorted(range(len(starts)), key=starts.__getitem__)
        values, ends = self.values + other.values, self.ends + other.ends
        both = MatchTable(
            map(values.__getitem__, order), sorted(starts), map(ends.__getitem__, order)
        )
        both.notes = self.notes
        both.rules = other.rules | self.rules
        both.near_misses, both.other_schemes = self.near_misses, self.other_schemes
        return both

    def without(self, spans: Iterable[tuple[int, int]]) -> "MatchTable":
        """Less the matches and near misses that start in some spans, which are in order."""
        kept = MatchTable()
        misses, position = sorted(self.near_misses), 0
        for start, end in [*spans, (sys.maxsize, sys.maxsize)]:
            kept.take(self, position, start)
            kept.near_misses += misses[
                bisect_left(misses, (position,)) : bisect_left(misses, (start,))
            ]
            position = max(position, end)
        starts = set(kept.starts)
        kept.notes = {at: notes for at, notes in self.notes.items() if at in starts}
        kept.suggestions = {at: each for at, each in self.suggestions.items() if at in starts}
        kept.other_schemes = self.other_schemes
        return kept

    def within(self, start: int, stop: int) -> "MatchTable":
        """What starts in a range."""
        part = MatchTable()
        part.take(self, start, stop)
        part.notes = {at: notes for at, notes in self.notes.items() if start <= at < stop}
        part.suggestions = {at: each for at, each in self.suggestions.items() if start <= at < stop}
        part.near_misses = [miss for miss in self.near_misses if start <= miss.start < stop]
        part.other_schemes = [at for at in self.other_schemes if start <= at < stop]
        return part
