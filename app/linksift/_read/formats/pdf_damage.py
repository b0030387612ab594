"""PDF: notice the damage that pypdf reads past with no error."""

import logging
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from threading import get_ident

from pypdf import PdfReader
from pypdf.errors import LimitReachedError
from pypdf.generic import StreamObject

from linksift._document import MAX_TEXT
from linksift._read.formats.pdf_objects import as_number, entry
from linksift._read.reading import NOT_DAMAGE

_OBJECT_START = re.compile(rb"\s*+(\d{1,12}+)\s++\d++\s*+obj")
_LOST_SECTOR = bytes(512)


class Damage(logging.Handler):
    """That of one file. pypdf only logs a stream that it cannot unpack, and goes on without it.

    With no handler its remarks, which may quote the file, would also reach the console.
    """

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.is_found = False
        self._thread = get_ident()

    def emit(self, record: logging.LogRecord) -> None:
        self.is_found |= record.name == "pypdf.filters" and self._thread == get_ident()

    @contextmanager
    def listening(self) -> Iterator[None]:
        logger = logging.getLogger("pypdf")
        logger.addHandler(self)
        try:
            yield
        finally:
            logger.removeHandler(self)

    @contextmanager
    def contained(self) -> Iterator[None]:
        """A damaged page costs only itself."""
        try:
            yield
        except (*NOT_DAMAGE, LimitReachedError):
            raise
        except Exception:
            self.is_found = True

    def check_content(self, content: bytes) -> None:
        """Zeros are white space to a parser. Only an inline picture has so many."""
        self.is_found |= _LOST_SECTOR in content and b"BI" not in content

    def check_objects(self, pdf: PdfReader, data: bytes) -> None:
        """For an object that is lost, pypdf gives nothing, or else the next one in the file."""
        stated_pages = as_number(entry(entry(pdf.root_object, "/Pages"), "/Count"))
        self.is_found |= len(pdf.pages) < stated_pages
        for (generation, number), found in pdf.resolved_objects.items():
            offset = None if number in pdf.xref_objStm else pdf.xref.get(generation, {}).get(number)
            if offset is None:
                self.is_found |= found is None
            else:
                start = _OBJECT_START.match(data, offset)
                self.is_found |= not start or int(start[1]) != number

    def check_streams(self, pdf: PdfReader) -> None:
        """An importing program may have silenced pypdf's log, which is not ours to turn on."""
        if logging.getLogger("pypdf.filters").isEnabledFor(logging.WARNING):
            return
        for found in pdf.resolved_objects.values():
            if not isinstance(found, StreamObject) or entry(found, "/Subtype") == "/Image":
                continue
            if entry(found, "/Filter") in ("/FlateDecode", ["/FlateDecode"]):
                with self.contained():
                    zlib.decompressobj().decompress(StreamObject.get_data(found), MAX_TEXT)
