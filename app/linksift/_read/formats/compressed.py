"""One file in gzip, bzip2 or xz, unpacked as it is read."""

import re
import zlib
from collections.abc import Callable, Generator, Iterator
from functools import partial
from typing import Any

from linksift._document import Document
from linksift._read.reading import (
    BinaryFile,
    ChunkFile,
    Reading,
    Unreadable,
    damage_reported,
)

_EXTENSION = re.compile(r"\.(?:gz|bz2|xz|(tgz|tbz2?|txz))\Z", re.I)
_STREAM_STARTS = {"gzip": b"\x1f\x8b\x08", "bzip2": b"BZh", "xz": b"\xfd7zXZ\0"}
_SLICE = 1 << 13  # what follows a stream in its slice is copied, and streams may be tiny
_MOST_UNPACKED = 1 << 16  # in one step
_LONGEST_LINE_HELD = 1 << 12
_GZIP_TRAILER = 8  # bytes


def read_compressed(file: BinaryFile, _codec: str | None, reading: Reading) -> Iterator[Document]:
    try:
        streams = _Streams(file, reading.format)
    except ImportError:  # Python may be built without bzip2 or xz
        raise Unreadable("compression") from None
    extension = _EXTENSION.search(reading.name)
    name = reading.name[: extension.start()] + (".tar" if extension[1] else "") if extension else ""
    yield from reading.inner_parts(Unpacked(ChunkFile(streams.chunks()), reading), name)
    if streams.is_damaged:
        reading.warn("partly_damaged")


class _Streams:
    """A file may hold several. `bz2.open` and `lzma.open` stop at a bad one, with no sign."""

    def __init__(self, file: BinaryFile, format: str) -> None:
        self.is_damaged = False
        self._slices = _slices(file)
        self._start = _STREAM_STARTS[format]
        self._new_decompressor = _decompressor_type(format)
        self._unread = b""

    def chunks(self) -> Iterator[bytes]:
        """What can be unpacked, less the lines that damage has cut: half an address is wrong."""
        line, has_any, opens_mid_line, skips_line = b"", False, False, False
        while self._reach_next_stream():
            try:
                for chunk in self._stream():
                    if skips_line and chunk:
                        chunk, skips_line = chunk[chunk.find(b"\n") + 1 :], False
                    chunk = line + chunk
                    cut = _last_line_start(chunk)
                    line, has_any = chunk[cut:], has_any or cut > 0
                    yield chunk[:cut]
                opens_mid_line = bool(line)
            except Unreadable:
                self.is_damaged, skips_line, line = True, opens_mid_line, b""
        if self.is_damaged and not (has_any or line):
            raise Unreadable("damaged")
        yield line

    def _reach_next_stream(self) -> bool:
        """Only zeros may stand before it, or after the last."""
        while (at := self._unread.find(self._start)) < 0:
            more = next(self._slices, b"")
            end = max(0, len(self._unread) - len(self._start)) if more else len(self._unread)
            self._pass(end)
            if not more:
                return False
            self._unread += more
        self._pass(at)
        return True

    def _pass(self, length: int) -> None:
        self.is_damaged |= self._unread.count(0, 0, length) < length
        self._unread = self._unread[length:]

    def _stream(self) -> Generator[bytes, None, None]:
        """If it is damaged, the next one is looked for in the slice where that showed."""
        decompressor = self._new_decompressor()
        data, self._unread = self._unread, self._unread[1:]
        while True:
            with damage_reported():
                chunk = decompressor.decompress(data, _MOST_UNPACKED)
            yield chunk
            if decompressor.eof:
                self._unread = decompressor.unused_data
                return
            data = getattr(decompressor, "unconsumed_tail", b"")  # only zlib's hands it back
            if not (chunk or data):
                if not (data := next(self._slices, b"")):
                    raise Unreadable("damaged")
                self._unread = data


def _slices(file: BinaryFile) -> Iterator[bytes]:
    """The last checksum comes by itself, since a step that fails gives up what it has unpacked."""
    while data := file.read(_SLICE):
        is_last = _GZIP_TRAILER < len(data) < _SLICE
        yield from (data[:-_GZIP_TRAILER], data[-_GZIP_TRAILER:]) if is_last else (data,)


def _last_line_start(data: bytes) -> int:
    """In a long line, that of its last word."""
    floor = max(0, len(data) - _LONGEST_LINE_HELD)
    start = data.rfind(b"\n", floor) + 1
    if start or not floor:
        return start
    return max(floor, *(data.rfind(mark, floor) + 1 for mark in b' ,"<'))


def _decompressor_type(format: str) -> Callable[[], Any]:
    if format == "bzip2":
        from bz2 import BZ2Decompressor

        return BZ2Decompressor
    if format == "xz":
        from lzma import LZMADecompressor

        return LZMADecompressor
    return partial(zlib.decompressobj, zlib.MAX_WBITS | 16)  # with gzip's header


class Unpacked:
    """What comes out of a decompressor or an archive, counted towards the limits."""

    def __init__(self, file: BinaryFile, reading: Reading, *, counted: bool = True) -> None:
        self._file = file
        self._counted = counted
        self._reading = reading

    def read(self, size: int, /) -> bytes:
        with damage_reported():
            data = self._file.read(size)
        if self._counted:
            self._reading.count_overall(len(data))
        return data
