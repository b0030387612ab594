"""A document as a run of structures, which all kinds share."""

from collections.abc import Iterable, Iterator

from linksift._document import Document
from linksift._structure import Structure, escapes
from linksift._structure.card_regions import CardRegions
from linksift._structure.mail_regions import MailRegions
from linksift._structure.pieces import pieces
from linksift._structure.working_copy import WorkingCopy


def structures(
    parts: Iterable[Document], *, joining: bool, kept: bool = False
) -> Iterator[Structure]:
    """The structure of each piece of one document. What is open carries over.

    Unless they are ``kept`` anyway, each lets go of the early ones, which bounds memory.
    """
    mail, cards, last = MailRegions(), CardRegions(), None
    for piece in pieces(parts):
        working = WorkingCopy(piece.text, piece.marks)
        if joining:
            working.marks += mail.marks(piece) + cards.marks(piece)
        escapes.undo(working, joining=joining)
        structure = Structure(piece, working, last)
        if not kept:
            structure.let_go()
            structure.tables.let_go()
        last = None if piece.next_start is None else structure
        yield structure
