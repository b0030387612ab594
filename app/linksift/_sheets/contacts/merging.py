"""Which records are one person: those that share an address, and in which nothing conflicts."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, combinations
from typing import NamedTuple

from linksift._context.column_names import folded_words
from linksift._document import Person
from linksift._grammar import words
from linksift._sheets.contacts.people import Contact, Value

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


def contacts_of(records: list[Contact]) -> list[Contact]:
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
    if not (bare := {each.values[0].key for each in contacts if _is_bare(each)}):
        return contacts
    bare &= {value.key for each in contacts if not _is_bare(each) for value in each.values}
    return [each for each in contacts if not (_is_bare(each) and each.values[0].key in bare)]


def _is_bare(contact: Contact) -> bool:
    values = contact.values
    return len(values) == 1 and values[0].traits.kind == "email" and contact.person == Person()


def _people(records: list[Contact]) -> Iterator[list[Contact]]:
    parents: dict[int, int] = {}  # a forest: each tree is one person
    known: dict[int, _Description] = {}  # of each tree that has grown, by its root

    def root(at: int) -> int:
        while at in parents:
            parents[at] = parents.get(parents[at], parents[at])
            at = parents[at]
        return at

    for sharing in _sharing(records):
        described = {at: _described(records[at]) for at in sharing}
        described |= _renamed(described, [at for at in sharing if records[at].is_mailbox])
        for pair in _agreeing(described):
            earlier, later = sorted(map(root, pair))
            one, other = (known.get(at) or described[at] for at in (earlier, later))
            if earlier != later and one.agrees_with(other):
                parents[later], known[earlier] = earlier, one.joined(other)
    others: dict[int, list[Contact]] = {}
    for at in sorted(parents):
        others.setdefault(root(at), []).append(records[at])
    return ([each, *others.pop(at, ())] for at, each in enumerate(records) if at not in parents)


def _sharing(records: list[Contact]) -> list[list[int]]:
    """The records of each identity that several have."""
    seen: set[object] = set()
    shared: set[object] = set()
    for identity in chain.from_iterable(map(_identities, records)):
        (shared if identity in seen else seen).add(identity)
    holders: dict[object, list[int]] = {}
    for at, record in enumerate(records) if shared else ():
        for identity in filter(shared.__contains__, _identities(record)):
            holders.setdefault(identity, []).append(at)
    return [*holders.values()]


def _renamed(sharing: dict[int, _Description], mailboxes: list[int]) -> dict[int, _Description]:
    """A display name such as "KAY Bo (EXT)" counts as the one name in a table that it holds."""
    names = {sharing[at].name for at in sharing.keys() - mailboxes} if mailboxes else set()
    renamed = {}
    for at in mailboxes if len(names) <= _MOST_COMPARED else ():
        shown = sharing[at].name
        alike = [name for name in names if len(name & shown) > 1]
        if len(alike) == 1 and _GENERATIONS.isdisjoint(alike[0] ^ shown):
            renamed[at] = sharing[at]._replace(name=alike[0])
    return renamed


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


def _addresses(record: Contact) -> list[str]:
    keys = (value.key for value in record.of_kind("email") if value.traits.is_read)
    return [key for key in keys if not _PLACEHOLDER.fullmatch(key)]


def _identities(record: Contact) -> Iterable[object]:
    """Many share a switchboard or a placeholder, so those join rows only along with a name."""
    if addresses := _addresses(record):
        return addresses
    name = record.person.name
    numbers = [(name, value.key) for value in record.of_kind("phone")]
    return numbers or [(name, *(value.key for value in record.values))]


def _described(record: Contact) -> _Description:
    name, organisation = _words(record.person.name), _words(record.person.organisation)
    numbers = () if name or organisation else [value.key for value in record.of_kind("phone")]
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


def _merged(records: list[Contact], opted_out: dict[str, str]) -> Contact:
    first = records[0]
    values: dict[str, Value] = {}
    for record in records:
        for value in record.values:
            if (known := values.setdefault(value.key, value)) is not value:
                values[value.key] = _merged_value(known, value)
    if (
        len(records) == 1
        and len(values) == len(first.values)
        and opted_out.keys().isdisjoint(values)
    ):
        return first
    # A manager who is named in a marked row stays, if another record has them too.
    is_only_there = all(record.opt_out for record in records)
    marks = [each.opt_out for each in records if is_only_there or each.is_main]
    opt_out = next(filter(None, [*marks, *map(opted_out.get, values)]), "")
    person, other_names = _merged_person(records)
    return Contact(person, tuple(values.values()), opt_out, other_names=other_names)


def _merged_value(known: Value, other: Value) -> Value:
    """A number that is also a phone's can be called, so it is no fax."""
    ours, theirs = known.traits, other.traits
    traits = ours._replace(
        notes=tuple(dict.fromkeys(ours.notes + theirs.notes)),
        is_fax=ours.is_fax and theirs.is_fax,
        type=ours.type or theirs.type,
    )
    return known if traits == ours else replace(known, traits=traits)


def _merged_person(records: list[Contact]) -> tuple[Person, tuple[str, ...]]:
    """With the fullest form of the name that a table or a card has, and the other names."""
    records = sorted(records, key=lambda record: record.is_mailbox)
    people = [record.person for record in records]
    names: dict[_Words, Contact] = {}
    for record in (each for each in records if each.person.name):
        names.setdefault(_words(record.person.name), record)
    fullest = max(
        names, key=lambda each: (not names[each].is_mailbox, sum(map(len, each))), default=None
    )
    name, best = (names[fullest].person.name, fullest) if fullest is not None else ("", _Words())
    parted = [each for each in people if each.given or each.family] or [Person()]
    parts = max(parted, key=lambda each: (each.name == name, len(each.given + each.family)))
    person = Person(
        name,
        parts.given,
        parts.family,
        next((each.organisation for each in people if each.organisation), ""),
        next((each.website for each in people if each.website), ""),
        next((each.title for each in people if each.title), ""),
        max((each.address for each in people), key=lambda address: sum(map(bool, address))),
    )
    return person, tuple(each.person.name for key, each in names.items() if not key <= best)
