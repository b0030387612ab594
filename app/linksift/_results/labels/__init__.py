"""A match's label: the words of its link, or the name of its owner. Structure alone gives it."""

import re
from enum import IntEnum, auto
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from linksift._context import Context
from linksift._context.decoded_text import span_at
from linksift._document import Mark, Role
from linksift._results.credentials import without_passwords
from linksift._results.labels.cards import Cards
from linksift._results.labels.owners import Owner

# It has many patterns, which the first result of a plain text does not wait for.
if TYPE_CHECKING:
    from linksift._results.labels.mailboxes import Mailboxes

_LONGEST = 1000  # a link may hold a whole article
_AN_ADDRESS = re.compile(r"\S*?(?:\w@\w|://|www\.)\S*+|[\d\s()+./-]{7,}+")
_REACH = 300  # from a link's start or its host to its user name
_USER = re.compile(r"//([^\s/?#:]++):[^\s/?#@]++@")
_LOGIN = re.compile(r"(?<![^\s/])(?P<user>[^\s/:]++):(?:[^\s/]*@|[^\s/]++)")
_OPENS_VALUE = re.compile(r'(?:\A|[,;|:\t\r\n])[ ]?"?\Z')


class Rank(IntEnum):
    """Of a result's matches, the first with the highest rank gives its label."""

    NONE = 0
    ADDRESS = auto()  # the words only spell an address
    PICTURE = auto()
    WORDS = auto()
    MISLEADING = auto()


class Label(NamedTuple):
    text: str = ""
    rank: Rank = Rank.NONE

    @property
    def is_final(self) -> bool:
        """Only words that mislead would take its place."""
        return self.rank >= Rank.WORDS

    def as_misleading(self) -> "Label":
        return Label(self.text, Rank.MISLEADING)


class Labeller:
    """The labels and owners of one kind in one chunk. Positions are in its decoded text."""

    def __init__(self, context: Context, kind: str) -> None:
        self._context = context
        self._kind = kind
        self._cards = Cards(context.text)
        self._in_mailboxes = kind in ("email", "domain") and "@" in context.text

    @cached_property
    def may_have_any(self) -> bool:
        """Spares a log or plain prose a look at each match."""
        context = self._context
        if context.decoded.marks or context.may_have_markup or self._has_header:
            return True
        return self._cards.exist or (self._in_mailboxes and self._mailboxes.exist)

    def label(self, start: int) -> Label:
        """Of the match that starts here."""
        words, is_picture = self._words(start)
        words = self._without_passwords(words, start) if ":" in words or "%" in words else words
        if len(words) > _LONGEST:
            words = words[: _LONGEST - 1] + "…"
        if words and not is_picture and not _AN_ADDRESS.fullmatch(words):
            return Label(words, Rank.WORDS)
        owner = self._mailbox_owner(start)
        if not (owner and owner.name) and (self._kind != "url" or self._is_value(start)):
            owner = self._record_owner(start)
        if owner and (name := owner.name or owner.organisation):
            return Label(name, Rank.WORDS)
        return Label(words, Rank.PICTURE if is_picture else Rank.ADDRESS) if words else Label()

    def owner(self, start: int) -> Owner | None:
        """The row, card or mailbox that the match here belongs to."""
        mailbox, record = self._mailbox_owner(start), self._record_owner(start)
        if mailbox and self._mailboxes.is_in_header(start):
            return mailbox  # recipients are several people, even where their line fits a table
        if record and mailbox and mailbox.name:
            is_same = record.name in ("", mailbox.name)
            return record._replace(name=mailbox.name) if is_same else mailbox
        return record or mailbox or self._unnamed_row(start)

    def _without_passwords(self, words: str, start: int) -> str:
        """Words often repeat their target, also with no scheme or cut short."""
        users = _USER.findall(self._context.text, max(0, start - _REACH), start + _REACH)
        words = _LOGIN.sub(lambda login: "" if login["user"] in users else login[0], words)
        return without_passwords(words)

    def _is_value(self, start: int) -> bool:
        """Whether a link opens a cell or a property. Most do not, and tables are slow to find."""
        return _OPENS_VALUE.search(self._context.text, max(0, start - 3), start) is not None

    def _mailbox_owner(self, start: int) -> Owner | None:
        return self._mailboxes.owner(start) if self._in_mailboxes else None

    def _record_owner(self, start: int) -> Owner | None:
        if self._cards.holds(start):
            return self._cards.owner(start)
        record = self._context.tables.record(start) if self._has_header else None
        if not record or not record.row.names:
            return None
        from linksift._results.labels.rows import row_owner

        return row_owner(record, start)

    def _unnamed_row(self, start: int) -> Owner | None:
        """With no header nothing says which cell is a name, but a row is still one person's."""
        record = None if self._cards.holds(start) else self._context.tables.record(start)
        if record and not record.row.names and record.row.has_two_alike:
            return Owner(record.row.start)
        return self._mailboxes.line_of_list(start) if self._in_mailboxes else None

    def _words(self, start: int) -> tuple[str, bool]:
        """Those of the link here, and whether they only describe its picture."""
        if link := span_at(self._links, start):
            return " ".join(link.data.words.split()), False
        context = self._context
        target = context.markup.target_at(start) if context.may_have_markup else None
        return target.words() if target else ("", False)

    @cached_property
    def _links(self) -> list[Mark]:
        return [mark for mark in self._context.decoded.marks if mark.role is Role.LINK]

    @cached_property
    def _mailboxes(self) -> "Mailboxes":
        from linksift._results.labels.mailboxes import Mailboxes

        return Mailboxes(self._context.text)

    @cached_property
    def _has_header(self) -> bool:
        return any(self._context.tables.names())
