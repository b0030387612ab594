"""Relative links, and what a browser makes of them."""

import posixpath
import re
from bisect import bisect_left
from collections.abc import Iterator
from urllib.parse import quote, urljoin

from linksift._context import Context
from linksift._document import Role
from linksift._find.hosts import host_of
from linksift._find.url.near_repeats import without_www
from linksift._grammar import IGNORED_IN_URL, WEB_ADDRESS
from linksift._matches import MatchTable
from linksift._results.link_parts import split_link
from linksift._results.sources import BaseOf, Source

# A scheme, or a value that a template or a program has yet to fill in.
_NOT_RELATIVE = re.compile(
    r"""[A-Za-z][A-Za-z0-9+.-]*+:|.*?(?:[{}<>"`]|' ?\+|\[%|%[sd]\Z)|[$@]""", re.S
)
# Where a browser puts the pictures and scripts of a page that it saves.
_SAVED_FOLDER = re.compile(r"(?:\./)?[^/]+(?:_files|-Dateien|_fichiers|_archivos)/")
_MARKED_RELATIVE = re.compile(r"\./|/(?!/)|\?")  # as readers spell such a target
_INDEX_PAGE = re.compile(r"(?<![^/])index\.html?\Z")
_ENDS_A_PATH = re.compile(r"[%?#]")


def relative_links(context: Context) -> Iterator[tuple[int, int, str]]:
    """The start, the end and the reference of each that markup has."""
    for start, end, _, _ in context.markup.targets:
        written = context.text[start:end]
        reference = IGNORED_IN_URL.sub("", written.strip())
        if reference and not _NOT_RELATIVE.match(reference):
            start += len(written) - len(written.lstrip())
            yield start, start + len(written.strip()), reference


def relative_behind_words(context: Context) -> Iterator[tuple[int, int, str]]:
    """The same for an office file, whose text has only the words of such a link."""
    for start, end, role, link in context.decoded.marks:
        if role is Role.LINK and _MARKED_RELATIVE.match(link.target):
            yield start, end, link.target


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

    def __init__(self, base: str, base_of: BaseOf, rule: str) -> None:
        self._rule = rule
        self._base = base
        self._base_of = base_of
        self._stated: dict[str, str] = {}

    def apply(self, table: MatchTable, context: Context, source: Source) -> MatchTable:
        """The matches with the resolved links among them."""
        if not context.chunk.start:  # a source or an inner file begins
            self._stated = {}
        self._stated = context.markup.addresses | self._stated
        if not (base := self._base_of_file(context, source)):
            return table
        references = [*relative_links(context)] + [
            (start, end, reference)
            for start, end, reference in relative_behind_words(context)
            # An address among the words stays a match.
            if bisect_left(table.starts, start) == bisect_left(table.starts, end)
        ]
        links = [
            (start, end, reference, link)
            for start, end, reference in sorted(references)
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

    def _base_of_file(self, context: Context, source: Source) -> str:
        """What a browser would resolve this file's links against. Empty if nothing says."""
        base, own = self._base, suggested_base(self._stated)
        path = _inner_path(context, source)
        is_alone = self._base_of is BaseOf.ONLY_SOURCE and not (path or source.in_folder)
        if is_alone:  # the base that was given corrects the page, unless it only names its site
            base = own if own and _lies_under(own, base) else base
        elif own or self._base_of is BaseOf.STATING_SOURCE:
            base = own or ""
        elif path or source.in_folder:
            base = _address_at(path or source.path, _as_folder(base))
        elif source.path:
            base = _address_at(source.path, base)
        stated = resolved(self._stated["base"], base) if base and "base" in self._stated else ""
        return stated if stated and is_internal(host_of(stated), base) else base


def _inner_path(context: Context, source: Source) -> str:
    """Where a file in an archive would be if the archive were unpacked in its place."""
    path, outer = "", source.path or source.file
    folder = posixpath.dirname(source.path)
    # What is read in parts has a mark on each part, all with the very same place.
    places = {id(mark.data): mark.data for mark in context.chunk.marks if mark.role is Role.PLACE}
    for place in places.values():
        if place.kind == "file":
            # Packing the folder "site" gives site.zip, whose files all lie in that folder.
            packed = posixpath.basename(outer).partition(".")[0]
            path = outer = posixpath.join(folder, place.name.removeprefix(f"{packed}/"))
            folder = posixpath.dirname(path)
    return path


def _address_at(path: str, base: str) -> str:
    path = _ENDS_A_PATH.sub(lambda mark: quote(mark[0]), _INDEX_PAGE.sub("", path))
    return resolved(f"./{path}", base)


def _as_folder(base: str) -> str:
    """People leave out the last slash of a folder's address."""
    parts = split_link(base)
    name = base[parts.start("path") : parts.end("path")].rpartition("/")[2]
    return base[: parts.end("path")] + ("/" if name and "." not in name else "")


def _lies_under(address: str, base: str) -> bool:
    one, other = (without_www(host_of(each)) + split_link(each)["path"] for each in (address, base))
    return one.startswith(other.removesuffix("/") + "/")
