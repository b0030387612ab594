"""A tar archive, read in one pass. Links, devices and folders hold no text, and are passed over."""

import tarfile
from collections.abc import Iterator
from typing import BinaryIO, cast

from linksift._document import Document
from linksift._read.charsets import TEXT_CODECS, guessed_codec
from linksift._read.formats.compressed import Unpacked
from linksift._read.formats.members import read_member
from linksift._read.reading import CHUNK, BinaryFile, Parts, Reading, Unreadable, damage_reported

_END = bytes(tarfile.BLOCKSIZE)


def read_tar(file: BinaryFile, _codec: str | None, reading: Reading) -> Iterator[Document]:
    blocks = _Forward(file)
    with damage_reported():
        archive = tarfile.TarFile(fileobj=cast(BinaryIO, blocks), encoding="utf-8")
    try:
        for member in _members(archive, blocks, reading):
            if member.isfile():
                path = _path(member)
                yield from read_member(path, _parts(archive, member, path, reading), reading)
    except Unreadable as cause:
        if cause.code != "damaged":
            raise
        reading.warn("partly_damaged")


def _members(
    archive: tarfile.TarFile, blocks: "_Forward", reading: Reading
) -> Iterator[tarfile.TarInfo]:
    """tarfile stops at a damaged header as it does at the end, with no sign. So look further.

    Two empty blocks end an archive, and only more of them or another archive may follow.
    """
    empty_blocks = 0
    while True:
        with damage_reported():
            member = archive.next()
        archive.members.clear()  # type: ignore[attr-defined]  # it would keep them all
        if member:
            if empty_blocks == 1:
                reading.warn("partly_damaged")
            empty_blocks = 0
            yield member
            continue
        if blocks.latest == _END:
            empty_blocks += 1
        elif blocks.latest.strip(b"\0") or not empty_blocks:
            reading.warn("partly_damaged")
        if not blocks.latest:
            return
        archive.offset = blocks.tell()


def _parts(archive: tarfile.TarFile, member: tarfile.TarInfo, path: str, reading: Reading) -> Parts:
    file = archive.extractfile(member)
    assert file  # it is a regular one
    # The holes of a sparse file take no room in the archive.
    yield from reading.inner_parts(Unpacked(file, reading, counted=member.issparse()), path)


def _path(member: tarfile.TarInfo) -> str:
    name = member.name.encode("utf-8", "surrogateescape")
    try:
        return name.decode()
    except UnicodeDecodeError:
        return name.decode(guessed_codec(name, TEXT_CODECS), "replace")


class _Forward:
    """A stream as a file that tarfile can seek in. Its own streams believe any size in a header."""

    def __init__(self, file: BinaryFile) -> None:
        self.latest = b""
        self._file = file
        self._position = 0

    def read(self, size: int, /) -> bytes:
        if not 0 <= size <= 2 * CHUNK:  # only a header is asked for at once
            raise Unreadable("damaged")
        self.latest = self._file.read(size)
        self._position += len(self.latest)
        return self.latest

    def seek(self, position: int, /) -> None:
        while position != self._position:
            if not self.read(min(CHUNK, position - self._position)):
                raise Unreadable("damaged")

    def tell(self) -> int:
        return self._position

    def seekable(self) -> bool:
        return False
