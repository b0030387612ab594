"""Filters, ticks and comparisons, as they apply to people."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from linksift._find.hosts import to_unicode
from linksift._kinds import KINDS
from linksift._notes import REPAIRED
from linksift._results.domain_filter import DomainFilter
from linksift._sheets.comparison import Comparison
from linksift._sheets.contacts.people import Contact, Value

ByKind = Mapping[str, Comparison]  # those with one other text


class Choice(NamedTuple):
    """The filters of `view.select`, and whether to take back in those who opted out."""

    contains: Sequence[str] = ()
    excludes: Sequence[str] = ()
    domain: str = ""
    exclude_domain: str = ""
    flagged: str = "all"
    comparisons: Sequence[ByKind] = ()
    keep_opted_out: bool = False
    unticked: Collection[str] = ()  # keys


class Sheet(NamedTuple):
    """The people who stay, and how many were removed for each reason."""

    contacts: list[Contact]
    listed: Counter[str]  # by the name of the list to leave out
    opted_out: Counter[str]  # by the name of the column; counted even where they are kept
    filtered: int


def choose(everyone: Iterable[Contact], choice: Choice) -> Sheet:
    """Whoever must not be written to goes whole, whatever the filters hide of them."""
    wanted, unwanted = DomainFilter(choice.domain), DomainFilter(choice.exclude_domain)
    contacts, listed, opted_out, filtered = [], Counter[str](), Counter[str](), 0
    required = [each for each in choice.comparisons if each["email"].keep]
    by_text = choice.contains or choice.excludes or wanted or unwanted
    has_filters = by_text or required or choice.unticked or choice.flagged != "all"
    for contact in everyone:
        if found := _list_with(contact, choice.comparisons):
            listed[found.name] += 1
            continue
        if contact.opt_out:
            opted_out[contact.opt_out] += 1
            if not choice.keep_opted_out:
                continue
        if not has_filters:
            contacts.append(contact)
        elif values := _filtered(contact, choice, wanted, unwanted, required):
            is_whole = len(values) == len(contact.values)
            contacts.append(contact if is_whole else replace(contact, values=tuple(values)))
        else:
            filtered += 1
    return Sheet(contacts, listed, opted_out, filtered)


def _list_with(contact: Contact, comparisons: Sequence[ByKind]) -> Comparison | None:
    """The first list to leave out that has any of a person's addresses or numbers."""
    for by_kind in comparisons:
        for value in contact.values:
            other = by_kind[value.traits.kind]
            if other.keep:
                continue
            if other.has(value.key, value.written):
                return other
            if value.traits.suggestions and other.has_any(value.traits.suggestions):
                return other
    return None


def _filtered(
    contact: Contact,
    choice: Choice,
    wanted: DomainFilter,
    unwanted: DomainFilter,
    required: Sequence[ByKind],
) -> list[Value]:
    """The values that the filters leave. A person who loses every address has none."""

    def stays(value: Value) -> bool:
        if value.key in choice.unticked or (choice.flagged == "hide" and _is_flagged(value)):
            return False
        if not (wanted or unwanted) or not KINDS[value.traits.kind].has_host:
            return True
        user, _, host = value.text.rpartition("@")
        host = to_unicode(host)
        return (not wanted or wanted.has(host, user)) and not unwanted.has(host, user)

    if not _has_texts(contact, choice):
        return []
    lead = "email" if wanted or contact.of_kind("email") else "phone"
    values = [value for value in contact.values if stays(value)]
    for by_kind in required:
        kind = lead if by_kind["email"].other.found else "phone"  # it may have only numbers
        values = [v for v in values if v.traits.kind != kind or by_kind[kind].has(v.key, v.written)]
        if not any(value.traits.kind == kind for value in values):
            return []
    is_shown = choice.flagged != "only" or any(map(_is_flagged, values))
    return values if is_shown and any(value.traits.kind == lead for value in values) else []


def count_flagged(contacts: Iterable[Contact]) -> int:
    """How many people have a value to check."""
    return sum(any(map(_is_flagged, contact.values)) for contact in contacts)


def _is_flagged(value: Value) -> bool:
    """The note that a value was repaired is no reason to check it."""
    return not REPAIRED.issuperset(value.traits.notes)


def _has_texts(contact: Contact, choice: Choice) -> bool:
    if not (choice.contains or choice.excludes):
        return True
    texts = contact.person.name, *contact.other_names, contact.person.organisation
    searched = "\n".join([*texts, *(value.text for value in contact.values)]).casefold()
    return all(text.casefold() in searched for text in choice.contains) and not any(
        text.casefold() in searched for text in choice.excludes
    )
