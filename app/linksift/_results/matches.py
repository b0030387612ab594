"""One chunk's table of matches, as the options list it.

Values and keys come first. Every other column is worked out when it is asked for, and then kept.
"""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple, cast

from linksift._context import Context
from linksift._context.escapes.reader_marks import STAND_IN
from linksift._context.findings import Findings
from linksift._document import LOST
from linksift._find.url.dois import RULE as DOI
from linksift._kinds import KINDS, Options
from linksift._matches import MatchTable, NearMissSpan
from linksift._results.audit import RESOLVED
from linksift._results.cleaning import cleaned, cleaner
from linksift._results.columns import Results
from linksift._results.defanging import defanged
from linksift._results.places import Location, Where
from linksift._results.sources import SourceChunk
from linksift._results.values import finder_for, lister, noter, suggester_for

if TYPE_CHECKING:
    from linksift._results.labels import Label, Labeller

_MOST_NOTED = 4096  # values; a log repeats them


class NearMissRow(NamedTuple):
    """A near miss, and where it is."""

    value: str
    reason: str  # a key of REASONS
    file: str
    line: int
    suggestions: tuple[str, ...]
    place: Where


class Matches(Results, Findings):
    """A row for each match. Its id is its start in the decoded text."""

    def __init__(
        self,
        table: MatchTable,
        options: Options,
        chunk: SourceChunk,
        own: range,
        repaired: Mapping[int, str] | None = None,
    ) -> None:
        self.table = table  # as it was found, or as a repair has edited it
        self.options = options
        self.own = own  # the chunk's own part, in the decoded text
        self.repaired = repaired or {}  # what each repaired match was
        self.source, self.shift = chunk.source, chunk.shift
        written = chunk.context.chunk
        self.part = range(written.start + self.shift, written.end + self.shift)  # of the source
        self.reread: Callable[[], SourceChunk] | None = None  # if the chunk is not kept
        self._chunk: SourceChunk | None = chunk
        self._ids = table.starts
        self.context_notes, self.read_as = self._read_by_rows()
        self.context_suggestions = self._listed_suggestions()
        self.values, self.originals = self._listed()
        self.keys = self._keys()
        if table.defanged and options.decode:
            rows = zip(table.starts, self.values, strict=True)
            self.values = [defanged(value) if at in table.defanged else value for at, value in rows]

    @property
    def chunk(self) -> SourceChunk:
        if self._chunk is None:
            assert self.reread
            self._chunk = self.reread()
        return self._chunk

    @property
    def context(self) -> Context:
        return self.chunk.context.for_kind(self.options.kind)

    def release(self) -> None:
        """Let go of a chunk that can be read again. The columns that are known stay."""
        if self.reread:
            self._drop_chunk()

    def _drop_chunk(self) -> None:
        self._chunk = None
        for name in ("labeller", "_value_notes"):
            vars(self).pop(name, None)

    def pack(self, pool: dict[str, str]) -> None:
        """Hold equal values once and positions in arrays, so that a million matches fit."""
        table = self.table = copy(self.table)  # a finder may share its own with another kind
        columns = table.values, self.values, self.originals, self.keys
        for column in {id(each): each for each in columns}.values():
            column[:] = map(pool.setdefault, column, column)
        self._ids = table.starts = _packed(table.starts)
        table.ends = _packed(table.ends)

    def by_key(self, sparse: Mapping[int, object]) -> Iterable[tuple[str, int]]:
        """The key and the id of each row in a sparse column. One repair's rows share an id."""
        starts = self.table.starts
        for start in filter(sparse.get, sparse):
            for key in self.keys[bisect_left(starts, start) : bisect_right(starts, start)]:
                yield key, start

    def rule(self, row: int) -> str:
        """The rule that decided a match, unless grammar alone did."""
        return self.table.rules.get(self._ids[row], "")

    def original(self, row: int) -> str:
        original, value = self.originals[row], self.values[row]
        return value if original.lower() == value.lower() else original

    @cached_property
    def spans(self) -> tuple[list[int], list[int]]:
        """The starts and the ends of the matches, in the chunk as written."""
        starts, ends = self.context.decoded.restore(self.table.starts, self.table.ends)
        return _packed(starts), _packed(ends)

    def span(self, row: int) -> tuple[int, int]:
        """The start and the end of a match in its source."""
        starts, ends = self.spans
        return starts[row] + self.shift, ends[row] + self.shift

    @cached_property
    def locations(self) -> tuple[list[int], list[Where]]:
        """The line of each match and, unless the text has only lines, its place."""
        starts, places = self.spans[0], self.chunk.places
        return _packed(places.lines(starts), "Q"), places.at(starts) if places.exist else []

    def location(self, row: int) -> Location:
        lines, places = self.locations
        return Location(self.source.file, lines[row], places[row] if places else ())

    @cached_property
    def near_miss_spans(self) -> list[NearMissSpan]:
        """In the decoded text, in order, and with their suggestions."""
        if self.repaired:  # the repair has searched for them, and left these
            return self.table.near_misses
        listed = lister(self.options)
        found = suggester_for(self.options).near_misses(self.table.near_misses, self.context.text)
        return sorted(
            miss._replace(suggestions=listed(miss.suggestions)) if miss.suggestions else miss
            for miss in found
            if miss.start in self.own
        )

    @cached_property
    def near_misses(self) -> list[NearMissRow]:
        """A row for each of `near_miss_spans`."""
        if not (misses := self.near_miss_spans):
            return []
        decoded, places = self.context.decoded, self.chunk.places
        starts, ends = decoded.restore([m.start for m in misses], [m.end for m in misses])
        values = (
            decoded.written[start:end]
            if self.context.is_defanged(miss.start)
            else decoded.text[miss.start : miss.end].replace(STAND_IN, LOST)
            for miss, start, end in zip(misses, starts, ends, strict=True)
        )
        return [
            NearMissRow(value, miss.reason, self.source.file, line, miss.suggestions, place)
            for miss, value, line, place in zip(
                misses, values, places.lines(starts), places.at(starts), strict=True
            )
        ]

    @cached_property
    def labeller(self) -> "Labeller":
        from linksift._results.labels import Labeller

        return Labeller(self.context, self.options.kind)

    def label(self, row: int) -> str:
        return self.labeller.label(self._ids[row]).text if self.labeller.may_have_any else ""

    @cached_property
    def labels(self) -> dict[str, "Label"]:
        """The best label of each key that has one."""
        return self._best_labels(range(self.found))

    def labels_of(self, key: str) -> dict[str, "Label"]:
        """The same for one key, with no look at the other matches."""
        return self._best_labels(self._rows_by_key.get(key, ()))

    def _read_by_rows(self) -> tuple[dict[int, tuple[str, ...]], dict[int, Options]]:
        """A row's country may add a note. That goes in a copy, since a repair may change it."""
        read_by_rows = getattr(finder_for(self.options.kind), "read_by_rows", None)
        if not (read_by_rows and self.table.values):
            return self.table.notes, {}
        table = copy(self.table)
        table.notes = dict(table.notes)
        by_row = read_by_rows(self.context, table, self.options)
        return table.notes, {table.starts[row]: options for row, options in by_row.items()}

    def _listed_suggestions(self) -> dict[int, tuple[str, ...]]:
        if not (given := self.table.suggestions):
            return {}
        return dict(zip(given, map(lister(self.options), given.values()), strict=True))

    def _listed(self) -> tuple[list[str], list[str]]:
        """The values, and what they were before the options changed them."""
        table, options, kind = self.table, self.options, KINDS[self.options.kind]
        values = originals = table.values
        if self.read_as:
            cleaner_for = cache(cleaner)
            values = [
                (cleaner_for(self.read_as.get(start, options)) or str)(value)
                for start, value in zip(table.starts, values, strict=True)
            ]
        else:
            values, originals = cleaned(values, options)
        if not options.decode:
            written = _slices(self.context.decoded.written, *self.spans)
            values = [
                text if value == original and self._is_listed_as_written(start) else value
                for start, value, original, text in zip(
                    table.starts, values, originals, written, strict=True
                )
            ]
            originals = written
        elif table.originals:
            originals = list(map(self._as_written, table.starts, table.values, originals))
        if self.repaired:
            originals = list(map(self.repaired.get, table.starts, originals))
        if options.strip_credentials or (self.repaired and kind.is_host):
            originals = self._without_passwords(originals)
        return list(map(str.lower, values)) if kind.lower_case else values, originals

    def _as_written(self, start: int, value: str, otherwise: str) -> str:
        """A password that is broken or disguised could not be taken out again."""
        if start not in self.table.originals or (self.options.strip_credentials and "@" in value):
            return otherwise
        return self.table.originals[start]

    def _is_listed_as_written(self, start: int) -> bool:
        """With ``decode`` off. A repaired or resolved value, or a DOI's link, is not written."""
        is_made = start in self.repaired or self.table.rules.get(start) in (RESOLVED, DOI)
        return not (is_made or self.options.e164)

    def _without_passwords(self, originals: list[str]) -> list[str]:
        """What a result was must not bring back the password that its value lacks."""
        from linksift._results.credentials import link_without_password, without_credentials

        return [
            without_credentials(link_without_password(each) if start in self.repaired else each)
            for start, each in zip(self.table.starts, originals, strict=True)
        ]

    def _keys(self) -> list[str]:
        keys = finder_for(self.options.kind).keys
        if not self.read_as:
            return keys(self.values, self.options)
        rows = zip(self.table.starts, self.values, strict=True)
        return [keys([value], self.read_as.get(start, self.options))[0] for start, value in rows]

    @cached_property
    def _value_notes(self) -> Callable[[str, Options], list[str]]:  # type: ignore[override]
        return lru_cache(_MOST_NOTED)(noter(self.options))

    @cached_property
    def _rows_by_key(self) -> dict[str, list[int]]:
        rows: dict[str, list[int]] = {}
        for row, key in enumerate(self.keys):
            rows.setdefault(key, []).append(row)
        return rows

    def _best_labels(self, rows: Iterable[int]) -> dict[str, "Label"]:
        """Words that mislead outrank all others, since the note is about them."""
        best: dict[str, Label] = {}
        for row in rows if self.values and self.labeller.may_have_any else ():
            key, start = self.keys[row], self._ids[row]
            known, misleads = best.get(key), "misleading" in self.context_notes.get(start, ())
            if misleads or not (known and known.is_final):
                label = self.labeller.label(start)
                keep_better(best, key, label.as_misleading() if misleads else label)
        return best


def keep_better(best: dict[str, "Label"], key: str, label: "Label") -> None:
    """Of a result's matches, the first with the highest rank gives its label."""
    if label.rank > (best[key].rank if key in best else 0):
        best[key] = label


def as_reported(misses: list[NearMissRow], all_options: Iterable[Options]) -> list[NearMissRow]:
    """Other kinds' near misses hold links too, so stripping credentials applies to them all."""
    if not any(options.strip_credentials for options in all_options):
        return misses
    from linksift._results.credentials import link_without_password

    return [miss._replace(value=link_without_password(miss.value)) for miss in misses]


def _slices(text: str, starts: list[int], ends: list[int]) -> list[str]:
    return [text[start:end] for start, end in zip(starts, ends, strict=True)]


def _packed(numbers: list[int], code: str = "I") -> list[int]:
    """An array reads as a list does, in a tenth of the memory."""
    return numbers if isinstance(numbers, array) else cast(list[int], array(code, numbers))
