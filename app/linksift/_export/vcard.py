"""A contact as a vCard 3.0 (RFC 2426), the version that every address book takes."""

import re
from collections.abc import Iterator

from linksift._export.table import printable
from linksift._sheets.contacts.people import Contact

_PROPERTIES = {"email": "EMAIL", "phone": "TEL"}
_TYPES = {"email": "INTERNET", "mobile": "CELL", "work": "WORK", "home": "HOME"}
# Up to 74 bytes that do not end inside a character. With the space before them, a line has 75.
_LINE = re.compile(rb".{1,74}(?![\x80-\xbf])", re.S)


def vcard(contact: Contact) -> str:
    return "".join(map(_folded, _properties(contact)))


def _properties(contact: Contact) -> Iterator[str]:
    yield from ("BEGIN:VCARD", "VERSION:3.0")
    yield f"FN:{_text(contact.shown_name)}"
    person = contact.person
    prefix, given, middle, family, suffix = contact.name_parts()
    yield "N:" + ";".join(map(_text, (family, given, middle, prefix, suffix)))
    if person.organisation:
        yield f"ORG:{_text(person.organisation)}"
    if person.title:
        yield f"TITLE:{_text(person.title)}"
    for value in contact.values:
        traits = value.traits
        types = _TYPES.get(traits.kind), "FAX" * traits.is_fax, _TYPES.get(traits.type)
        listed = ",".join(filter(None, types))
        yield f"{_PROPERTIES[traits.kind]}{listed and ';TYPE='}{listed}:{_text(value.text)}"
    if any(person.address):
        yield "ADR:;;" + ";".join(map(_text, person.address))
    if person.website:
        yield f"URL:{printable(person.website)}"
    if remarks := contact.remarks:
        yield "NOTE:" + "\\n".join(map(_text, remarks))
    yield "END:VCARD"


def _text(value: str) -> str:
    return re.sub(r"[\\,;]", r"\\\g<0>", printable(value))


def _folded(line: str) -> str:
    return b"\r\n ".join(_LINE.findall(line.encode())).decode() + "\r\n"
