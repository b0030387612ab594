"""One kind's scan of one document: find in each piece, clean the values, and map the spans back."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, TypeVar

from linksift._document import LOST, Role
from linksift._find.hits import Hits, NearMissSpan
from linksift._kinds import KINDS, Options
from linksift._results.cleaning import cleaner
from linksift._results.repairs import Mends, Repairer, miss_value
from linksift._results.values import finder_for, lister
from linksift._structure import Recogniser
from linksift._structure.pieces import Piece
from linksift._structure.working_copy import WorkingCopy

if TYPE_CHECKING:
    from linksift._find.suggestions import Suggester

_Data = TypeVar("_Data")


class Batch:
    """The matches of one piece. Their spans as written, and the near misses, come on demand."""

    def __init__(
        self,
        piece: Piece,
        copy: WorkingCopy,
        hits: Hits,
        near_misses: Callable[[], list[NearMissSpan]],
    ) -> None:
        self.piece = piece
        self.values = hits.values
        self.found = hits.values  # as the finder gave them
        self.originals = hits.values  # the values before the options changed them
        # By the match's place among the values.
        self.notes = _by_place(hits, hits.notes)
        self.suggestions = _by_place(hits, hits.suggestions)
        self.repaired: dict[int, str] = {}  # what each was
        self.other_schemes = 0  # links that `any_scheme` would list
        self._copy = copy
        self._hits = hits
        self._near_misses = near_misses

    @cached_property
    def spans(self) -> tuple[list[int], list[int]]:
        """The starts and the ends of the matches."""
        return self._copy.restore(self._hits.starts, self._hits.ends)

    def near_misses(self) -> list[tuple[str, int, str, tuple[str, ...]]]:
        """The value, start, reason and suggestions of each near miss."""
        misses = sorted(self._near_misses())
        starts, _ = self._copy.restore(
            [each.start for each in misses], [each.end for each in misses]
        )
        return [
            (miss_value(self._copy.text, miss), start, *miss[2:])
            for miss, start in zip(misses, starts, strict=True)
        ]


def _by_place(hits: Hits, by_start: dict[int, _Data]) -> dict[int, _Data]:
    """The values of one repair all have the same start."""
    return {
        at: data
        for start, data in by_start.items()
        if data
        for at in range(bisect_left(hits.starts, start), bisect_right(hits.starts, start))
    }


class Scanner:
    """Scans the pieces of one document, in order."""

    def __init__(self, options: Options, mends: Mends | None = None) -> None:
        self._options = options
        self._finder = finder_for(options.kind)
        self._clean = cleaner(options)
        self._listed = lister(options)
        self._repairer = Repairer(options, mends or {}) if options.repair or mends else None
        self._recogniser = Recogniser(options)

    def scan(self, piece: Piece) -> Batch:
        """The matches that start in the next piece's own part."""
        structure = self._recogniser.structure(piece)
        copy = structure.copy
        hits = self._finder.find(structure, self._options)
        own = range(len(copy.text) + 1)
        if piece.start or piece.next_start is not None:
            own = range(copy.project(piece.start), copy.project(piece.end))
            hits = hits.within(own.start, own.stop)
        other_schemes = len(hits.other_schemes)
        if copy.spans(Role.DAMAGED):
            hits = _less_damaged(hits, copy)
        if hits.notes or KINDS[self._options.kind].lower_case:
            self._suggester.add_to_matches(hits, copy.text)
        near_misses = partial(self._near_misses, hits.near_misses, copy.text, own)
        originals: dict[int, str] = {}
        if self._repairer:
            hits.near_misses = near_misses()
            hits, originals = self._repairer.apply(hits, copy.text)
            near_misses = partial(list, hits.near_misses)
        if hits.suggestions:
            hits.suggestions = {at: self._listed(each) for at, each in hits.suggestions.items()}
        batch = Batch(piece, copy, hits, near_misses)
        batch.other_schemes = other_schemes
        if self._clean or not self._options.decode:
            self._set_values(batch, hits, copy)
        if originals:
            self._keep_originals(batch, hits, _by_place(hits, originals))
        if KINDS[self._options.kind].lower_case:
            batch.values = list(map(str.lower, batch.values))
        return batch

    @cached_property
    def _suggester(self) -> "Suggester":
        """Loaded when there is a doubt, which keeps the way to a first count short."""
        from linksift._find.suggestions import Suggester

        return Suggester(self._finder.find, self._options)

    def _near_misses(self, found: list[NearMissSpan], text: str, own: range) -> list[NearMissSpan]:
        return [
            miss._replace(suggestions=self._listed(miss.suggestions))
            for miss in self._suggester.near_misses(found, text)
            if miss.start in own
        ]

    def _keep_originals(self, batch: Batch, hits: Hits, originals: dict[int, str]) -> None:
        """A repaired value is not in the text, so it cannot be listed as written."""
        batch.repaired = originals
        batch.values, batch.originals = list(batch.values), list(batch.originals)
        for at, original in originals.items():
            batch.values[at] = (self._clean or str)(hits.values[at])
            batch.originals[at] = original

    def _set_values(self, batch: Batch, hits: Hits, copy: WorkingCopy) -> None:
        """Cleaning gets decoded values. With ``decode`` off, one that it leaves is as written."""
        decoded = hits.values
        if self._options.unwrap and self._options.kind == "domain":
            decoded = [
                copy.text[start:end] for start, end in zip(hits.starts, hits.ends, strict=True)
            ]
        batch.values = list(map(self._clean, hits.values)) if self._clean else decoded
        batch.originals = decoded
        if not self._options.decode:
            batch.originals = [
                copy.written[start:end] for start, end in zip(*batch.spans, strict=True)
            ]
            always_cleaned = self._options.e164
            batch.values = [
                written if value == found and not always_cleaned else value
                for value, found, written in zip(
                    batch.values, decoded, batch.originals, strict=True
                )
            ]


def _less_damaged(hits: Hits, copy: WorkingCopy) -> Hits:
    """A match that has lost bytes in it is a near miss."""
    whole = Hits()
    whole.near_misses = hits.near_misses
    written = zip(*copy.restore(hits.starts, hits.ends), strict=True)
    for value, start, end, span in zip(hits.values, hits.starts, hits.ends, written, strict=True):
        if copy.written.find(LOST, *span) < 0:
            whole.add(value, start, end, hits.notes.get(start, ()), hits.suggestions.get(start, ()))
        else:
            whole.add_near_miss(start, end, "damaged")
    return whole
