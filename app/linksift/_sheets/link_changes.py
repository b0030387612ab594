"""The links that were lost and added between two versions of a file or a site."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from linksift._find.url.near_repeats import merged_key
from linksift._kinds import Options
from linksift._results.defanging import live
from linksift._results.matches import Matches

# Stands for the site where no base is given, so that relative links are compared too.
_OWN_SITE = "https://own-site.invalid"
_PAGE_END = re.compile(r"(?:(?:^|/)index)?\.\w++\Z")


class Change(NamedTuple):
    """One link of one file. Its label and line are those of the version that has it."""

    change: str  # "lost" or "added"
    value: str
    file: str
    label: str
    line: int


_Links = dict[str, Change]  # by key


def with_base(options: Options) -> Options:
    """The options with which to scan both versions."""
    return options if options.base else options.changed(base=f"{_OWN_SITE}/")


class LinkSets:
    """The links of one version, file by file. Near-repeats are one link."""

    def __init__(self) -> None:
        self._files: dict[str, _Links] = {}

    def add(self, matches: Matches, name: str = "") -> None:
        """``name`` is the file's path under its folder, and is empty for a file by itself."""
        for row, value in enumerate(matches.values):
            file, line, place = matches.location(row)
            inner = [str(each) for kind, each in place if kind == "file"]
            line = next((int(each) for kind, each in place[::-1] if kind == "line"), line)
            path = "/".join(filter(None, [name, *inner]))
            links = self._files.setdefault(path, {})
            if (key := merged_key(live(value))) not in links:
                value = value.removeprefix(_OWN_SITE)
                links[key] = Change("", value, path or file, matches.label(row), line)

    def by_page(self, *, pooled: bool) -> dict[str, _Links]:
        """``post.html``, ``post.md`` and ``post/index.html`` are one page."""
        pages: dict[str, _Links] = {}
        for path, links in self._files.items():
            page = pages.setdefault("" if pooled else _PAGE_END.sub("", path), {})
            page.update({key: link for key, link in links.items() if key not in page})
        return pages

    @property
    def is_one_file(self) -> bool:
        return [*self._files] == [""]


def changes(old: LinkSets, new: LinkSets) -> Iterator[Change]:
    """In the order of the files, with what each has lost before what it has gained."""
    pooled = old.is_one_file or new.is_one_file
    before, after = old.by_page(pooled=pooled), new.by_page(pooled=pooled)
    if before.keys().isdisjoint(after):  # an archive may hold its site in a folder
        before, after = _without_top_folder(before, after), _without_top_folder(after, before)
    for page in sorted(before.keys() | after.keys()):
        was, now = before.get(page, {}), after.get(page, {})
        for change, ours, theirs in ("lost", was, now), ("added", now, was):
            missing = (link for key, link in ours.items() if key not in theirs)
            yield from (link._replace(change=change) for link in missing)


def _without_top_folder(pages: dict[str, _Links], others: dict[str, _Links]) -> dict[str, _Links]:
    if len({page.partition("/")[0] for page in pages}) != 1:
        return pages
    inner = {page.partition("/")[2]: links for page, links in pages.items()}
    names = {*others, *(page.partition("/")[2] for page in others if "/" in page)}
    return pages if names.isdisjoint(inner) or not any("/" in page for page in pages) else inner
