"""One kind's search of all the sources, done in slices so that the page can drop it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import compress, count
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from linksift._bridge.as_written import Reverter
from linksift._bridge.selection import Selection
from linksift._bridge.source import Source
from linksift._context.chunks import CHUNK
from linksift._find.wrapper_signs import possible_wrappers
from linksift._kinds import KINDS, Options
from linksift._results.defanging import is_defanged
from linksift._results.matches import Matches
from linksift._results.repairs import Repairer, Repairs
from linksift._results.sources import BaseOf
from linksift._results.tally import Tally
from linksift._results.values import by_key
from linksift._results.view import region_hint, select, supports_region
from linksift._sheets.comparison import Comparison

SLICE_SECONDS = 0.05
_ITEMS_PER_STEP = 500
MOST_SHARED = 64 * CHUNK  # characters; their context may take ten times as much memory

_Value = TypeVar("_Value")

View = Mapping[str, Any]  # the filters of view.select, and the language to sort in
Unticked = Mapping[str, list[str]]  # spellings, by kind
Collate = Callable[[str, list[str]], list[int]]  # a language and values, to their order


class Findings(NamedTuple):
    flagged: Sequence[int] = ()  # items
    wrapped: int = 0  # how many links could be unwrapped
    defanged: Sequence[int] = ()  # items


class Query(NamedTuple):
    """All that a scan depends on, besides the sources."""

    options: Options
    repairs: Repairs
    others: frozenset[int]  # the ids of the sources to compare with
    compare: str  # "not_in", "also_in" or "only_there"
    region_is_remembered: bool  # it was chosen for another text
    base_is_stated: bool = False  # by a source, and not by the user


class Search:
    """A tally in the making, and the page's current view of it."""

    def __init__(self, sources: Sequence[Source], query: Query, collate: Collate | None) -> None:
        self.query = query
        self.sources = [source for source in sources if source.id not in query.others]
        self._others = [source for source in sources if source.id in query.others]
        if query.compare == "only_there":
            self.sources, self._others = self._others, self.sources
        self.source_by_id = {source.id: source for source in self.sources}
        self.view: View = {}
        self._unticked: Sequence[str] = ()
        self._collate = collate
        self._start()

    def restart(self) -> None:
        """Forget all that was found."""
        for source in (*self.sources, *self._others):
            source.forget(self.query.options.kind)
        self._start()

    @property
    def tally(self) -> Tally:
        """That of the sources, once the scan is complete."""
        return self._tallies[0]

    @property
    def options(self) -> Options:
        """Those of the query, less a remembered region that the sources do not support."""
        return self.tally.options

    @property
    def other(self) -> Tally:
        """That of the sources to compare with."""
        return self._tallies[1]

    def _start(self) -> None:
        self._tallies: list[Tally] = []
        self.progress = 0.0
        self.findings = Findings()
        # With no way back to the search, a replaced one is freed at once, and its text too.
        self._scanning = _scan([self.sources, self._others], self.query, self._tallies)
        self._assessing: Iterator[Findings] | None = None
        self._comparison: Comparison | None = None
        self._shown: tuple[View, list[int]] | None = None
        self._selection: Selection | None = None
        self._region_hints: dict[str | None, tuple[int, str | None]] = {}

    def scan_a_slice(self) -> bool:
        """Scan for a moment, and say whether the scan is complete."""
        self.progress, done = _run_a_slice(self._scanning, self.progress)
        return done

    def assess_a_slice(self) -> bool:
        """Gather flagged items for a moment, and say whether `findings` is final."""
        self._assessing = self._assessing or _assess(self.tally)
        self.findings, done = _run_a_slice(self._assessing, self.findings)
        return done

    def detail_a_slice(self) -> bool:
        """Read labels and unlisted links for a moment, and say whether all are known."""
        steps = self.tally.gathering("relative_links", "bare_links", "labels")
        if self.tally.has_labels_at_hand:
            steps = self.tally.gathering("relative_links", "bare_links")
        return _run_a_slice(steps, None)[1]

    @property
    def comparison(self) -> Comparison | None:
        if self.query.others and not self._comparison:
            self._comparison = Comparison(self.other, keep=self.query.compare == "also_in")
        return self._comparison

    def select(self, view: View, unticked: Sequence[str]) -> Selection:
        """What a view shows and what is ticked. The page's current view stays as it is."""
        if self._shown is None or self._shown[0] != view:
            filters = dict(view)
            language = filters.pop("language", "en")
            collate = self._collate and partial(self._collate, language)
            among = self.comparison.passing(self.tally) if self.comparison else None
            self._shown = view, select(self.tally, among, collate=collate, **filters)
        return Selection(self.tally, self._shown[1], unticked)

    def set_view(self, view: View, unticked: Sequence[str]) -> None:
        self.view, self._unticked, self._selection = view, unticked, None

    @property
    def selection(self) -> Selection:
        """That of the page's current view."""
        if self._selection is None:
            self._selection = self.select(self.view, self._unticked)
        return self._selection

    def spellings(self, value: str) -> list[str]:
        """Each way in which the sources write a listed value."""
        if value not in self.tally.values:
            return []
        item = self.tally.values.index(value)
        # A repair's span is on what it was, and an unwrapped domain's on its wrapper's host.
        is_host, is_repaired = KINDS[self.options.kind].is_host, self.tally.repaired_from(item)
        spellings = set()
        for matches, row in self.tally.matches_of(item):
            if (found := matches.table.values[row]) != matches.values[row]:
                spellings.add(found)
            if not is_repaired and not (is_host and possible_wrappers([found])):
                spellings.add(self.source_by_id[matches.source.id].text[slice(*matches.span(row))])
        return sorted(spellings)

    def region_hint(self, preferred: str | None) -> tuple[int, str | None]:
        """It tries many numbering plans, so it is kept while filters and ticks change."""
        if preferred not in self._region_hints:
            texts = [source.text for source in self.sources]
            self._region_hints[preferred] = region_hint(self.tally, texts, preferred)
        return self._region_hints[preferred]

    def repaired_as(self, item: int) -> list[str]:
        """The spellings of the repairs that gave an item."""
        keys = by_key(self.tally.repaired_from(item), self.options)
        return [spelling for key in sorted(keys) for spelling in self._repairs_by_key.get(key, ())]

    @cached_property
    def _repairs_by_key(self) -> dict[str, list[str]]:
        return by_key(self.query.repairs, self.options)


def with_stated_base(query: Query, sources: Sequence[Source]) -> Query:
    """With the address of the first source that gives itself one."""
    own = (source for source in sources if source.id not in query.others)
    if not (base := next(filter(None, (source.stated_base for source in own)), None)):
        return query
    return query._replace(options=query.options.changed(base=base), base_is_stated=True)


def base_of(sources: Sequence[Source], query: Query) -> BaseOf:
    if query.base_is_stated:
        return BaseOf.STATING_SOURCE
    return BaseOf.SITE if len(sources) > 1 else BaseOf.ONLY_SOURCE


def _scan(
    groups: Sequence[Sequence[Source]], query: Query, tallies: list[Tally]
) -> Iterator[float]:
    """Add a tally for each group of sources, and yield the progress after each chunk."""
    options = query.options
    editors = _editors(options, query.repairs)
    total, done = sum(len(source.text) for group in groups for source in group), 0
    for group in groups:
        tally = Tally(options)
        for source in group:
            for found in source.scan(options, base_of(group, query), sharing=total <= MOST_SHARED):
                matches = found
                for edit in editors:
                    matches = edit(matches)
                tally.add(matches)
                found.release()
                matches.release()
                done += len(matches.part)
                yield done / (total or 1)
        texts = [source.text for source in group]
        if query.region_is_remembered and not tallies and not supports_region(tally, texts):
            query = query._replace(options=options.changed(region=None), region_is_remembered=False)
            yield from _scan(groups, query, tallies)
            return
        tallies.append(tally)


def _editors(options: Options, repairs: Repairs) -> Sequence[Callable[[Matches], Matches]]:
    """A repair with an empty list of values asks for what was written."""
    reverted = [each for each, values in repairs.items() if values is not None and not values]
    others = {each: values for each, values in repairs.items() if values is None or values}
    editors = [Reverter(options, reverted).apply] if reverted else []
    return editors + ([Repairer(options, others).apply] if others else [])


def _assess(tally: Tally) -> Iterator[Findings]:
    """Yield what is known so far."""
    from linksift._results.wrappers import is_wrapped

    yield from (Findings() for _ in tally.gathering("near_misses", "spans"))
    items = range(tally.found)
    flagged: list[int] = []
    defanged: list[int] = []
    wrapped = 0
    for start in items[::_ITEMS_PER_STEP]:
        flagged += filter(tally.is_flagged, items[start:][:_ITEMS_PER_STEP])
        values = tally.values[start : start + _ITEMS_PER_STEP]
        defanged += compress(count(start), map(is_defanged, values))
        if KINDS[tally.options.kind].is_link and not tally.options.unwrap:
            wrapped += sum(map(is_wrapped, values))
        yield Findings(flagged, wrapped, defanged)


def _run_a_slice(steps: Iterator[_Value], value: _Value) -> tuple[_Value, bool]:
    """The last value so far, and whether the steps have ended."""
    deadline = monotonic() + SLICE_SECONDS
    for value in steps:
        if monotonic() >= deadline:
            return value, False
    return value, True
