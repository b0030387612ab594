"""What every reader shares: the limits, and the running account of one file."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from io import BytesIO
from typing import Protocol

from linksift._document import MAX_TEXT, Document, Place, Role
from linksift._problems import NO_TEXT, Problem
from linksift._read.compose import joined, marked
from linksift._read.warning_list import WarningList

MB = 1 << 20
MAX_FILE = 500 * MB  # an office file or a PDF may be mostly pictures
MAX_DEPTH = 8  # files inside files
CHUNK = 1 << 18  # bytes read at a time
# These count all that is unpacked from one file, at every depth. Deflate gains 1,032 to 1 at the
# most, so no ordinary ZIP or gzip file grows too much, whatever its size.
MAX_GROWTH = 2000
ANY_GROWTH_UP_TO = 250 * MB
MAX_UNPACKED = 1000 * MB  # unless the text is passed on as it comes

Parts = Generator[Document, None, None]


class BinaryFile(Protocol):
    def read(self, size: int, /) -> bytes: ...


class ChunkFile:
    """Chunks as a file. It passes over empty ones, so a read gives nothing only at the end."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = filter(None, chunks)
        self._chunk = BytesIO()

    def read(self, size: int, /) -> bytes:
        if not (data := self._chunk.read(size)):
            self._chunk = BytesIO(next(self._chunks, b""))
        return data or self._chunk.read(size)


class Unreadable(Exception):
    """A failure, by its code in `_problems` and the values for its message."""

    def __init__(self, code: str, **values: object) -> None:
        super().__init__(code)
        self.code = code
        self.values = values


class TooLarge(Unreadable):
    """The limit on text is passed, or one on bytes. It ends the innermost file or message."""

    def __init__(self, limit: int | None = None, code: str = "") -> None:
        code = code or ("too_large" if limit else "too_much_text")
        super().__init__(code, megabytes=(limit or MAX_TEXT) // MB)


class OverallLimit(Unreadable):
    """A limit on the outermost file is passed. It ends that file, from any depth."""


NOT_DAMAGE = (Unreadable, ImportError, MemoryError)  # any other exception in a parser is

# Reads a file of any format, given its name. Readers get it from here, and so never import it.
Dispatch = Callable[[BinaryFile, str, "Reading"], Iterator[Document]]


class Reading:
    """One file being read, with all that is nested in it."""

    def __init__(
        self, name: str, override: str | None = None, dispatch: Dispatch | None = None
    ) -> None:
        self.names = [name or "input"]  # the file, then the inner ones that lead to this part
        self.name = name  # of the innermost, less any ".gz"
        self.override = override
        self.limited = True  # off where the caller takes the text as it comes
        self.paused = False  # a pipe has no more for now, so readers give up their whole lines
        self.size = 0  # of the outermost file, as far as it is known
        self.depth = 0
        self.in_attachment = False
        self.format = "text"
        self.encoding: str | None = None
        self.guessed = False
        self.lost_characters = False
        self.hidden_links = 0
        self.warnings = WarningList(self.names[0])
        self._dispatch = dispatch
        self._overall = 0
        self._unpacked = 0  # these two count only the innermost file or message
        self._written = 0

    def count_overall(self, size: int) -> None:
        """Count data that is unpacked, even if it is never held."""
        self._overall += size
        if self._overall > ANY_GROWTH_UP_TO:
            if self._overall > ANY_GROWTH_UP_TO + MAX_GROWTH * self.size:
                raise OverallLimit("too_much_growth", times=MAX_GROWTH)
            if self.limited and self._overall > MAX_UNPACKED:
                raise OverallLimit("too_much_unpacked", megabytes=MAX_UNPACKED // MB)

    def count_unpacked(self, size: int) -> None:
        self._unpacked += size
        if self._unpacked > MAX_TEXT:
            raise TooLarge
        self.count_overall(size)

    def count_written(self, size: int) -> None:
        """Count text that a file stores once and may show any number of times."""
        self._written += size
        if self._written > MAX_TEXT:
            raise TooLarge
        self.count_overall(size)

    def describe(self, code: str, **values: object) -> Problem:
        return Problem.of(code, " > ".join(self.names), **values)

    def warn(self, code: str, **values: object) -> None:
        self.warnings.add(self.describe(code, **values))

    def described(self, content: Document) -> Document:
        """The content, with how it was read."""
        return content._replace(
            format=self.format,
            encoding=self.encoding,
            guessed=self.guessed,
            hidden_links=self.hidden_links,
            warnings=tuple(self.warnings),
        )

    @contextmanager
    def nested(self) -> Iterator[None]:
        """For the time in which a file or a message inside this one is read."""
        if self.depth == MAX_DEPTH:
            raise Unreadable("too_deep", limit=MAX_DEPTH)
        self.depth += 1
        try:
            yield
        finally:
            self.depth -= 1

    def inner_parts(self, file: BinaryFile, name: str) -> Parts:
        """The parts of a file inside this one."""
        assert self._dispatch
        with self.nested():
            yield from self._dispatch(file, name, self)

    def separately(self, place: Place, parts: Parts) -> Parts:
        """The parts of an inner file or a message. Its faults cost only itself, with a warning."""
        outer = self.format, self.name, self._unpacked, self._written
        self._unpacked = self._written = 0
        self.names.append(str(place.name) if place.kind == "file" else f"{place.kind} {place.name}")
        if self.in_attachment or self.limited:
            parts = held(parts, "too_much_text" if self.in_attachment else "too_much_at_once")
        partly_read = False
        try:
            with damage_reported(), closing(parts):
                for part in parts:
                    partly_read |= bool(part.text)
                    yield marked(part, Role.PLACE, place)
        except OverallLimit:
            raise
        except Unreadable as cause:
            if cause.code in NO_TEXT:
                self.warnings.add_file_without_text(self.describe(cause.code))
            elif partly_read and cause.code == "damaged":
                self.warn("partly_damaged")
            else:
                self.warn(cause.code, **cause.values)
        finally:
            self.names.pop()
            self.format, self.name, self._unpacked, self._written = outer

    def attachment(self, data: bytes, name: str) -> Document:
        """A file inside this one. If it has no text, a warning says why."""
        return self.attached(name, self.inner_parts(BytesIO(data), name))

    def attached(self, name: str, parts: Parts) -> Document:
        """The same, for an attachment whose reader is known."""
        outer, self.in_attachment = self.in_attachment, True
        try:
            content = joined(self.separately(Place("file", name), parts))
        finally:
            self.in_attachment = outer
        if self._written + len(content.text) > MAX_TEXT:  # it would cost the file around it
            where = " > ".join([*self.names, name])
            self.warnings.add(Problem.of("too_much_text", where, megabytes=MAX_TEXT // MB))
            return Document("")
        self._written += len(content.text)
        return content


def held(parts: Parts, too_much: str) -> Parts:
    """The parts, once it is known that they all fit. Those before any damage are kept."""
    kept, size = [], 0
    try:
        with closing(parts):
            for part in parts:
                if (size := size + len(part.text)) > MAX_TEXT:
                    raise TooLarge(code=too_much)
                kept.append(part)
    except Unreadable as cause:
        if cause.code == "damaged":
            yield from kept
        raise
    yield from kept


@contextmanager
def damage_reported() -> Iterator[None]:
    """Parsers meet damage with exceptions of every type."""
    try:
        yield
    except NOT_DAMAGE:
        raise
    except Exception as error:
        raise Unreadable("damaged") from error
