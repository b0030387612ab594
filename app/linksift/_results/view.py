"""Filter, sort and group a tally. The page and the command share these."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from linksift._find.hosts import host_of, to_unicode
from linksift._kinds import KINDS, Options
from linksift._results.comparison import Comparison
from linksift._results.domain_filter import DomainFilter
from linksift._results.locations import NearMissRow
from linksift._results.matches import Matches
from linksift._results.places import in_english
from linksift._results.tally import Tally
from linksift._results.values import as_decoded

if TYPE_CHECKING:
    from linksift._export import Row, UnreadRow

FLAGGED = ("all", "only", "hide")
ORDERS = ("appearance", "az", "count")
SCOPES = ("all", "internal", "outside")

Results = Tally | Matches  # unique values, or the matches of one chunk


def select(
    tally: Results,
    *,
    contains: str = "",
    excludes: str = "",
    domain: str = "",
    exclude_domain: str = "",
    scope: str = "all",
    comparisons: Iterable[Comparison] = (),
    flagged: str = "all",
    order: str = "appearance",
    group: bool = False,
    collate: Callable[[list[str]], list[int]] | None = None,
) -> list[int]:
    """The items to show, in order.

    Text filters search labels too, and ignore letter case. Groups come largest first. `collate`
    gives the order from A to Z of some values, as their indexes, in a language's own order.
    """
    if flagged not in FLAGGED or order not in ORDERS:
        raise ValueError(f"flagged must be one of {FLAGGED}, and order one of {ORDERS}")
    values = tally.values
    items = list(range(tally.found))
    for text, keep in ((contains.casefold(), True), (excludes.casefold(), False)):
        if text:
            searched = ((item, f"{values[item]}\n{tally.label(item)}") for item in items)
            items = [item for item, each in searched if (text in each.casefold()) == keep]
    for names, keep in ((domain, True), (exclude_domain, False)):
        # Phone numbers have no host, so a domain filter does not apply to them.
        if (named := DomainFilter(names)) and KINDS[tally.options.kind].has_host:
            items = [item for item in items if named.has(*_host_and_user(tally, item)) == keep]
    if scope != "all" and tally.options.base:
        items = [item for item in items if scope_of(tally, item) == scope]
    for other in comparisons:
        items = [item for item in items if is_in(other, tally, item) == other.keep]
    if flagged != "all":
        items = [item for item in items if tally.is_flagged(item) == (flagged == "only")]
    if order == "az" and collate:
        items = [items[at] for at in collate([values[item] for item in items])]
    elif order == "az":
        items.sort(key=lambda item: values[item].casefold())
    elif order == "count":
        items.sort(key=tally.counts.__getitem__, reverse=True)
    return _grouped(tally, items) if group else items


def is_in(other: Comparison, tally: Results, item: int) -> bool:
    return other.has(tally.key(item), tally.original(item))


def host(tally: Results, item: int) -> str:
    """An item's host in one spelling. Phone numbers have none."""
    return _host_and_user(tally, item)[0] if KINDS[tally.options.kind].has_host else ""


def scope_of(tally: Results, item: int) -> str:
    """Whether a link is "internal" or "outside". Only a base can tell."""
    if not (base := tally.options.base):
        return ""
    from linksift._results.audit.relative import is_internal

    return "internal" if is_internal(host(tally, item), base) else "outside"


def unclear_terms(tally: Tally, *filters: str) -> list[str]:
    """What in some domain filters is no domain or address, nor the host of any item."""
    terms = dict.fromkeys(term for text in filters for term in DomainFilter(text).unclear)
    hosts = {host(tally, item) for item in range(tally.found)} if terms else ()
    return [term for term in terms if not any(map(DomainFilter(term).has, hosts))]


def region_hint(
    tally: Tally, texts: Sequence[str] = (), preferred: str | None = None
) -> tuple[int, str | None]:
    """How many phone numbers wait for another region, and the one that the texts support."""
    from linksift._find.phone import regions

    unread = [(miss.value, miss.reason) for miss in tally.near_misses]
    return regions.region_hint(
        tally.values_with_country(), unread, texts, tally.options.region, preferred
    )


def supports_region(tally: Tally, texts: Sequence[str]) -> bool:
    """Whether the texts speak for the region that their numbers were read in."""
    if not tally.options.region or not (tally.found or tally.near_misses):
        return True
    from linksift._find.phone import regions

    unread = [miss.value for miss in tally.near_misses if miss.reason == "needs_region"]
    return regions.supports(tally.options.region, tally.written_with_country() + unread, texts)


def top_hosts(tally: Tally, items: Iterable[int], most: int | None = 10) -> list[tuple[str, int]]:
    """The hosts with the most matches among the items, repeats included."""
    matches: Counter[str] = Counter()
    for item in items:
        matches[host(tally, item)] += tally.counts[item]
    del matches[""]
    return matches.most_common(most)


def rows(tally: Results, items: Iterable[int], *, labelled: bool = True) -> Iterator["Row"]:
    """The items, ready for export."""
    from linksift._export import Row

    for item in items:
        file, line, place = tally.location(item)
        notes = tally.notes(item)
        yield Row(
            tally.options.kind,
            tally.values[item],
            tally.counts[item],
            file,
            line,
            notes,
            tally.original(item),
            tally.suggestions(item) if notes else (),
            tally.label(item) if labelled else "",
            in_english(place) if place else "",
            scope_of(tally, item),
            tally.spellings(item),
        )


def as_reported(misses: list[NearMissRow], all_options: Iterable[Options]) -> list[NearMissRow]:
    """Other kinds' near misses hold links too, so stripping credentials applies to them all."""
    if not any(options.strip_credentials for options in all_options):
        return misses
    from linksift._results.credentials import link_without_password

    return [miss._replace(value=link_without_password(miss.value)) for miss in misses]


def unread_rows(tallies: Sequence[Tally]) -> Iterator["UnreadRow"]:
    """The near misses, ready for export."""
    from linksift._export import UnreadRow

    for tally in tallies:
        misses = as_reported(tally.near_misses, (each.options for each in tallies))
        for *start, place in misses:
            yield UnreadRow._make([tally.options.kind, *start, in_english(place)])


def _grouped(tally: Results, items: list[int]) -> list[int]:
    groups: dict[str, list[int]] = {}
    for item in items:
        groups.setdefault(host(tally, item), []).append(item)
    ordered = sorted(groups.values(), key=lambda group: -sum(map(tally.counts.__getitem__, group)))
    return [item for group in ordered for item in group]


def _host_and_user(tally: Results, item: int) -> tuple[str, str]:
    """Only an email address has the second, which is its local part."""
    kind = tally.options.kind
    value = as_decoded(tally.values[item], tally.options)
    user, _, name = ("", "", host_of(value)) if kind == "url" else value.rpartition("@")
    return to_unicode(name), user
