"""The matches of one chunk, and what is worked out about them only on demand."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from linksift._context import Context
from linksift._kinds import Options
from linksift._matches import MatchTable, NearMissSpan
from linksift._results.places import Places
from linksift._results.repairs import miss_value
from linksift._results.values import finder_for

if TYPE_CHECKING:
    from linksift._results.labels import Label, Labeller

_Data = TypeVar("_Data")


class Batch:
    """A match is known by its index among the values."""

    def __init__(
        self,
        context: Context,
        places: Places,
        options: Options,
        hits: MatchTable,
        near_misses: Callable[[], list[NearMissSpan]],
    ) -> None:
        self.chunk = context.chunk
        self.context = context
        self.places = places
        self.options = options
        self.starts = hits.starts  # in the decoded text
        self.values = hits.values
        self.found = hits.values  # as the finder gave them
        self.originals = hits.values  # the values before the options changed them
        self.notes = by_index(hits, hits.notes)
        self.suggestions = by_index(hits, hits.suggestions)
        self.repaired: dict[int, str] = {}  # what each was
        self.read_as: dict[int, Options] = {}  # where a row's country overrides the options
        self.other_schemes = 0  # links that `any_scheme` would list
        self.own = range(0)  # the chunk's own part, in the decoded text
        self._ends = hits.ends
        self._near_misses = near_misses

    @cached_property
    def keys(self) -> list[str]:
        """What each match has in common with its repeats."""
        finder = finder_for(self.options.kind)
        if not self.read_as:
            return finder.keys(self.values, self.options)
        return [
            finder.keys([value], self.read_as.get(at, self.options))[0]
            for at, value in enumerate(self.values)
        ]

    @cached_property
    def spans(self) -> tuple[list[int], list[int]]:
        """The starts and the ends of the matches, in the chunk as written."""
        return self.context.decoded.restore(self.starts, self._ends)

    @cached_property
    def near_miss_spans(self) -> list[NearMissSpan]:
        """In the decoded text, and in order."""
        return sorted(self._near_misses())

    def near_misses(self) -> list[tuple[str, int, str, tuple[str, ...]]]:
        """The value, written start, reason and suggestions of each near miss."""
        misses, copy = self.near_miss_spans, self.context.decoded
        starts, _ = copy.restore([each.start for each in misses], [each.end for each in misses])
        return [
            (miss_value(copy.text, miss), start, miss.reason, miss.suggestions)
            for miss, start in zip(misses, starts, strict=True)
        ]

    @cached_property
    def labeller(self) -> "Labeller":
        from linksift._results.labels import Labeller

        return Labeller(self.context, self.options.kind)

    def label(self, at: int) -> "Label":
        """Words that mislead outrank all others, since the note is about them."""
        label = self.labeller.label(self.starts[at])
        return label.as_misleading() if "misleading" in self.notes.get(at, ()) else label

    @property
    def may_have_relative_links(self) -> bool:
        """Those that wait for a base."""
        waits = self.options.kind == "url" and not self.options.base
        return waits and self.context.may_have_markup

    def relative_links(self) -> set[str]:
        """The references that a base would add to the list."""
        from linksift._results.audit.relative import relative_links

        markup, assets = self.context.markup, self.options.assets
        return {
            reference
            for start, _, reference in relative_links(self.context)
            if start in self.own and (assets or not markup.is_loaded(start))
        }


def by_index(hits: MatchTable, by_start: dict[int, _Data]) -> dict[int, _Data]:
    """The values of one repair all have the same start."""
    return {
        at: data
        for start, data in by_start.items()
        if data
        for at in range(bisect_left(hits.starts, start), bisect_right(hits.starts, start))
    }
