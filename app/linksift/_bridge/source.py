"""One text or file of the page, with what has been worked out about it."""

import re
from collections.abc import Iterator
from functools import cached_property, partial
from itertools import count, islice

from linksift._context.recognition import Idle
from linksift._document import Document
from linksift._kinds import Options
from linksift._results import sources
from linksift._results.matches import Matches
from linksift._results.scan import Scanner
from linksift._results.sources import BaseOf, Rereader, SourceChunk, source_chunks

_MAY_STATE_ADDRESS = re.compile(r"<(?:base\s|link\s[^<>]*?canonical|!--\s*+(?:Page )?saved)", re.I)
_END_OF_PAGE = re.compile("</(?i:html)>")
_NEXT_PAGE = re.compile(r"[\n>][ \t\ufeff]*+<(?i:!doctype html|html)")
_LONGEST_HEAD = 1 << 20  # of a page, with its styles

_Scan = tuple[tuple[Options, BaseOf | None], list[Matches]]  # what was asked, and the tables


class Source:
    """It is scanned by itself, so a change to the other sources costs no scan of this one."""

    def __init__(self, id: int, name: str, document: Document) -> None:
        self.id = id
        self.name = name
        self.document = document
        _, slash, path = name.partition("/")  # only a folder's files are named by a path
        self.identity = sources.Source(name, id, path or name, in_folder=bool(slash))
        # Each kind's last finished one.
        self._scans: dict[str, _Scan] = {}
        self._chunks: dict[bool, tuple[list[SourceChunk], Iterator[SourceChunk]]] = {}
        self._idle: dict[bool, Idle] = {False: {}, True: {}}  # with and without joining

    @property
    def text(self) -> str:
        return self.document.text

    @cached_property
    def stated_base(self) -> str | None:
        """The address that a saved page gives itself."""
        if not _MAY_STATE_ADDRESS.search(self.text, 0, _LONGEST_HEAD):
            return None
        if (end := _END_OF_PAGE.search(self.text)) and _NEXT_PAGE.search(self.text, end.start()):
            return None  # the links of the other pages are not under it
        from linksift._results.audit.relative import suggested_base

        for chunk in source_chunks(self.identity, [self.document], joining=True):
            base = suggested_base(chunk.context.markup.addresses)
            if base or chunk.shift > _LONGEST_HEAD:
                return base
        return None

    def scan(self, options: Options, base_of: BaseOf, *, sharing: bool) -> Iterator[Matches]:
        """Its tables of matches, which are scanned only if the options are new.

        With ``sharing``, its chunks stay for other kinds and options.
        """
        asked = options, base_of if options.base else None
        if options.kind in self._scans and self._scans[options.kind][0] == asked:
            yield from self._scans[options.kind][1]
            return
        self._scans.pop(options.kind, None)
        if not sharing:
            self._chunks.clear()
        kept = self._shared(options.decode) if sharing else None
        tables = []
        scanner, idle = Scanner(options, base_of), self._idle[options.decode]
        for matches in scanner.scan_document(self.identity, self.document, kept, idle):
            tables.append(matches)
            yield matches
        self._scans[options.kind] = asked, tables

    def has_scan(self, kind: str) -> bool:
        return kind in self._scans

    def give_scan(self, kind: str) -> _Scan | None:
        """For another worker, without the text. Only a scan with no ``sharing`` can be given."""
        scan = self._scans.pop(kind, None)
        for matches in scan[1] if scan else ():
            matches.release()
            matches.reread = None
        return scan

    def take_scan(self, scan: _Scan) -> None:
        (options, _), tables = scan
        idle = self._idle[options.decode]
        rereader = Rereader(self.identity, self.document, joining=options.decode, idle=idle)
        for number, matches in enumerate(tables):
            matches.reread = partial(rereader.chunk, number)
        self._scans.setdefault(options.kind, scan)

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
