"""The kind "ip": IPv4 and IPv6 addresses, without their port, brackets, zone or prefix length."""

from ipaddress import IPv6Address

from linksift._context import Context
from linksift._context.signs import Candidate
from linksift._find.ip import fast_path
from linksift._find.ip.candidates import form_of, parsed, spans
from linksift._find.ip.rules import RULES
from linksift._find.rules import Rule
from linksift._kinds import Options
from linksift._matches import MatchTable


def find(context: Context, options: Options) -> MatchTable:
    """The IP addresses in a text."""
    matches, text = MatchTable(), context.text
    plain, others = fast_path.split(text)
    done = 0
    for start, end in spans(text, others):
        done = max(done, matches.take(plain, done, start))
        # The IPv4 address that ends an IPv6 address is a part of it.
        if start >= done:
            done = end
            rule = RULES.decide(Candidate(text, start, end), form_of(text[start:end]))
            if isinstance(rule, Rule):
                rule.add_to(matches, text, start, end)
    matches.take(plain, done, len(text))
    return matches


def keys(values: list[str], options: Options) -> list[str]:
    """Addresses are repeats when equal as numbers. Only IPv6 has several spellings."""
    if ":" not in "".join(values):
        return values
    return [str(parsed(value) or value) if ":" in value else value for value in values]


def notes(value: str, options: Options) -> list[str]:
    """An address is only put in doubt by its surroundings."""
    return []


def number(value: str) -> tuple[int, int]:
    """What an address is sorted by: IPv4 comes first, and an edit that is no address last."""
    address = parsed(value)
    return (address.version, int(address)) if address else (7, 0)


def is_public(value: str) -> bool:
    """Whether it is one machine's address on the internet."""
    address = parsed(value)
    if isinstance(address, IPv6Address):
        if address.is_site_local:
            return False
        address = address.ipv4_mapped or address
    return bool(address and address.is_global and not (address.is_multicast or address.is_reserved))
