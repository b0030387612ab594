"""Bytes to a Document. Each format's reader is imported only when a file needs it."""

from linksift._document import MAX_TEXT
from linksift._read.charsets import check_encoding
from linksift._read.files import read_document, read_parts, read_plain_text
from linksift._read.reading import MAX_DEPTH

__all__ = [
    "MAX_DEPTH",
    "MAX_TEXT",
    "check_encoding",
    "read_document",
    "read_parts",
    "read_plain_text",
]
