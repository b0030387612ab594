"""Gather addresses and numbers by their owners."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator

from linksift._context.tables import Record as Row
from linksift._context.tables import Tables
from linksift._find.phone import with_country_code
from linksift._kinds import KINDS
from linksift._results.credentials import without_passwords
from linksift._results.labels.owners import Owner
from linksift._results.labels.rows import cells_meant_as, person_in
from linksift._results.matches import Matches
from linksift._sheets.contacts.merging import contacts_of
from linksift._sheets.contacts.opt_outs import opt_out_column
from linksift._sheets.contacts.people import Contact, Record, Value

_NOT_A_CONTACT = ("reference", "login")  # near misses that are more likely something else

_Place = tuple[int, int]  # the source, and the start of a row, card or mailbox in it


class ContactBook:
    """Takes the matches of both kinds, each kind in the order of the sources."""

    def __init__(self) -> None:
        self._records: dict[_Place, dict[int, Record]] = {}  # a row may have several people
        self._sources: Counter[str] = Counter()  # how many have begun, for each kind
        self._open_records: dict[str, _Place] = {}  # in which each kind's next chunk starts
        self._loose: set[str] = set()

    def add(self, matches: Matches) -> None:
        """The matches of one chunk."""
        kind = matches.options.kind
        self._sources[kind] += not matches.part.start
        tables = matches.context.tables
        self._read_on(self._open_records.get(kind), tables)
        owned: list[tuple[Owner, Value, Row | None]] = []
        for start, value in _values(matches):
            if owner := matches.labeller.owner(start):
                value = value._replace(is_fax=True) if owner.field == "fax" else value
                in_row = matches.labeller.row(start)
                value = _with_row_country(value, *in_row) if in_row else value
                owned.append((owner, value, in_row[0] if in_row else None))
            else:
                self._loose.add(value.key)
        places = self._places(matches, [owner.start for owner, _, _ in owned])
        for (owner, value, row), place in zip(owned, places, strict=True):
            people = self._records.setdefault(place, {})
            if owner.nth not in people:
                people[owner.nth] = Record(
                    owner.person, not owner.nth, opt_out_column(row) if row else ""
                )
            people[owner.nth].values.append(value)
        self._keep_open_record(matches)

    @property
    def left_out(self) -> int:
        """How many addresses and numbers have no row, card or mailbox anywhere."""
        records = (record for people in self._records.values() for record in people.values())
        return len(self._loose.difference(value.key for each in records for value in each.values))

    def contacts(self) -> list[Contact]:
        """In order of first appearance."""
        places = sorted(self._records.items())
        return contacts_of([record for _, people in places for _, record in sorted(people.items())])

    def _places(self, matches: Matches, starts: list[int]) -> list[_Place]:
        """Each kind has its own decoded text, so a record is known by its start as written."""
        source, open_record = (
            self._sources[kind := matches.options.kind],
            self._open_records.get(kind),
        )
        written, _ = matches.context.decoded.restore(starts, starts)
        return [
            open_record if at < 0 and open_record else (source, at + matches.shift)
            for at in written
        ]

    def _keep_open_record(self, matches: Matches) -> None:
        context, next_start = matches.context, matches.context.chunk.next_start
        labeller = matches.labeller
        start = labeller.record_start(context.decoded.project(next_start)) if next_start else None
        if start is not None:
            (self._open_records[matches.options.kind],) = self._places(matches, [start])
        else:
            self._open_records.pop(matches.options.kind, None)

    def _read_on(self, open_record: _Place | None, tables: Tables) -> None:
        """A name or a mark may follow a cell that is longer than a chunk's overlap."""
        row = open_record and tables.record(0)
        if not (open_record and row and row.row.start < 0):
            return
        for nth, record in self._records.get(open_record, {}).items():
            person = person_in(row, nth)
            record.person = person._replace(name=person.name or record.person.name)
            record.opt_out = opt_out_column(row)


def _values(matches: Matches) -> Iterator[tuple[int, Value]]:
    """With where each starts in the decoded text."""
    kind = matches.options.kind
    for at, start in enumerate(matches.table.starts):
        notes = matches.notes(at)
        spellings = matches.values[at], matches.keys[at], matches.original(at)
        yield start, Value(kind, *spellings, notes, matches.suggestions(at) if notes else ())
    texts = dict(zip(matches.near_miss_spans, matches.near_misses, strict=True))
    misses = [miss for miss in matches.near_miss_spans if miss.reason not in _NOT_A_CONTACT]
    for miss in misses:
        text = texts[miss].value
        yield miss.start, _unread(kind, text, miss.reason, miss.suggestions)
    starts = sorted([*matches.table.starts, *(miss.start for miss in misses)])
    for start, end, text in cells_meant_as(kind, matches.context.tables, matches.own):
        if bisect_left(starts, start) == bisect_left(starts, end):
            yield start, _unread(kind, without_passwords(text), "unrecognised", ())


def _with_row_country(value: Value, row: Row, position: int) -> Value:
    """An address book needs the country code, and the row says which it is."""
    is_number = value.is_read and not KINDS[value.kind].has_host
    if not (is_number and (whole := with_country_code(value.text, row, position))):
        return value
    notes = tuple(note for note in value.notes if note != "no_country_code")
    return value._replace(text=whole, notes=notes)


def _unread(kind: str, text: str, reason: str, suggestions: tuple[str, ...]) -> Value:
    return Value(kind, text, text.lower(), text, (reason,), suggestions, is_read=False)
