"""Contacts as a file. A table has one value in each cell, as address books want them."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice

from linksift._document import PostalAddress
from linksift._export import JSON_VERSION, address_books, json_list, json_text
from linksift._export.table import csv_lines
from linksift._export.vcard import vcard
from linksift._sheets.contacts.people import Contact

_MOST_OF_A_KIND = 5  # columns; the last takes all that is left
_VALUE_COLUMNS = {
    field: [field, *(f"{field} {nth}" for nth in range(2, _MOST_OF_A_KIND + 1))]
    for field in ("email", "fax", "phone")
}
_COLUMNS = ("name", "email", "phone", "organisation", "website", "notes")
# Where any contact has them.
_MORE_COLUMNS = (
    *("first name", "last name", "other names"),
    *(column for column in chain(*_VALUE_COLUMNS.values()) if column not in _COLUMNS),
    *("job title", *PostalAddress._fields),
    *(f"{column} type" for field in ("phone", "email") for column in _VALUE_COLUMNS[field]),
)
_OF_A_PERSON = ("name", "first name", "last name", "organisation", "website", "job title")
_BATCH = 1024

_Cells = Callable[[Contact], dict[str, str]]


def export_contacts(contacts: Sequence[Contact], format: str, *, to_file: bool) -> Iterator[bytes]:
    """Only a CSV file gets a byte order mark: in a pipe it would be part of a column's name."""
    if format == "xlsx":
        from linksift._export.workbook import workbook

        yield from workbook(*_table(contacts, format))
        return
    texts: Iterator[str]
    if format == "vcf":
        texts = map(vcard, contacts)
    elif format == "jsonl":
        texts = (json_text(as_object(contact)) + "\n" for contact in contacts)
    elif format == "json":
        start = f'{{\n  "version": {JSON_VERSION},\n  "contacts": ['
        texts = chain([start], json_list(map(as_object, contacts)), ["]\n}\n"])
    else:
        texts = chain(["\ufeff" * to_file], csv_lines(*_table(contacts, format)))
    while batch := list(islice(texts, _BATCH)):
        yield "".join(batch).encode()


def as_object(contact: Contact) -> dict[str, object]:
    """For JSON, and for the page's preview."""
    person = contact.person
    return {
        "name": person.name,
        **{
            field: [
                {"value": v.text, "notes": v.traits.notes, "type": v.traits.type} for v in values
            ]
            for field, values in contact.by_field().items()
        },
        "organisation": person.organisation,
        "website": person.website,
        "first_name": person.given,
        "last_name": person.family,
        "other_names": contact.other_names,
        "job_title": person.title,
        "address": person.address._asdict(),
    }


def _table(contacts: Sequence[Contact], format: str) -> tuple[list[str], Iterator[list[str]]]:
    cells: _Cells
    if format == "outlook":
        cells, columns = address_books.outlook_cells, [*address_books.OUTLOOK_COLUMNS]
    elif format == "google":
        cells = address_books.google_cells
        values = _used(address_books.GOOGLE_VALUES, cells, contacts)
        columns = [*address_books.GOOGLE_FIRST, *values, *address_books.GOOGLE_LAST]
    else:
        cells, columns = _cells, [*_COLUMNS, *_used(_MORE_COLUMNS, _cells, contacts)]
    return columns, ([row.get(column, "") for column in columns] for row in map(cells, contacts))


def _used(columns: Sequence[str], cells: _Cells, contacts: Sequence[Contact]) -> Iterator[str]:
    """The rows are made twice, since to keep them would take more memory than the contacts."""
    return filter(set(chain.from_iterable(map(cells, contacts))).__contains__, columns)


def _cells(contact: Contact) -> dict[str, str]:
    """Only those that are filled."""
    person = contact.person
    cells = {column: text for column, text in zip(_OF_A_PERSON, person[:6], strict=True) if text}
    if any(person.address):
        cells |= {part: text for part, text in person.address._asdict().items() if text}
    if contact.other_names:
        cells["other names"] = " | ".join(contact.other_names)
    if notes := [note for value in contact.values for note in value.traits.notes]:
        cells["notes"] = " ".join(dict.fromkeys(notes))
    for field, values in contact.by_field().items():
        for column, value in zip(_VALUE_COLUMNS[field], values, strict=False):
            cells[column] = value.text
            if value.traits.type:
                cells[f"{column} type"] = value.traits.type
        if len(values) > _MOST_OF_A_KIND:
            cells[column] = " | ".join(value.text for value in values[_MOST_OF_A_KIND - 1 :])
            cells.pop(f"{column} type", None)
    return cells
