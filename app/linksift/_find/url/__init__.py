"""The kind "url"."""

import re
from functools import lru_cache

from linksift._context import Context
from linksift._find.host_notes import character_notes, host_notes
from linksift._find.hosts import host_span, is_ip, is_tld
from linksift._find.url.dois import with_dois
from linksift._find.url.links import Schemes, find_links
from linksift._find.url.near_repeats import merged_key
from linksift._grammar import RESERVED_TLDS
from linksift._kinds import Options
from linksift._matches import MatchTable

# Dots in a path stand for what was left out, unless they compare two revisions.
_SHORTENED = re.compile(r"\A(?!.*/compare/)[^?#]*\.\.\.")
_host_notes = lru_cache(maxsize=1024)(host_notes)


def find(context: Context, options: Options) -> MatchTable:
    """The web and FTP links in a text, and on request those of any scheme."""
    schemes = Schemes.ANY if options.any_scheme else Schemes.LISTED
    links = find_links(context.text, context, www=options.www, bare=options.bare, schemes=schemes)
    return with_dois(links, context) if options.doi else links


def keys(values: list[str], options: Options) -> list[str]:
    """Unless merged, links are repeats only when equal: a server may tell any two apart."""
    return [*map(merged_key, values)] if options.merge else values


def notes(value: str, options: Options) -> list[str]:
    """The notes on a link."""
    if value.startswith("10.") and value[3:7].isdigit():  # a DOI, listed as written
        return []
    start, end = host_span(value)
    found = _user_notes(value[:start].partition("://")[2]) if "@" in value else []
    if "…" in value or ("..." in value and _SHORTENED.search(value)):
        found.append("cut")
    if "${" in value or "{{" in value:
        found.append("unusual")  # a template
    return found + _host_notes(value[start:end]) + character_notes(value)


def _user_notes(before_host: str) -> list[str]:
    user, _, password = before_host.removesuffix("@").partition(":")
    found = ["credentials"] if password else []
    if _looks_like_host(user) and "@" not in user and "%40" not in user:
        found.append("disguised")
    return found


def _looks_like_host(user: str) -> bool:
    """``bank.co.uk`` and ``bank.com.login`` do, and ``ana.lima`` does not."""
    first, *others = user.lower().split(".")
    tlds = (is_tld(label) or label in RESERVED_TLDS for label in others if label)
    return bool(others) and (first == "www" or is_ip(user) or any(tlds))
