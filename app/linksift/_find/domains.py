"""The kind "domain": the hosts of links and emails, and those written bare."""

import re
from collections.abc import Callable
from functools import lru_cache

from linksift._find.emails import read_addresses
from linksift._find.hits import Hits
from linksift._find.host_doubts import character_notes, host_notes
from linksift._find.hosts import has_tld, host_of, host_span, is_ip, registrable, to_unicode
from linksift._find.links import find_links
from linksift._find.tables import Tables
from linksift._model import Options

_WEB = ("http://", "https://", "ftp://")
_PLAIN_WEB_HOST = re.compile(r"https?://([a-z0-9.-]++)(?<!\.)(?![^/])")
_Host = tuple[int, int, str, tuple[str, ...]]  # start, end, value and notes


def find(text: str, tables: Tables, options: Options) -> Hits:
    """The hosts in a text."""
    emails, message_ids = read_addresses(text, tables)
    rest = _blanked(text, sorted([*zip(emails.starts, emails.ends, strict=True), *message_ids]))
    links = find_links(rest, tables, www=True, bare=options.bare, any_scheme=True)
    found = _link_hosts(links, options)
    for address, end in zip(emails.values, emails.ends, strict=True):
        host = address.rpartition("@")[2]
        found.append((end - len(host), end, host, ()))
    hits = Hits()
    if found:
        hits.starts, hits.ends, hits.values, doubts = map(list, zip(*sorted(found), strict=True))
        hits.notes = {at: own for at, own in enumerate(doubts) if own}
    hits.unread = [miss for miss in links.unread + emails.unread if _is_host_fault(text, miss)]
    return hits


def _blanked(text: str, spans: list[tuple[int, int]]) -> str:
    """The text with stops over the spans, so that no part of an address is read as a link."""
    parts: list[str] = []
    position = 0
    for start, end in spans:
        start = max(start, position)
        parts += text[position:start], "\0" * (end - start)
        position = end
    return "".join([*parts, text[position:]])


def _link_hosts(links: Hits, options: Options) -> list[_Host]:
    found = []
    for at, (link, offset) in enumerate(zip(links.values, links.starts, strict=True)):
        if plain := _PLAIN_WEB_HOST.match(link):
            start, end = plain.span(1)
        else:
            start, end = host_span(link)
            if start and not _names_a_server(link, link[start:end]):
                continue
        doubts: tuple[str, ...] = ()
        if at in links.notes:
            doubts = _about_host(links.notes[at], link, end)
        host = host_of(_unwrapped(link)) if options.unwrap else link[start:end]
        found.append((offset + start, offset + end, host, doubts))
    return found


def _about_host(doubts: tuple[str, ...], link: str, host_end: int) -> tuple[str, ...]:
    """Those of a link's notes that are not about its port or its path."""
    if host_end < len(link):
        return tuple(note for note in doubts if note == "file_like")
    return tuple(note for note in doubts if note != "partial" or not has_tld(link))


def _names_a_server(link: str, host: str) -> bool:
    """Other schemes also put buckets, packages and commands where the host goes."""
    if link[:8].lower().startswith(_WEB):
        return True
    return is_ip(host) or (has_tld(host) and not host.startswith(("com.", "org.")))


def _unwrapped(link: str) -> str:
    from linksift._clean import clean_url

    return clean_url(link, unwrap=True, strip_tracking=False, strip_credentials=False)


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
    return [host if host.isascii() and "xn--" not in host else to_unicode(host) for host in values]


def notes(value: str, options: Options) -> list[str]:
    """The doubts about a domain."""
    return host_notes(value) + character_notes(value)
