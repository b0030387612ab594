"""gzip, unpacked as it is read."""

import gzip
import zlib
from collections.abc import Iterator
from typing import BinaryIO, cast

from linksift._document import Document
from linksift._read.reading import BinaryFile, Reading, Unreadable


def read_gzip(file: BinaryFile, _codec: str | None, reading: Reading) -> Iterator[Document]:
    name = reading.name[: -len(".gz")] if reading.name.lower().endswith(".gz") else ""
    return reading.inner_parts(_Unpacked(file, reading), name)


class _Unpacked:
    def __init__(self, file: BinaryFile, reading: Reading) -> None:
        self._file = gzip.GzipFile(fileobj=cast(BinaryIO, file), mode="rb")
        self._reading = reading

    def read(self, size: int, /) -> bytes:
        try:
            data = self._file.read(size)
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise Unreadable("damaged") from error
        if self._reading.limited:
            self._reading.count_unpacked(len(data))
        return data
