"""The kind "url"."""

import re
from collections.abc import Callable
from functools import lru_cache, partial

from linksift._find.hits import Hits
from linksift._find.host_notes import character_notes, host_notes
from linksift._find.hosts import host_span
from linksift._find.url.links import find_links
from linksift._kinds import Options
from linksift._structure.tables import Tables

# Dots in a path stand for what was left out, unless they compare two revisions.
_SHORTENED = re.compile(r"\A(?!.*/compare/)[^?#]*\.\.\.")
_host_notes = lru_cache(maxsize=1024)(host_notes)


def find(text: str, tables: Tables, options: Options) -> Hits:
    """The web and FTP links in a text."""
    return find_links(text, tables, www=options.www, bare=options.bare)


def reshaper(options: Options) -> Callable[[str], str] | None:
    """The cleaning that the options ask for."""
    if not (options.unwrap or options.strip_tracking or options.strip_credentials):
        return None
    from linksift._results.cleaning import clean_url

    return partial(
        clean_url,
        unwrap=options.unwrap,
        strip_tracking=options.strip_tracking,
        strip_credentials=options.strip_credentials,
    )


def keys(values: list[str], options: Options) -> list[str]:
    """Links are repeats only when equal: a server may tell any two apart."""
    return values


def notes(value: str, options: Options) -> list[str]:
    """The doubts about a link."""
    start, end = host_span(value)
    user, _, password = value[:start].partition("://")[2].removesuffix("@").partition(":")
    found = ["credentials"] if password else []
    if user.lower().endswith((".com", ".org", ".net")) and "@" not in user and "%40" not in user:
        found.append("disguised")
    if "..." in value and _SHORTENED.search(value):
        found.append("cut")
    return found + _host_notes(value[start:end]) + character_notes(value)
