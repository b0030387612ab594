"""What every reader shares: the limits, the running account of one file, and its result."""

from typing import NamedTuple

_MB = 1 << 20
MAX_TEXT = 100 * _MB  # of text, and of what is unpacked to get at it
MAX_FILE = 500 * _MB  # an office file or a PDF may be mostly pictures
MAX_DEPTH = 8  # files inside files


class Document(NamedTuple):
    """The text of a file or a paste, and how it was read."""

    text: str
    format: str
    encoding: str | None = None  # None where the format settles it
    guessed: bool = False
    hidden_links: int = 0
    warnings: tuple[str, ...] = ()  # parts that could not be read; each names the file


class Unreadable(Exception):
    """The cause of a failure, worded to follow the file's name."""


class TooLarge(Unreadable):
    """A size limit is passed. It ends the whole file, even from inside an attachment."""

    def __init__(self, limit: str = f"{MAX_TEXT // _MB} MB of text after unpacking") -> None:
        super().__init__(f"too large: the limit is {limit}")


DAMAGED = "the file is damaged or incomplete"
ENCRYPTED = "the file is encrypted: save a copy without the password"


class Reading:
    """One file being read, with all that is nested in it."""

    def __init__(self, name: str, override: str | None = None) -> None:
        self.names = [name or "input"]  # the file, then the attachments that lead to this part
        self.override = override
        self.format = "text"
        self.encoding: str | None = None
        self.guessed = False
        self.hidden_links = 0
        self.warnings: dict[str, None] = {}
        self._unpacked = 0
        self._written = 0

    def count_unpacked(self, size: int) -> None:
        self._unpacked += size
        if self._unpacked > MAX_TEXT:
            raise TooLarge

    def count_written(self, size: int) -> None:
        """Count text that a file stores once and may show any number of times."""
        self._written += size
        if self._written > MAX_TEXT:
            raise TooLarge

    def describe(self, cause: object) -> str:
        return f"{' > '.join(self.names)}: {cause}"

    def warn(self, cause: object) -> None:
        self.warnings[self.describe(cause)] = None

    def document(self, text: str) -> Document:
        warnings = tuple(self.warnings)
        return Document(text, self.format, self.encoding, self.guessed, self.hidden_links, warnings)


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise Unreadable(f"nested too deeply: the limit is {MAX_DEPTH} files inside each other")


def check_file_size(size: int) -> None:
    if size > MAX_FILE:
        raise TooLarge(f"{MAX_FILE // _MB} MB for a file of this type")
