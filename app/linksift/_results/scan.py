"""One kind's scan: a table of matches for each chunk."""

from collections.abc import Iterable, Iterator
from functools import partial

from linksift._context.decoded_text import DecodedText
from linksift._context.recognition import Idle
from linksift._document import LOST, Document, Role
from linksift._kinds import KINDS, Options
from linksift._matches import MatchTable
from linksift._results.audit import Audit
from linksift._results.matches import Matches
from linksift._results.repairs import Repairer
from linksift._results.restorations import add_originals, changed_by_rules
from linksift._results.sources import BaseOf, Rereader, Source, SourceChunk
from linksift._results.values import finder_for, suggester_for

_MOST_UNPACKED = 1 << 16  # matches; packing fewer would only delay their count


class Scanner:
    """Scans the chunks of one or more sources, in order."""

    def __init__(self, options: Options, base_of: BaseOf = BaseOf.ONLY_SOURCE) -> None:
        self._options = options
        self._finder = finder_for(options.kind)
        self._repairer = Repairer(options, {}) if options.repair else None
        self._audit = Audit(options, base_of) if KINDS[options.kind].is_link else None

    def scan(self, chunk: SourceChunk) -> Matches:
        """The matches that start in the next chunk's own part."""
        options, context = self._options, chunk.context.for_kind(self._options.kind)
        written, decoded = context.chunk, context.decoded
        table = self._finder.find(context, options)
        changed = changed_by_rules(table, decoded.text) if KINDS[options.kind].has_host else {}
        if self._audit:
            table = self._audit.apply(table, context, chunk.source)
        own = range(len(decoded.text) + 1)
        if written.start or written.next_start is not None:
            own = range(decoded.project(written.start), decoded.project(written.end))
            table = table.within(own.start, own.stop)
        if decoded.spans(Role.DAMAGED):
            table = _less_damaged(table, decoded)
        if table.notes or decoded.spans(Role.MAY_GO_ON):
            suggester_for(options).add_to_matches(table, decoded)
        add_originals(table, decoded, changed)
        matches = Matches(table, options, chunk, own)
        return self._repairer.apply(matches) if self._repairer else matches

    def scan_document(
        self,
        source: Source,
        document: Document,
        kept: Iterable[SourceChunk] | None = None,
        idle: Idle | None = None,
    ) -> Iterator[Matches]:
        """Tables that are fit to keep. They hold on to their chunks only if those are ``kept``."""
        idle = {} if idle is None else idle
        rereader = Rereader(source, document, joining=self._options.decode, idle=idle)
        pool: dict[str, str] = {}
        total = 0
        for number, chunk in enumerate(kept or rereader.from_start()):
            matches = self.scan(chunk)
            total += matches.found
            if not kept:
                matches.reread = partial(rereader.chunk, number)
            if not kept or total > _MOST_UNPACKED:
                matches.pack(pool)
            yield matches
            matches.release()


def _less_damaged(table: MatchTable, decoded: DecodedText) -> MatchTable:
    """A match that has lost bytes in it is a near miss."""
    written = zip(*decoded.restore(table.starts, table.ends), strict=True)
    damaged = [
        (start, end)
        for start, end, span in zip(table.starts, table.ends, written, strict=True)
        if decoded.written.find(LOST, *span) >= 0
    ]
    whole = table.without((start, start + 1) for start, _ in damaged)
    whole.near_misses = list(table.near_misses)
    for start, end in damaged:
        whole.add_near_miss(start, end, "damaged")
    return whole
