"""What the command says beside its list."""

import argparse
import sys
from collections.abc import Sequence
from typing import NamedTuple

from linksift._cli.terminal import Terminal, is_terminal
from linksift._export import FORMATS
from linksift._notes import REASONS
from linksift._results.defanging import is_defanged
from linksift._results.matches import NearMissRow, as_reported
from linksift._results.places import in_english
from linksift._results.tally import Tally
from linksift._results.view import region_hint, unclear_terms

NEAR_MISSES_SHOWN = 5

Chosen = list[tuple[Tally, list[int]]]


class Count(NamedTuple):
    """How many there are, or at least are."""

    number: int
    is_exact: bool = True

    def __bool__(self) -> bool:
        return self.number > 0

    def __str__(self) -> str:
        return f"{'' if self.is_exact else 'at least '}{self.number:,}"


class Remarks(NamedTuple):
    """What the output has no place for."""

    more_near_misses: Count
    region: str | None  # an example, if numbers wait for one
    flagged: Count
    other_schemes: Count
    bare_links: Count
    bare_example: str
    relative_links: Count
    base: str | None
    suggested: Count
    defanged: Count


def report(chosen: Chosen, arguments: argparse.Namespace, terminal: Terminal) -> None:
    """The notices for a list of unique values."""
    tallies = [tally for tally, _ in chosen]
    filters = [*arguments.domain, *arguments.exclude_domain]
    unclear = [unclear_terms(tally, *filters) for tally in tallies]
    say_unclear([term for term in unclear[0] if all(term in each for each in unclear)], terminal)
    near_misses = list(dict.fromkeys(miss for tally in tallies for miss in tally.near_misses))
    shown = near_misses[:NEAR_MISSES_SHOWN] if arguments.format != "json" else []
    for miss in as_reported(shown, (tally.options for tally in tallies)):
        say_near_miss(miss, terminal)
    flagged = [(tally, item) for tally, items in chosen for item in filter(tally.is_flagged, items)]
    regions = (
        region_hint(tally)[1] or "GB"
        for tally, items in chosen
        if any(miss.reason == "needs_region" for miss in tally.near_misses)
        or (tally.options.e164 and any("no_country_code" in tally.notes(item) for item in items))
    )
    relative, base = max((tally.relative_hint() for tally in tallies), key=lambda h: h[0])
    bare, example = max(tally.bare_hint() for tally in tallies)
    suggested = sum(bool(miss.suggestions) for miss in near_misses)
    suggested += sum(
        bool(tally.suggestions(item))
        for tally, item in flagged
        if not is_defanged(tally.values[item])
    )
    defanged = sum(
        sum(map(is_defanged, map(tally.values.__getitem__, items))) for tally, items in chosen
    )
    remarks = Remarks(
        more_near_misses=Count(len(near_misses) - NEAR_MISSES_SHOWN),
        region=next(regions, None),
        flagged=Count(len(flagged)),
        other_schemes=Count(sum(tally.other_schemes for tally in tallies)),
        bare_links=Count(bare),
        bare_example=example,
        relative_links=Count(relative),
        base=base,
        suggested=Count(suggested),
        defanged=Count(defanged),
    )
    say_remarks(remarks, arguments, terminal)
    for tally, items in chosen:
        repeats = f", {tally.repeats:,} repeat{'' if tally.repeats == 1 else 's'} removed"
        say_total(tally.options.kind, tally.found, len(items), terminal, repeats)


def say_unclear(terms: list[str], terminal: Terminal) -> None:
    for term in terms:
        terminal.notice(f"{term} is not a domain, a link or an email address")


def say_near_miss(miss: NearMissRow, terminal: Terminal) -> None:
    place = where(miss.file, miss.line, in_english(miss.place))
    reason = REASONS[miss.reason] + probably(miss.suggestions)
    terminal.notice(f"{place}: could not read {shortened(miss.value)}: {reason}")


def say_remarks(remarks: Remarks, arguments: argparse.Namespace, terminal: Terminal) -> None:
    say = terminal.notice
    if remarks.more_near_misses and arguments.format != "json":
        say(f"could not read {remarks.more_near_misses} more; --format json lists them all")
    if remarks.region:
        say(f"to read national numbers, name their country, as in --region {remarks.region}")
    shows_notes = FORMATS[arguments.format].has_columns or arguments.top_hosts
    if remarks.flagged and arguments.flagged == "all" and not shows_notes:
        say(f"{remarks.flagged} to check; --flagged only --format csv says which and why")
    if remarks.other_schemes:
        say(f"{remarks.other_schemes} with another scheme, such as s3://; --any-scheme lists them")
    if count := remarks.bare_links:
        say(f"{count} with no scheme, such as {shortened(remarks.bare_example)}; --bare lists them")
    if (count := remarks.relative_links) and not arguments.base:
        links = f"{count} relative link{'s' * (count.number > 1)}"
        say(f"{links}; --base {remarks.base or 'URL'} resolves them")
    if remarks.suggested:
        say(f"{remarks.suggested} with a suggestion; --repair takes them")
    if remarks.defanged:
        say(f"{remarks.defanged} defanged, and listed that way; --repair makes them live")


def say_total(kind: str, found: int, shown: int, terminal: Terminal, repeats: str = "") -> None:
    if is_terminal(sys.stderr):
        showing = f", showing {shown:,}" if shown < found else ""
        terminal.notice(f"{kind}s: {found:,} found{repeats}{showing}")


def where(file: str, line: int, place: str = "") -> str:
    if place:
        return f"{file or 'standard input'}: {place}"
    return f"{file}:{line}" if file else f"line {line}"


def shortened(value: str) -> str:
    return value if len(value) <= 80 else value[:79] + "…"


def probably(suggestions: Sequence[str]) -> str:
    return f" Probably {' and '.join(suggestions)}"[:200] if suggestions else ""
