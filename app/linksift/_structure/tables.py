"""Rows and cells in CSV-like text, worked out only for the lines that a finder asks about."""

import re
from bisect import bisect_left
from typing import NamedTuple

_DELIMITERS = "\t,;|"
_QUOTED = re.compile(r'"[^"]*+"')
_COLUMN_NAME = re.compile(r"(?=.*?[^\W\d])[\w .\-/#()?%'’*:&+]{1,50}")
# What rows hold and headers do not: a link, a long number, a date, a decimal or a host.
_DATA = re.compile(r"//|\d{5}|\d[-/]\d{4}|\d{4}[-/]\d|\d\.\d|\.(?:com|org|net)\b")
_CELL_EDGES = ("", "\n", "\r", *_DELIMITERS)
# The rest of a quoted cell that began on an earlier line.
_CLOSES_CELL = re.compile(r'(?>(?:[^"]++|""){1,50})(?<![\t,;|])"(?![^\t,;|\r\n])')
_LONGEST_CELL = 2000
_HEADER_REACH = 20  # lines
_LONGEST_HEADER = 5000


class Row(NamedTuple):
    """A line that is a row of a table."""

    delimiter: str
    cuts: list[int]  # where its delimiters are in the text
    names: list[str] | None  # the header, when one was seen

    def is_cut(self, position: int) -> bool:
        """Whether a cell ends here."""
        at = bisect_left(self.cuts, position)
        return self.cuts[at : at + 1] == [position]

    def column_name(self, position: int) -> str:
        """The header of the cell that holds a position."""
        return self.names[bisect_left(self.cuts, position)] if self.names else ""


class Tables:
    """Finds the rows in one text's pieces. Headers are remembered from piece to piece."""

    def __init__(self) -> None:
        self._headers: dict[tuple[str, int], list[str]] = {}
        self._text = ""
        self._newline = "\n"
        self._line = (0, -1)
        self._rows: list[Row] = []
        self._searched = 0  # the lines before this were searched for headers

    def begin(self, text: str) -> None:
        """Move on to the next piece."""
        if self._text and not self._searched:
            self._find_headers(0, len(self._text))
        self._text, self._line, self._searched = text, (0, -1), 0
        self._newline = "\n" if "\n" in text else "\r"

    def rows(self, position: int) -> list[Row]:
        """The ways to read the line at a position as a row, those with a header first.

        A line is a row when its header or a line beside it has as many cells.
        """
        start, end = self._line
        if not start <= position <= end:
            start, end = self._line = self._line_at(position)
            self._rows = sorted(self._read_rows(start, end), key=lambda row: row.names is None)
        return self._rows

    def _read_rows(self, start: int, end: int) -> list[Row]:
        line = _masked(self._text[start:end])
        delimiters = [delimiter for delimiter in _DELIMITERS if delimiter in line]
        if not delimiters:
            return []
        if not self._searched:
            self._find_headers(0, start)
        self._find_headers(self._lines_up(start), start)
        beside = [self._neighbour(start, -1), self._neighbour(end, 1)]
        rows = []
        for delimiter in delimiters:
            count = _shape(line, delimiter)
            names = self._headers.get((delimiter, count))
            # One stray delimiter in prose should not be tied to a table far above.
            if any(_shape(other, delimiter) == count for other in beside) or (
                names and abs(count) > 1
            ):
                cuts = [start + found.start() for found in re.finditer(f"[{delimiter}]", line)]
                rows.append(Row(delimiter, cuts, names))
        return rows

    def _line_at(self, position: int) -> tuple[int, int]:
        """The line at a position, with those that a quoted cell joins to it."""
        text = self._text
        start, end = self._plain_line_at(position)
        if text.find('"', start, end) < 0:
            return start, end
        if _CLOSES_CELL.match(text, start, end):
            opened = text.rfind('"', max(0, start - _LONGEST_CELL), start)
            if opened >= 0 and text[opened - 1 : opened] in _CELL_EDGES:
                start = self._plain_line_at(opened)[0]
        while text.count('"', start, end) % 2 and end - start < _LONGEST_CELL:
            if not (rest := _CLOSES_CELL.match(text, end, end + _LONGEST_CELL)):
                break
            end = self._plain_line_at(rest.end() - 1)[1]
        return start, end

    def _plain_line_at(self, position: int) -> tuple[int, int]:
        end = self._text.find(self._newline, position)
        start = self._text.rfind(self._newline, 0, position) + 1
        return start, end if end >= 0 else len(self._text)

    def _neighbour(self, edge: int, step: int) -> str:
        """The line before or after an edge of a line, across one blank line."""
        for _ in range(2):
            if not 0 <= edge + step <= len(self._text):
                break
            start, end = self._line_at(edge + step)
            if line := self._text[start:end].strip("\r"):
                return _masked(line)
            edge = start if step < 0 else end
        return ""

    def _lines_up(self, start: int) -> int:
        for _ in range(_HEADER_REACH):
            if start <= self._searched:
                break
            start = self._line_at(start - 1)[0]
        return start

    def _find_headers(self, start: int, limit: int) -> None:
        previous = self._neighbour(start, -1)
        for _ in range(_HEADER_REACH):
            if start >= limit:
                break
            end = self._line_at(start)[1]
            line = self._text[start:end].strip("\r\ufeff")
            masked = _masked(line)
            for delimiter in _DELIMITERS if _could_be_header(line) else ():
                count = _shape(masked, delimiter)
                if count and (names := _names(line, delimiter)):
                    self._keep_header(names, (delimiter, count), previous, end)
            previous, start = masked, end + 1
        self._searched = max(self._searched, start, 1)

    def _keep_header(self, names: list[str], key: tuple[str, int], above: str, end: int) -> None:
        """A header opens its table or stands under a title row, and a row follows it."""
        delimiter, count = key
        if _shape(self._neighbour(end, 1), delimiter) != count:
            return
        known = self._headers.get(key)
        if known is None or _shape(above, delimiter) != count:
            self._headers[key] = names
        elif "" in known and all(names) and known == _names(above, delimiter):
            # It may as well be the first row under a header with a blank, so keep both.
            self._headers[key] = [" ".join(pair) for pair in zip(known, names, strict=True)]


def _could_be_header(line: str) -> bool:
    return len(line) < _LONGEST_HEADER and not _DATA.search(line)


def _shape(line: str, delimiter: str) -> int:
    """How many delimiters a line has. Negative when a space follows each, as in a sentence."""
    count = line.count(delimiter)
    spaced = count and delimiter in ",;" and f"{line.rstrip()} ".count(f"{delimiter} ") == count
    return -count if spaced else count


def _masked(line: str) -> str:
    """The line with what is in double quotes blanked, since delimiters there are text."""
    return _QUOTED.sub(lambda found: "_" * len(found[0]), line) if '"' in line else line


def _names(line: str, delimiter: str) -> list[str] | None:
    """The cells of a line, when each could be a column's name and there are two or more."""
    names, start = [], 0
    for cell in _masked(line).split(delimiter):
        names.append(line[start : start + len(cell)].strip(' "'))
        start += len(cell) + 1
    filled = [name for name in names if name]
    if len(filled) > 1 and all(len(name) <= 50 and _COLUMN_NAME.fullmatch(name) for name in filled):
        return names
    return None
