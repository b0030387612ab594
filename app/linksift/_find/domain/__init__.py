"""The kind "domain": the hosts of links and emails, and those written bare."""

from bisect import bisect_left
from itertools import compress, count, repeat
from operator import add, mul, not_, sub

from linksift._context import Context
from linksift._context.decoded_text import Span, split_at
from linksift._find.domain import fast_path
from linksift._find.domain.spelling import PACKAGE_ROOTS
from linksift._find.email.addresses import read_addresses
from linksift._find.host_notes import character_notes, host_notes
from linksift._find.hosts import has_tld, host_span, is_ip, is_plain_ascii, to_unicode
from linksift._find.url.links import Schemes, find_links
from linksift._find.wrapper_signs import possible_wrappers
from linksift._grammar import COMMONEST_TLDS, LISTED_SCHEMES
from linksift._kinds import Options
from linksift._matches import MatchTable, NearMissSpan

_WEB = tuple(f"{scheme}://" for scheme in LISTED_SCHEMES)
_BACKWARDS = tuple(f"{root}." for root in PACKAGE_ROOTS & COMMONEST_TLDS)


def find(context: Context, options: Options) -> MatchTable:
    """The hosts in a text. To be unwrapped, the value of a wrapper's host is its whole link."""
    text = context.text
    emails, message_ids = context.once(read_addresses)
    rest = _blanked(text, sorted([*zip(emails.starts, emails.ends, strict=True), *message_ids]))
    links = find_links(rest, context, www=True, bare=options.bare, schemes=Schemes.ANY_WITH_HOST)
    hosts = _link_hosts(links, options).merged(_email_hosts(emails))
    near_misses = links.near_misses + emails.near_misses
    hosts.near_misses = [miss for miss in near_misses if _is_host_fault(text, miss)]
    return hosts


def _email_hosts(emails: MatchTable) -> MatchTable:
    hosts = [address.rpartition("@")[2] for address in emails.values]
    return MatchTable(hosts, map(sub, emails.ends, map(len, hosts)), emails.ends)


def _blanked(text: str, spans: list[Span]) -> str:
    """The text with stops over the spans, so that no part of an address is read as a link."""
    parts = split_at(text, spans)
    parts[1::2] = map(mul, repeat("\0"), map(len, parts[1::2]))
    return "".join(parts)


def _link_hosts(links: MatchTable, options: Options) -> MatchTable:
    schemes, names = fast_path.plain_hosts(links.values)
    others = list(compress(count(), map(not_, names)))
    for at in others:
        start, end = host_span(link := links.values[at])
        schemes[at], names[at] = link[:start], link[start:end]
    starts = list(map(add, links.starts, map(len, schemes)))
    hosts = MatchTable(names, starts, map(add, starts, map(len, names)))
    for start, link_notes in links.notes.items():
        at = bisect_left(links.starts, start)
        hosts.notes[starts[at]] = _about_host(link_notes, links.values[at], hosts.ends[at] - start)
    for start, rule in links.rules.items():
        hosts.rules[starts[bisect_left(links.starts, start)]] = rule
    for at in possible_wrappers(links.values) if options.unwrap else ():
        hosts.values[at] = links.values[at]
    strays = [at for at in others if schemes[at] and not _names_a_server(schemes[at], names[at])]
    return hosts.without((starts[at], starts[at] + 1) for at in strays) if strays else hosts


def _about_host(link_notes: tuple[str, ...], link: str, host_end: int) -> tuple[str, ...]:
    """Those of a link's notes that are not about its port or its path."""
    if host_end < len(link):
        return tuple(note for note in link_notes if note == "file_like")
    return tuple(note for note in link_notes if note != "partial" or not has_tld(link))


def _names_a_server(scheme: str, host: str) -> bool:
    """Other schemes also put buckets, packages and commands where the host goes."""
    if scheme.lower().startswith(_WEB):
        return True
    return is_ip(host) or (has_tld(host) and not host.startswith(_BACKWARDS))


def _is_host_fault(text: str, miss: NearMissSpan) -> bool:
    start, end, reason, _ = miss[:4]
    scheme, separator, _ = text[start:end].partition("://")
    if separator and scheme.lower() + separator not in _WEB:
        return False
    return reason in ("bad_host", "bad_port", "file_or_code")


def keys(values: list[str], options: Options) -> list[str]:
    """Domains are repeats when equal after IDNA mapping."""
    if is_plain_ascii("".join(values)):
        return values
    mapped = {value: to_unicode(value) for value in set(values)}
    return list(map(mapped.__getitem__, values))


def notes(value: str, options: Options) -> list[str]:
    """The notes on a domain."""
    return host_notes(value) + character_notes(value)
