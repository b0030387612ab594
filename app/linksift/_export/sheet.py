"""Results as a sheet for people to read. Programs get every column, from `export`."""

from collections.abc import Iterable, Iterator
from operator import itemgetter

from linksift._export.table import COLUMNS, Row, csv_lines, row_cells


def sheet(rows: Iterable[Row], format: str) -> Iterator[bytes]:
    """A CSV or XLSX file with no empty column, and with a page before its line."""
    cells = [*map(row_cells, rows)]
    names = [name for name in COLUMNS if name != "place"]
    names.insert(names.index("line"), "place")
    if cells:
        names = [name for name in names if any(map(itemgetter(COLUMNS.index(name)), cells))]
    kept = map(itemgetter(*map(COLUMNS.index, names)), cells)
    if format == "xlsx":
        from linksift._export.workbook import workbook

        yield from workbook(names, kept)
    else:
        yield "\ufeff".encode()  # without the mark, Excel misreads every accent
        yield from map(str.encode, csv_lines(names, kept))
