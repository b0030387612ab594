"""One text or file of the page, with what has been worked out about it."""

from collections.abc import Iterator
from itertools import count, islice

from linksift._document import Document
from linksift._kinds import Options
from linksift._results import sources
from linksift._results.matches import Matches
from linksift._results.scan import Scanner
from linksift._results.sources import SourceChunk, source_chunks


class Source:
    """It is scanned by itself, so a change to the other sources costs no scan of this one."""

    def __init__(self, id: int, name: str, document: Document) -> None:
        self.id = id
        self.name = name
        self.document = document
        self.identity = sources.Source(name, id)
        self._scans: dict[str, tuple[Options, list[Matches]]] = {}  # each kind's last finished one
        self._chunks: dict[bool, tuple[list[SourceChunk], Iterator[SourceChunk]]] = {}

    @property
    def text(self) -> str:
        return self.document.text

    def scan(self, options: Options, *, sharing: bool) -> Iterator[Matches]:
        """Its tables of matches, which are scanned only if the options are new.

        With ``sharing``, its chunks stay for other kinds and options.
        """
        if options.kind in self._scans and self._scans[options.kind][0] == options:
            yield from self._scans[options.kind][1]
            return
        self._scans.pop(options.kind, None)
        if not sharing:
            self._chunks.clear()
        kept = self._shared(options.decode) if sharing else None
        tables = []
        for matches in Scanner(options).scan_document(self.identity, self.document, kept):
            tables.append(matches)
            yield matches
        self._scans[options.kind] = options, tables

    def forget(self, kind: str) -> None:
        """Drop what an error may have left half done."""
        self._scans.pop(kind, None)
        self._chunks.clear()

    def _shared(self, joining: bool) -> Iterator[SourceChunk]:
        """Searches take turns, and `forget` may come between two steps."""
        for number in count():
            if joining not in self._chunks:
                chunks = source_chunks(self.identity, [self.document], joining=joining, kept=True)
                self._chunks[joining] = [], chunks
            read, rest = self._chunks[joining]
            read += islice(rest, max(0, number + 1 - len(read)))
            if number == len(read):
                return
            yield read[number]
