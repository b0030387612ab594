"""The command's filters, and the lists that it compares with."""

import argparse

from linksift._cli.feeding import Files
from linksift._cli.inputs import shown_name
from linksift._cli.reporting import shortened
from linksift._cli.terminal import Terminal
from linksift._kinds import Options
from linksift._results.comparison import Comparison, is_compared
from linksift._results.tally import Tally
from linksift._results.view import Results, as_reported, is_in, select

Others = list[dict[str, Comparison]]  # for each list, by kind


def read_others(
    arguments: argparse.Namespace, all_options: list[Options], terminal: Terminal
) -> Others:
    others: Others = []
    for paths, keep in ((arguments.not_in, False), (arguments.also_in, True)):
        for path in paths:
            tallies = [Tally(options, keep_spans=False) for options in all_options]
            files = Files([path], arguments.encoding, terminal, strict=True)
            for _ in files.feed(tallies):
                pass
            name = shown_name(path)
            if not terminal.failed:
                _say_doubts(name, tallies, keep, terminal)
            others.append({t.options.kind: Comparison(t, keep=keep, name=name) for t in tallies})
    return others


def _say_doubts(name: str, tallies: list[Tally], keep: bool, terminal: Terminal) -> None:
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


def say_removed(tallies: list[Tally], others: Others, terminal: Terminal) -> None:
    for by_kind in others:
        lists = [(tally, by_kind[tally.options.kind]) for tally in tallies]
        removed = sum(
            is_in(other, tally, item)
            for tally, other in lists
            if not other.keep
            for item in range(tally.found)
        )
        if removed:
            terminal.notice(f"removed {removed:,} found in {lists[0][1].name}")


def choose(tally: Results, arguments: argparse.Namespace, others: Others) -> list[int]:
    items = select(
        tally,
        domain=",".join(arguments.domain),
        exclude_domain=",".join(arguments.exclude_domain),
        scope=arguments.scope,
        comparisons=[each[tally.options.kind] for each in others],
        flagged=arguments.flagged,
        order=arguments.sort,
        group=arguments.group,
    )
    text_filters = [select(tally, contains=each) for each in arguments.contains]
    text_filters += [select(tally, excludes=each) for each in arguments.excludes]
    for passing in map(set, text_filters):
        items = [item for item in items if item in passing]
    return items
