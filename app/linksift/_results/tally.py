"""The tables of matches, grouped by key: the unique values, and their counts."""

from array import array
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import compress, count, islice, repeat, takewhile
from operator import itemgetter, ne
from typing import TYPE_CHECKING, Literal

from linksift._kinds import Options
from linksift._results.columns import Results
from linksift._results.matches import Matches, NearMissRow, keep_better
from linksift._results.places import Location, Where
from linksift._results.sources import Source
from linksift._results.unresolved_links import unresolved_links
from linksift._results.values import noter

if TYPE_CHECKING:
    from linksift._results.labels import Label

# What a count does not need, and so is gathered from the tables when it is asked for.
Detail = Literal["near_misses", "spans", "locations", "labels", "relative_links", "bare_links"]

_NOTED_AT_ONCE = 256  # items
FEW_TABLES = 4  # in so few, one label is found at once

_ByKey = dict[str, dict[str, None]]  # for each key, some texts in order


class Tally(Results):
    """A row, or item, for each unique value, in order of first appearance. Its id is its key."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.tables: list[Matches] = []
        self.values = []
        self._ids = self.keys = []
        self.total = 0
        self.other_schemes = 0  # links that `any_scheme` would list
        self.read_as: dict[str, Options] = {}
        self._counts: Counter[str] = Counter()
        self._found_after: list[int] = []  # each table
        self.context_notes: _ByKey = {}
        self.context_suggestions: _ByKey = {}
        self._repaired: _ByKey = {}
        self._spellings: _ByKey = {}
        self._originals: dict[str, str] = {}
        self._value_notes = noter(options)
        self._noted = 0  # the items before this one have their own notes in `_known_notes`
        self._known_notes: dict[int, list[str]] = {}
        self._gathered: Counter[Detail] = Counter()  # from how many tables
        self._near_misses: dict[str, NearMissRow] = {}
        self._files: list[str] = []
        self._lines = array("Q")
        self._places: dict[int, Where] = {}
        self._labels: dict[str, Label] = {}
        self._labelled: set[str] = set()  # the keys that were looked up one by one
        self._relative_links: set[str] = set()
        self._bare_links: dict[str, None] = {}
        self._stated: dict[str, str] = {}  # the addresses that the first page gives itself

    def add(self, matches: Matches) -> None:
        """Count the next table."""
        keys, values = matches.keys, matches.values
        self._counts.update(keys)
        new = list(islice(reversed(self._counts), len(self._counts) - self.found))[::-1]
        self.keys += new
        if keys is values:
            self.values += new
        else:
            self.values += map(dict(zip(keys[::-1], values[::-1], strict=True)).__getitem__, new)
        self.total += len(keys)
        self.other_schemes += len(matches.table.other_schemes)
        self.tables.append(matches)
        self._found_after.append(self.found)
        if matches.originals is not values:
            for row in compress(count(), map(ne, matches.originals, values)):
                if (original := matches.original(row)) != values[row]:
                    self._originals.setdefault(keys[row], original)
        for ours, theirs in (
            (self.context_notes, matches.context_notes),
            (self.context_suggestions, matches.context_suggestions),
        ):
            for key, start in matches.by_key(theirs):
                ours.setdefault(key, {}).update(dict.fromkeys(theirs[start]))
        for key, start in matches.by_key(matches.repaired):
            self._repaired.setdefault(key, {})[matches.repaired[start]] = None
        for key, start in matches.by_key(matches.read_as):
            self.read_as.setdefault(key, matches.read_as[start])
        for key, value in zip(keys, values, strict=True) if self.options.merge else ():
            self._spellings.setdefault(key, {})[value] = None

    def gathering(self, *details: Detail) -> Iterator[None]:
        """Gather some details ahead of need, a table at a time."""
        while (number := min(map(self._gathered.__getitem__, details))) < len(self.tables):
            matches = self.tables[number]
            for detail in details:
                if self._gathered[detail] == number:
                    _GATHER[detail](self, matches)
                    self._gathered[detail] += 1
            matches.release()
            yield

    def gather(self, *details: Detail) -> None:
        for _ in self.gathering(*details):
            pass

    def drop_tables(self, *details: Detail) -> None:
        """Keep only these details, so that a stream's memory follows its unique values."""
        self.gather(*details)
        self.tables, self._found_after, self._gathered = [], [], Counter()

    def each_table(self) -> Iterator[Matches]:
        for matches in self.tables:
            yield matches
            matches.release()

    @property
    def repeats(self) -> int:
        """How many matches repeat an earlier one."""
        return self.total - self.found

    def has(self, key: str) -> bool:
        return key in self._counts

    def count(self, row: int) -> int:
        return self._counts[self.keys[row]]

    def original(self, row: int) -> str:
        return self._originals.get(self.keys[row]) or self.values[row]

    def spellings(self, row: int) -> tuple[str, ...]:
        spellings = tuple(self._spellings.get(self.keys[row], ()))
        return spellings if len(spellings) > 1 else ()

    def repaired_from(self, item: int) -> list[str]:
        """The values and near misses whose repairs gave an item."""
        return list(self._repaired.get(self.keys[item], ()))

    @property
    def near_misses(self) -> list[NearMissRow]:
        """The unique near misses, in order."""
        self.gather("near_misses")
        return list(self._near_misses.values())

    def location(self, row: int) -> Location:
        while row >= len(self._lines):
            next(self.gathering("locations"))
        return Location(self._files[row], self._lines[row], self._places.get(row, ()))

    @property
    def has_labels_at_hand(self) -> bool:
        return len(self.tables) <= FEW_TABLES or self._gathered["labels"] == len(self.tables)

    def label(self, row: int) -> str:
        key = self.keys[row]
        if len(self.tables) > FEW_TABLES:
            self.gather("labels")
        elif self.tables and key not in self._labelled:
            self._labelled.add(key)
            for matches in self.tables:
                self._add_labels(matches.labels_of(key))
        return self._labels[key].text if key in self._labels else ""

    def relative_hint(self) -> tuple[int, str | None]:
        """How many relative links wait for a base, and the one that the first page states."""
        self.gather("relative_links")
        if not self._relative_links:
            return 0, None
        from linksift._results.audit.relative import suggested_base

        return len(self._relative_links), suggested_base(self._stated)

    def bare_hint(self) -> tuple[int, str]:
        """How many links with a path are not listed for want of a scheme, and the first."""
        self.gather("bare_links")
        return len(self._bare_links), next(iter(self._bare_links), "")

    def matches_of(self, item: int) -> Iterator[tuple[Matches, int]]:
        """The table and the row of each of an item's matches."""
        key = self.keys[item]
        left = self._counts[key]
        for matches in islice(self.tables, bisect_right(self._found_after, item), None):
            row = -1
            try:
                for _ in range(here := matches.keys.count(key)):
                    yield matches, (row := matches.keys.index(key, row + 1))
            finally:
                matches.release()
            if not (left := left - here):
                return

    def spans_in(self, source: Source, start: int, end: int) -> Iterator[tuple[int, int, int]]:
        """The item, the start and the end of each match that touches a part of a source."""
        for matches in self.each_table():
            if matches.source == source and matches.part.start < end:
                (starts, ends), shift = matches.spans, matches.shift
                for row in range(
                    bisect_right(ends, start - shift), bisect_left(starts, end - shift)
                ):
                    yield self._items[matches.keys[row]], *matches.span(row)

    @cached_property
    def _items(self) -> dict[str, int]:
        """By key. Only a tally that is complete is asked for spans."""
        return dict(zip(self.keys, count(), strict=False))

    def is_flagged(self, row: int) -> bool:
        """Most items have no note, and are passed in one step."""
        may_have_notes = row >= self._noted or row in self._known_notes
        return (may_have_notes or self.keys[row] in self.context_notes) and super().is_flagged(row)

    def _own_notes(self, row: int) -> list[str]:
        """Walking through the items in order fills a cache that holds only those with notes."""
        if row == self._noted:
            self._noted = min(self.found, row + _NOTED_AT_ONCE)
            options = map(self.read_as.get, self.keys[row : self._noted], repeat(self.options))
            notes = map(self._value_notes, self.values[row : self._noted], options)
            self._known_notes.update(filter(itemgetter(1), enumerate(notes, row)))
        if row < self._noted:
            return self._known_notes.get(row, [])
        return self._value_notes(self.values[row], self.read_as.get(self.keys[row], self.options))

    def _add_near_misses(self, matches: Matches) -> None:
        for miss in matches.near_misses:
            self._near_misses.setdefault(miss.value, miss)

    def _add_locations(self, matches: Matches) -> None:
        first_rows = dict(zip(matches.keys[::-1], reversed(range(matches.found)), strict=True))
        waiting = self.keys[len(self._lines) : len(self._lines) + len(first_rows)]
        for key in takewhile(first_rows.__contains__, waiting):
            file, line, place = matches.location(first_rows[key])
            if place:
                self._places[len(self._lines)] = place
            self._files.append(file)
            self._lines.append(line)

    def _add_labels(self, labels: dict[str, "Label"]) -> None:
        for key, label in labels.items():
            keep_better(self._labels, key, label)

    def _add_relative_links(self, matches: Matches) -> None:
        references, stated = matches.once(unresolved_links)
        self._relative_links |= references
        self._stated = self._stated or stated

    def _add_bare_links(self, matches: Matches) -> None:
        from linksift._results.bare_links import bare_links

        self._bare_links |= dict.fromkeys(matches.once(bare_links))


_GATHER: dict[Detail, Callable[[Tally, Matches], object]] = {
    "near_misses": Tally._add_near_misses,
    "spans": lambda _, matches: matches.locations,  # the tables keep these
    "locations": Tally._add_locations,
    "labels": lambda tally, matches: tally._add_labels(matches.labels),
    "relative_links": Tally._add_relative_links,
    "bare_links": Tally._add_bare_links,
}
