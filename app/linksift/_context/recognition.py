"""A document as a run of contexts, which all kinds share."""

from collections.abc import Iterable, Iterator
from copy import copy

from linksift._context import Context, escapes
from linksift._context.card_regions import CardRegions
from linksift._context.chunks import Chunk, chunks
from linksift._context.decoded_text import DecodedText, IdleSteps
from linksift._context.mail_regions import MailRegions
from linksift._document import Document

# Of each chunk, by its number. It makes a document quicker to read again, and takes little memory.
Idle = dict[int, IdleSteps]


def contexts(
    parts: Iterable[Document], *, joining: bool, kept: bool = False, idle: Idle | None = None
) -> Iterator[Context]:
    """The context of each chunk of one document. What is open carries over.

    Unless they are ``kept`` anyway, each lets go of the early ones, which bounds memory.
    """
    mail, cards, last = MailRegions(), CardRegions(), None

    def finished_end(chunk: Chunk) -> int:
        from linksift._context import unfinished

        # The recognisers are copied, because reading a chunk moves them on to the next.
        regions = copy(mail).marks(chunk) + copy(cards).marks(chunk) if joining else []
        return unfinished.finished_end(chunk, regions)

    for number, chunk in enumerate(chunks(parts, finished_end)):
        steps = None if idle is None else idle.setdefault(number, set())
        decoded = DecodedText(chunk.text, chunk.marks, joining=joining, idle=steps)
        if joining:
            decoded.marks += mail.marks(chunk) + cards.marks(chunk)
        escapes.undo(decoded)
        context = Context(chunk, decoded, last)
        if not kept:
            context.release()
            context.tables.release()
        last = None if chunk.next_start is None else context
        yield context
