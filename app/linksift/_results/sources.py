"""A source as a run of chunks, each of which knows where it stands in the source."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import partial
from itertools import islice
from typing import NamedTuple

from linksift._context import Context
from linksift._context.recognition import Idle, contexts
from linksift._document import Document
from linksift._results.places import Places


class Source(NamedTuple):
    """What tells a text or a file from the others."""

    file: str = ""
    id: int = 0
    path: str = ""  # with slashes: under its folder, or beside the other files that were named
    in_folder: bool = False


class BaseOf(Enum):
    """What the base is the address of."""

    ONLY_SOURCE = auto()
    SITE = auto()  # several sources lie under it
    STATING_SOURCE = auto()  # nobody gave it, so it says nothing about the other sources


class SourceChunk(NamedTuple):
    """All kinds share it."""

    source: Source
    context: Context
    places: Places
    shift: int  # what turns a position in the chunk into one in the source


def source_chunks(
    source: Source,
    parts: Iterable[Document],
    *,
    joining: bool,
    kept: bool = False,
    idle: Idle | None = None,
) -> Iterator[SourceChunk]:
    """The chunks of one source, in order. Say if they are ``kept``, as `contexts` must know."""
    places, offset = None, 0
    for context in contexts(parts, joining=joining, kept=kept, idle=idle):
        chunk = context.chunk
        places = Places(chunk, places)
        yield SourceChunk(source, context, places, offset - chunk.start)
        offset += chunk.end - chunk.start


class Rereader:
    """Gives the chunks of a text that is too long to keep them. Going back starts over."""

    def __init__(self, source: Source, document: Document, *, joining: bool, idle: Idle) -> None:
        self.from_start = partial(source_chunks, source, [document], joining=joining, idle=idle)
        self._length = len(document.text)
        self._rest: Iterator[SourceChunk] | None = None
        self._next = 0

    def chunk(self, number: int) -> SourceChunk:
        if self._rest is None or number < self._next:
            self._rest, self._next = self.from_start(), 0
        found = next(islice(self._rest, number - self._next, None))
        self._next = number + 1
        if found.shift + found.context.chunk.end == self._length:
            self._rest = None
        return found
