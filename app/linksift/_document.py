"""A text with the structure that its source had."""

import re
from collections.abc import Sequence
from enum import Flag, StrEnum, auto
from typing import Any, Literal, NamedTuple
from urllib.parse import quote

from linksift._problems import is_loss

MAX_TEXT = 100 << 20  # of text that is held at once, and of what is unpacked to get at it
LOST = "\ufffd"  # in place of bytes that could not be decoded
_ENDS_A_WORD = re.compile(r'[\s"<>`]')


class Role(StrEnum):
    """What a mark says of its span. The comments give each role's data."""

    LINK = auto()  # a Link
    TABLE = auto()  # its column names; each line is a row, and tabs separate the cells
    CELL = auto()  # a Cell that stands by itself, such as a card's property
    CARD = auto()  # the Person whom this card is about; its cells say which values are theirs
    MAILBOX = auto()  # the Person who has this address, as a sender, a recipient or an attendee
    PLACE = auto()  # a Place; places may lie inside each other
    ESCAPED = auto()  # the Wrapping that applies here, and only here
    DECODED = auto()  # the Escapes that a reader has undone, and that are not undone again
    ALIAS = auto()  # the text that finders read in its place
    RESTORED = auto()  # what was undone in an address, which the decoded text has here
    MAY_GO_ON = auto()  # the address that these lines give if they are one
    DAMAGED = auto()  # None; each LOST here is a loss in reading, and not the source's own


class Mark(NamedTuple):
    """One fact about ``text[start:end]``."""

    start: int
    end: int
    role: Role
    data: Any = None


class Link(NamedTuple):
    """A hyperlink. Its mark covers its target where the text has that, and else its words."""

    target: str
    words: str
    hidden: bool = False  # the source does not show the target, so the reader wrote it out
    asset: bool = False  # loaded by the document, like a picture

    @property
    def spelling(self) -> str:
        """The target as one word, so that the text alone keeps it whole too."""
        return _ENDS_A_WORD.sub(lambda found: quote(found[0]), self.target)


class Cell(NamedTuple):
    """What a value is called. Any value with no field, such as a note, may be anyone's."""

    column: str  # in the source's own words
    field: str = ""  # of the card's person: "email", "phone", "fax" or "website"
    type: str = ""  # of a number or an address, if known: "mobile", "work" or "home"


class PostalAddress(NamedTuple):
    """One that the source does not keep in parts is all in ``street``."""

    street: str = ""
    city: str = ""
    region: str = ""
    postcode: str = ""
    country: str = ""


class Person(NamedTuple):
    """What a card, a mailbox or a row says about someone. Any of it may be missing."""

    name: str = ""
    given: str = ""  # where the source keeps the parts of the name apart
    family: str = ""
    organisation: str = ""
    website: str = ""
    title: str = ""  # of the job
    address: PostalAddress = PostalAddress()


class Place(NamedTuple):
    """A part of a file that people can go to. In "cells", lines are rows and tabs end cells."""

    kind: Literal["file", "message", "page", "slide", "sheet", "cells", "heading"]
    name: str | int = ""  # a file's or a sheet's name, a heading's words, or else a number


class Wrapping(StrEnum):
    """The ways in which mail and cards fit text into short lines."""

    QUOTED_PRINTABLE = auto()
    GUESSED_QUOTED_PRINTABLE = auto()  # no header says so
    FLOWED = auto()
    FLOWED_INSIDE_WORDS = auto()  # DelSp=yes
    FOLDED = auto()


class Escapes(Flag):
    """The families of escapes."""

    WRAPPING = auto()
    BACKSLASHES = auto()
    ENTITIES = auto()
    OTHERS = auto()


class Document(NamedTuple):
    """The text of a file or a paste, its marks in order of their starts, and how it was read."""

    text: str
    marks: Sequence[Mark] = ()
    format: str = "text"
    encoding: str | None = None  # None where the format settles it
    guessed: bool = False
    hidden_links: int = 0
    warnings: tuple[str, ...] = ()  # parts that could not be read; each names the file

    @property
    def losses(self) -> tuple[str, ...]:
        """The warnings after which content is missing from the text. A picture is no loss."""
        return tuple(filter(is_loss, self.warnings))


class ReadError(ValueError):
    """A file cannot be read. The message names the file and the cause."""
