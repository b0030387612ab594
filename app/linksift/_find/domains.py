"""The kind "domain": the hosts of links and emails, and those written bare."""

from bisect import bisect_right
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
_Host = tuple[int, int, str, tuple[str, ...]]  # start, end, value and notes


def find(text: str, tables: Tables, options: Options) -> Hits:
    """The hosts in a text."""
    emails, message_ids = read_addresses(text, tables)
    links = find_links(text, tables, www=True, bare=options.bare, any_scheme=True)
    found = _link_hosts(links, options)
    if emails.values or message_ids:
        found = _with_email_hosts(found, emails, set(message_ids))
    hits = Hits()
    for start, end, host, doubts in found:
        hits.add(host, start, end, doubts)
    hits.unread = [miss for miss in links.unread + emails.unread if _is_host_fault(text, miss)]
    return hits


def _link_hosts(links: Hits, options: Options) -> list[_Host]:
    found = []
    for at, (link, offset) in enumerate(zip(links.values, links.starts, strict=True)):
        start, end = host_span(link)
        host = link[start:end]
        if start and not link.startswith(_WEB) and not _names_a_server(link, host):
            continue
        doubts = links.notes.get(at, ())
        if doubts and end < len(link):
            # The other notes are about the path.
            doubts = tuple(note for note in doubts if note == "file_like")
        if options.unwrap:
            host = host_of(_unwrapped(link))
        found.append((offset + start, offset + end, host, doubts))
    return found


def _names_a_server(link: str, host: str) -> bool:
    """Other schemes also put buckets, packages and commands where the host goes."""
    if link[:8].lower().startswith(_WEB):
        return True
    return is_ip(host) or (has_tld(host) and not host.startswith(("com.", "org.")))


def _unwrapped(link: str) -> str:
    from linksift._clean import clean_url

    return clean_url(link, unwrap=True, strip_tracking=False, strip_credentials=False)


def _with_email_hosts(found: list[_Host], emails: Hits, message_ids: set[int]) -> list[_Host]:
    """Add the hosts of addresses, in place of any bare name that was seen inside one."""
    kept = [
        host
        for host in found
        if host[0] - 1 not in message_ids
        and not ((at := bisect_right(emails.starts, host[1] - 1)) and host[0] < emails.ends[at - 1])
    ]
    for address, end in zip(emails.values, emails.ends, strict=True):
        host = address.rpartition("@")[2]
        kept.append((end - len(host), end, host, ()))
    return sorted(kept)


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
