"""A contact as a vCard 3.0 (RFC 2426), the version that every address book takes."""

import re
from collections.abc import Iterator

from linksift._export.table import printable
from linksift._sheets.contacts.people import Contact

_PROPERTIES = {"email": "EMAIL;TYPE=INTERNET", "phone": "TEL"}
# Up to 74 bytes that do not end inside a character. With the space before them, a line has 75.
_LINE = re.compile(rb".{1,74}(?![\x80-\xbf])", re.S)


def vcard(contact: Contact) -> str:
    return "".join(map(_folded, _properties(contact)))


def _properties(contact: Contact) -> Iterator[str]:
    yield from ("BEGIN:VCARD", "VERSION:3.0")
    yield f"FN:{_text(contact.shown_name)}"
    # A name is not split where its source did not split it.
    given = contact.given or ("" if contact.family else contact.name)
    yield f"N:{_text(contact.family)};{_text(given)};;;"
    if contact.organisation:
        yield f"ORG:{_text(contact.organisation)}"
    for value in contact.values:
        yield f"{_PROPERTIES[value.kind]}{';TYPE=FAX' * value.is_fax}:{_text(value.text)}"
    if contact.website:
        yield f"URL:{printable(contact.website)}"
    remarks = [f"{each.text}: {' '.join(each.notes)}" for each in contact.values if each.notes]
    if remarks := remarks + contact.other_names:
        yield "NOTE:" + "\\n".join(map(_text, remarks))
    yield "END:VCARD"


def _text(value: str) -> str:
    return re.sub(r"[\\,;]", r"\\\g<0>", printable(value))


def _folded(line: str) -> str:
    return b"\r\n ".join(_LINE.findall(line.encode())).decode() + "\r\n"
