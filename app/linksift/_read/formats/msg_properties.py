"""The properties of an Outlook message, recipient or attachment (MS-OXMSG 2.1 to 2.4)."""

import struct
from contextlib import suppress
from enum import IntEnum
from uuid import UUID

from linksift._read.decoding import decode_part
from linksift._read.formats.code_pages import code_page_codec, locale_code_page
from linksift._read.formats.ole_storage import Storage
from linksift._read.reading import Reading, Unreadable

PROPERTIES = "__properties_version1.0"
_ONLY_FOR_SENDING = 10_000  # no computer's own code page is this high: UTF-8, KOI8, ISO 2022


class Kind(IntEnum):
    """The types of values (MS-OXCDATA 2.11.1)."""

    INTEGER = 0x3
    BOOLEAN = 0xB
    OBJECT = 0xD
    NARROW = 0x1E
    UNICODE = 0x1F
    BINARY = 0x102
    BINARIES = 0x1102


class Tag(IntEnum):
    """Numbers from MS-OXPROPS."""

    MESSAGE_CLASS = 0x001A
    SUBJECT = 0x0037
    REPLY_TO = 0x004F
    INTERNET_HEADERS = 0x007D
    RECIPIENT_TYPE = 0x0C15
    PLAIN_BODY = 0x1000
    RTF_BODY = 0x1009
    HTML_BODY = 0x1013
    DISPLAY_NAME = 0x3001
    ATTACHED_DATA = 0x3701
    SHORT_FILE_NAME = 0x3704
    FILE_NAME = 0x3707
    ATTACHED_PATH = 0x370D
    MIME_TYPE = 0x370E
    CONTENT_ID = 0x3712
    ATTACHMENT_FLAGS = 0x3714
    INTERNET_CODE_PAGE = 0x3FDE
    LOCALE = 0x3FF1
    CODE_PAGE = 0x3FFD
    IS_HIDDEN = 0x7FFE
    IS_CONTACT_PHOTO = 0x7FFF


class Properties:
    """A damaged property is empty, with a warning."""

    def __init__(
        self, storage: Storage, reading: Reading, header: int, outer: "Properties | None" = None
    ) -> None:
        self._storage = storage
        self._reading = reading
        self._root: Storage = outer._root if outer else storage
        self._named: dict[tuple[bytes, int], int] = outer._named if outer else {}
        rows = self._stream(PROPERTIES)[header:]
        self._numbers: dict[int, int] = {
            tag: value if kind == Kind.INTEGER else value & 0xFF
            for kind, tag, value in struct.iter_unpack("<HH4xI4x", rows[: len(rows) // 16 * 16])
            if kind in (Kind.INTEGER, Kind.BOOLEAN)
        }
        self._codec: str | None = self._own_codec() or (outer._codec if outer else None)

    @classmethod
    def of_file(cls, storage: Storage, reading: Reading) -> "Properties":
        return cls(storage, reading, header=32)

    def recipients(self) -> list["Properties"]:
        return self._parts("__recip_version1.0_#")

    def attachments(self) -> list["Properties"]:
        return self._parts("__attach_version1.0_#")

    def attached_storage(self) -> Storage | None:
        return self._storage.storage(stream_name(Tag.ATTACHED_DATA, Kind.OBJECT))

    def attached_message(self, storage: Storage) -> "Properties":
        return Properties(storage, self._reading, header=24, outer=self)

    def attached_data(self) -> bytes:
        """Damage is raised here, so that the warning can name the attachment."""
        return self._storage.stream(stream_name(Tag.ATTACHED_DATA, Kind.BINARY))

    def number(self, tag: int) -> int | None:
        return self._numbers.get(tag)

    def binary(self, tag: int) -> bytes:
        return self._stream(stream_name(tag, Kind.BINARY))

    def binaries(self, tag: int) -> list[bytes]:
        name = stream_name(tag, Kind.BINARIES)
        return [self._stream(f"{name}-{at:08X}") for at in range(len(self._stream(name)) // 8)]

    def text(self, tag: int) -> str:
        if data := self._stream(stream_name(tag, Kind.UNICODE)):
            return data.decode("utf-16-le", "replace").rstrip("\0").replace("\0", " ")
        return self.decoded(self._stream(stream_name(tag, Kind.NARROW)).rstrip(b"\0"))

    def body(self, tag: int) -> str:
        """A body is in the code page in which it was sent, unless Outlook has converted it."""
        data = self._stream(stream_name(tag, Kind.NARROW)).rstrip(b"\0")
        if data and (codec := code_page_codec(self.number(Tag.INTERNET_CODE_PAGE))):
            with suppress(UnicodeError):
                text = data.decode(codec)
                # Windows-1251 that is read as KOI8 has its capitals and small letters swapped.
                letters = (each for each in text if not each.isascii())
                if "koi8" not in codec or sum(c.islower() - c.isupper() for c in letters) >= 0:
                    return decode_part(data, self._reading, codec)
        return self.text(tag)

    def decoded(self, data: bytes) -> str:
        if data.isascii() and b"\0" not in data:
            return data.decode()
        return decode_part(data, self._reading, self._codec)

    def named(self, group: UUID, number: int) -> int:
        """The tag that this file gives to a named property (2.2.3), or 0, which none has."""
        if not self._named and (names := self._root.storage("__nameid_version1.0")):
            groups, entries = (names.stream(stream_name(tag, Kind.BINARY)) for tag in (2, 3))
            for own_number, place, index in struct.iter_unpack("<IHH", entries):
                start = 16 * ((place >> 1) - 3)  # the first three groups are not listed
                if not place & 1 and start >= 0:
                    self._named[groups[start : start + 16], own_number] = 0x8000 + index
        return self._named.get((group.bytes_le, number), 0)

    def _own_codec(self) -> str | None:
        """Text that is not Unicode is in the code page of the computer that saved it."""
        code_page = self.number(Tag.CODE_PAGE) or locale_code_page(self.number(Tag.LOCALE))
        sent_in = self.number(Tag.INTERNET_CODE_PAGE) or 0
        return code_page_codec(code_page or (sent_in if sent_in < _ONLY_FOR_SENDING else None))

    def _parts(self, prefix: str) -> list["Properties"]:
        storages = self._storage.storages(prefix)
        return [Properties(storage, self._reading, header=8, outer=self) for storage in storages]

    def _stream(self, name: str) -> bytes:
        try:
            return self._storage.stream(name)
        except Unreadable:
            self._reading.warn("damaged_message")
            return b""


def stream_name(tag: int, kind: int) -> str:
    return f"__substg1.0_{tag:04X}{kind:04X}"
