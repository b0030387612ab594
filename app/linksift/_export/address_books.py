"""Contacts as the cells of the CSV files that Google Contacts and Outlook import."""

import re

from linksift._export.table import Verbatim
from linksift._sheets.contacts.people import Contact, Value

_PLAIN_NUMBER = re.compile(r"\+?[\d(][\d ()./-]*+(?:(?:;ext=|x|ext\.? ?)\d++)?", re.I)

_GOOGLE_NAME = ("Name Prefix", "First Name", "Middle Name", "Last Name", "Name Suffix")
_GOOGLE_ADDRESS = tuple(
    f"Address 1 - {part}" for part in ("Street", "City", "Region", "Postal Code", "Country")
)
_GOOGLE_MOST = 10  # columns of a kind; the last takes all that is left
_GOOGLE_OTHERS = ("Organization Name", "Organization Title", "Notes", "Website 1 - Value")
GOOGLE_FIRST = (*_GOOGLE_NAME[1:4], *_GOOGLE_NAME[::4], *_GOOGLE_OTHERS[:3])
GOOGLE_VALUES = tuple(
    f"{kind} {nth} - {part}"
    for kind in ("E-mail", "Phone")
    for nth in range(1, _GOOGLE_MOST + 1)
    for part in ("Label", "Value")
)
GOOGLE_LAST = (*_GOOGLE_ADDRESS, _GOOGLE_OTHERS[3])

_OUTLOOK_NAME = ("Title", "First Name", "Middle Name", "Last Name", "Suffix")
_OUTLOOK_ADDRESS = tuple(
    f"Business {part}" for part in ("Street", "City", "State", "Postal Code", "Country/Region")
)
# By field and type. Those with no type also take what finds no room under its own.
_OUTLOOK_VALUES = {
    ("email", ""): ("E-mail Address", "E-mail 2 Address", "E-mail 3 Address"),
    ("phone", ""): ("Primary Phone", "Other Phone", "Car Phone", "Radio Phone"),
    ("phone", "mobile"): ("Mobile Phone",),
    ("phone", "work"): ("Business Phone", "Business Phone 2"),
    ("phone", "home"): ("Home Phone", "Home Phone 2"),
    ("fax", ""): ("Business Fax", "Other Fax", "Home Fax"),
}
OUTLOOK_COLUMNS = (
    *(*_OUTLOOK_NAME, "Company", "Job Title", *_OUTLOOK_ADDRESS),
    *dict.fromkeys(column for columns in _OUTLOOK_VALUES.values() for column in columns),
    *("Notes", "Web Page"),
)


def google_cells(contact: Contact) -> dict[str, str]:
    person = contact.person
    others = person.organisation, person.title, " | ".join(contact.remarks), person.website
    texts = *contact.name_parts(), *map(_plain, person.address), *others
    cells = dict(zip(_GOOGLE_NAME + _GOOGLE_ADDRESS + _GOOGLE_OTHERS, texts, strict=True))
    emails, phones, faxes = contact.by_field().values()
    for kind, values in (("E-mail", emails), ("Phone", phones + faxes)):
        for nth, value in enumerate(values[:_GOOGLE_MOST], 1):
            label = "Work Fax" if value.traits.is_fax else value.traits.type.title()
            cells[f"{kind} {nth} - Label"] = label
            cells[f"{kind} {nth} - Value"] = _plain(value.text)
        if len(values) > _GOOGLE_MOST:
            rest = [_plain(value.text) for value in values[_GOOGLE_MOST - 1 :]]
            text = " ::: ".join(rest)
            is_plain = all(isinstance(each, Verbatim) for each in rest)
            cells[f"{kind} {_GOOGLE_MOST} - Value"] = Verbatim(text) if is_plain else text
    return cells


def outlook_cells(contact: Contact) -> dict[str, str]:
    """Outlook's columns are fixed, so a value for which none is left goes into the notes."""
    person = contact.person
    texts = *contact.name_parts(), person.organisation, person.title, *map(_plain, person.address)
    cells = dict(zip(OUTLOOK_COLUMNS, texts, strict=False))

    def place(value: Value, field: str, type: str) -> bool:
        columns = _OUTLOOK_VALUES.get((field, type), ())
        if free := next((column for column in columns if column not in cells), ""):
            cells[free] = _plain(value.text)
        return bool(free)

    remarks = contact.remarks
    for field, values in contact.by_field().items():
        left = [v for v in values if not (v.traits.type and place(v, field, v.traits.type))]
        remarks += [f"{field}: {value.text}" for value in left if not place(value, field, "")]
    return cells | {"Notes": " | ".join(remarks), "Web Page": person.website}


def _plain(text: str) -> str:
    """An address book would keep the apostrophe that guards a number in a spreadsheet."""
    return Verbatim(text) if _PLAIN_NUMBER.fullmatch(text) else text
