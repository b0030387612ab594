"""What the properties of a vCard or a calendar say, in a file or pasted (RFC 6350, RFC 5545)."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from linksift._context.person_names import as_name
from linksift._document import Cell, Person, PostalAddress

# A property up to its value. With no space before it, "//" is the rest of a link.
PROPERTY_HEAD = re.compile(
    r"(?:[\w-]++\.)?(?P<name>[\w-]++)"
    r'(?P<parameters>(?:;(?>(?:[^":\r\n]++|"[^"\r\n]*+")*))?):(?!//)',
    re.ASCII,
)
STRUCTURED = ("N", "ADR", "ORG")  # semicolons separate the components of their values
ATTENDEES = ("ORGANIZER", "ATTENDEE")
FIELDS = {"EMAIL": "email", "TEL": "phone", "URL": "website"}  # the person's own values

_TYPES = {"CELL": "mobile", "MOBILE": "mobile", "IPHONE": "mobile", "WORK": "work", "HOME": "home"}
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
        if self.name not in ("TEL", "EMAIL"):
            return Cell(self.name, FIELDS.get(self.name, ""))
        # Version 2.1 has the types with no "TYPE=". They may also be a list, or several parameters.
        said = set(re.findall(r"\w++", self.parameters.upper()))
        field = "fax" if self.name == "TEL" and "FAX" in said else FIELDS[self.name]
        return Cell(self.name, field, next((_TYPES[each] for each in _TYPES if each in said), ""))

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
    organisation, title = as_name(organisation), " ".join(values.get("TITLE", [""])[0].split())
    if name == organisation and not (given or family):  # a card must have a name, also a company's
        name = ""
    addresses = (_address(each.components) for each in properties if each.name == "ADR")
    address = next(filter(any, addresses), PostalAddress())
    return Person(name, given, family, organisation, website.strip(), title, address)


def _address(components: Sequence[str]) -> PostalAddress:
    """The street takes in the flat and the post office box, and each part is put on one line."""
    box, flat, street, *rest = [*components, *[""] * 7][:7]
    parts = (part.splitlines() for part in (f"{street}\n{flat}\n{box}", *rest))
    return PostalAddress(*(", ".join(filter(None, map(str.strip, lines))) for lines in parts))
