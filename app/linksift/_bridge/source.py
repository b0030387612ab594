"""One text or file of the page, with what has been worked out about it."""

from collections.abc import Iterator
from itertools import count, islice

from linksift._context import Context
from linksift._context.recognition import contexts
from linksift._document import Document
from linksift._kinds import Options
from linksift._results.repairs import Mends
from linksift._results.tally import Tally


class Source:
    """It is scanned by itself, so a change to the other sources costs no scan of this one."""

    def __init__(self, id: int, name: str, document: Document) -> None:
        self.id = id
        self.name = name
        self.document = document
        self._tallies: dict[str, Tally] = {}  # the last finished one of each kind
        self._contexts: dict[bool, tuple[list[Context], Iterator[Context]]] = {}

    @property
    def text(self) -> str:
        return self.document.text

    def scan(self, options: Options, mends: Mends, *, sharing: bool) -> Iterator[int]:
        """Bring its tally up to date, and yield how many characters each step has passed.

        With ``sharing``, the context of the text stays for other kinds and options.
        """
        if self._has_tally(options, mends):
            yield len(self.text)
            return
        self._tallies.pop(options.kind, None)
        tally = Tally(options, [(self.name, self.document)], mends=mends)
        tally.begin(self.name)
        if sharing:
            read = self._shared(options.decode)
        else:
            self._contexts.clear()
            read = contexts([self.document], joining=options.decode)
        for context in read:
            tally.add(context)
            yield context.chunk.end - context.chunk.start
        self._tallies[options.kind] = tally

    def tally(self, kind: str) -> Tally:
        """That of the last finished scan."""
        return self._tallies[kind]

    def forget(self, kind: str) -> None:
        """Drop what an error may have left half done."""
        self._tallies.pop(kind, None)
        self._contexts.clear()

    def _has_tally(self, options: Options, mends: Mends) -> bool:
        known = self._tallies.get(options.kind)
        return known is not None and (known.options, known.mends) == (options, mends)

    def _shared(self, joining: bool) -> Iterator[Context]:
        """Searches take turns, and `forget` may come between two steps."""
        for number in count():
            if joining not in self._contexts:
                self._contexts[joining] = (
                    [],
                    contexts([self.document], joining=joining, kept=True),
                )
            read, rest = self._contexts[joining]
            read += islice(rest, max(0, number + 1 - len(read)))
            if number == len(read):
                return
            yield read[number]
