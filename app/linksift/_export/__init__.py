"""Results as lines, a joined list, CSV, JSON, JSON Lines or XLSX. Each streams over its rows."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from json import JSONEncoder
from typing import NamedTuple

from linksift._export.defanged import defanged
from linksift._export.table import (
    COLUMNS,
    CellValue,
    Row,
    UnreadRow,
    csv_lines,
    printable,
    row_cells,
)
from linksift._kinds import KINDS

__all__ = [
    "COLUMNS",
    "FORMATS",
    "JSON_VERSION",
    "CellValue",
    "Row",
    "UnreadRow",
    "csv_lines",
    "export",
    "export_as_found",
    "export_lines",
    "export_text",
    "json_list",
    "json_text",
    "printable",
]

JSON_VERSION = 1
_BATCH = 2048
_encode_json = JSONEncoder(ensure_ascii=False).encode


class OutputFormat(NamedTuple):
    """A way to write the results."""

    separator: str = ""  # of a list for the clipboard
    has_columns: bool = False  # notes and places too, and a file's extension names it
    page_only: bool = False
    contacts_only: bool = False


FORMATS = {
    "lines": OutputFormat(separator="\n"),
    "commas": OutputFormat(separator=", "),
    "semicolons": OutputFormat(separator="; "),
    "defanged": OutputFormat(separator="\n"),  # lines that no program makes links of
    "txt": OutputFormat(page_only=True),  # lines, as a file
    "csv": OutputFormat(has_columns=True),
    "json": OutputFormat(has_columns=True),
    "jsonl": OutputFormat(has_columns=True),
    "xlsx": OutputFormat(has_columns=True),
    "vcf": OutputFormat(has_columns=True, contacts_only=True),
    "google": OutputFormat(has_columns=True, contacts_only=True),
    "outlook": OutputFormat(has_columns=True, contacts_only=True),
}

_NearMisses = Iterable[UnreadRow]


def export(
    rows: Iterable[Row], format: str, *, near_misses: _NearMisses = (), marked: bool = True
) -> Iterator[bytes]:
    """The bytes of a file. Only JSON has a place for the near misses."""
    if format == "xlsx":
        from linksift._export.workbook import workbook

        yield from workbook(COLUMNS, map(row_cells, rows))
        return
    if format == "csv" and marked:
        yield "\ufeff".encode()  # without the mark, Excel misreads every accent
    texts = export_text(rows, "txt" if format == "lines" else format, near_misses=near_misses)
    while batch := list(islice(texts, _BATCH)):
        yield "".join(batch).encode()


def export_lines(values: Iterable[str]) -> Iterator[bytes]:
    """As `export` writes lines, for one who has the values and would spare their rows."""
    lines = map(printable, values)
    while batch := list(islice(lines, _BATCH)):
        yield "\n".join([*batch, ""]).encode()


def export_text(
    rows: Iterable[Row], format: str, *, near_misses: _NearMisses = ()
) -> Iterator[str]:
    """Text for the clipboard or a terminal. "txt" ends its last line, and "lines" does not."""
    if format == "txt":
        return (printable(row.value) + "\n" for row in rows)
    if format == "defanged":
        rows = map(_defanged_row, rows)
    if separator := FORMATS[format].separator:
        return _joined(rows, separator)
    if format == "csv":
        return csv_lines(COLUMNS, map(row_cells, rows))
    if format == "json":
        return _json(rows, near_misses)
    if format == "jsonl":
        return (json_text(row._asdict()) + "\n" for row in rows)
    raise ValueError(f"unknown text format {format!r}")


def export_as_found(
    batches: Iterable[list[Row]], format: str, *, near_misses: _NearMisses, marked: bool
) -> Iterator[bytes]:
    """As `export`, but the bytes of each batch come before the next batch is asked for."""
    waiting: deque[Row] = deque()

    def rows() -> Iterator[Row]:
        for batch in batches:
            waiting.extend(map(_defanged_row, batch) if format == "defanged" else batch)
            while waiting:
                yield waiting.popleft()

    if format == "xlsx":
        yield from export(rows(), format)
        return
    texts = ["\ufeff"] * (format == "csv" and marked)
    as_lines = FORMATS[format].separator == "\n"
    for text in export_text(rows(), "txt" if as_lines else format, near_misses=near_misses):
        texts.append(text)
        if not waiting:
            yield "".join(texts).encode()
            texts.clear()


def _defanged_row(row: Row) -> Row:
    kind = KINDS[row.kind]
    return row._replace(value=defanged(row.value)) if kind.has_host or kind.is_numeric else row


def _joined(rows: Iterable[Row], separator: str) -> Iterator[str]:
    for number, row in enumerate(rows):
        yield (separator if number else "") + printable(row.value)


def json_text(value: object) -> str:
    """JSON that keeps letters readable and escapes all that a terminal would obey."""
    text = _encode_json(value)
    return text if text.isascii() and "\x7f" not in text else printable(text)


def _json(rows: Iterable[Row], near_misses: _NearMisses) -> Iterator[str]:
    yield f'{{\n  "version": {JSON_VERSION},\n  "items": ['
    yield from json_list(row._asdict() for row in rows)
    yield '],\n  "unread": ['
    yield from json_list(miss._asdict() for miss in near_misses)
    yield "]\n}\n"


def json_list(objects: Iterable[object]) -> Iterator[str]:
    """What stands between the brackets of a list, with an object on each line."""
    comma = ""
    for value in objects:
        yield f"{comma}\n    {json_text(value)}"
        comma = ","
    if comma:
        yield "\n  "
