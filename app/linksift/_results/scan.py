"""One kind's scan of its sources: find in each chunk, then mend and clean the values."""

from collections.abc import Collection
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING

from linksift._context import Context
from linksift._context.decoded_text import DecodedText
from linksift._document import LOST, Role
from linksift._kinds import KINDS, Options
from linksift._matches import MatchTable, NearMissSpan
from linksift._results.audit import Audit
from linksift._results.batch import Batch, by_index
from linksift._results.cleaning import cleaner
from linksift._results.places import Places
from linksift._results.repairs import Mends, Repairer
from linksift._results.values import finder_for, lister

if TYPE_CHECKING:
    from linksift._find.suggestions import Suggester


class Scanner:
    """Scans the chunks of each source, in order."""

    def __init__(self, options: Options, mends: Mends | None = None) -> None:
        self._options = options
        self._finder = finder_for(options.kind)
        self._cleaner = cache(cleaner)
        self._listed = lister(options)
        self._repairer = Repairer(options, mends or {}) if options.repair or mends else None
        self._audit = Audit(options) if options.kind == "url" else None
        self.begin()

    def begin(self) -> None:
        """Move on to the next source."""
        self._places: Places | None = None

    def scan(self, shared: Context) -> Batch:
        """The matches that start in the next chunk's own part."""
        options, context = self._options, shared.for_kind(self._options.kind)
        chunk, copy = context.chunk, context.decoded
        hits = self._finder.find(context, options)
        resolved: Collection[int] = ()
        if self._audit:
            if not chunk.start:  # a source or an inner file begins
                self._audit.begin()
            hits, resolved = self._audit.apply(hits, context)
        own = range(len(copy.text) + 1)
        if chunk.start or chunk.next_start is not None:
            own = range(copy.project(chunk.start), copy.project(chunk.end))
            hits = hits.within(own.start, own.stop)
        other_schemes = len(hits.other_schemes)
        if copy.spans(Role.DAMAGED):
            hits = _less_damaged(hits, copy)
        if hits.notes or KINDS[options.kind].lower_case:
            self._suggester.add_to_matches(hits, copy.text)
        near_misses = partial(self._near_misses, hits.near_misses, copy.text, own)
        originals: dict[int, str] = {}
        if self._repairer:
            hits.near_misses = near_misses()
            hits, originals = self._repairer.apply(hits, copy.text)
            near_misses = partial(list, hits.near_misses)
        if hits.suggestions:
            hits.suggestions = {at: self._listed(each) for at, each in hits.suggestions.items()}
        read_as = self._read_by_rows(context, hits)
        self._places = Places(chunk.text, chunk.marks, self._places, chunk.next_start)
        batch = Batch(context, self._places, options, hits, near_misses)
        batch.other_schemes, batch.own, batch.read_as = other_schemes, own, read_as
        if self._cleaner(options) or not options.decode:
            self._set_values(batch, hits, copy)
        if resolved and not options.decode:
            self._keep_found(batch, by_index(hits, dict.fromkeys(resolved, True)))
        if originals:
            batch.repaired = by_index(hits, originals)
            self._keep_found(batch, batch.repaired)
            batch.originals = [batch.repaired.get(*each) for each in enumerate(batch.originals)]
        if options.strip_credentials or (originals and options.kind == "domain"):
            _strip_originals(batch)
        if KINDS[options.kind].lower_case:
            batch.values = list(map(str.lower, batch.values))
        return batch

    def _read_by_rows(self, context: Context, hits: MatchTable) -> dict[int, Options]:
        if self._options.kind != "phone" or not hits.values:
            return {}
        from linksift._find.phone import read_by_rows

        return read_by_rows(context, hits, self._options)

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

    def _cleaned(self, batch: Batch, at: int) -> str:
        return (self._cleaner(batch.read_as.get(at, self._options)) or str)(batch.found[at])

    def _keep_found(self, batch: Batch, indexes: Collection[int]) -> None:
        """A repaired or a resolved value is not in the text, so it cannot be listed as written."""
        batch.values = list(batch.values)
        for at in indexes:
            batch.values[at] = self._cleaned(batch, at)

    def _set_values(self, batch: Batch, hits: MatchTable, copy: DecodedText) -> None:
        """Cleaning gets decoded values. With ``decode`` off, one that it leaves is as written."""
        decoded = hits.values
        if self._options.unwrap and self._options.kind == "domain":
            decoded = [
                copy.text[start:end] for start, end in zip(hits.starts, hits.ends, strict=True)
            ]
        clean = self._cleaner(self._options)
        if batch.read_as:
            batch.values = [self._cleaned(batch, at) for at in range(len(decoded))]
        else:
            batch.values = list(map(clean, hits.values)) if clean else decoded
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


def _strip_originals(batch: Batch) -> None:
    """What a result was must not bring back the password that its value lacks."""
    from linksift._results.credentials import link_without_password, without_credentials

    batch.originals = [
        without_credentials(link_without_password(each) if at in batch.repaired else each)
        for at, each in enumerate(batch.originals)
    ]


def _less_damaged(hits: MatchTable, copy: DecodedText) -> MatchTable:
    """A match that has lost bytes in it is a near miss."""
    whole = MatchTable()
    whole.near_misses = hits.near_misses
    written = zip(*copy.restore(hits.starts, hits.ends), strict=True)
    for value, start, end, span in zip(hits.values, hits.starts, hits.ends, written, strict=True):
        if copy.written.find(LOST, *span) < 0:
            whole.add(value, start, end, hits.notes.get(start, ()), hits.suggestions.get(start, ()))
        else:
            whole.add_near_miss(start, end, "damaged")
    return whole
