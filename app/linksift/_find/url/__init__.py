"""The kind "url"."""

import re
from functools import lru_cache

from linksift._find.hits import Hits
from linksift._find.host_notes import character_notes, host_notes
from linksift._find.hosts import host_span
from linksift._find.url.links import find_links
from linksift._grammar import COMMONEST_ENDINGS
from linksift._kinds import Options
from linksift._structure import Structure

# Dots in a path stand for what was left out, unless they compare two revisions.
_SHORTENED = re.compile(r"\A(?!.*/compare/)[^?#]*\.\.\.")
_host_notes = lru_cache(maxsize=1024)(host_notes)


def find(structure: Structure, options: Options) -> Hits:
    """The web and FTP links in a text."""
    return find_links(structure.text, structure, www=options.www, bare=options.bare)


def keys(values: list[str], options: Options) -> list[str]:
    """Links are repeats only when equal: a server may tell any two apart."""
    return values


def notes(value: str, options: Options) -> list[str]:
    """The doubts about a link."""
    start, end = host_span(value)
    user, _, password = value[:start].partition("://")[2].removesuffix("@").partition(":")
    found = ["credentials"] if password else []
    name, _, ending = user.lower().rpartition(".")
    if name and ending in COMMONEST_ENDINGS and "@" not in user and "%40" not in user:
        found.append("disguised")
    if "…" in value or ("..." in value and _SHORTENED.search(value)):
        found.append("cut")
    return found + _host_notes(value[start:end]) + character_notes(value)
