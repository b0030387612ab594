"""What spreadsheets share: rows of cells, with the links that lie over them."""

import re
from collections.abc import Mapping, Sequence
from functools import cache

from linksift._document import Document, Place, Role
from linksift._read import grid
from linksift._read.compose import Text, joined, marked, text_of
from linksift._read.formats.formulas import Formula, Reference, formula_size, link_target
from linksift._read.reading import Reading
from linksift._read.targets import show_link, typed_target

MAX_ROWS, MAX_COLUMNS = 1 << 20, 1 << 14
NO_VALUE = "\0"  # of a formula that was saved without its result
_WIDEST_PADDING = 256  # one stray cell far to the right must not widen a million rows
# What a shared string and a link count towards the limit besides their text, since each is held.
STRING_COST, _LINK_COST = 8, 32
_MARGIN_CODE = re.compile(r'&(?:"[^"]*"|K[0-9A-Fa-f+-]{6}|\d+|[A-Z&])')


class Sheet:
    """Rows count from 1 and columns from 0. Links come last, since a formula may use any cell."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._lines: list[Text] = []
        self._values: dict[int, str] = {}  # the lines in which formulas get other text
        self._targets: dict[int, dict[int, str | None]] = {}  # by row, then column
        self._formulas: dict[int, dict[int, Formula]] = {}
        self._distinct: dict[Formula, Formula] = {}
        self._other_row = cache(self._row_values)

    def add_row(
        self, row: int, cells: Mapping[int, Text], values: Mapping[int, str], repeats: int = 1
    ) -> None:
        """`values` has the cells that a formula gets otherwise than they are shown."""
        if values:
            self._values[row] = text_of(self._line({**cells, **values}, shown=False))
        if line := self._line(cells):
            self._reading.count_written(len(text_of(line)) * (repeats - 1))
            self._put(row, line, repeats)

    def add_link(self, row: int, column: int, target: str | None) -> None:
        self._reading.count_unpacked(_LINK_COST)
        self._targets.setdefault(row, {})[column] = target

    def add_formula(self, row: int, column: int, formula: Formula) -> None:
        self._reading.count_unpacked(_LINK_COST)
        if formula not in self._distinct:  # most are filled down, and so held once
            self._reading.count_unpacked(formula_size(formula))
            self._distinct[formula] = formula
        self._formulas.setdefault(row, {})[column] = self._distinct[formula]

    def finish(self) -> Document:
        for row, formulas in self._formulas.items():
            own = self._row_values(row)
            for column, formula in formulas.items():
                target = self._formula_target(formula, row, column, own)
                if target is None:
                    self._reading.warn("formula_links")
                elif target:  # in Excel too, a link that is laid over the cell wins
                    self._targets.setdefault(row, {}).setdefault(column, target)
        for row, targets in self._targets.items():
            cells = dict(enumerate(grid.cells_of(self._line_at(row))))
            for column, target in targets.items():
                cells[column] = self._linked(cells.get(column, ""), target)
            if line := self._line(cells):
                self._put(row, line)
        return sheet(self._lines, self._reading)

    def _line(self, cells: Mapping[int, Text], *, shown: bool = True) -> Text:
        """Empty cells are kept, so that each value stays under its heading."""
        width = max((column + 1 for column, cell in cells.items() if text_of(cell)), default=0)
        self._reading.count_written(width) if shown else self._reading.count_unpacked(width)
        return grid.row(cells.get(column, "") for column in range(width))

    def _put(self, row: int, line: Text, repeats: int = 1) -> None:
        self._lines += [""] * (row - 1 - len(self._lines))
        self._lines[row - 1 : row - 1 + repeats] = [line] * repeats

    def _line_at(self, row: int) -> Text:
        return self._lines[row - 1] if 0 < row <= len(self._lines) else ""

    def _row_values(self, row: int) -> list[str]:
        return self._values.get(row, text_of(self._line_at(row))).split("\t")

    def _formula_target(
        self, formula: Formula, row: int, column: int, own: list[str]
    ) -> str | None:
        def lookup(cell: Reference) -> str | None:
            cell_row = cell.row if cell.fixed_row else row + cell.row
            cell_column = cell.column if cell.fixed_column else column + cell.column
            values = own if cell_row == row else self._other_row(cell_row)
            value = values[cell_column] if 0 <= cell_column < len(values) else ""
            self._reading.count_unpacked(len(value) + 1)
            return None if value == NO_VALUE else value

        target = link_target(formula, lookup)
        self._reading.count_unpacked(len(target or ""))
        return target

    def _linked(self, cell: Text, target: str | None) -> Text:
        if not (target := typed_target(target)):
            return cell
        self._reading.count_written(len(target))
        cell, hidden = show_link(cell, target)
        self._reading.hidden_links += hidden
        return cell


def sheet(rows: Sequence[Text], reading: Reading) -> Document:
    """Every row gets as many cells, as it does when a spreadsheet saves text."""
    counts = [text_of(row).count("\t") for row in rows]
    tabs = max((count for count in counts if count < _WIDEST_PADDING), default=0)
    pads = [max(0, tabs - count) if row else 0 for row, count in zip(rows, counts, strict=True)]
    reading.count_written(sum(pads) + len(rows))
    table = grid.table(
        [
            row + "\t" * pad if isinstance(row, str) else joined([row, "\t" * pad])
            for row, pad in zip(rows, pads, strict=True)
        ]
    )
    return marked(table, Role.PLACE, Place("cells"))


def margin_text(source: str, reading: Reading) -> str:
    """A header or a footer, less its codes for fonts and page numbers."""
    reading.count_written(len(source))
    return _MARGIN_CODE.sub(lambda code: "&" * (code[0] == "&&") or " ", source) + "\n"


def comment_text(text: str, reading: Reading) -> str:
    reading.count_written(len(text))
    return re.sub(r"\r\n?", "\n", text).replace("\xad", "") + "\n"
