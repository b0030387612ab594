"""Read the files in chunks, and write the list."""

import argparse
from collections.abc import Iterable, Iterator
from itertools import chain, starmap

from linksift._cli.arguments import parse_arguments
from linksift._cli.choosing import Others, choose, read_others, say_removed
from linksift._cli.each import each_as_lines, rows_as_found
from linksift._cli.feeding import Files
from linksift._cli.reporting import Chosen, report
from linksift._cli.running_report import RunningReport
from linksift._cli.terminal import Terminal
from linksift._export import FORMATS, Row, export, export_as_found, export_lines
from linksift._export.host_totals import host_totals
from linksift._export.rows import bare_rows, rows, unread_rows
from linksift._kinds import KINDS
from linksift._results.tally import Detail
from linksift._results.view import top_hosts


def run(words: list[str], terminal: Terminal) -> None:
    arguments, all_options = parse_arguments(words)
    terminal.quiet = arguments.quiet
    if not terminal.can_write(arguments.output):
        return
    if arguments.command == "compare":
        from linksift._cli.comparing import write_changes

        write_changes(arguments, all_options[0], terminal)
        return
    others = read_others(arguments, all_options, terminal)
    if terminal.failed:
        terminal.error("nothing was written, because a list to compare with was not read whole")
        return
    files = Files(
        arguments.files,
        all_options,
        arguments.encoding,
        terminal,
        live=arguments.each,
        excluded=arguments.exclude_path,
        jobs=1 if arguments.command == "contacts" else arguments.jobs,  # a row needs its chunk
    )
    with files:
        if arguments.command == "contacts":
            from linksift._cli.contacts import write_contacts

            write_contacts(files, others, arguments, terminal)
        elif arguments.each:
            account = RunningReport(all_options, arguments, terminal)
            _write_each(files, others, account, arguments, terminal)
        else:
            _write_unique(files, others, arguments, terminal)


def _write_unique(
    files: Files, others: Others, arguments: argparse.Namespace, terminal: Terminal
) -> None:
    format, to_file = arguments.format, arguments.output is not None
    has_columns = FORMATS[format].has_columns and not arguments.top_hosts
    wanted: dict[Detail, bool] = {
        "locations": has_columns,
        "labels": has_columns or arguments.contains or arguments.excludes,
        "relative_links": not terminal.quiet,
        "bare_links": not terminal.quiet,
    }
    tallies = files.tallies(*filter(wanted.get, wanted))
    if not files.any_whole and not any(tally.found for tally in tallies):
        return  # an empty list would say that the files hold nothing
    chosen = [(tally, choose(tally, arguments, others)) for tally in tallies]
    terminal.found_too_much = arguments.fail_if_found and any(items for _, items in chosen)
    if arguments.top_hosts:
        terminal.write(_top_hosts(chosen, arguments), arguments.output)
    elif format == "lines":
        values = (tally.values[item] for tally, items in chosen for item in items)
        terminal.write(export_lines(values), arguments.output)
    else:
        all_rows = chain.from_iterable(starmap(rows if has_columns else bare_rows, chosen))
        # In a pipe, a byte order mark would become part of the first column's name.
        chunks = export(all_rows, format, near_misses=unread_rows(tallies), marked=to_file)
        terminal.write(_with_line_end(chunks, format), arguments.output)
    if not terminal.quiet:
        say_removed(others, terminal)
        report(chosen, arguments, terminal)


def _write_each(
    files: Files,
    others: Others,
    account: RunningReport,
    arguments: argparse.Namespace,
    terminal: Terminal,
) -> None:
    format, to_file = arguments.format, arguments.output is not None
    by_chunk: Iterator[list[Row]] = filter(None, rows_as_found(files, others, account, arguments))
    first = next(by_chunk, [])
    if not first and not files.any_whole:
        return
    terminal.found_too_much = arguments.fail_if_found and bool(first)
    by_chunk = chain([first], by_chunk)
    if format == "lines":
        terminal.write(map(each_as_lines, by_chunk), arguments.output)
    else:
        chunks = export_as_found(by_chunk, format, near_misses=account.unread(), marked=to_file)
        terminal.write(_with_line_end(chunks, format), arguments.output)
    if not terminal.quiet:
        account.close()


def _with_line_end(chunks: Iterable[bytes], format: str) -> Iterator[bytes]:
    chunk = b""
    for chunk in chunks:
        yield chunk
    if chunk and FORMATS[format].separator and not chunk.endswith(b"\n"):
        yield b"\n"


def _top_hosts(chosen: Chosen, arguments: argparse.Namespace) -> Iterator[bytes]:
    # Domains already count the hosts of links and of emails.
    tally, items = next((pair for pair in chosen if KINDS[pair[0].options.kind].is_host), chosen[0])
    hosts = top_hosts(tally, items, arguments.top_hosts)
    return host_totals(hosts, arguments.format, to_file=bool(arguments.output))
