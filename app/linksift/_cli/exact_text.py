"""A file's text, as often as it is asked for, and so that it can be written back byte for byte."""

import codecs
import shutil
import tempfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import BinaryIO

from linksift._cli.inputs import STDIN, opened, reading_notices, shown_name
from linksift._cli.pipe import is_pipe
from linksift._cli.terminal import Terminal
from linksift._document import Document
from linksift._read import read_parts
from linksift._read.charsets import is_wide
from linksift._read.detect import HEAD, detect
from linksift._read.reading import CHUNK, Unreadable

_MOST_KEPT = 1 << 24  # characters; a longer document is parsed again

_Pass = Callable[[Iterable[Document]], Iterable[object]]


class ExactText:
    """Plain text keeps its encoding and line ends. Any other format gives its decoded text."""

    def __init__(
        self, file: BinaryIO, name: str, encoding: str | None, terminal: Terminal, first_pass: _Pass
    ) -> None:
        """It runs the first pass, and so raises ReadError before anything is written."""
        self._file, self._name, self._override = file, name, encoding
        self.is_plain = False
        with suppress(Unreadable):  # reading it will say what is wrong
            self.is_plain = detect(file.read(HEAD), name, encoding)[0].reader.startswith("plain.")
        self._kept: list[Document] | None = None if self.is_plain else []
        self._codec = "utf-8"
        parts = self._first_reading(terminal)
        if self.is_plain:  # only its end settles its encoding
            self._codec = deque(parts, 1)[0].encoding or self._codec
            parts = self.parts()
        self.encode = codecs.getincrementalencoder(self._codec)(self._errors).encode
        deque(first_pass(parts), 0)

    @property
    def _errors(self) -> str:
        return "replace" if is_wide(self._codec) else "surrogateescape"

    def _first_reading(self, terminal: Terminal) -> Iterator[Document]:
        self._file.seek(0)
        notices: dict[str, None] = {}
        size = 0
        for part in read_parts(self._file, self._name, encoding=self._override):
            notices |= dict.fromkeys(reading_notices(self._name, part))
            if (size := size + len(part.text)) > _MOST_KEPT:
                self._kept = None
            elif self._kept is not None:
                self._kept.append(part)
            yield part
        for notice in notices:
            terminal.warn(notice)

    def parts(self) -> Iterator[Document]:
        if self._kept is not None:
            return iter(self._kept)
        self._file.seek(0)
        if not self.is_plain:
            return read_parts(self._file, self._name, encoding=self._override)
        blocks = iter(partial(self._file.read, CHUNK), b"")
        return map(Document, codecs.iterdecode(blocks, self._codec, self._errors))


@contextmanager
def exact_text(
    path: str, encoding: str | None, terminal: Terminal, first_pass: _Pass
) -> Iterator[ExactText]:
    with ExitStack() as stack:
        file = stack.enter_context(opened(path, terminal))
        if is_pipe(file) or (path == STDIN and file.tell()):
            copy = stack.enter_context(tempfile.TemporaryFile())  # private, and with no name
            shutil.copyfileobj(file, copy)
            copy.seek(0)
            file = copy
        yield ExactText(file, shown_name(path), encoding, terminal, first_pass)
