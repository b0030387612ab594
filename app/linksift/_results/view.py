"""Filter, sort and group a tally. The page and the command share these."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from linksift._find.hosts import host_of, to_unicode
from linksift._kinds import KINDS
from linksift._results.columns import Results
from linksift._results.domain_filter import DomainFilter
from linksift._results.tally import Tally
from linksift._results.values import as_decoded

FLAGGED = ("all", "only", "hide")
ORDERS = ("appearance", "az", "count")
NETWORKS = ("all", "public", "private")
SCOPES = ("all", "internal", "outside")


def select(
    tally: Results,
    among: Iterable[int] | None = None,
    *,
    contains: str = "",
    excludes: str = "",
    domain: str = "",
    exclude_domain: str = "",
    scope: str = "all",
    network: str = "all",
    flagged: str = "all",
    order: str = "appearance",
    group: bool = False,
    collate: Callable[[list[str]], list[int]] | None = None,
) -> list[int]:
    """The items to show, in order.

    Text filters search labels too, and ignore letter case. Groups come largest first. `collate`
    gives the order from A to Z of some values, as their indexes, in a language's own order.
    IP addresses have their numbers' order in its place.
    """
    if flagged not in FLAGGED or order not in ORDERS:
        raise ValueError(f"flagged must be one of {FLAGGED}, and order one of {ORDERS}")
    values = tally.values
    items = list(range(tally.found) if among is None else among)
    for text, keep in ((contains.casefold(), True), (excludes.casefold(), False)):
        if text:
            searched = ((item, f"{values[item]}\n{tally.label(item)}") for item in items)
            items = [item for item, each in searched if (text in each.casefold()) == keep]
    for names, keep in ((domain, True), (exclude_domain, False)):
        # A domain filter does not apply to a kind with no host.
        if (named := DomainFilter(names)) and KINDS[tally.options.kind].has_host:
            items = [item for item in items if named.has(*_host_and_user(tally, item)) == keep]
    if scope != "all" and tally.options.base:
        items = [item for item in items if scope_of(tally, item) == scope]
    if flagged != "all":
        items = [item for item in items if tally.is_flagged(item) == (flagged == "only")]
    if KINDS[tally.options.kind].is_numeric and (network != "all" or order == "az"):
        items = _by_number(tally, items, network, sort=order == "az")
        order = "appearance" if order == "az" else order
    if order == "az" and collate:
        items = [items[at] for at in collate([values[item] for item in items])]
    elif order == "az":
        items.sort(key=lambda item: values[item].casefold())
    elif order == "count":
        items.sort(key=tally.count, reverse=True)
    return _grouped(tally, items) if group else items


def host(tally: Results, item: int) -> str:
    """An item's host in one spelling. Some kinds have none."""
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
    unread = [(miss.value, miss.reason) for miss in tally.near_misses]
    # A number that is listed as written needs no country.
    is_set = tally.options.e164 or tally.options.region
    if not is_set and all(reason != "needs_region" for _, reason in unread):
        return 0, None
    from linksift._find.phone import regions

    return regions.region_hint(
        _with_country(tally, tally.values), unread, texts, tally.options.region, preferred
    )


def supports_region(tally: Tally, texts: Sequence[str]) -> bool:
    """Whether the texts speak for the region that their numbers were read in."""
    if not tally.options.region or not (tally.found or tally.near_misses):
        return True
    from linksift._find.phone import regions

    unread = [miss.value for miss in tally.near_misses if miss.reason == "needs_region"]
    written = _with_country(tally, [*map(tally.original, range(tally.found))])
    return regions.supports(tally.options.region, written + unread, texts)


def _with_country(tally: Tally, numbers: list[str]) -> list[str]:
    """A number whose row states its country is given with that."""
    pairs = zip(tally.keys, numbers, strict=True)
    return [key if key in tally.read_as else number for key, number in pairs]


def top_hosts(tally: Tally, items: Iterable[int], most: int | None = 10) -> list[tuple[str, int]]:
    """The hosts with the most matches among the items, repeats included."""
    matches: Counter[str] = Counter()
    for item in items:
        matches[host(tally, item)] += tally.count(item)
    del matches[""]
    return matches.most_common(most)


def _by_number(tally: Results, items: list[int], network: str, *, sort: bool) -> list[int]:
    from linksift._find.ip import is_public, number

    addresses = {item: as_decoded(tally.values[item], tally.options) for item in items}
    if network != "all":
        items = [item for item in items if is_public(addresses[item]) == (network == "public")]
    return sorted(items, key=lambda item: number(addresses[item])) if sort else items


def _grouped(tally: Results, items: list[int]) -> list[int]:
    groups: dict[str, list[int]] = {}
    for item in items:
        groups.setdefault(host(tally, item), []).append(item)
    ordered = sorted(groups.values(), key=lambda group: -sum(map(tally.count, group)))
    return [item for group in ordered for item in group]


def _host_and_user(tally: Results, item: int) -> tuple[str, str]:
    """Only an email address has the second, which is its local part."""
    is_link = KINDS[tally.options.kind].is_link
    value = as_decoded(tally.values[item], tally.options)
    user, _, name = ("", "", host_of(value)) if is_link else value.rpartition("@")
    return to_unicode(name), user
