"""One text or file of the page, with what has been worked out about it."""

from collections.abc import Iterator
from itertools import count, islice

from linksift._document import Document
from linksift._kinds import Options
from linksift._results.repairs import Mends
from linksift._results.tally import Tally
from linksift._structure import Structure
from linksift._structure.recognition import structures


class Source:
    """It is scanned by itself, so a change to the other sources costs no scan of this one."""

    def __init__(self, id: int, name: str, document: Document) -> None:
        self.id = id
        self.name = name
        self.document = document
        self._tallies: dict[str, Tally] = {}  # the last finished one of each kind
        self._structures: dict[bool, tuple[list[Structure], Iterator[Structure]]] = {}

    @property
    def text(self) -> str:
        return self.document.text

    def scan(self, options: Options, mends: Mends, *, sharing: bool) -> Iterator[int]:
        """Bring its tally up to date, and yield how many characters each step has passed.

        With ``sharing``, the structure of the text stays for other kinds and options.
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
            self._structures.clear()
            read = structures([self.document], joining=options.decode)
        for structure in read:
            tally.add(structure)
            yield structure.piece.end - structure.piece.start
        self._tallies[options.kind] = tally

    def tally(self, kind: str) -> Tally:
        """That of the last finished scan."""
        return self._tallies[kind]

    def forget(self, kind: str) -> None:
        """Drop what an error may have left half done."""
        self._tallies.pop(kind, None)
        self._structures.clear()

    def _has_tally(self, options: Options, mends: Mends) -> bool:
        known = self._tallies.get(options.kind)
        return known is not None and (known.options, known.mends) == (options, mends)

    def _shared(self, joining: bool) -> Iterator[Structure]:
        """Searches take turns, and `forget` may come between two steps."""
        for number in count():
            if joining not in self._structures:
                self._structures[joining] = (
                    [],
                    structures([self.document], joining=joining, kept=True),
                )
            read, rest = self._structures[joining]
            read += islice(rest, max(0, number + 1 - len(read)))
            if number == len(read):
                return
            yield read[number]
