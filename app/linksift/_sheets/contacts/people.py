"""A contact and its values. A sheet holds one for every person, so they are kept small."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from linksift._document import Person


class Traits(NamedTuple):
    """What many values have in common."""

    kind: str
    notes: tuple[str, ...] = ()
    suggestions: tuple[str, ...] = ()
    is_read: bool = True
    is_fax: bool = False
    type: str = ""  # "mobile", "work" or "home"


shared_traits = lru_cache(maxsize=256)(Traits)


@dataclass(slots=True, unsafe_hash=True)
class Value:
    """An address or a number. One that could not be read is as written, with its reason."""

    text: str
    key: str
    written: str  # before an option changed it
    traits: Traits


@dataclass(slots=True, unsafe_hash=True)
class Contact:
    """A person or an organisation, from one row, card or mailbox, or merged from several."""

    person: Person
    values: tuple[Value, ...] = ()
    opt_out: str = ""  # the name of the column that marks its row
    is_main: bool = True  # a row may also name others, such as a manager
    is_mailbox: bool = False  # its name is only a mail's display name
    other_names: tuple[str, ...] = ()

    @property
    def shown_name(self) -> str:
        """What an address book lists it under."""
        return self.person.name or self.person.organisation or self.values[0].text

    @property
    def remarks(self) -> list[str]:
        """For an address book's field of notes."""
        noted = (value for value in self.values if value.traits.notes)
        return [*(f"{v.text}: {' '.join(v.traits.notes)}" for v in noted), *self.other_names]

    def of_kind(self, kind: str) -> list[Value]:
        return [value for value in self.values if value.traits.kind == kind]

    def by_field(self) -> dict[str, list[Value]]:
        fields: dict[str, list[Value]] = {"email": [], "phone": [], "fax": []}
        for value in self.values:
            fields["fax" if value.traits.is_fax else value.traits.kind].append(value)
        return fields

    def name_parts(self) -> tuple[str, ...]:
        """Prefix, given, middle, family and suffix. A name is split only as its source split it."""
        name, given, family = self.person[:3]
        if not (given or family):
            return "", name, "", "", ""
        prefix, has_given, rest = f" {name} ".partition(f" {given} " if given else " ")
        middle, has_family, suffix = f" {rest}".rpartition(f" {family} " if family else " ")
        if not (has_given and has_family):  # as in "Lima, Ana"
            return "", given, "", family, ""
        if not given:
            prefix, middle = middle, ""
        return prefix.strip(), given, middle.strip(), family, suffix.strip()
