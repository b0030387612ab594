"""Say what an OLE compound file is. None is read, but each has its own way out."""

from typing import NoReturn

from linksift._read.reading import ENCRYPTED, Reading, Unreadable

_BY_STREAM = {
    "EncryptedPackage": ENCRYPTED,
    "__substg1.0_": "an Outlook .msg file, which is not supported: save it as .eml",
    "WordDocument": "an old Word file, which is not supported: save it as .docx",
    "PowerPoint Document": "an old PowerPoint file, which is not supported: save it as .pptx",
    "Workbook": "an old Excel file, which is not supported: save it as .xlsx",
}


def refuse_ole(data: bytes, _reading: Reading) -> NoReturn:
    for stream, cause in _BY_STREAM.items():
        if stream.encode("utf-16-le") in data:
            raise Unreadable(cause)
    raise Unreadable(
        "an old or encrypted Office file, which is not supported: save it as .docx or .xlsx"
    )
