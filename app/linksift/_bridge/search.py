"""One kind's search of all the sources, done in slices so that the page can drop it."""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from linksift._document import Document
from linksift._kinds import Options
from linksift._results.tally import Tally
from linksift._results.view import select
from linksift._structure.pieces import PIECE, pieces

SLICE_SECONDS = 0.05
_ITEMS_PER_STEP = 500

_Value = TypeVar("_Value")
Span = tuple[int, int, int]  # the source's index, the start and the end


class Source(NamedTuple):
    id: int
    name: str
    document: Document

    @property
    def text(self) -> str:
        return self.document.text


class Search:
    """A tally in the making, and the page's current view of it."""

    def __init__(self, sources: Sequence[Source], options: Options) -> None:
        self.sources = sources
        self.options = options
        self.restart()

    def restart(self) -> None:
        """Forget all that was found."""
        self.tally = Tally(self.options)
        self.progress = 0.0
        self.flagged = 0
        # With no way back to the search, a replaced one is freed at once, and its text too.
        self._scanning = _scan(self.tally, self.sources)
        self._assessing = _assess(self.tally)
        self._selected: tuple[Mapping[str, Any], list[int]] | None = None
        self._first_spans: tuple[array[int], ...] | None = None
        self._spans: tuple[int, list[Span]] = -1, []

    def scan_a_slice(self) -> bool:
        """Scan for a moment, and say whether the scan is complete."""
        self.progress, done = _run_a_slice(self._scanning, self.progress)
        return done

    def assess_a_slice(self) -> bool:
        """Count flagged items for a moment, and say whether `flagged` is final."""
        self.flagged, done = _run_a_slice(self._assessing, self.flagged)
        return done

    def select(self, view: Mapping[str, Any]) -> list[int]:
        """The items that a view shows, in its order."""
        if self._selected is None or self._selected[0] != view:
            self._selected = view, select(self.tally, **view)
        return self._selected[1]

    def span(self, item: int, nth: int) -> Span:
        """One of an item's matches."""
        if self._spans[0] != item:
            self._spans = item, self.tally.spans(item)
        return self._spans[1][nth]

    def first_span(self, item: int) -> Span:
        """An item's first match. One pass finds them all, since a page of rows needs many."""
        if self._first_spans is None:
            sources, starts, ends = columns = array("I"), array("I"), array("I")
            for index, source in enumerate(self.sources):
                for at in range(0, len(source.text), PIECE):
                    for found, start, end in self.tally.spans_in(index, at, at + PIECE):
                        if found == len(starts):
                            sources.append(index)
                            starts.append(start)
                            ends.append(end)
            self._first_spans = columns
        index, start, end = (column[item] for column in self._first_spans)
        return index, start, end


def _scan(tally: Tally, sources: Sequence[Source]) -> Iterator[float]:
    """Yield the progress after each piece."""
    total = sum(len(source.text) for source in sources)
    before = 0
    for source in sources:
        for done in tally.read(source.name, pieces([source.document])):
            yield (before + done) / total
        before += len(source.text)


def _assess(tally: Tally) -> Iterator[int]:
    """Yield how many are flagged so far."""
    items, flagged = range(tally.found), 0
    for start in items[::_ITEMS_PER_STEP]:
        flagged += sum(map(bool, map(tally.notes, items[start:][:_ITEMS_PER_STEP])))
        yield flagged


def _run_a_slice(steps: Iterator[_Value], value: _Value) -> tuple[_Value, bool]:
    """The last value so far, and whether the steps have ended."""
    deadline = monotonic() + SLICE_SECONDS
    for value in steps:
        if monotonic() >= deadline:
            return value, False
    return value, True
