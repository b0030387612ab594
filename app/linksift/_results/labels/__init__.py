"""A match's label: the words of its link, or the name of its owner. Structure alone gives it."""

import re
from enum import IntEnum, auto
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from linksift._context import Context
from linksift._context.decoded_text import span_at
from linksift._document import Mark, Role
from linksift._kinds import KINDS
from linksift._results.credentials import without_passwords
from linksift._results.labels.owners import Owner

# It has many patterns, which the first result of a plain text does not wait for.
if TYPE_CHECKING:
    from linksift._context.mailboxes import Mailboxes
    from linksift._context.tables import Record
    from linksift._results.labels.records import Records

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
        self._kind = KINDS[kind]
        is_in_emails = self._kind.has_host and self._kind.in_contact_links
        self._in_mailboxes = is_in_emails and "@" in context.text

    @cached_property
    def may_have_any(self) -> bool:
        """Spares a log or plain prose a look at each match."""
        context = self._context
        if context.decoded.marks or context.may_have_markup or self._has_header:
            return True
        return context.cards.any_pasted or (self._in_mailboxes and self._mailboxes.may_exist)

    def label(self, start: int) -> Label:
        """Of the match that starts here."""
        words, is_picture = self._words(start)
        words = self._without_passwords(words, start) if ":" in words or "%" in words else words
        if len(words) > _LONGEST:
            words = words[: _LONGEST - 1] + "…"
        if words and not is_picture and not _AN_ADDRESS.fullmatch(words):
            return Label(words, Rank.WORDS)
        owner = self._correspondent(start) or self._named_in_prose(start)
        if not (owner and owner.person.name) and self._may_be_field(start):
            owner = self._record_owner(start)
        if owner and (name := owner.person.name or owner.person.organisation):
            return Label(name, Rank.WORDS)
        return Label(words, Rank.PICTURE if is_picture else Rank.ADDRESS) if words else Label()

    def owner(self, start: int) -> Owner | None:
        """The row, card or mailbox that the match here belongs to."""
        if correspondent := self._correspondent(start):
            return correspondent  # recipients are several people, even where they fit a table
        named, record = self._named_in_prose(start), self._record_owner(start)
        record = record or self._records.owner(start)
        if named and record and record.person.name in ("", named.person.name):
            return record._replace(person=record.person._replace(name=named.person.name))
        return named or record or self._unnamed_row(start)

    def row(self, start: int) -> "tuple[Record, int] | None":
        """The table row or JSON record of the match here, and the match's position in it."""
        record = self._context.tables.record(start)
        in_table = (record, start) if record else None
        return in_table if record and record.row.names else self._records.at(start) or in_table

    def record_start(self, position: int) -> int | None:
        """The start of the card, or of the row under a header, that holds a position."""
        if card := self._context.cards.mark_at(position, Role.CARD):
            return self._card_start(card)
        record = self._context.tables.record(position)
        return record.row.start if record and record.row.names else None

    def _without_passwords(self, words: str, start: int) -> str:
        """Words often repeat their target, also with no scheme or cut short."""
        users = _USER.findall(self._context.text, max(0, start - _REACH), start + _REACH)
        words = _LOGIN.sub(lambda login: "" if login["user"] in users else login[0], words)
        return without_passwords(words)

    def _may_be_field(self, start: int) -> bool:
        """A link must open a cell or a property. Most do not, and tables are slow to find."""
        if self._kind.in_contact_links:
            return True
        return _OPENS_VALUE.search(self._context.text, max(0, start - 3), start) is not None

    def _correspondent(self, start: int) -> Owner | None:
        """A sender, a recipient or an attendee."""
        if not self._in_mailboxes:
            return None
        mark = self._context.cards.mark_at(start, Role.MAILBOX) or self._mailboxes.in_header(start)
        return Owner(mark.start, mark.data, field="mailbox") if mark else None

    def _named_in_prose(self, start: int) -> Owner | None:
        mark = self._mailboxes.in_prose(start) if self._in_mailboxes else None
        return Owner(mark.start, mark.data, field="mailbox") if mark else None

    def _card_start(self, card: Mark) -> int:
        """A mark that reaches back beyond a chunk's overlap is cut to start at 0."""
        return -1 if card.start == 0 < self._context.chunk.start else card.start

    def _record_owner(self, start: int) -> Owner | None:
        cards = self._context.cards
        if card := cards.mark_at(start, Role.CARD):
            cell = cards.mark_at(start, Role.CELL)
            if not (cell and cell.data.field):
                return None
            return Owner(self._card_start(card), card.data, 0, cell.data.field, cell.data.type)
        record = self._context.tables.record(start) if self._has_header else None
        if not record or not record.row.names:
            return None
        from linksift._results.labels.rows import row_owner

        return row_owner(record, start)

    def _unnamed_row(self, start: int) -> Owner | None:
        """With no header nothing says which cell is a name, but a row is still one person's."""
        from linksift._results.labels.rows import is_signature

        if self._context.cards.mark_at(start, Role.CARD):
            return None
        record = self._context.tables.record(start)
        if (
            record
            and not record.row.names
            and record.row.has_two_alike
            and not is_signature(record)
        ):
            return Owner(record.row.start)
        is_listed = self._in_mailboxes and self._mailboxes.is_line_of_list(start)
        return Owner(start) if is_listed else None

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
        from linksift._context.mailboxes import Mailboxes

        return Mailboxes(self._context.text)

    @cached_property
    def _records(self) -> "Records":
        from linksift._results.labels.records import Records

        return Records(self._context)

    @cached_property
    def _has_header(self) -> bool:
        return any(self._context.tables.names())
