"""Say what an OLE compound file is. None is read, but each has its own way out."""

from linksift._read.reading import ENCRYPTED

_BY_STREAM = {
    "EncryptedPackage": ENCRYPTED,
    "__substg1.0_": "an Outlook .msg file, which is not supported: save it as .eml",
    "WordDocument": "an old Word file, which is not supported: save it as .docx",
    "PowerPoint Document": "an old PowerPoint file, which is not supported: save it as .pptx",
    "Workbook": "an old Excel file, which is not supported: save it as .xlsx",
}


def why_unreadable(data: bytes) -> str:
    for stream, cause in _BY_STREAM.items():
        if stream.encode("utf-16-le") in data:
            return cause
    return "an old or encrypted Office file, which is not supported: save it as .docx or .xlsx"
