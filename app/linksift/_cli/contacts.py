"""`linksift contacts`."""

import argparse
from itertools import chain

from linksift._cli.choosing import Others
from linksift._cli.feeding import Files
from linksift._cli.reporting import shortened
from linksift._cli.terminal import Terminal
from linksift._export.contact_sheet import export_contacts
from linksift._sheets.contacts.book import ContactBook
from linksift._sheets.contacts.choosing import Choice, Sheet, choose, count_flagged


def write_contacts(
    files: Files,
    others: Others,
    arguments: argparse.Namespace,
    terminal: Terminal,
) -> None:
    book = ContactBook()
    for matches in chain.from_iterable(files.tables()):
        book.add(matches)
    everyone, unowned = book.finish(arguments.keep_unowned)
    if not everyone and not files.any_whole:
        return
    domains = ",".join(arguments.domain), ",".join(arguments.exclude_domain)
    filters = arguments.contains, arguments.excludes, *domains, arguments.flagged
    sheet = choose(everyone, Choice(*filters, others, arguments.keep_opted_out))
    contacts = sheet.contacts
    if arguments.sort == "az":
        contacts.sort(key=lambda contact: contact.shown_name.casefold())
    to_file = arguments.output is not None
    terminal.write(export_contacts(contacts, arguments.format, to_file=to_file), arguments.output)
    _say_removed(sheet, arguments, terminal)
    flagged = count_flagged(contacts)
    if flagged and arguments.flagged == "all":
        terminal.notice(f"{flagged:,} to check; --flagged only lists them with their notes")
    if unowned and not arguments.keep_unowned:
        terminal.notice(
            f"left out {len(unowned):,} with no row, card or name; --keep-unowned adds them as rows"
        )


def _say_removed(sheet: Sheet, arguments: argparse.Namespace, terminal: Terminal) -> None:
    for name, count in sheet.listed.items():
        terminal.notice(f"removed {_people(count)} found in {name}")
    for column, count in () if arguments.keep_opted_out else sheet.opted_out.items():
        terminal.notice(
            f'removed {_people(count)} who opted out, by the column "{shortened(column)}"; '
            "--keep-opted-out takes them back in"
        )


def _people(count: int) -> str:
    return "1 person" if count == 1 else f"{count:,} people"
