"""`--each`: a row for every match, a chunk at a time."""

import argparse
from collections.abc import Iterator
from operator import itemgetter

from linksift._cli.choosing import Others, choose
from linksift._cli.feeding import Files
from linksift._cli.inputs import STDIN
from linksift._cli.running_report import RunningReport
from linksift._export import FORMATS, Row, printable
from linksift._export.rows import rows
from linksift._results.detached import Column


def rows_as_found(
    files: Files,
    others: Others,
    account: RunningReport,
    arguments: argparse.Namespace,
) -> Iterator[list[Row]]:
    """The rows of each chunk, with all kinds in the order of the text."""
    labelled = FORMATS[arguments.format].has_columns
    columns: list[Column] = ["spans", "locations", *account.columns]
    if labelled or arguments.contains or arguments.excludes:
        columns.append("row_labels")
    for tables in files.tables(*columns):
        placed: list[tuple[int, Row]] = []
        for matches in tables:
            items = choose(matches, arguments, others)
            chosen = list(rows(matches, items, labelled=labelled))
            account.add(matches, chosen)
            placed += zip(map(matches.spans[0].__getitem__, items), chosen, strict=True)
        yield [row for _, row in sorted(placed, key=itemgetter(0))]


def each_as_lines(found: list[Row]) -> bytes:
    """As grep writes them."""
    lines = (printable(f"{row.file or STDIN}:{row.line}:{row.value}") + "\n" for row in found)
    return "".join(lines).encode()
