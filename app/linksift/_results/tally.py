"""Repeats and counts over one or more sources."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from linksift._kinds import Options
from linksift._notes import MENDED, in_note_order
from linksift._results.locations import Locations, NearMissRow
from linksift._results.repairs import Mends
from linksift._results.scan import Batch, Scanner
from linksift._results.values import finder_for, suggested, value_notes
from linksift._structure.pieces import Piece


class Tally:
    """The unique values of one kind. Item ``i`` is the ``i``-th to appear.

    With ``keep_spans`` off, memory follows the unique values and not the matches.
    """

    def __init__(
        self, options: Options, *, keep_spans: bool = True, mends: Mends | None = None
    ) -> None:
        self.options = options
        self._mends = mends
        self.values: list[str] = []
        self.total = 0
        self.other_schemes = 0  # links that `any_scheme` would list
        self._locations = Locations(keep_spans=keep_spans)
        self._scanner: Scanner  # each source has its own
        self._keys: list[str] = []
        self._counter: Counter[str] = Counter()
        self._counts: list[int] | None = None
        self._originals: dict[str, str] = {}
        self._keys_of_changed: dict[str, str] | None = {} if keep_spans else None
        self._context_notes: dict[str, set[str]] = {}
        self._suggestions: dict[str, dict[str, None]] = {}
        self._repaired: dict[str, dict[str, None]] = {}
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
        self._scanner = Scanner(self.options, self._mends)

    def add(self, piece: Piece) -> None:
        """Scan the source's next piece."""
        self._count(self._scanner.scan(piece))

    def read(self, name: str, pieces: Iterable[Piece]) -> Iterator[int]:
        """Scan one source. After each piece, yield how many of its characters are done."""
        self.begin(name)
        done = 0
        for piece in pieces:
            self.add(piece)
            done += piece.end - piece.start
            yield done

    def _count(self, batch: Batch) -> None:
        keys = finder_for(self.options.kind).keys(batch.values, self.options)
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
        if batch.originals != batch.values:
            for key, original, value in zip(keys, batch.originals, batch.values, strict=True):
                if original.lower() != value.lower():
                    self._originals.setdefault(key, original)
        if self._keys_of_changed is not None and batch.found != batch.values:
            matches = zip(batch.found, batch.values, keys, strict=True)
            self._keys_of_changed.update((old, key) for old, new, key in matches if old != new)
        for at, notes in batch.notes.items():
            self._context_notes.setdefault(keys[at], set()).update(notes)
        for at, suggestions in batch.suggestions.items():
            self._suggestions.setdefault(keys[at], {}).update(dict.fromkeys(suggestions))
        for at, original in batch.repaired.items():
            self._repaired.setdefault(keys[at], {})[original] = None
        self._locations.add(batch, keys)

    def notes(self, item: int) -> tuple[str, ...]:
        """The doubts that any of an item's matches raises."""
        if item < self._noted:
            own = self._own_notes.get(item, [])
        else:
            own = value_notes(self.values[item], self.options)
        if item == self._noted:
            # Walking through the items in order fills a cache that holds only the flagged.
            self._noted += 1
            if own:
                self._own_notes[item] = own
        return in_note_order([*own, *self._context_notes.get(self._keys[item], ())])

    def is_flagged(self, item: int) -> bool:
        """Whether an item has a doubt. That the user has mended it is none."""
        notes = self.notes(item)
        return bool(set(notes) - MENDED if self._mends and notes else notes)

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

    def original(self, item: int) -> str:
        """The first spelling that the options changed into this item, else its value."""
        return self._originals.get(self._keys[item]) or self.values[item]

    def changed_from(self, item: int) -> list[str]:
        """Every found value that the options changed into this item. It needs ``keep_spans``."""
        changed = (self._keys_of_changed or {}).items()
        return [found for found, key in changed if key == self._keys[item]]

    def location(self, item: int) -> tuple[str, int]:
        """The source and line where an item first appears."""
        return self._locations.location(item)

    def spans(self, item: int) -> list[tuple[int, int, int]]:
        """The source's index, the start and the end of each of an item's matches."""
        return self._locations.spans(item, self.counts[item])

    def spans_in(self, source: int, start: int, end: int) -> list[tuple[int, int, int]]:
        """The item, the start and the end of each match that touches a part of a source."""
        return self._locations.spans_in(source, start, end)
