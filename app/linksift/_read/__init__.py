"""Bytes to text. Each format's reader is imported only when a file needs it."""

from linksift._read.encodings import check_encoding
from linksift._read.files import read_document, read_file, read_plain_text, read_stream
from linksift._read.paste import read_rich_paste
from linksift._read.reading import MAX_DEPTH, MAX_FILE, MAX_TEXT, Document

__all__ = [
    "MAX_DEPTH",
    "MAX_FILE",
    "MAX_TEXT",
    "Document",
    "check_encoding",
    "read_document",
    "read_file",
    "read_plain_text",
    "read_rich_paste",
    "read_stream",
]
