"""A contact, and the records that it is merged from."""

from dataclasses import dataclass, field
from typing import NamedTuple

from linksift._document import Person


class Value(NamedTuple):
    """An address or a number. One that could not be read is as written, with its reason."""

    kind: str
    text: str
    key: str
    written: str  # before an option changed it
    notes: tuple[str, ...] = ()
    suggestions: tuple[str, ...] = ()
    is_read: bool = True
    is_fax: bool = False


@dataclass(slots=True)
class Record:
    """One person of one row, card or mailbox."""

    person: Person
    is_main: bool  # a row may also name others, such as a manager
    opt_out: str = ""  # the name of the column that marks its row
    values: list[Value] = field(default_factory=list)

    def keys_of(self, kind: str) -> list[str]:
        return [value.key for value in self.values if value.kind == kind]


@dataclass(slots=True)
class Contact:
    """One person, or an organisation."""

    name: str = ""
    given: str = ""
    family: str = ""
    organisation: str = ""
    website: str = ""
    other_names: list[str] = field(default_factory=list)
    values: list[Value] = field(default_factory=list)
    opt_out: str = ""

    @property
    def shown_name(self) -> str:
        """What an address book lists it under."""
        return self.name or self.organisation or self.values[0].text

    def of_kind(self, kind: str) -> list[Value]:
        return [value for value in self.values if value.kind == kind]
