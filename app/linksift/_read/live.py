"""Read text from a pipe that pauses, and give up its whole lines at each pause."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from linksift._context.chunks import PAUSE
from linksift._document import Document
from linksift._read.detect import HEAD, detect
from linksift._read.files import checked, new_reading, read_parts
from linksift._read.formats.plain import read_chunks
from linksift._read.reading import ChunkFile, Unreadable

_PLAIN = ("text", "html", "xml")  # the formats that are searched as they stand
_WHOLE_LINE = re.compile(rb"\S[ \t]*+[\r\n]")
# What may yet turn out to be mail, or a page that names its encoding. A log may start so too.
_UNDECIDED = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*+(?:<[!?a-z]|From \S|(?:from|to|date|subject|received|return-path"
    rb"|delivered-to|message-id|mime-version|content-[a-z-]++|x-[a-z-]++):)",
    re.I,
)
_PAUSES_IF_UNDECIDED = 5


def read_live(chunks: Iterator[bytes], name: str, encoding: str | None) -> Iterator[Document]:
    """As `read_parts`, with a PAUSE for each empty chunk if the file is plain text."""
    reading = new_reading(name, encoding)
    reading.limited = False
    head, has_paused = _head(chunks, name, reading.override)
    reading.format, codec = _format_and_codec(head, name, reading.override)
    chunks = chain([head], [b""] * has_paused, chunks)
    if reading.format not in _PLAIN:
        yield from read_parts(ChunkFile(chunks), name, encoding=encoding)
        return

    def watched() -> Iterator[bytes]:
        start = b""
        for chunk in chunks:
            reading.paused = not chunk
            if chunk and len(start) < HEAD:
                start += chunk
                if _format_and_codec(start, name, reading.override)[0] not in _PLAIN:
                    misread.append(f"{name}: read as plain text, since its start came too slowly")
            yield chunk
        reading.paused = False

    misread: list[str] = []
    for part in checked(read_chunks(watched(), codec, reading), reading):
        if misread:
            yield Document("", warnings=(misread.pop(),))
        if part.text:
            yield part
        if reading.paused:
            yield from (reading.described(Document("")), PAUSE)
    yield reading.described(Document(""))


def _head(chunks: Iterator[bytes], name: str, override: str | None) -> tuple[bytes, bool]:
    """Enough to tell the format by, and whether a pause has cut that short."""
    head, pauses = b"", 0
    while len(head) < HEAD and (chunk := next(chunks, None)) is not None:
        head += chunk
        if not chunk and _WHOLE_LINE.search(head):
            pauses += 1
            is_due = pauses >= _PAUSES_IF_UNDECIDED or not _UNDECIDED.match(head)
            if is_due and _format_and_codec(head, name, override)[0] in _PLAIN:
                return head, True
    return head, False


def _format_and_codec(head: bytes, name: str, override: str | None) -> tuple[str, str | None]:
    with suppress(Unreadable):
        format, codec = detect(head[:HEAD], name, override)
        return format.name, codec
    return "", None
