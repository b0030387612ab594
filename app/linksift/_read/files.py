"""Hand a file to the reader for its format, whole or in pieces."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Protocol

from linksift._kinds import ReadError
from linksift._read.detect import HEAD, detect, misnamed
from linksift._read.encodings import check_encoding, decode_chunks, is_wide
from linksift._read.formats.plain import without_namespaces
from linksift._read.reading import (
    DAMAGED,
    MAX_TEXT,
    Document,
    Reading,
    TooLarge,
    Unreadable,
    check_depth,
    check_file_size,
)

_CHUNK = 1 << 18
_SOURCE_FORMATS = ("text", "html", "xml")  # searched as they stand, so lines keep their numbers
_BINARY_FORMATS = ("zip", "ole", "pdf", "rtf")


class BinaryFile(Protocol):
    def read(self, size: int, /) -> bytes: ...


def read_file(data: bytes, name: str = "", *, encoding: str | None = None) -> str:
    """The text of a file, with the targets of its hyperlinks. Raise ReadError if it has none.

    >>> read_file("See https://example.com/café".encode("utf-16"), "notes.txt")
    'See https://example.com/café'
    """
    return read_document(data, name, encoding=encoding).text


def read_document(data: bytes, name: str = "", *, encoding: str | None = None) -> Document:
    """Like `read_file`, with the format, the encoding and any warnings."""
    if not isinstance(data, bytes):
        data = bytes(memoryview(data))
    reading = Reading(name, check_encoding(encoding) if encoding else None)
    with _as_read_error(reading):
        return reading.document(_read(data, name, reading, 0))


def read_stream(
    file: BinaryFile,
    name: str = "",
    *,
    encoding: str | None = None,
    on_end: Callable[[Document], None] | None = None,
) -> Iterator[str]:
    """The text of `read_file` in pieces. Plain text, gzipped or not, may be of any size.

    After the last piece, `on_end` gets a Document with no text that says how it was read.
    """
    reading = Reading(name, check_encoding(encoding) if encoding else None)
    with _as_read_error(reading):
        yield from _stream(iter(lambda: file.read(_CHUNK), b""), name, reading, 0)
    if on_end:
        on_end(reading.document(""))


def read_plain_text(data: bytes, name: str = "", *, encoding: str | None = None) -> Document:
    """Only decode, for the tools that work on text as it is written."""
    reading = Reading(name, check_encoding(encoding) if encoding else None)
    with _as_read_error(reading):
        format, codec = detect(data[:HEAD], name, reading.override)
        if format in ("gzip", "zip", "ole", "pdf"):
            raise Unreadable("not plain text")
        return reading.document("".join(decode_chunks([data], codec, reading)))


def read_attachment(data: bytes, name: str, reading: Reading, depth: int) -> str:
    """The text of a file inside the one being read. If it has none, a warning says why."""
    outer_format = reading.format
    reading.names.append(name)
    try:
        with _damage_reported():
            return _read(data, name, reading, depth + 1)
    except TooLarge:
        raise
    except Unreadable as cause:
        reading.warn(cause)
        return ""
    finally:
        reading.names.pop()
        reading.format = outer_format


@contextmanager
def _damage_reported() -> Iterator[None]:
    """Parsers meet damage with exceptions of every type."""
    try:
        yield
    except (Unreadable, ImportError, MemoryError):
        raise
    except Exception as error:
        raise Unreadable(DAMAGED) from error


@contextmanager
def _as_read_error(reading: Reading) -> Iterator[None]:
    try:
        yield
    except UnicodeError as error:  # a few codecs ignore "replace"
        raise ReadError(reading.describe(f"not valid {reading.encoding}")) from error
    except Unreadable as cause:
        raise ReadError(reading.describe(cause)) from cause.__cause__


def _read(data: bytes, name: str, reading: Reading, depth: int) -> str:
    check_depth(depth)
    format, codec = _identify(data, name, reading)
    _check_size(len(data), format)
    if format == "gzip":
        from linksift._read.formats.gzipped import gunzip

        unpacked = []
        for chunk in gunzip(data[at : at + _CHUNK] for at in range(0, len(data), _CHUNK)):
            reading.count_unpacked(len(chunk))
            unpacked.append(chunk)
        data = b"".join(unpacked)
        del unpacked
        return _read(data, _inner_name(name), reading, depth + 1)
    if format in _SOURCE_FORMATS:
        return "".join(_source_text([data], format, codec, reading))
    if is_wide(codec):  # the readers of mail and cards work on bytes
        data = "".join(decode_chunks([data], codec, reading)).encode()
    with _damage_reported():
        return _read_format(format, data, reading, depth)


def _stream(chunks: Iterator[bytes], name: str, reading: Reading, depth: int) -> Iterator[str]:
    check_depth(depth)
    head = b""
    while len(head) < HEAD and (chunk := next(chunks, None)) is not None:
        head += chunk
    format, codec = _identify(head, name, reading)
    chunks = chain([head], chunks)
    if format == "gzip":
        from linksift._read.formats.gzipped import gunzip

        yield from _stream(gunzip(chunks), _inner_name(name), reading, depth + 1)
    elif format in _SOURCE_FORMATS:
        yield from _source_text(chunks, format, codec, reading)
    else:
        whole = bytearray()
        for chunk in chunks:
            whole += chunk
            _check_size(len(whole), format)
            if depth:
                reading.count_unpacked(len(chunk))
        data = bytes(whole)
        del whole
        yield _read(data, name, reading, depth)


def _identify(start: bytes, name: str, reading: Reading) -> tuple[str, str | None]:
    reading.format, codec = detect(start[:HEAD], name, reading.override)
    if warning := misnamed(name, reading.format):
        reading.warn(warning)
    return reading.format, codec


def _check_size(size: int, format: str) -> None:
    if format in _BINARY_FORMATS:
        check_file_size(size)
    elif size > MAX_TEXT:
        raise TooLarge


def _inner_name(name: str) -> str:
    return name[:-3] if name.lower().endswith(".gz") else ""


def _source_text(
    chunks: Iterable[bytes], format: str, codec: str | None, reading: Reading
) -> Iterator[str]:
    texts = decode_chunks(_not_only_zeros(chunks), codec, reading)
    return texts if format == "text" else without_namespaces(texts)


def _not_only_zeros(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """A rotated log may start with any number of NULs, so only its end can tell."""
    empty = zeros = True
    for chunk in chunks:
        empty = empty and not chunk
        zeros = zeros and chunk.count(0) == len(chunk)
        yield chunk
    if zeros and not empty:
        raise Unreadable("not text: it holds only zero bytes")


def _read_format(format: str, data: bytes, reading: Reading, depth: int) -> str:
    match format:
        case "zip":
            from linksift._read.formats.office import read_office

            return read_office(data, reading, depth)
        case "ole":
            from linksift._read.formats.ole import why_unreadable

            raise Unreadable(why_unreadable(data))
        case "pdf":
            from linksift._read.formats.pdf import read_pdf

            return read_pdf(data, reading, depth)
        case "rtf":
            from linksift._read.formats.rtf import read_rtf

            return read_rtf(data, reading)
        case "flat-odf":
            from linksift._read.formats.odf import read_odf_part

            return read_odf_part(data, reading)
        case "vcard":
            from linksift._read.formats.cards import read_cards

            return read_cards(data, reading)
        case _:
            from linksift._read.formats.mail import read_mail

            return read_mail(data, reading, depth, mbox=format == "mbox")
