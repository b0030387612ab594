"""Hand a file to the reader for its format. Whole files and streams take the same path."""

import os
import stat
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import import_module
from io import BufferedReader, BytesIO

from linksift._document import LOST, Document, ReadError, Role
from linksift._read.charsets import check_encoding, is_wide
from linksift._read.compose import joined, marked
from linksift._read.decoding import Decoder
from linksift._read.detect import HEAD, detect, false_extension
from linksift._read.formats import CONTAINERS
from linksift._read.reading import (
    CHUNK,
    BinaryFile,
    Parts,
    Reading,
    TooLarge,
    Unreadable,
    damage_reported,
    held,
)


def read_document(data: bytes, name: str = "", *, encoding: str | None = None) -> Document:
    """A file's text and structure, for `extract` and `find`. Raise ReadError if it has no text.

    >>> document = read_document("See https://example.com/café".encode("utf-16"), "notes.txt")
    >>> document.text, document.format, document.encoding
    ('See https://example.com/café', 'text', 'utf-16-le')
    """
    file = BytesIO(data if isinstance(data, bytes) else bytes(memoryview(data)))
    return read_whole(file, name, encoding)


def read_whole(file: BinaryFile, name: str, encoding: str | None) -> Document:
    """The same for an open file, of which only the text is held."""
    reading = new_reading(name, encoding)
    return reading.described(joined(checked(_dispatch(file, reading.name, reading), reading)))


def read_parts(file: BinaryFile, name: str, *, encoding: str | None = None) -> Iterator[Document]:
    """A document in parts. Plain text, a mailbox and an archive may be of any size.

    The last part has no text, and says how the file was read.
    """
    reading = new_reading(name, encoding)
    reading.limited = False
    yield from checked(_dispatch(file, reading.name, reading), reading)
    yield reading.described(Document(""))


def read_plain_text(data: bytes, name: str = "", *, encoding: str | None = None) -> Document:
    """Only decode, for the companion tools, which work on text as it is written."""
    reading = new_reading(name, encoding)
    with _as_read_error(reading):
        format, codec = detect(data[:HEAD], name, reading.override)
        if isinstance(format.signature, bytes) and format.name != "rtf":
            raise Unreadable("not_plain")
        return reading.described(Document(Decoder(codec, reading).decode(data)))


def new_reading(name: str, encoding: str | None) -> Reading:
    return Reading(name, check_encoding(encoding) if encoding else None, _dispatch)


def checked(read: Parts, reading: Reading) -> Iterator[Document]:
    """A reader's parts with their losses marked, and its faults as ReadError."""
    parts = _with_losses_marked(read, reading)
    has_text = False
    with _as_read_error(reading):
        for part in held(parts, "too_much_at_once") if reading.limited else parts:
            has_text = has_text or bool(part.text.strip())
            yield part
    if not has_text and reading.format in CONTAINERS:
        # An empty list would say that its files hold no address.
        raise ReadError(next(iter(reading.warnings), reading.describe("empty_container")))


def _with_losses_marked(parts: Parts, reading: Reading) -> Parts:
    with closing(parts):  # which leaves the inner files, so that a limit's message names the outer
        for part in parts:
            damaged = reading.lost_characters and LOST in part.text
            yield marked(part, Role.DAMAGED) if damaged else part


def _dispatch(file: BinaryFile, name: str, reading: Reading) -> Parts:
    head = b""
    while len(head) < HEAD and (chunk := file.read(HEAD - len(head))):
        head += chunk
    format, codec = detect(head, name, reading.override)
    reading.name, reading.format = name, format.name
    if extension := false_extension(name, format):
        reading.warn("misnamed", extension=extension, format=format.name)
    module, function = format.reader.split(".")
    read = getattr(import_module(f"linksift._read.formats.{module}"), function)
    if format.seeks and (size := _size(file)):
        reading.size = reading.size if reading.depth else size
    elif format.seeks:
        file = BytesIO(_whole(_Rewound(head, file, reading), format.limit, "packed_zip_too_large"))
    else:
        file = _Rewound(head, file, reading)
    if format.streams:
        yield from read(file, codec, reading)
        return
    data = _whole(file, format.limit, "too_large")
    if is_wide(codec):  # the readers of mail and cards work on bytes
        data = Decoder(codec, reading).decode(data).encode()
    with damage_reported():
        document = read(data, reading)
    yield document


def _size(file: BinaryFile) -> int | None:
    """The size of a file that can be read in any order. On Windows, a pipe claims to be one."""
    if isinstance(file, BytesIO) and file.seekable():
        return file.seek(0, os.SEEK_END)
    if isinstance(file, BufferedReader) and stat.S_ISREG(os.fstat(file.fileno()).st_mode):
        return file.seek(0, os.SEEK_END)
    return None


def _whole(file: BinaryFile, limit: int, too_large: str) -> bytes:
    data = BytesIO()
    while chunk := file.read(CHUNK):
        if data.tell() + len(chunk) > limit:
            raise TooLarge(limit, too_large)
        data.write(chunk)
    return data.getvalue()


class _Rewound:
    """A file from its start again, after its head was read. A read is short only at the end."""

    def __init__(self, head: bytes, rest: BinaryFile, reading: Reading) -> None:
        self._head = BytesIO(head)
        self._rest = rest
        self._reading = reading
        self._is_outermost = not reading.depth

    def read(self, size: int, /) -> bytes:
        data = self._head.read(size)
        while len(data) < size and (more := self._rest.read(size - len(data))):
            data += more
        if self._is_outermost:
            self._reading.size += len(data)
        return data


@contextmanager
def _as_read_error(reading: Reading) -> Iterator[None]:
    try:
        yield
    except UnicodeError as error:  # a few codecs ignore "replace"
        raise ReadError(reading.describe("wrong_encoding", encoding=reading.encoding)) from error
    except Unreadable as cause:
        raise ReadError(reading.describe(cause.code, **cause.values)) from cause.__cause__
