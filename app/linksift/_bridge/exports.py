"""Lists and contact sheets, for the clipboard or a file."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

from linksift._bridge.replies import Reply
from linksift._bridge.search import Collate, Search, Unticked, View
from linksift._export import FORMATS, Row, export, export_text
from linksift._export.rows import bare_rows, rows, unread_rows
from linksift._export.sheet import sheet
from linksift._results.tally import Tally

_CONTACTS_SHOWN = 50
_COLUMNS_NAMED = 3


def exported(
    searches: Sequence[Search], format: str, view: View, unticked: Unticked, *, each: bool
) -> Reply:
    tallies = [search.tally for search in searches]
    items = [
        search.select(view, unticked.get(search.options.kind, [])).ticked for search in searches
    ]
    to_rows = _every_row if each else rows if FORMATS[format].has_columns else bare_rows
    all_rows = chain.from_iterable(map(to_rows, tallies, items))
    if FORMATS[format].separator:
        data = "".join(export_text(all_rows, format)).encode()
    elif format in ("csv", "xlsx"):
        data = b"".join(sheet(all_rows, format))
    else:
        data = b"".join(export(all_rows, format, near_misses=unread_rows(tallies)))
    return {"count": sum(map(len, items)), "data": data}


def exported_contacts(
    searches: Sequence[Search],
    format: str,
    view: View,
    unticked: Unticked,
    collate: Collate | None,
    keep_opted_out: bool = False,
    keep_unowned: bool = False,
) -> Reply:
    from linksift._export.contact_sheet import as_object, export_contacts
    from linksift._sheets.contacts.book import ContactBook
    from linksift._sheets.contacts.choosing import Choice, choose, count_flagged

    book, unticked_keys = ContactBook(), set[str]()
    for tables in zip_longest(*(search.tally.each_table() for search in searches)):
        for matches in tables:
            if matches is not None:
                book.add(matches)
    for search in searches:
        unticked_keys.update(search.select({}, unticked.get(search.options.kind, [])).unticked_keys)
    others = {search.options.kind: search.comparison for search in searches if search.comparison}
    choice = Choice(
        contains=[*filter(None, [view.get("contains")])],
        excludes=[*filter(None, [view.get("excludes")])],
        domain=view.get("domain", ""),
        exclude_domain=view.get("exclude_domain", ""),
        flagged=view.get("flagged", "all"),
        comparisons=[others] if others else [],
        keep_opted_out=keep_opted_out,
        unticked=unticked_keys,
    )
    everyone, unowned = book.finish(keep_unowned)
    contacts, listed, opted_out, filtered = choose(everyone, choice)
    if view.get("order") == "az" and collate:
        order = collate(view["language"], [contact.shown_name for contact in contacts])
        contacts = [contacts[at] for at in order]
    if format != "preview":
        data = b"".join(export_contacts(contacts, format, to_file=True))
        return {"count": len(contacts), "data": data}
    return {
        "count": len(contacts),
        "flagged": count_flagged(contacts),
        "listed": listed.total(),
        "opted_out": opted_out.total(),
        "opt_out_columns": [*opted_out][:_COLUMNS_NAMED],
        "filtered": filtered,
        "left_out": len(unowned),
        "unowned": [value.text for value in unowned[:_CONTACTS_SHOWN]],
        "contacts": [*map(as_object, contacts[:_CONTACTS_SHOWN])],
    }


def _every_row(tally: Tally, items: list[int]) -> Iterator[Row]:
    """A row for each match of the items, in the order of the sources."""
    keys = {tally.keys[item] for item in items}
    for matches in tally.each_table():
        yield from rows(matches, (row for row, key in enumerate(matches.keys) if key in keys))
