"""A ZIP file: an office document, or else an archive whose files are read one by one."""

import stat
import struct
import zlib
from collections.abc import Iterator
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from linksift._document import Document
from linksift._read.charsets import DOS_CODECS, guessed_codec
from linksift._read.formats.compressed import Unpacked
from linksift._read.formats.members import read_member
from linksift._read.formats.office import is_office, read_office
from linksift._read.formats.package import Package
from linksift._read.reading import MAX_FILE, Parts, Reading, TooLarge, Unreadable, damage_reported

# PKWARE's APPNOTE, sections 4.4.4 and 4.6.9.
_ENCRYPTED = 1
_NAME_IN_UTF8 = 1 << 11
_UNICODE_PATH = 0x7075
# Visio, XPS and Apple's iWork. Read as archives, they would give their schemas and not their text.
_OTHER_DOCUMENTS = {"_rels/.rels", "Index/Document.iwa"}


def read_zip(file: BinaryIO, _codec: str | None, reading: Reading) -> Iterator[Document]:
    size = file.seek(0, 2)
    with damage_reported():
        archive = ZipFile(file)
        if is_office(archive.namelist()):
            if size > MAX_FILE:
                raise TooLarge(MAX_FILE)
            yield read_office(Package(archive, size, reading), reading)
            return
    if not _OTHER_DOCUMENTS.isdisjoint(archive.namelist()):
        raise Unreadable("other_document")
    members = archive.infolist()
    if sum(member.compress_size for member in members) > size:  # they share their data
        raise Unreadable("damaged")
    for member, path in zip(members, _paths(members), strict=True):
        if not path.endswith("/") and not stat.S_ISLNK(member.external_attr >> 16):
            yield from read_member(path, _parts(archive, member, path, reading), reading)


def _parts(archive: ZipFile, member: ZipInfo, path: str, reading: Reading) -> Parts:
    if member.flag_bits & _ENCRYPTED:
        raise Unreadable("encrypted")
    # zipfile cannot bound what the other methods unpack in one step.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Unreadable("compression")
    with archive.open(member) as file:
        yield from reading.inner_parts(Unpacked(file, reading), path)


def _paths(members: list[ZipInfo]) -> Iterator[str]:
    """Names that are not UTF-8 are in the code page of the computer that packed them."""
    names = [_name(member) for member in members]
    old = b"\n".join(name for name in names if isinstance(name, bytes))
    codec = guessed_codec(old, DOS_CODECS) if old else ""
    for name in names:
        yield (name if isinstance(name, str) else name.decode(codec, "replace")).replace("\\", "/")


def _name(member: ZipInfo) -> str | bytes:
    if member.flag_bits & _NAME_IN_UTF8:
        return member.orig_filename
    name = member.orig_filename.encode("cp437")  # as zipfile decoded it
    field = member.extra.find(struct.pack("<BI", 1, zlib.crc32(name))) - 4
    if field >= 0:
        kind, size = struct.unpack_from("<HH", member.extra, field)
        if kind == _UNICODE_PATH:
            name = member.extra[field + 9 : field + 4 + size] or name
    try:
        return name.decode()  # macOS and Linux write UTF-8 without saying so
    except UnicodeDecodeError:
        return name
