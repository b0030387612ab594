"""Contacts as a table, with one value in each cell, as address books want them."""

import re
from collections.abc import Iterator, Sequence

from linksift._export import JSON_VERSION, json_list, json_text
from linksift._export.table import CellValue, Verbatim, csv_lines
from linksift._export.vcard import vcard
from linksift._sheets.contacts.people import Contact, Value

_COLUMNS = ("name", "email", "phone", "organisation", "website", "notes")
_MORE_COLUMNS = ("first name", "last name", "other names")  # where any contact has them
_MOST_OF_A_KIND = 5  # columns; the last takes all that is left
_PLAIN_NUMBER = re.compile(r"\+?[\d(][\d ()./-]*+(?:;ext=\d++)?")


def export_contacts(contacts: Sequence[Contact], format: str, *, to_file: bool) -> Iterator[bytes]:
    """Only a CSV file gets a byte order mark: in a pipe it would be part of a column's name."""
    if format == "xlsx":
        from linksift._export.workbook import workbook

        return workbook(*_table(contacts))
    if format == "csv":
        texts = iter(["\ufeff" * to_file, *csv_lines(*_table(contacts))])
    elif format == "vcf":
        texts = map(vcard, contacts)
    elif format == "jsonl":
        texts = (json_text(as_object(contact)) + "\n" for contact in contacts)
    else:
        start = f'{{\n  "version": {JSON_VERSION},\n  "contacts": ['
        texts = iter([start, *json_list(map(as_object, contacts)), "]\n}\n"])
    return iter(["".join(texts).encode()])


def as_object(contact: Contact) -> dict[str, object]:
    """For JSON, and for the page's preview."""
    return {
        "name": contact.name,
        **{
            kind: [{"value": value.text, "notes": value.notes} for value in values]
            for kind, values in _by_column(contact).items()
        },
        "organisation": contact.organisation,
        "website": contact.website,
        "first_name": contact.given,
        "last_name": contact.family,
        "other_names": contact.other_names,
    }


def _table(contacts: Sequence[Contact]) -> tuple[list[str], Iterator[list[CellValue]]]:
    rows = [*map(_cells, contacts)]
    filled = {column for row in rows for column, cell in row.items() if cell}
    more = [*_MORE_COLUMNS, *sorted(filled.difference(_COLUMNS, _MORE_COLUMNS))]
    columns = [*_COLUMNS, *filter(filled.__contains__, more)]
    return columns, ([row.get(column, "") for column in columns] for row in rows)


def _cells(contact: Contact) -> dict[str, str]:
    notes = dict.fromkeys(note for value in contact.values for note in value.notes)
    texts: tuple[str, ...] = (
        contact.name,
        "",
        "",
        contact.organisation,
        contact.website,
        " ".join(notes),
    )
    texts += contact.given, contact.family, " | ".join(contact.other_names)
    cells = dict(zip(_COLUMNS + _MORE_COLUMNS, texts, strict=True))
    for kind, values in _by_column(contact).items():
        for nth, value in enumerate(values, 1):
            column = f"{kind} {min(nth, _MOST_OF_A_KIND)}" if nth > 1 else kind
            text = f"{cells[column]} | {value.text}" if nth > _MOST_OF_A_KIND else value.text
            # An address book would keep the apostrophe that guards a cell in a spreadsheet.
            cells[column] = Verbatim(text) if _PLAIN_NUMBER.fullmatch(text) else text
    return cells


def _by_column(contact: Contact) -> dict[str, list[Value]]:
    numbers = contact.of_kind("phone")
    return {
        "email": contact.of_kind("email"),
        "phone": [value for value in numbers if not value.is_fax],
        "fax": [value for value in numbers if value.is_fax],
    }
