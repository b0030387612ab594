"""Which records are one person: those that share an address, and in which nothing conflicts."""

import re
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from linksift._context.column_names import folded_words
from linksift._document import Person
from linksift._grammar import words
from linksift._results.credentials import link_without_password
from linksift._sheets.contacts.people import Contact, Record, Value

_GENERATIONS = words("jr sr junior senior jnr snr jun sen ii iii iv filho neto")
# What people type into a form that demands an address.
_PLACEHOLDER = re.compile(
    r"(?:no[-_.]?(?:e?-?mail|address|reply)?|none|n[-_./]?a|null|unknown|x{3,}+|keine?)\d*+@.*"
    r"|.*@(?:no-?e?-?mail|none)\..*"
)
_MOST_COMPARED = 12  # descriptions at one address; among more, only equal ones are merged

_Words = frozenset[str]


class _Description(NamedTuple):
    """What tells a person from the others at an address."""

    name: _Words
    organisation: _Words
    numbers: _Words  # only of one who has neither

    def agrees_with(self, other: "_Description") -> bool:
        return (
            _is_one_name(self.name, other.name)
            and (self.organisation <= other.organisation or self.organisation > other.organisation)
            and not (self.numbers and other.numbers and self.numbers.isdisjoint(other.numbers))
        )

    def joined(self, other: "_Description") -> "_Description":
        return _Description(*(ours | theirs for ours, theirs in zip(self, other, strict=True)))


def contacts_of(records: list[Record]) -> list[Contact]:
    """In order of first appearance."""
    # A row's mark is its main person's. It follows their address to whoever else has that.
    opted_out = {
        key: record.opt_out
        for record in records
        if record.opt_out and record.is_main
        for key in _addresses(record)
    }
    contacts = [_merged(group, opted_out) for group in _people(records)]
    # A bare address, as a mail's recipient may be, adds nothing to the people who share it.
    owned = {value.key for each in contacts if not _is_bare(each) for value in each.values}
    return [each for each in contacts if not _is_bare(each) or each.values[0].key not in owned]


def _is_bare(contact: Contact) -> bool:
    is_one_address = [value.kind for value in contact.values] == ["email"]
    return is_one_address and not (contact.name or contact.organisation or contact.website)


def _people(records: list[Record]) -> Iterable[list[Record]]:
    first = list(range(len(records)))  # a forest: each tree is one person
    known: dict[int, _Description] = {}  # of each tree that has grown, by its root

    def root(at: int) -> int:
        while first[at] != at:
            first[at] = first[first[at]]
            at = first[at]
        return at

    holders: dict[object, list[int]] = {}
    for at, record in enumerate(records):
        for identity in _identities(record):
            holders.setdefault(identity, []).append(at)
    for sharing in (each for each in holders.values() if len(each) > 1):
        described = {at: _described(records[at]) for at in sharing}
        for pair in _agreeing(described):
            earlier, later = sorted(map(root, pair))
            one, other = (known.get(at) or described[at] for at in (earlier, later))
            if earlier != later and one.agrees_with(other):
                first[later], known[earlier] = earlier, one.joined(other)
    groups: dict[int, list[Record]] = {}
    for at, record in enumerate(records):
        groups.setdefault(root(at), []).append(record)
    return groups.values()


def _agreeing(sharing: dict[int, _Description]) -> Iterator[tuple[int, int]]:
    """The pairs of records that agree. One that could be either of two people is in no pair."""
    firsts: dict[_Description, int] = {}
    for at, description in sharing.items():
        if firsts.setdefault(description, at) != at:
            yield firsts[description], at
    if len(firsts) > _MOST_COMPARED:
        return
    agreeing = {each: {other for other in firsts if each.agrees_with(other)} for each in firsts}
    for one, other in combinations(firsts, 2):
        if other in agreeing[one] and agreeing[one] == agreeing[other]:
            yield firsts[one], firsts[other]


def _addresses(record: Record) -> list[str]:
    keys = (value.key for value in record.values if value.kind == "email" and value.is_read)
    return [key for key in keys if not _PLACEHOLDER.fullmatch(key)]


def _identities(record: Record) -> Iterable[object]:
    """Many share a switchboard or a placeholder, so those join rows only along with a name."""
    name, values = record.person.name, record.values
    numbers = [(name, key) for key in record.keys_of("phone")]
    return _addresses(record) or numbers or [(name, *(value.key for value in values))]


def _described(record: Record) -> _Description:
    name, organisation = _words(record.person.name), _words(record.person.organisation)
    numbers = () if name or organisation else record.keys_of("phone")
    return _Description(name, organisation, frozenset(numbers))


def _words(name: str) -> _Words:
    return frozenset(folded_words(name.casefold()))


def _is_one_name(one: _Words, other: _Words) -> bool:
    """ "Ana", "A. Lima" and "Lima, Ana" may all be Ana Lima. Ana Lima Jr is someone else."""
    if not one or not other:
        return True
    if any(word in _GENERATIONS or word.isdigit() for word in one ^ other):
        return False
    return _is_short_for(one, other) or _is_short_for(other, one)


def _is_short_for(short: _Words, full: _Words) -> bool:
    return short - full <= {word[0] for word in full - short}


def _merged(records: list[Record], opted_out: dict[str, str]) -> Contact:
    contact = Contact()
    values: dict[str, Value] = {}
    for record in records:
        contact.organisation = contact.organisation or record.person.organisation
        contact.website = contact.website or link_without_password(record.person.website)
        for value in record.values:
            if (known := values.setdefault(value.key, value)) is not value:
                notes = tuple(dict.fromkeys(known.notes + value.notes))
                values[value.key] = known._replace(notes=notes)
    contact.values = [*values.values()]
    _name(contact, [record.person for record in records if record.person.name])
    # A manager who is named in a marked row stays, if another record has them too.
    is_only_there = all(record.opt_out for record in records)
    marks = [each.opt_out for each in records if is_only_there or each.is_main]
    contact.opt_out = next(filter(None, [*marks, *map(opted_out.get, values)]), "")
    return contact


def _name(contact: Contact, people: list[Person]) -> None:
    """Give it the fullest form of its name."""
    if not people:
        return
    names: dict[_Words, str] = {}
    for person in people:  # one record has no names to compare
        names.setdefault(_words(person.name if len(people) > 1 else ""), person.name)
    fullest = max(names, key=lambda each: sum(map(len, each)))
    contact.name = names[fullest]
    contact.other_names = [name for each, name in names.items() if not each <= fullest]
    if parted := next((each for each in people if each.given and each.name == contact.name), None):
        contact.given, contact.family = parted.given, parted.family
