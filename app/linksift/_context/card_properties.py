"""What the properties of a vCard or a calendar say, in a file or pasted (RFC 6350, RFC 5545)."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from linksift._context.person_names import as_name
from linksift._document import Cell, Person

# A property up to its value. With no space before it, "//" is the rest of a link.
PROPERTY_HEAD = re.compile(
    r"(?:[\w-]++\.)?(?P<name>[\w-]++)"
    r'(?P<parameters>(?:;(?>(?:[^":\r\n]++|"[^"\r\n]*+")*))?):(?!//)',
    re.ASCII,
)
STRUCTURED = ("N", "ADR", "ORG")  # semicolons separate the components of their values
ATTENDEES = ("ORGANIZER", "ATTENDEE")
FIELDS = {"EMAIL": "email", "TEL": "phone", "URL": "website"}  # the person's own values

_PARAMETER = re.compile(r';([\w-]++)=((?>(?:[^";]++|"[^"]*+")*))')
_CARET = re.compile(r"\^[n'^]")
_CARETS = {"^n": " ", "^'": '"', "^^": "^"}  # RFC 6868


class Property(NamedTuple):
    """One line of a card, unfolded and with its escapes undone."""

    name: str  # in capitals, and less its group
    components: Sequence[str]  # of its value; one, unless it is structured
    parameters: str = ""  # as written, each after a semicolon

    @property
    def cell(self) -> Cell:
        is_fax = self.name == "TEL" and "FAX" in self.parameters.upper()
        return Cell(self.name, "fax" if is_fax else FIELDS.get(self.name, ""))

    @property
    def common_name(self) -> str:
        """The name of an attendee."""
        name = _CARET.sub(lambda caret: _CARETS[caret[0]], self.parameter("CN").strip('"'))
        return re.sub(r"\\([,;])", r"\1", name).strip()  # some programs escape as in a value

    def parameter(self, name: str) -> str:
        found = _PARAMETER.findall(self.parameters)
        return next((value for key, value in found if key.upper() == name), "")


def person_of(properties: Sequence[Property]) -> Person:
    """Whom a card is about. Of several properties with one name, the first counts."""
    values = {each.name: each.components for each in reversed(properties)}
    full_name, organisation, website = (values.get(name, [""])[0] for name in ("FN", "ORG", "URL"))
    parts = (part and as_name(part) for part in values.get("N", ()))
    family, given, middle, _, suffix, *_ = [*parts, *[""] * 5]
    name = as_name(full_name) or as_name(f"{given} {middle} {family} {suffix}")
    return Person(name, given, family, as_name(organisation), website.strip())
