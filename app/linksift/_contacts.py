"""The library's entry point for people, and what it returns."""

from dataclasses import dataclass
from typing import Unpack

from linksift._document import Document, PostalAddress
from linksift._keywords import PhoneKeywords
from linksift._kinds import CONTACT_KINDS, options_of_each
from linksift._library import as_document
from linksift._results.scan import Scanner
from linksift._results.sources import Source, source_chunks
from linksift._sheets.contacts import people
from linksift._sheets.contacts.book import ContactBook
from linksift._sheets.contacts.choosing import Choice, choose


@dataclass(frozen=True, slots=True)
class Contact:
    """A person or an organisation. What the source does not say is empty."""

    name: str
    emails: tuple[str, ...]
    phones: tuple[str, ...]
    faxes: tuple[str, ...]
    first_name: str
    last_name: str
    other_names: tuple[str, ...]
    organisation: str
    job_title: str
    website: str
    address: PostalAddress
    types: dict[str, str]  # "mobile", "work" or "home", by address or number
    notes: dict[str, tuple[str, ...]]  # by address or number


def contacts(
    source: str | Document,
    *,
    keep_opted_out: bool = False,
    keep_unowned: bool = False,
    **options: Unpack[PhoneKeywords],
) -> list[Contact]:
    """The people in a text's tables, cards and mail headers, in order of first appearance.

    >>> [(each.name, each.emails) for each in contacts("To: Ana Lima <ana@example.com>")]
    [('Ana Lima', ('ana@example.com',))]
    """
    document, all_options = as_document(source), options_of_each(CONTACT_KINDS, options)
    book, scanners = ContactBook(), [*map(Scanner, all_options)]
    for chunk in source_chunks(Source(), [document], joining=all_options[0].decode):
        for scanner in scanners:
            book.add(scanner.scan(chunk))
    everyone, _ = book.finish(keep_unowned)
    sheet = choose(everyone, Choice(keep_opted_out=keep_opted_out))
    return [*map(_public, sheet.contacts)]


def _public(contact: people.Contact) -> Contact:
    person, values = contact.person, contact.values
    emails, phones, faxes = (tuple(v.text for v in each) for each in contact.by_field().values())
    return Contact(
        name=person.name,
        emails=emails,
        phones=phones,
        faxes=faxes,
        first_name=person.given,
        last_name=person.family,
        other_names=contact.other_names,
        organisation=person.organisation,
        job_title=person.title,
        website=person.website,
        address=person.address,
        types={value.text: value.traits.type for value in values if value.traits.type},
        notes={value.text: value.traits.notes for value in values if value.traits.notes},
    )
