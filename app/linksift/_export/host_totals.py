"""Hosts with their numbers of matches, as a file."""

from collections.abc import Iterator, Sequence

from linksift._export import JSON_VERSION, json_text
from linksift._export.table import csv_lines, printable

_COLUMNS = ("host", "count")


def host_totals(hosts: Sequence[tuple[str, int]], format: str, *, to_file: bool) -> Iterator[bytes]:
    """A format with columns, or else a line for each. Only a CSV file gets a byte order mark."""
    if format == "xlsx":
        from linksift._export.workbook import workbook

        yield from workbook(_COLUMNS, hosts)
    elif format == "csv":
        mark = "\ufeff" if to_file else ""
        yield (mark + "".join(csv_lines(_COLUMNS, hosts))).encode()
    elif format == "json":
        listed = [dict(zip(_COLUMNS, row, strict=True)) for row in hosts]
        yield (json_text({"version": JSON_VERSION, "hosts": listed}) + "\n").encode()
    elif format == "jsonl":
        rows = (dict(zip(_COLUMNS, row, strict=True)) for row in hosts)
        yield "".join(json_text(row) + "\n" for row in rows).encode()
    else:
        yield "".join(f"{count}\t{printable(host)}\n" for host, count in hosts).encode()
