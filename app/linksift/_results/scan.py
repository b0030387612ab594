"""One kind's scan of one document: find in each piece, clean the values, and map the spans back."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from importlib import import_module
from typing import Protocol, TypeVar, cast

from linksift._document import LOST, Role
from linksift._find.hits import Hits
from linksift._find.suggestions import add_suggestions, value_suggestions
from linksift._kinds import KINDS, Options
from linksift._results.cleaning import cleaner
from linksift._results.repairs import Repair, repaired
from linksift._structure import Recogniser, Structure
from linksift._structure.escapes import unescaped
from linksift._structure.escapes.reader_marks import STAND_IN
from linksift._structure.pieces import Piece
from linksift._structure.working_copy import WorkingCopy

_Data = TypeVar("_Data")
# The page's mends, by the spelling that each was made on. None takes the suggestions.
Mends = Mapping[str, Sequence[str] | None]


class Finder(Protocol):
    """What the package of each kind provides."""

    def find(self, structure: Structure, options: Options) -> Hits:
        """The matches in a working copy."""

    def keys(self, values: list[str], options: Options) -> list[str]:
        """For each value, what its repeats have in common."""

    def notes(self, value: str, options: Options) -> list[str]:
        """The doubts that a value raises by itself."""


class Batch:
    """The matches of one piece. Their spans in its text as written are worked out on demand."""

    def __init__(self, piece: Piece, copy: WorkingCopy, hits: Hits) -> None:
        self.piece = piece
        self.values = hits.values
        self.found = hits.values  # as the finder gave them
        self.originals = hits.values  # the values before the options changed them
        # By the match's place among the values.
        self.notes = _by_place(hits, hits.notes)
        self.suggestions = _by_place(hits, hits.suggestions)
        self.repaired: dict[int, str] = {}  # what each was
        self._copy = copy
        self._hits = hits

    @cached_property
    def spans(self) -> tuple[list[int], list[int]]:
        """The starts and the ends of the matches."""
        return self._copy.restore(self._hits.starts, self._hits.ends)

    def near_misses(self) -> list[tuple[str, int, str, tuple[str, ...]]]:
        """The value, start, reason and suggestions of each near miss."""
        misses = sorted(self._hits.near_misses)
        starts, _ = self._copy.restore(
            [each.start for each in misses], [each.end for each in misses]
        )
        return [
            (self._copy.text[miss.start : miss.end].replace(STAND_IN, LOST), start, *miss[2:])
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


@cache
def finder_for(kind: str) -> Finder:
    """A kind's package, loaded when first needed."""
    return cast(Finder, import_module(f"linksift._find.{kind}"))


def value_notes(value: str, options: Options) -> list[str]:
    """The doubts that a listed value raises by itself."""
    decoded = value if options.decode else unescaped(value, options.kind)
    return finder_for(options.kind).notes(decoded, options)


def suggested(value: str, given: tuple[str, ...], options: Options) -> tuple[str, ...]:
    """What a listed value probably should be: by its surroundings, or else by itself."""
    if given:
        return given
    return value_suggestions(
        value if options.decode else unescaped(value, options.kind), options.kind
    )


def spelling_keys(spelling: str, options: Options) -> set[str]:
    """The keys that a value may be counted by under these options, whatever they were before."""
    clean = cleaner(options) or str
    values = [spelling, clean(spelling), clean(unescaped(spelling, options.kind) or spelling)]
    if KINDS[options.kind].lower_case:
        values = [value.lower() for value in values]
    return set(finder_for(options.kind).keys(values, options))


class Scanner:
    """Scans the pieces of one document, in order."""

    def __init__(self, options: Options, mends: Mends | None = None) -> None:
        self._options = options
        self._mends = {
            key: values
            for spelling, values in (mends or {}).items()
            for key in spelling_keys(spelling, options)
        }
        self._finder = finder_for(options.kind)
        self._clean = cleaner(options)
        self._recogniser = Recogniser(options)

    def scan(self, piece: Piece) -> Batch:
        """The matches that start in the next piece's own part."""
        structure = self._recogniser.structure(piece)
        copy = structure.copy
        hits = add_suggestions(self._finder.find, structure, self._options)
        if piece.start or piece.next_start is not None:
            hits = hits.within(copy.project(piece.start), copy.project(piece.end))
        if copy.spans(Role.DAMAGED):
            hits = _less_damaged(hits, copy)
        originals: dict[int, str] = {}
        if self._options.repair or self._mends:
            hits, originals = repaired(hits, copy.text, self._choose)
        if self._clean:
            self._clean_suggestions(hits, self._clean)
        batch = Batch(piece, copy, hits)
        if self._clean or not self._options.decode:
            self._set_values(batch, hits, copy)
        if originals:
            self._keep_originals(batch, hits, _by_place(hits, originals))
        if KINDS[self._options.kind].lower_case:
            batch.values = list(map(str.lower, batch.values))
        return batch

    def _choose(self, value: str, given: tuple[str, ...]) -> Repair | None:
        if not self._options.repair:
            listed = self._clean(value) if self._clean else value
            listed = listed.lower() if KINDS[self._options.kind].lower_case else listed
            (key,) = self._finder.keys([listed], self._options)
            if key not in self._mends:
                return None
            if (written := self._mends[key]) is not None:
                return Repair(tuple(written), "edited")
        values = given or value_suggestions(value, self._options.kind)
        return Repair(values, "repaired") if values else None

    @staticmethod
    def _clean_suggestions(hits: Hits, clean: Callable[[str], str]) -> None:
        hits.suggestions = {at: tuple(map(clean, each)) for at, each in hits.suggestions.items()}
        hits.near_misses = [
            miss._replace(suggestions=tuple(map(clean, miss.suggestions)))
            for miss in hits.near_misses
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
