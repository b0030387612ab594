"""Hand a file to the reader for its format. Whole files and streams take the same path."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from io import BytesIO

from linksift._document import LOST, Document, ReadError, Role
from linksift._read.charsets import check_encoding, is_wide
from linksift._read.compose import joined, marked
from linksift._read.decoding import Decoder
from linksift._read.detect import HEAD, detect, false_ending
from linksift._read.reading import CHUNK, BinaryFile, Reading, TooLarge, Unreadable, damage_reported


def read_document(data: bytes, name: str = "", *, encoding: str | None = None) -> Document:
    """A file's text and structure, for `extract` and `find`. Raise ReadError if it has no text.

    >>> document = read_document("See https://example.com/café".encode("utf-16"), "notes.txt")
    >>> document.text, document.format, document.encoding
    ('See https://example.com/café', 'text', 'utf-16-le')
    """
    reading = _start(name, encoding)
    file = BytesIO(data if isinstance(data, bytes) else bytes(memoryview(data)))
    return reading.described(joined(_parts(file, reading)))


def read_file(data: bytes, name: str = "", *, encoding: str | None = None) -> str:
    """The text of `read_document`, which has the targets of its hyperlinks written out."""
    return read_document(data, name, encoding=encoding).text


def read_parts(file: BinaryFile, name: str, *, encoding: str | None = None) -> Iterator[Document]:
    """A document in parts. Plain text, gzipped or not, may be of any size.

    The last part has no text, and says how the file was read.
    """
    reading = _start(name, encoding)
    reading.limited = False
    yield from _parts(file, reading)
    yield reading.described(Document(""))


def read_plain_text(data: bytes, name: str = "", *, encoding: str | None = None) -> Document:
    """Only decode, for the companion tools, which work on text as it is written."""
    reading = _start(name, encoding)
    with _as_read_error(reading):
        format, codec = detect(data[:HEAD], name, reading.override)
        if isinstance(format.signature, bytes) and format.name != "rtf":
            raise Unreadable("not_plain")
        return reading.described(Document(Decoder(codec, reading).decode(data)))


def _start(name: str, encoding: str | None) -> Reading:
    return Reading(name, check_encoding(encoding) if encoding else None, _dispatch)


def _parts(file: BinaryFile, reading: Reading) -> Iterator[Document]:
    with _as_read_error(reading):
        for part in _dispatch(file, reading.name, reading):
            damaged = reading.lost_characters and LOST in part.text
            yield marked(part, Role.DAMAGED) if damaged else part


def _dispatch(file: BinaryFile, name: str, reading: Reading) -> Iterator[Document]:
    head = b""
    while len(head) < HEAD and (chunk := file.read(HEAD - len(head))):
        head += chunk
    format, codec = detect(head, name, reading.override)
    reading.name, reading.format = name, format.name
    reading.limited |= not format.streams
    if ending := false_ending(name, format):
        reading.warn("misnamed", ending=ending, format=format.name)
    module, function = format.reader.split(".")
    read = getattr(import_module(f"linksift._read.formats.{module}"), function)
    file = _Rewound(head, file, format.limit, reading)
    if format.streams:
        yield from read(file, codec, reading)
        return
    data = _whole(file)
    if is_wide(codec):  # the readers of mail and cards work on bytes
        data = Decoder(codec, reading).decode(data).encode()
    with damage_reported():
        document = read(data, reading)
    yield document


def _whole(file: BinaryFile) -> bytes:
    data = BytesIO()
    while chunk := file.read(CHUNK):
        data.write(chunk)
    return data.getvalue()


class _Rewound:
    """A file from its start again, after its head was read, and up to its limit."""

    def __init__(self, head: bytes, rest: BinaryFile, limit: int, reading: Reading) -> None:
        self._head = BytesIO(head)
        self._rest = rest
        self._limit = limit
        self._reading = reading
        self._size = 0

    def read(self, size: int, /) -> bytes:
        data = self._head.read(size)
        if len(data) < size:
            data += self._rest.read(size - len(data))
        self._size += len(data)
        if self._size > self._limit and self._reading.limited:
            raise TooLarge(self._limit)
        return data


@contextmanager
def _as_read_error(reading: Reading) -> Iterator[None]:
    try:
        yield
    except UnicodeError as error:  # a few codecs ignore "replace"
        raise ReadError(reading.describe("wrong_encoding", encoding=reading.encoding)) from error
    except Unreadable as cause:
        raise ReadError(reading.describe(cause.code, **cause.values)) from cause.__cause__
