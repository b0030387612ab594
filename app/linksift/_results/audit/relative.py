"""Relative links, and what a browser makes of them."""

import re
from collections.abc import Iterator
from urllib.parse import urljoin

from linksift._context import Context
from linksift._find.hosts import host_of
from linksift._find.url.near_repeats import without_www
from linksift._grammar import IGNORED_IN_URL, WEB_ADDRESS
from linksift._matches import MatchTable
from linksift._results.link_parts import split_link

# A scheme, or a value that a template or a program has yet to fill in.
_NOT_RELATIVE = re.compile(
    r"""[A-Za-z][A-Za-z0-9+.-]*+:|.*?(?:[{}<>"`]|' ?\+|\[%|%[sd]\Z)|[$@]""", re.S
)
# Where a browser puts the pictures and scripts of a page that it saves.
_SAVED_FOLDER = re.compile(r"(?:\./)?[^/]+(?:_files|-Dateien|_fichiers|_archivos)/")


def relative_links(context: Context) -> Iterator[tuple[int, int, str]]:
    """The start, the end and the reference of each."""
    for start, end, _, _ in context.markup.targets:
        written = context.text[start:end]
        reference = IGNORED_IN_URL.sub("", written.strip())
        if reference and not _NOT_RELATIVE.match(reference):
            start += len(written) - len(written.lstrip())
            yield start, start + len(written.strip()), reference


def resolved(reference: str, base: str) -> str:
    """As the URL Standard resolves it, but with no character escaped. Empty if it has no host.

    >>> resolved("..\\\\a b.pdf#", "https://example.com/docs/new/")
    'https://example.com/docs/a b.pdf'
    """
    path_end = split_link(reference).end("path")
    reference = reference[:path_end].replace("\\", "/") + reference[path_end:]
    try:
        # Python's versions differ on whether an empty query or fragment stays.
        link = urljoin(base, reference).removesuffix("#").removesuffix("?")
    except ValueError:
        return ""
    return link if WEB_ADDRESS.fullmatch(link) else ""


def own_address(stated: dict[str, str]) -> str | None:
    """Where a page says that it is. Its base counts only if it says nothing else."""
    whole = (stated.get(name, "") for name in ("saved", "canonical", "base"))
    return next(filter(WEB_ADDRESS.fullmatch, whole), None)


def suggested_base(stated: dict[str, str]) -> str | None:
    """What a browser would resolve a page's links against."""
    base = stated.get("base", "")
    if WEB_ADDRESS.fullmatch(base):
        return base
    return own_address(stated)


def is_internal(host: str, base: str) -> bool:
    """Whether a host is the base's, with or without "www.", or lies under it."""
    return f".{without_www(host)}".endswith(f".{without_www(host_of(base))}")


class Resolver:
    """Adds the relative links of one run's sources to their matches."""

    def __init__(self, base: str, rule: str) -> None:
        self._base = base
        self._rule = rule
        self._stated: dict[str, str] = {}
        self._is_one_page = False  # the base is the address that one of the sources states

    def apply(self, table: MatchTable, context: Context) -> MatchTable:
        """The matches with the resolved links among them."""
        if not context.chunk.start:  # a source or an inner file begins
            self._stated = {}
        self._stated = context.markup.addresses | self._stated
        base = self._base_of_source()
        links = [
            (start, end, reference, link)
            for start, end, reference in relative_links(context)
            if (link := resolved(reference, base))
        ]
        others = table.without(link[:2] for link in links)
        merged = MatchTable()
        merged.notes, merged.suggestions = others.notes, others.suggestions
        merged.near_misses, merged.other_schemes = others.near_misses, others.other_schemes
        done = 0
        for start, end, reference, link in links:
            if merged.take(others, done, start) <= start:
                is_copy = _SAVED_FOLDER.match(reference) and "saved" in self._stated
                merged.add(link, start, end, ("saved_copy",) if is_copy else (), rule=self._rule)
            done = start
        merged.take(others, done, len(context.text))
        return merged

    def _base_of_source(self) -> str:
        """The address of one page is wrong for the next, if that one states its own."""
        base, suggested = self._base, suggested_base(self._stated)
        self._is_one_page |= base in (suggested, own_address(self._stated))
        if self._is_one_page and suggested:
            base = suggested
        stated = resolved(self._stated["base"], base) if "base" in self._stated else ""
        return stated if stated and is_internal(host_of(stated), base) else base
