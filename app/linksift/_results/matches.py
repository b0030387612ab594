"""Every match as a result of its own, a chunk at a time."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from linksift._context import Context
from linksift._context.recognition import contexts
from linksift._document import Document
from linksift._kinds import Options
from linksift._notes import MENDED, in_note_order
from linksift._results.batch import Batch
from linksift._results.locations import Location, NearMissRow, lines_at
from linksift._results.repairs import Mends
from linksift._results.scan import Scanner
from linksift._results.values import suggested, value_notes

Sources = Sequence[tuple[str, Document]]  # with their names


class Matches:
    """Those of one batch. It answers as a tally does, so the same filters and exports serve."""

    def __init__(self, batch: Batch, file: str, previous: "Matches | None") -> None:
        """``previous`` is for the chunk before, in the same source."""
        self.batch = batch
        self.options = batch.options
        self.values = batch.values
        self.found = len(batch.values)
        self.counts = [1] * self.found
        self.file = file
        self.is_first = previous is None
        chunk = batch.chunk
        # What turns a position in the chunk into one in its source.
        self.shift: int = -chunk.start
        self._first_line: int = 1
        if previous:
            end = previous.batch.chunk.end
            self.shift += previous.shift + end
            (self._first_line,) = previous._lines_of([end])
        self._own_notes: dict[tuple[str, Options], list[str]] = {}

    def key(self, at: int) -> str:
        return self.batch.keys[at]

    def label(self, at: int) -> str:
        return self.batch.label(at).text if self.batch.labeller.may_have_any else ""

    def notes(self, at: int) -> tuple[str, ...]:
        read = self.values[at], self.batch.read_as.get(at, self.options)
        if (own := self._own_notes.get(read)) is None:
            own = self._own_notes[read] = value_notes(*read)
        return in_note_order([*own, *self.batch.notes.get(at, ())])

    def is_flagged(self, at: int) -> bool:
        return bool(set(self.notes(at)) - (frozenset() if self.options.repair else MENDED))

    def suggestions(self, at: int) -> tuple[str, ...]:
        return suggested(self.values[at], self.batch.suggestions.get(at, ()), self.options)

    def original(self, at: int) -> str:
        original, value = self.batch.originals[at], self.values[at]
        return value if original.lower() == value.lower() else original

    def spellings(self, at: int) -> tuple[str, ...]:
        return ()

    def location(self, at: int) -> Location:
        return self._locations[at]

    def near_misses(self) -> list[NearMissRow]:
        misses = self.batch.near_misses()
        located = zip(misses, self._located([miss[1] for miss in misses]), strict=True)
        return [
            NearMissRow(value, reason, file, line, suggestions, place)
            for (value, _, reason, suggestions), (file, line, place) in located
        ]

    @cached_property
    def _locations(self) -> list[Location]:
        return self._located(self.batch.spans[0])

    def _located(self, starts: list[int]) -> list[Location]:
        found = zip(self._lines_of(starts), self.batch.places.at(starts), strict=True)
        return [Location(self.file, line, place) for line, place in found]

    def _lines_of(self, positions: list[int]) -> list[int]:
        return lines_at(self.batch.chunk.text, positions, self._first_line, self.batch.chunk.start)


class EveryMatch:
    """Scans for one kind as a tally does, but holds only the matches of the last chunk."""

    def __init__(self, options: Options, mends: Mends | None = None) -> None:
        self.options = options
        self.matches: Matches
        self.total = 0
        self._scanner = Scanner(options, mends)
        self._name = ""
        self._is_first = True

    @property
    def found(self) -> int:
        return self.total

    def begin(self, name: str) -> None:
        """Move on to the next source."""
        self._scanner.begin()
        self._name, self._is_first = name, True

    def add(self, context: Context) -> None:
        """Scan the source's next chunk."""
        previous = None if self._is_first else self.matches
        batch = self._scanner.scan(context)
        self.matches, self._is_first = Matches(batch, self._name, previous), False
        self.total += len(batch.values)


def all_matches(
    sources: Sources, options: Options, mends: Mends | None = None
) -> Iterator[Matches]:
    """Scan some sources."""
    return (matches for (matches,) in matches_by_chunk(sources, [options], mends))


def matches_by_chunk(
    sources: Sources, all_options: Sequence[Options], mends: Mends | None = None
) -> Iterator[list[Matches]]:
    """Scan some sources for several kinds, each chunk for all of them before the next."""
    collectors = [EveryMatch(options, mends) for options in all_options]
    for name, document in sources:
        for each in collectors:
            each.begin(name)
        for context in contexts([document], joining=all_options[0].decode):
            for each in collectors:
                each.add(context)
            yield [each.matches for each in collectors]
