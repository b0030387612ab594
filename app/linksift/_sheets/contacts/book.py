"""Gather addresses and numbers by their owners."""

from collections import Counter, deque
from collections.abc import Iterator

from linksift._context.tables import Record as Row
from linksift._context.tables import Tables
from linksift._document import Person
from linksift._find.phone import with_country_code
from linksift._kinds import CONTACT_KINDS, KINDS
from linksift._results.credentials import link_without_password, without_passwords
from linksift._results.labels.owners import Owner
from linksift._results.labels.rows import cells_meant_as, person_in
from linksift._results.matches import Matches
from linksift._sheets.contacts.merging import contacts_of
from linksift._sheets.contacts.opt_outs import opt_out_column
from linksift._sheets.contacts.people import Contact, Traits, Value, shared_traits

_NOT_A_CONTACT = ("reference", "login")  # near misses that are more likely something else

_Place = tuple[int, int]  # the source, and the start of a row, card or mailbox in it


class ContactBook:
    """Takes the matches of both kinds, each kind in the order of the sources."""

    def __init__(self) -> None:
        # A row may have several people. Once both kinds are past it, only what is new is kept.
        self._pending: dict[_Place, dict[int, tuple[Contact, list[Value]]]] = {}
        self._records: dict[Contact, None] = {}
        self._passed = dict.fromkeys(CONTACT_KINDS, (0, 0))
        self._sources: Counter[str] = Counter()  # how many have begun, for each kind
        self._open_records: dict[str, _Place] = {}  # in which each kind's next chunk starts
        self._loose: dict[str, Value] = {}

    def add(self, matches: Matches) -> None:
        """The matches of one chunk."""
        kind = matches.options.kind
        self._sources[kind] += not matches.part.start
        tables, open_record = matches.context.tables, self._open_records.get(kind)
        self._read_on(open_record, tables)
        owned: list[tuple[Owner, Value, Row | None]] = []
        for start, value in _values(matches):
            if owner := matches.labeller.owner(start):
                # A fax is a type of its own.
                if owner.field == "fax" and not KINDS[kind].has_host:
                    value.traits = shared_traits(*value.traits[:4], is_fax=True)
                elif owner.type:
                    value.traits = shared_traits(*value.traits[:4], type=owner.type)
                if in_row := matches.labeller.row(start):
                    _add_row_country(value, *in_row)
                owned.append((owner, value, in_row[0] if in_row else None))
            else:
                self._loose.setdefault(value.key, value)
        places = self._places(matches, [owner.start for owner, _, _ in owned])
        for (owner, value, row), place in zip(owned, places, strict=True):
            people = self._pending.setdefault(place, {})
            if owner.nth not in people:
                opt_out = opt_out_column(row) if row else ""
                record = Contact(owner.person, (), opt_out, not owner.nth, owner.field == "mailbox")
                people[owner.nth] = record, []
            people[owner.nth][1].append(value)
        self._keep_open_record(matches)
        here = self._sources[kind], matches.shift
        self._passed[kind] = min(here, open_record or here)
        passed = min(self._passed.values())
        self._close([place for place in self._pending if place < passed])

    def finish(self, keep_unowned: bool = False) -> tuple[list[Contact], list[Value]]:
        """The people in order of first appearance, and the values that nobody has anywhere."""
        self._close([*self._pending])
        records, self._records = [*self._records], {}
        for record in records if self._loose else ():
            for value in record.values:
                self._loose.pop(value.key, None)
        contacts, unowned = contacts_of(records), [*self._loose.values()]
        if keep_unowned:
            contacts += (Contact(Person(), (value,)) for value in unowned)
        return contacts, unowned

    def _close(self, places: list[_Place]) -> None:
        for place in sorted(places):
            people = self._pending.pop(place)
            for record, values in map(people.__getitem__, sorted(people)):
                record.person, record.values = _tidied(record.person), tuple(values)
                self._records[record] = None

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
        for nth, (record, _) in self._pending.get(open_record, {}).items():
            person = person_in(row, nth)
            record.person = person._replace(name=person.name or record.person.name)
            record.opt_out = opt_out_column(row)


def _tidied(person: Person) -> Person:
    if not any(person.address):
        person = Person(*person[:-1])  # all share the one empty address
    if person.website:
        person = person._replace(website=link_without_password(person.website))
    # An address book keeps a name that was never split as its given name.
    is_unsplit = " " in person.given and person.given == person.name and not person.family
    return person._replace(given="") if is_unsplit else person


def _values(matches: Matches) -> Iterator[tuple[int, Value]]:
    """With where each starts in the decoded text. They come row by row, so each is cut once."""
    kind, tables = matches.options.kind, matches.context.tables
    texts = dict(zip(matches.near_miss_spans, matches.near_misses, strict=True))
    misses = [miss for miss in matches.near_miss_spans if miss.reason not in _NOT_A_CONTACT]
    starts = [*matches.table.starts, *(miss.start for miss in misses)]
    waiting = deque(sorted(range(len(starts)), key=starts.__getitem__))
    read = len(starts) - len(misses)

    def take() -> tuple[int, Value]:
        if (at := waiting.popleft()) < read:
            return starts[at], _read(matches, at)
        miss = misses[at - read]
        return miss.start, _unread(kind, texts[miss].value, miss.reason, miss.suggestions)

    for start, end, text in cells_meant_as(kind, tables, matches.own):
        is_empty = True
        while waiting and (next_start := starts[waiting[0]]) < end:
            is_empty = next_start < start
            yield take()
        if is_empty:
            yield start, _unread(kind, without_passwords(text), "unrecognised", ())
        tables.record(start)  # the walk over the rows goes on from the last one asked for
    while waiting:
        yield take()


def _read(matches: Matches, at: int) -> Value:
    text, key, written = matches.values[at], matches.keys[at], matches.original(at)
    notes = matches.notes(at)
    traits = shared_traits(matches.options.kind, notes, matches.suggestions(at) if notes else ())
    # Equal spellings share one string.
    return Value(text, text if key == text else key, text if written == text else written, traits)


def _add_row_country(value: Value, row: Row, position: int) -> None:
    """An address book needs the country code, and the row says which it is."""
    traits = value.traits
    is_number = traits.is_read and not KINDS[traits.kind].has_host
    if is_number and (whole := with_country_code(value.text, row, position)):
        notes = tuple(note for note in traits.notes if note != "no_country_code")
        value.text, value.traits = whole, shared_traits(*traits._replace(notes=notes))


def _unread(kind: str, text: str, reason: str, suggestions: tuple[str, ...]) -> Value:
    return Value(text, text.lower(), text, Traits(kind, (reason,), suggestions, is_read=False))
