"""Tell the formats apart that are stored in an OLE compound file."""

from io import BytesIO

from linksift._document import Document
from linksift._read.formats.msg import read_msg
from linksift._read.formats.msg_properties import PROPERTIES
from linksift._read.formats.ole_storage import Storage
from linksift._read.formats.xls import read_xls
from linksift._read.reading import Parts, Reading, Unreadable

_REFUSED = {
    "EncryptedPackage": "encrypted",
    "WordDocument": "old_word",
    "PowerPoint Document": "old_powerpoint",
}


def read_ole(data: bytes, reading: Reading) -> Document:
    return _read_storage(Storage.root(data), reading)


def _read_storage(storage: Storage, reading: Reading) -> Document:
    for stream, code in _REFUSED.items():
        if stream in storage:
            raise Unreadable(code)
    if PROPERTIES in storage:
        return read_msg(storage, reading, read_object)
    if workbook := storage.stream("Workbook") or storage.stream("Book"):
        return read_xls(workbook, reading)
    raise Unreadable("old_office")


def read_object(storage: Storage, name: str, reading: Reading) -> Parts:
    """A document that is embedded in a message. Newer formats are one whole file in a stream."""
    if file := storage.stream("Package") or storage.stream("CONTENTS"):
        yield from reading.inner_parts(BytesIO(file), name)
    else:
        with reading.nested():
            yield _read_storage(storage, reading)
