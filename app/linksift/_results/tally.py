"""Repeats and counts over one or more sources."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import compress, count, islice
from operator import ne

from linksift._context import Context
from linksift._context.recognition import contexts
from linksift._kinds import Options
from linksift._notes import MENDED, in_note_order
from linksift._results.batch import Batch
from linksift._results.details import Details
from linksift._results.locations import Location, Locations, NearMissRow
from linksift._results.matches import Matches, Sources, all_matches
from linksift._results.repairs import Mends
from linksift._results.scan import Scanner
from linksift._results.values import noter, suggested


class Tally:
    """The unique values of one kind. Item ``i`` is the ``i``-th to appear.

    With ``keep_spans`` off, memory follows the unique values and not the matches. Labels and
    relative links are read when they are asked for, if the tally has its ``sources``. Otherwise
    they need ``labelled`` and ``hinted``.
    """

    def __init__(
        self,
        options: Options,
        sources: Sources | None = None,
        *,
        keep_spans: bool = True,
        labelled: bool = False,
        hinted: bool = False,
        mends: Mends | None = None,
    ) -> None:
        self.options = options
        self._sources = sources or ()
        self.mends = mends
        replay = (
            None
            if sources is None
            else (each.batch for each in all_matches(sources, options, mends))
        )
        self.details = Details(replay, labels=labelled, hint=hinted)
        self.values: list[str] = []
        self.total = 0
        self.other_schemes = 0  # links that `any_scheme` would list
        self._locations = Locations(keep_spans=keep_spans)
        self._scanner = Scanner(options, mends)
        self._value_notes = noter(options)
        self._keys: list[str] = []
        self._counter: Counter[str] = Counter()
        self._counts: list[int] | None = None
        self._originals: dict[str, str] = {}
        self._keys_of_changed: dict[str, str] | None = {} if keep_spans else None
        self._context_notes: dict[str, dict[str, None]] = {}
        self._suggestions: dict[str, dict[str, None]] = {}
        self._repaired: dict[str, dict[str, None]] = {}
        self._read_as: dict[str, Options] = {}
        self._spellings: dict[str, dict[str, None]] = {}
        self._own_notes: dict[int, list[str]] = {}
        self._noted = 0  # items before this one have their own notes worked out

    @property
    def found(self) -> int:
        """How many unique values there are."""
        return len(self.values)

    @property
    def repeats(self) -> int:
        """How many matches repeat an earlier one."""
        return self.total - self.found

    @property
    def counts(self) -> list[int]:
        """How many matches each item has."""
        if self._counts is None:
            self._counts = list(self._counter.values())
        return self._counts

    @property
    def near_misses(self) -> list[NearMissRow]:
        """The unique near misses, in order."""
        return self._locations.near_misses()

    def begin(self, name: str) -> None:
        """Move on to the next source."""
        self._locations.begin(name)
        self._scanner.begin()

    def add(self, context: Context) -> None:
        """Scan the source's next chunk."""
        self._count(self._scanner.scan(context))

    def read(self) -> None:
        """Scan the tally's sources."""
        for name, document in self._sources:
            self.begin(name)
            for context in contexts([document], joining=self.options.decode):
                self.add(context)

    def extend(self, other: "Tally") -> None:
        """Count a finished tally of the next source, in place of scanning that."""
        is_new = [key not in self._counter for key in other._keys]
        self._keys += compress(other._keys, is_new)
        self.values += compress(other.values, is_new)
        self._counter.update(other._counter)
        self._counts = None
        self.total += other.total
        self.other_schemes += other.other_schemes
        for key, original in other._originals.items():
            self._originals.setdefault(key, original)
        for key, options in other._read_as.items():
            self._read_as.setdefault(key, options)
        if self._keys_of_changed is not None:
            self._keys_of_changed.update(other._keys_of_changed or {})
        for ours, theirs in zip(self._lists_by_key, other._lists_by_key, strict=True):
            for key, listed in theirs.items():
                ours.setdefault(key, {}).update(listed)
        self._locations.extend(other._locations)
        self.details.extend(other.details)

    @property
    def _lists_by_key(self) -> tuple[dict[str, dict[str, None]], ...]:
        return self._context_notes, self._suggestions, self._repaired, self._spellings

    def matches(self) -> Iterator[Matches]:
        """Scan the sources again, for every match."""
        return all_matches(self._sources, self.options, self.mends)

    def _count(self, batch: Batch) -> None:
        keys = batch.keys
        self._counter.update(keys)
        self._counts = None
        self.total += len(keys)
        self.other_schemes += batch.other_schemes
        new = list(islice(reversed(self._counter), len(self._counter) - self.found))[::-1]
        self._keys += new
        if keys is batch.values:
            self.values += new
        else:
            first_spelling = dict(zip(reversed(keys), reversed(batch.values), strict=True))
            self.values += map(first_spelling.__getitem__, new)
        for at in _differing(batch.originals, batch.values):
            if batch.originals[at].lower() != batch.values[at].lower():
                self._originals.setdefault(keys[at], batch.originals[at])
        if self._keys_of_changed is not None:
            for at in _differing(batch.found, batch.values):
                self._keys_of_changed[batch.found[at]] = keys[at]
        for at, notes in batch.notes.items():
            self._context_notes.setdefault(keys[at], {}).update(dict.fromkeys(notes))
        for at, suggestions in batch.suggestions.items():
            self._suggestions.setdefault(keys[at], {}).update(dict.fromkeys(suggestions))
        for at, original in batch.repaired.items():
            self._repaired.setdefault(keys[at], {})[original] = None
        for at, options in batch.read_as.items():
            self._read_as.setdefault(keys[at], options)
        for key, value in zip(keys, batch.values, strict=True) if self.options.merge else ():
            self._spellings.setdefault(key, {})[value] = None
        self._locations.add(batch)
        self.details.add(batch)

    def notes(self, item: int) -> tuple[str, ...]:
        """The doubts that any of an item's matches raises."""
        key = self._keys[item]
        if item < self._noted:
            own = self._own_notes.get(item, [])
        else:
            own = self._value_notes(self.values[item], self._read_as.get(key, self.options))
        if item == self._noted:
            # Walking through the items in order fills a cache that holds only the flagged.
            self._noted += 1
            if own:
                self._own_notes[item] = own
        context = self._context_notes.get(key, ())
        return in_note_order([*own, *context]) if own or context else ()

    def is_flagged(self, item: int) -> bool:
        """Whether an item has a doubt. That the user has mended it is none."""
        notes = self.notes(item)
        return bool(set(notes) - MENDED if self.mends and notes else notes)

    def suggestions(self, item: int) -> tuple[str, ...]:
        """What an item's matches probably should be."""
        given = tuple(self._suggestions.get(self._keys[item], ()))
        return suggested(self.values[item], given, self.options)

    def repaired_from(self, item: int) -> list[str]:
        """The values and near misses whose repairs gave this item."""
        return list(self._repaired.get(self._keys[item], ()))

    def key(self, item: int) -> str:
        """What an item's repeats have in common."""
        return self._keys[item]

    def has(self, key: str) -> bool:
        """Whether an item has this key."""
        return key in self._counter

    def label(self, item: int) -> str:
        """The words of an item's link, or the name of its owner."""
        return self.details.label(self._keys[item])

    def spellings(self, item: int) -> tuple[str, ...]:
        """The near-repeats that were merged into an item, if there are several."""
        spellings = tuple(self._spellings.get(self._keys[item], ()))
        return spellings if len(spellings) > 1 else ()

    def all_options(self) -> set[Options]:
        """The tally's own, and those by which rows with a country were read."""
        return {self.options, *self._read_as.values()}

    def values_with_country(self) -> list[str]:
        """The values, but a number whose row states its country is given with that."""
        if not self._read_as:
            return self.values
        pairs = zip(self._keys, self.values, strict=True)
        return [key if key in self._read_as else value for key, value in pairs]

    def written_with_country(self) -> list[str]:
        """The same, before the options changed them."""
        return [
            key if key in self._read_as else self.original(item)
            for item, key in enumerate(self._keys)
        ]

    def original(self, item: int) -> str:
        """The first spelling that the options changed into this item, else its value."""
        return self._originals.get(self._keys[item]) or self.values[item]

    def changed_from(self, item: int) -> list[str]:
        """Every found value that the options changed into this item. It needs ``keep_spans``."""
        changed = (self._keys_of_changed or {}).items()
        return [found for found, key in changed if key == self._keys[item]]

    def locating(self) -> Iterator[None]:
        """Work out lines, spans and near misses in steps, ahead of need."""
        return self._locations.steps()

    def location(self, item: int) -> Location:
        """The source, line and place where an item first appears."""
        return self._locations.location(item)

    def spans(self, item: int) -> list[tuple[int, int, int]]:
        """The source's index, the start and the end of each of an item's matches."""
        return self._locations.spans(item, self.counts[item])

    def spans_in(self, source: int, start: int, end: int) -> list[tuple[int, int, int]]:
        """The item, the start and the end of each match that touches a part of a source."""
        return self._locations.spans_in(source, start, end)


def _differing(ones: list[str], others: list[str]) -> Iterable[int]:
    """The indexes at which two lists differ."""
    return () if ones is others else compress(count(), map(ne, ones, others))
