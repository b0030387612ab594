"""The command's filters, and the lists that it compares with."""

import argparse

from linksift._cli.feeding import Files
from linksift._cli.inputs import shown_name
from linksift._cli.reporting import shortened
from linksift._cli.terminal import Terminal
from linksift._kinds import Options
from linksift._results.columns import Results
from linksift._results.matches import as_reported
from linksift._results.tally import Tally
from linksift._results.view import select
from linksift._sheets.comparison import Comparison, is_compared

Others = list[dict[str, Comparison]]  # for each list, by kind


def read_others(
    arguments: argparse.Namespace, all_options: list[Options], terminal: Terminal
) -> Others:
    others: Others = []
    for paths, keep in ((arguments.not_in, False), (arguments.also_in, True)):
        for path in paths:
            with Files(
                [path], all_options, arguments.encoding, terminal, strict=True, jobs=arguments.jobs
            ) as files:
                tallies = files.tallies()
            name = shown_name(path)
            if not terminal.failed:
                _say_unread(name, tallies, keep, terminal)
            others.append({t.options.kind: Comparison(t, keep=keep, name=name) for t in tallies})
    return others


def _say_unread(name: str, tallies: list[Tally], keep: bool, terminal: Terminal) -> None:
    if not any(tally.found or tally.near_misses for tally in tallies):
        terminal.notice(f"{name}: nothing was found to compare with")
    misses = [miss for tally in tallies for miss in tally.near_misses]
    misses = as_reported(misses, (tally.options for tally in tallies))
    for compared, words in (
        (True, "took the likeliest reading of"),
        (False, "could not read or compare"),
    ):
        if some := [miss.value for miss in misses if is_compared(miss, keep=keep) == compared]:
            terminal.notice(f"{name}: {words} {len(some):,}, such as {shortened(some[0])}")


def say_removed(others: Others, terminal: Terminal) -> None:
    for by_kind in others:
        lists = list(by_kind.values())
        if not lists[0].keep and (removed := sum(each.removed for each in lists)):
            terminal.notice(f"removed {removed:,} found in {lists[0].name}")


def choose(results: Results, arguments: argparse.Namespace, others: Others) -> list[int]:
    passing = [set(each[results.options.kind].passing(results)) for each in others]
    items = sorted(set.intersection(*passing)) if passing else None
    for text in arguments.contains:
        items = select(results, items, contains=text)
    for text in arguments.excludes:
        items = select(results, items, excludes=text)
    return select(
        results,
        items,
        domain=",".join(arguments.domain),
        exclude_domain=",".join(arguments.exclude_domain),
        scope=arguments.scope,
        network=arguments.network,
        flagged=arguments.flagged,
        order=arguments.sort,
        group=arguments.group,
    )
