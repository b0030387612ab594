"""Outlook's winmail.dat (MS-OXTNEF). It holds the properties of a .msg file, one after another."""

import struct
from io import BytesIO
from uuid import UUID

from linksift._document import Document
from linksift._read.formats.msg import MessageReader
from linksift._read.formats.msg_properties import Kind, Properties, Tag, stream_name
from linksift._read.formats.ole import read_object
from linksift._read.formats.ole_storage import Storage
from linksift._read.reading import Reading, Unreadable

_CODE_PAGE, _RECIPIENTS, _NEW_ATTACHMENT = 0x9007, 0x9004, 0x9002
_PROPERTY_LISTS = (0x9003, 0x9005)  # of the message, and of an attachment
_OF_ATTACHMENT = 2  # an attribute's level
# The attributes that stand for one property.
_ATTRIBUTES = {
    0x8004: stream_name(Tag.SUBJECT, Kind.NARROW),
    0x8008: stream_name(Tag.MESSAGE_CLASS, Kind.NARROW),
    0x800C: stream_name(Tag.PLAIN_BODY, Kind.NARROW),
    0x800F: stream_name(Tag.ATTACHED_DATA, Kind.BINARY),
    0x8010: stream_name(Tag.SHORT_FILE_NAME, Kind.NARROW),
}
_SIZES = {**dict.fromkeys((1, 2, 3, 4, 0xA, 0xB), 4), **dict.fromkeys((5, 6, 7, 0x14, 0x40), 8)}
_SIZES[0x48] = 16  # a value of any other type states its size
_SEVERAL, _NAMED = 0x1000, 0x8000
_HEAD = struct.Struct("<BH2xI")  # of an attribute: level, id, size
# As a mail names the part. Any other is a message in its own right.
_PART_NAMES = ("winmail.dat", "win.dat", "(application/")


def read_tnef(data: bytes, reading: Reading) -> Document:
    message = _Item(reading)
    try:
        message.read_attributes(_Source(data[6:]))
    except Unreadable:
        reading.warn("damaged_message")
    message.choose_codec()
    is_part = reading.in_attachment and reading.name.lower().startswith(_PART_NAMES)
    return MessageReader(reading, read_object).message(message, with_headers=not is_part)


class _Source(BytesIO):
    def take(self, size: int, *, padded: bool = False) -> bytes:
        if len(data := self.read(size)) < size:
            raise Unreadable("damaged")
        self.read(-size % 4 if padded else 0)
        return data

    def number(self, size: int = 4) -> int:
        return int.from_bytes(self.take(size), "little")


class _Item(Properties):
    """A message, a recipient or an attachment, with the streams that a .msg file would have."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._numbers = {}
        self._named = {}
        self._streams: dict[str, bytes] = {}
        self._lists: dict[int, list[bytes]] = {}
        self._recipients: list[_Item] = []
        self._attachments: list[_Item] = []

    def read_attributes(self, source: _Source) -> None:
        while len(head := source.read(_HEAD.size)) == _HEAD.size:  # a line end may follow the last
            level, attribute, size = _HEAD.unpack(head)
            value = source.take(size)
            source.read(2)  # a checksum, which some programs get wrong
            if attribute == _NEW_ATTACHMENT:
                self._attachments.append(_Item(self._reading))
            owner = self._attachments[-1] if level == _OF_ATTACHMENT and self._attachments else self
            if attribute in _ATTRIBUTES:
                owner._streams[_ATTRIBUTES[attribute]] = value
            elif attribute in _PROPERTY_LISTS:
                owner._read_properties(_Source(value))
            elif attribute == _CODE_PAGE:
                self._numbers[Tag.CODE_PAGE] = _Source(value).number()
            elif attribute == _RECIPIENTS:
                for _ in range((rows := _Source(value)).number()):
                    self._recipients.append(_Item(self._reading))
                    self._recipients[-1]._read_properties(rows)

    def _read_properties(self, source: _Source) -> None:
        for _ in range(source.number()):
            kind, tag = source.number(2), source.number(2)
            if tag >= _NAMED:
                group, is_text, name = source.take(16), source.number(), source.number()
                tag = _NAMED + source.tell()  # writers may give them all the same tag
                if is_text:
                    source.take(name, padded=True)
                else:
                    self._named[group, name] = tag
            size = _SIZES.get(kind & ~_SEVERAL)
            count = source.number() if kind & _SEVERAL or not size else 1
            values = [source.take(size or source.number(), padded=True) for _ in range(count)]
            if kind & _SEVERAL:
                self._lists[tag] = values
            elif kind in (Kind.INTEGER, Kind.BOOLEAN):
                self._numbers[tag] = int.from_bytes(values[0], "little")
            elif values:
                self._streams[stream_name(tag, kind)] = values[0]

    def choose_codec(self) -> None:
        for item in (self, *self._recipients, *self._attachments):
            item._codec = self._own_codec()

    def recipients(self) -> list[Properties]:
        return [*self._recipients]

    def attachments(self) -> list[Properties]:
        return [*self._attachments]

    def attached_storage(self) -> Storage | None:
        data = self._object()
        return Storage.root(data) if data.startswith(b"\xd0\xcf\x11\xe0") else None

    def attached_data(self) -> bytes:
        return self._object() or self.binary(Tag.ATTACHED_DATA)

    def binaries(self, tag: int) -> list[bytes]:
        return self._lists.get(tag, [])

    def named(self, group: UUID, number: int) -> int:
        return self._named.get((group.bytes_le, number), 0)

    def _object(self) -> bytes:
        """An OLE file or another message, less the id of its interface."""
        return self._stream(stream_name(Tag.ATTACHED_DATA, Kind.OBJECT))[16:]

    def _stream(self, name: str) -> bytes:
        return self._streams.get(name, b"")
