"""A link up to a place where it ends, or may end."""

import re
from enum import IntEnum, auto
from functools import cached_property

from linksift._context import Context
from linksift._context.evidence import Evidence, Proof
from linksift._context.lines import before
from linksift._context.signs import Candidate
from linksift._context.tables import TableRow

_UP_TO_QUOTE = re.compile(r'[^\s"@]{1,200}+"(?![^\W_])')
# These may be a link's, as in "0,9065,00.html", or the next cell or setting.
_MAY_GO_ON = re.compile(r"[\w,;.%+~-]{0,100}?(?:\.[a-z]{2,4}\b|(=))")


class End(IntEnum):
    """Where a candidate ends."""

    HOST = auto()  # after a host with a real TLD, or its port
    PATH = auto()  # or after any other host
    TARGET = auto()  # where its markup ends it
    COMMA = auto()  # or a semicolon, at which it may be cut
    BAR = auto()


class Link(Candidate):
    """The last three fields are set only at a delimiter, and describe the link so far."""

    in_brackets = False
    in_query = False
    owns_commas = False

    def __init__(self, text: str, context: Context, start: int, end: int) -> None:
        super().__init__(text, start, end)
        self._tables = context.tables
        self.opener = before(text, start)

    @cached_property
    def rows(self) -> list[TableRow]:
        """No cell ends inside quotes, so JSON and HTML need not be searched for tables."""
        is_quoted = self.opener == '"' and _UP_TO_QUOTE.match(self.text, self.end)
        return [] if is_quoted else self._tables.rows(self.end)

    @cached_property
    def row(self) -> TableRow | None:
        """The reading of its line in which the delimiter ends a cell."""
        return self._tables.row_cut_at(self.end) if self.rows else None

    @cached_property
    def cell_end(self) -> Evidence:
        return self._tables.cell_end(self.start, self.end) if self.row else None

    @property
    def plain_cell_end(self) -> Proof | None:
        return self._tables.plain_cell_end(self.start, self.end) if self.row else None

    @property
    def is_opened_by_delimiter(self) -> bool:
        return self.opener == self.text[self.end]

    @cached_property
    def more(self) -> re.Match[str] | None:
        """What may be the rest of a file's name, or a parameter, after the delimiter."""
        return _MAY_GO_ON.match(self.text, self.end + 1)

    @property
    def may_go_on(self) -> bool:
        between_digits = self.text[self.end - 1].isdigit() and self.text[self.end + 1].isdigit()
        return bool(self.more) or self.in_query or between_digits
