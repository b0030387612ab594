"""Results as lines, a joined list, CSV, JSON or XLSX. Every format streams over its rows."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from linksift._results.export.table import COLUMNS, Cell, Row, csv_lines, printable, row_cells

__all__ = [
    "COLUMNS",
    "FORMATS",
    "JSON_VERSION",
    "Cell",
    "Row",
    "csv_lines",
    "export",
    "export_text",
    "json_text",
    "printable",
]

JSON_VERSION = 1
_BATCH = 2048


class Format(NamedTuple):
    extension: str
    media_type: str


_TEXT = Format("txt", "text/plain;charset=utf-8")
FORMATS = {
    "lines": _TEXT,
    "commas": _TEXT,
    "semicolons": _TEXT,
    "txt": _TEXT,  # lines, as a file
    "csv": Format("csv", "text/csv;charset=utf-8"),
    "json": Format("json", "application/json"),
    "xlsx": Format("xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}
_SEPARATORS = {"lines": "\n", "commas": ", ", "semicolons": "; "}

# A near miss with its kind: kind, value, reason, file, line.
Unread = tuple[str, str, str, str, int]


def export(rows: Iterable[Row], format: str, *, unread: Iterable[Unread] = ()) -> Iterator[bytes]:
    """The bytes of a file. Only JSON has a place for the near misses."""
    if format == "xlsx":
        from linksift._results.export.workbook import workbook

        yield from workbook(COLUMNS, map(row_cells, rows))
        return
    if format == "csv":
        yield "\ufeff".encode()  # without the mark, Excel misreads every accent
    texts = export_text(rows, "txt" if format == "lines" else format, unread=unread)
    while batch := list(islice(texts, _BATCH)):
        yield "".join(batch).encode()


def export_text(
    rows: Iterable[Row], format: str, *, unread: Iterable[Unread] = ()
) -> Iterator[str]:
    """Text for the clipboard or a terminal. "txt" ends its last line, and "lines" does not."""
    if format == "txt":
        return (printable(row.value) + "\n" for row in rows)
    if format in _SEPARATORS:
        return _joined(rows, _SEPARATORS[format])
    if format == "csv":
        return csv_lines(COLUMNS, map(row_cells, rows))
    if format == "json":
        return _json(rows, unread)
    raise ValueError(f"unknown text format {format!r}")


def _joined(rows: Iterable[Row], separator: str) -> Iterator[str]:
    for number, row in enumerate(rows):
        yield (separator if number else "") + printable(row.value)


def json_text(value: object) -> str:
    """JSON that keeps letters readable and escapes all that a terminal would obey."""
    import json

    text = json.dumps(value, ensure_ascii=False)
    return text if text.isascii() and "\x7f" not in text else printable(text)


def _json(rows: Iterable[Row], unread: Iterable[Unread]) -> Iterator[str]:
    keys = ("kind", "value", "reason", "file", "line")
    yield f'{{\n  "version": {JSON_VERSION},\n  "items": ['
    yield from _json_list(row._asdict() for row in rows)
    yield '],\n  "unread": ['
    yield from _json_list(dict(zip(keys, miss, strict=True)) for miss in unread)
    yield "]\n}\n"


def _json_list(objects: Iterable[object]) -> Iterator[str]:
    comma = ""
    for value in objects:
        yield f"{comma}\n    {json_text(value)}"
        comma = ","
    if comma:
        yield "\n  "
