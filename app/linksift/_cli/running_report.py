"""The notices of `--each`, gathered chunk by chunk in memory that does not grow."""

import argparse
from collections import Counter
from collections.abc import Hashable, Iterator

from linksift._cli import reporting
from linksift._cli.reporting import NEAR_MISSES_SHOWN, Count, Remarks
from linksift._cli.terminal import Terminal
from linksift._export import Row, UnreadRow
from linksift._export.rows import unread_row
from linksift._kinds import Options
from linksift._results.bare_links import bare_links
from linksift._results.defanging import is_defanged
from linksift._results.detached import Column
from linksift._results.domain_filter import DomainFilter
from linksift._results.matches import Matches, as_reported
from linksift._results.unresolved_links import unresolved_links
from linksift._results.view import host

_MOST_COUNTED = 10_000
_MOST_SAMPLED = 400  # numbers, to suggest a region by


class _Different:
    """Counts different values, up to a limit."""

    def __init__(self) -> None:
        self._hashes: set[int] = set()

    def add(self, value: Hashable) -> bool:
        """Whether it counts."""
        before = len(self._hashes)
        if before < _MOST_COUNTED:
            self._hashes.add(hash(value))
        return len(self._hashes) > before

    @property
    def count(self) -> Count:
        return Count(len(self._hashes), len(self._hashes) < _MOST_COUNTED)


class RunningReport:
    """It says the first near misses at once, since a pipe may never end, and the rest last."""

    def __init__(
        self, all_options: list[Options], arguments: argparse.Namespace, terminal: Terminal
    ) -> None:
        self._all_options = all_options
        self._arguments = arguments
        self._terminal = terminal
        filters = [*arguments.domain, *arguments.exclude_domain]
        self._unclear = [*dict.fromkeys(t for text in filters for t in DomainFilter(text).unclear)]
        self._found = Counter({options.kind: 0 for options in all_options})
        self._shown: Counter[str] = Counter()
        self._near_misses, self._flagged = _Different(), _Different()
        self._relative, self._suggested = _Different(), _Different()
        self._unread: dict[str, dict[str, UnreadRow]] = {kind: {} for kind in self._found}
        self._stated: dict[str, str] = {}  # the addresses that the first page gives itself
        self._numbers: list[str] = []
        self._national: dict[str, str] = {}  # near misses, each with the reason "needs_region"
        self._defanged = _Different()
        self._lacks_country = False
        self._other_schemes = 0
        self._bare, self._bare_example = _Different(), ""

    @property
    def columns(self) -> list[Column]:
        """Those that `add` reads."""
        if self._terminal.quiet:
            return ["near_misses"] if self._arguments.format == "json" else []
        return ["near_misses", "relative_links", "bare_links"]

    def add(self, matches: Matches, rows: list[Row]) -> None:
        """Take one kind's matches in a chunk, and the rows that were chosen."""
        if not self._terminal.quiet or self._arguments.format == "json":
            self._add_near_misses(matches)
        if self._terminal.quiet:
            return
        kind = matches.options.kind
        self._found[kind] += matches.found
        self._shown[kind] += len(rows)
        for row in rows:
            if any(note != "defanged" for note in row.notes):
                self._flagged.add((kind, row.value))
                self._lacks_country |= "no_country_code" in row.notes
            if is_defanged(row.value):
                self._defanged.add((kind, row.value))
            elif row.suggestions:
                self._suggested.add((kind, row.value))
        if self._unclear:
            hosts = {host(matches, at) for at in range(matches.found)}
            self._unclear = [t for t in self._unclear if not any(map(DomainFilter(t).has, hosts))]
        if matches.options.takes("region"):
            self._numbers += matches.values[: _MOST_SAMPLED - len(self._numbers)]
        references, stated = matches.once(unresolved_links)
        for reference in references:
            self._relative.add(reference)
        self._stated = self._stated or stated
        self._other_schemes += len(matches.table.other_schemes)
        for link in matches.once(bare_links):
            self._bare.add(link)
            self._bare_example = self._bare_example or link

    def unread(self) -> Iterator[UnreadRow]:
        """Every near miss. They are kept only for JSON, which lists them at its end."""
        for rows in self._unread.values():
            yield from rows.values()

    def close(self) -> None:
        reporting.say_unclear(self._unclear, self._terminal)
        near_misses = self._near_misses.count
        remarks = Remarks(
            more_near_misses=near_misses._replace(number=near_misses.number - NEAR_MISSES_SHOWN),
            region=self._region() if self._national or self._lacks_country else None,
            flagged=self._flagged.count,
            other_schemes=Count(self._other_schemes),
            bare_links=self._bare.count,
            bare_example=self._bare_example,
            relative_links=self._relative.count,
            base=self._base() if self._stated else None,
            suggested=self._suggested.count,
            defanged=self._defanged.count,
        )
        reporting.say_remarks(remarks, self._arguments, self._terminal)
        for kind, found in self._found.items():
            reporting.say_total(kind, found, self._shown[kind], self._terminal)

    def _add_near_misses(self, matches: Matches) -> None:
        kind, is_json = matches.options.kind, self._arguments.format == "json"
        for miss in as_reported(matches.near_misses, self._all_options):
            value, reason, _, _, suggestions, _ = miss
            is_new = self._near_misses.add((value, reason, suggestions))
            if is_json:
                self._unread[kind].setdefault(value, unread_row(kind, miss))
            elif is_new and self._near_misses.count.number <= NEAR_MISSES_SHOWN:
                reporting.say_near_miss(miss, self._terminal)
            if suggestions:
                self._suggested.add((value, suggestions))
            if reason == "needs_region" and len(self._national) < _MOST_SAMPLED:
                self._national[value] = reason

    def _region(self) -> str:
        from linksift._find.phone.regions import region_hint

        region = self._arguments.region and self._arguments.region.upper()
        return region_hint(self._numbers, [*self._national.items()], (), region, None)[1] or "GB"

    def _base(self) -> str | None:
        from linksift._results.audit.relative import suggested_base

        return suggested_base(self._stated)
