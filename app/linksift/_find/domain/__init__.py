"""The kind "domain": the hosts of links and emails, and those written bare."""

import re
import sys
from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache
from itertools import compress, count
from operator import add, not_

from linksift._find import url as urls
from linksift._find.email import read_addresses
from linksift._find.hits import Hits
from linksift._find.host_notes import character_notes, host_notes
from linksift._find.hosts import has_tld, host_of, host_span, is_ip, registrable, to_unicode
from linksift._find.url.links import find_links
from linksift._kinds import Options
from linksift._structure.tables import Tables

_WEB = ("http://", "https://", "ftp://")
_PLAIN_WEB_HOST = re.compile(r"\n(?:(https?://)([a-z0-9.-]++)(?<!\.)(?![^/\n]))?.*+")


def find(text: str, tables: Tables, options: Options) -> Hits:
    """The hosts in a text."""
    emails, message_ids = read_addresses(text, tables)
    rest = _blanked(text, sorted([*zip(emails.starts, emails.ends, strict=True), *message_ids]))
    links = find_links(rest, tables, www=True, bare=options.bare, any_scheme=True)
    hosts = _link_hosts(links, options)
    if emails.values:
        hosts = _with_email_hosts(hosts, emails)
    hosts.unread = [miss for miss in links.unread + emails.unread if _is_host_fault(text, miss)]
    return hosts


def _with_email_hosts(hosts: Hits, emails: Hits) -> Hits:
    merged = Hits()
    merged.notes = hosts.notes
    done = 0
    for address, end in zip(emails.values, emails.ends, strict=True):
        merged.take(hosts, done, end)
        host = address.rpartition("@")[2]
        merged.add(host, end - len(host), done := end)
    merged.take(hosts, done, sys.maxsize)
    return merged


def _blanked(text: str, spans: list[tuple[int, int]]) -> str:
    """The text with stops over the spans, so that no part of an address is read as a link."""
    parts: list[str] = []
    position = 0
    for start, end in spans:
        start = max(start, position)
        parts += text[position:start], "\0" * (end - start)
        position = end
    return "".join([*parts, text[position:]])


def _link_hosts(links: Hits, options: Options) -> Hits:
    # One pass over all the links gives the plain ones' hosts, and None for the others.
    parts = _PLAIN_WEB_HOST.split("\n".join(["", *links.values]))
    schemes, names = parts[1::3], parts[2::3]
    others = list(compress(count(), map(not_, names)))
    for at in others:
        start, end = host_span(link := links.values[at])
        schemes[at], names[at] = link[:start], link[start:end]
    starts = list(map(add, links.starts, map(len, schemes)))
    hosts = Hits(names, starts, map(add, starts, map(len, names)))
    for start, doubts in links.notes.items():
        at = bisect_left(links.starts, start)
        hosts.notes[starts[at]] = _about_host(doubts, links.values[at], hosts.ends[at] - start)
    if clean := urls.reshaper(options):
        hosts.values = [host_of(clean(link)) for link in links.values]
    strays = {at for at in others if schemes[at] and not _names_a_server(schemes[at], names[at])}
    if not strays:
        return hosts
    kept = Hits()
    for at in sorted(set(range(len(starts))) - strays):
        kept.add(hosts.values[at], starts[at], hosts.ends[at], hosts.notes.get(starts[at], ()))
    return kept


def _about_host(doubts: tuple[str, ...], link: str, host_end: int) -> tuple[str, ...]:
    """Those of a link's notes that are not about its port or its path."""
    if host_end < len(link):
        return tuple(note for note in doubts if note == "file_like")
    return tuple(note for note in doubts if note != "partial" or not has_tld(link))


def _names_a_server(scheme: str, host: str) -> bool:
    """Other schemes also put buckets, packages and commands where the host goes."""
    if scheme.lower().startswith(_WEB):
        return True
    return is_ip(host) or (has_tld(host) and not host.startswith(("com.", "org.")))


def _is_host_fault(text: str, miss: tuple[int, int, str]) -> bool:
    start, end, reason = miss
    scheme, separator, _ = text[start:end].partition("://")
    if separator and scheme.lower() + separator not in _WEB:
        return False
    return reason in ("bad_host", "bad_port", "file_or_code")


def reshaper(options: Options) -> Callable[[str], str] | None:
    """Lower case, and what the options drop from the front."""
    if not (options.strip_www or options.registrable):
        return str.lower

    @lru_cache(maxsize=4096)
    def reshape(host: str) -> str:
        host = host.lower()
        if options.registrable:
            return registrable(host)
        # "www.com" and "www.co.uk" have nothing left without it.
        rest = host.removeprefix("www.")
        return rest if "." in rest and (rest.count(".") > 1 or registrable(host) != host) else host

    return reshape


def keys(values: list[str], options: Options) -> list[str]:
    """Domains are repeats when equal after IDNA mapping."""
    together = "".join(values)
    return values if together.isascii() and "xn--" not in together else [*map(to_unicode, values)]


def notes(value: str, options: Options) -> list[str]:
    """The doubts about a domain."""
    return host_notes(value) + character_notes(value)
