"""Excel sheets as tab-separated rows. In the first sheet, a line's number is its row's."""

import re

from linksift._document import Document
from linksift._read.compose import Text, joined
from linksift._read.formats.package import Package, Relationship, external_target
from linksift._read.formats.sheets import (
    MAX_ROWS,
    Formula,
    column_number,
    formula_target,
    link_formula,
    linked_cell,
    sheet,
    sheet_row,
    shown_number,
)
from linksift._read.formats.xml_walk import Attributes, Walker, attribute, find_elements
from linksift._read.grid import cells_of
from linksift._read.reading import Reading, Unreadable
from linksift._read.targets import with_anchor

_CELL_NAME = re.compile(r"\$?([A-Z]{1,3})\$?(\d{1,7})")
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_HEADERS = {f"{page}{edge}" for page in ("odd", "even", "first") for edge in ("Header", "Footer")}
_HEADER_CODE = re.compile(r'&(?:"[^"]*"|K[0-9A-Fa-f+-]{6}|\d+|[A-Z&])')


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text


class Workbook:
    """What the sheets share: their strings and number formats."""

    def __init__(self, package: Package, links: dict[str, Relationship], reading: Reading) -> None:
        self.reading = reading
        parts = {link.kind: link.target for link in links.values() if link.target in package}
        strings = _Strings()
        if name := parts.get("sharedStrings"):
            strings.walk(package.read(name))
        self.strings = strings.found
        rows = []
        if name := parts.get("styles"):
            rows = find_elements(package.read(name), "numFmt", "xf")
        codes = {
            row.get("numFmtId"): row.get("formatCode", "") for at, row in rows if at == "numFmts"
        }
        styles = (codes.get(row.get("numFmtId"), "") for at, row in rows if at == "cellXfs")
        self.formats = {str(number): code for number, code in enumerate(styles)}

    def read_sheet(self, data: bytes, links: dict[str, Relationship]) -> Document:
        walker = _Sheet(self, links)
        walker.walk(data)
        return walker.finish()


class _Strings(Walker):
    skipped = frozenset({"rPh"})  # pronunciation guides

    def __init__(self) -> None:
        self.found: list[str] = []
        self._runs: list[str] = []

    def text(self, text: str, parent: str) -> None:
        if parent == "t":
            self._runs.append(text)

    def end(self, tag: str) -> None:
        if tag == "si":
            self.found.append(_unescape("".join(self._runs)))
            self._runs.clear()


class _Sheet(Walker):
    skipped = frozenset({"rPh", "extLst"})

    def __init__(self, workbook: Workbook, links: dict[str, Relationship]) -> None:
        self._workbook = workbook
        self._reading = workbook.reading
        self._links = links
        self._lines: dict[int, Text] = {}
        self._targets: dict[int, dict[int, str | None]] = {}  # by row, then column
        self._margins: list[str] = []
        self._row = 0
        self._column = -1
        self._cells: dict[int, Text] = {}
        self._cell: Attributes = {}
        self._value: list[str] = []
        self._formula: list[str] = []
        self._shared_id: str | None = None
        self._shared: dict[str, Formula | None] = {}
        self._row_formulas: dict[int, Formula] = {}

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "c":
            name = _CELL_NAME.match(attributes.get("r", ""))
            self._column = column_number(name[1]) if name else self._column + 1
            self._cell = attributes
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), -1
            if not 0 < self._row <= MAX_ROWS:
                raise Unreadable("damaged")
        elif tag == "f":
            self._shared_id = attributes.get("si")
        elif tag == "hyperlink" and (name := _CELL_NAME.match(attributes.get("ref", ""))):
            target = external_target(self._links, attribute(attributes, "id"))
            row = self._targets.setdefault(min(int(name[2]), MAX_ROWS), {})
            row[column_number(name[1])] = with_anchor(target, attributes.get("location"))

    def text(self, text: str, parent: str) -> None:
        if parent in ("v", "t"):
            self._value.append(text)
        elif parent == "f":
            self._formula.append(text)
        elif parent in _HEADERS:
            self._margins.append(
                _HEADER_CODE.sub(lambda code: "&" * (code[0] == "&&") or " ", text)
            )

    def end(self, tag: str) -> None:
        if tag == "c" and self._value:
            text = self._cells[self._column] = self._shown("".join(self._value))
            self._reading.count_written(len(text))
            self._value.clear()
        elif tag == "f":
            self._end_formula()
        elif tag == "row":
            cells = self._cells
            for column, formula in self._row_formulas.items():
                target = formula_target(formula, cells, self._reading)
                cells[column] = linked_cell(cells.get(column, ""), target, self._reading)
            if line := sheet_row(cells, self._reading):
                self._lines[self._row] = line
            cells.clear()
            self._row_formulas.clear()

    def _end_formula(self) -> None:
        formula = link_formula("".join(self._formula), self._row)
        if self._shared_id is not None:  # a formula that is filled down is stored once
            formula = self._shared.setdefault(self._shared_id, formula)
        if formula is not None:
            self._row_formulas[self._column] = formula
        self._formula.clear()

    def _shown(self, value: str) -> str:
        kind = self._cell.get("t", "n")
        if kind == "s":
            return self._workbook.strings[int(value)]
        if kind == "n":
            return shown_number(value, self._workbook.formats.get(self._cell.get("s", "0"), ""))
        return _unescape(value)

    def finish(self) -> Document:
        # A sheet lists its hyperlinks after its cells.
        for row, targets in self._targets.items():
            cells = dict(enumerate(cells_of(self._lines.get(row, ""))))
            for column, target in targets.items():
                cells[column] = linked_cell(cells.get(column, ""), target, self._reading)
            self._lines[row] = sheet_row(cells, self._reading)
        height = max(self._lines, default=0)
        lines = [self._lines.get(row, "") for row in range(1, height + 1)]
        return joined([sheet(lines, self._reading), *(line + "\n" for line in self._margins)])
