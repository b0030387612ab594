"""A file's text, as often as it is asked for, and so that it can be written back byte for byte."""

import codecs
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import BinaryIO

from linksift._cli.inputs import STDIN, opened, reading_notices, shown_name
from linksift._cli.pipe import is_pipe
from linksift._cli.terminal import Terminal
from linksift._document import Document
from linksift._read import read_parts
from linksift._read.charsets import is_wide
from linksift._read.detect import HEAD, detect
from linksift._read.reading import CHUNK


class ExactText:
    """Plain text keeps its encoding and line ends. Any other format gives its decoded text."""

    def __init__(self, file: BinaryIO, name: str, encoding: str | None, terminal: Terminal) -> None:
        """It reads the file once, and so raises ReadError before anything is written."""
        self._file, self._name, self._override = file, name, encoding
        notices: dict[str, None] = {}
        for last in read_parts(file, name, encoding=encoding):
            notices |= dict.fromkeys(reading_notices(name, last))
        for notice in notices:
            terminal.warn(notice)
        file.seek(0)
        self.is_plain = detect(file.read(HEAD), name, encoding)[0].reader.startswith("plain.")
        self._codec = (last.encoding if self.is_plain else None) or "utf-8"
        self._errors = "replace" if is_wide(self._codec) else "surrogateescape"
        self.encode = codecs.getincrementalencoder(self._codec)(self._errors).encode

    def parts(self) -> Iterator[Document]:
        self._file.seek(0)
        if not self.is_plain:
            return read_parts(self._file, self._name, encoding=self._override)
        blocks = iter(partial(self._file.read, CHUNK), b"")
        return map(Document, codecs.iterdecode(blocks, self._codec, self._errors))


@contextmanager
def exact_text(path: str, encoding: str | None, terminal: Terminal) -> Iterator[ExactText]:
    with ExitStack() as stack:
        file = stack.enter_context(opened(path, terminal))
        if is_pipe(file) or (path == STDIN and file.tell()):
            copy = stack.enter_context(tempfile.TemporaryFile())  # private, and with no name
            shutil.copyfileobj(file, copy)
            copy.seek(0)
            file = copy
        yield ExactText(file, shown_name(path), encoding, terminal)
