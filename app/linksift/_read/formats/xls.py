"""Excel 95 to 2003 workbooks (MS-XLS), as the same text that their .xlsx form gives.

xlrd is not used: it drops HYPERLINK formulas, text boxes, headers and links on shapes, and makes
an entry for each cell of a link's range.
"""

import re
import struct
from collections import defaultdict
from collections.abc import Callable, Iterator

from linksift._document import Document, Escapes, Place, Role
from linksift._read.builder import TextBuilder
from linksift._read.compose import joined, marked
from linksift._read.formats.code_pages import ANSI, code_page_codec
from linksift._read.formats.formulas import Formula
from linksift._read.formats.number_formats import shown_number
from linksift._read.formats.sheets import MAX_COLUMNS, STRING_COST, Sheet, comment_text, margin_text
from linksift._read.formats.xls_formulas import xls_link_formula
from linksift._read.formats.xls_records import HYPERLINK_ID, Kind, Record, hyperlink, records
from linksift._read.reading import Reading, Unreadable

_EXCEL_97 = 0x0600
_CHART = 0x0020
_COMMENT = 0x19  # among the types of objects
_ERRORS = {
    0x00: "#NULL!",
    0x07: "#DIV/0!",
    0x0F: "#VALUE!",
    0x17: "#REF!",
    0x1D: "#NAME?",
    0x24: "#NUM!",
    0x2A: "#N/A",
}
_CELLS = {Kind.NUMBER, Kind.RK, Kind.MULTIPLE_RK, Kind.BOOLEAN_OR_ERROR, Kind.FORMULA}
_CELLS |= {Kind.SHARED_LABEL, Kind.LABEL, Kind.RICH_LABEL}


def read_xls(stream: bytes, reading: Reading) -> Document:
    reading.format = "xls"
    source = records(stream)
    book = _Workbook(source, reading)
    sheets = {}
    for start, name in sorted(set(book.sheets)):  # as they are stored
        text = _Sheet(book, reading).read(source)
        sheets[start, name] = marked(text, Role.PLACE, Place("sheet", name))
    return joined((sheets[each] for each in dict.fromkeys(book.sheets) if sheets[each].text), "\n")


def _substream(source: Iterator[Record]) -> Iterator[Record]:
    """From the next BOF to its EOF, less the charts in between."""
    depth = 0
    for record in source:
        depth += record.kind == Kind.BOF
        if depth == 1:
            yield record
        if depth and record.kind == Kind.EOF and not (depth := depth - 1):
            return
    raise Unreadable("damaged")


def _take_each(source: Iterator[Record], take: Callable[[Record], None], reading: Reading) -> None:
    """A damaged record costs only itself."""
    for record in source:
        try:
            take(record)
        except (IndexError, struct.error):
            reading.warn("partly_damaged")


class _Workbook:
    """What the sheets share."""

    def __init__(self, source: Iterator[Record], reading: Reading) -> None:
        self.sheets: list[tuple[int, str]] = []  # where each starts, and its name
        self.strings: list[str] = []
        self.names: list[str] = []
        self._reading = reading
        self._codec = ANSI
        self._codes: dict[int, str] = {}
        self._styles: list[int] = []  # each one's number format
        substream = _substream(source)
        self.is_unicode = next(substream).number(2) >= _EXCEL_97
        _take_each(substream, self._take, reading)
        self.formats = {at: self._codes.get(number, "") for at, number in enumerate(self._styles)}

    def _take(self, record: Record) -> None:
        if record.kind == Kind.FILE_PASS:
            raise Unreadable("encrypted")
        if record.kind == Kind.CODE_PAGE and not self.is_unicode:
            self._codec = code_page_codec(record.number(2)) or ANSI
        elif record.kind == Kind.SHEET:
            (start,) = record.unpack("<I2x")
            self.sheets.append((start, self.string(record, record.number(1))))
        elif record.kind == Kind.FORMAT:
            number = record.number(2)
            self._codes[number] = self.string(record, record.number(2 if self.is_unicode else 1))
        elif record.kind == Kind.STYLE:
            self._styles += record.unpack("<2xH")
        elif record.kind == Kind.NAME and self.is_unicode:
            self.names.append(record.string(*record.unpack("<3xB10x")))
        elif record.kind == Kind.SHARED_STRINGS:
            record.take(8)  # their count, which some writers get wrong
            while not record.is_read:
                self.strings.append(record.string(record.number(2)))
                self._reading.count_unpacked(len(self.strings[-1]) + STRING_COST)

    def string(self, record: Record, length: int) -> str:
        if self.is_unicode:
            return record.string(length)
        return record.take(length).decode(self._codec, "replace").replace("\0", " ")


class _Sheet:
    def __init__(self, book: _Workbook, reading: Reading) -> None:
        self._book = book
        self._reading = reading
        self._sheet = Sheet(reading)
        self._cells: dict[int, dict[int, str]] = defaultdict(dict)  # by row, then column
        self._values: dict[int, dict[int, str]] = defaultdict(dict)
        self._last_formula = (1, 0, b"")  # its row, column and tokens
        self._shared: dict[bytes, Formula] = {}  # by the token that stands for each
        self._margins: list[str] = []
        self._shapes = TextBuilder(reading)
        self._object = (0, 0)  # the type and id of the last
        self._object_texts: dict[int, str] = {}
        self._comments: dict[tuple[int, int], list[str]] = defaultdict(list)

    def read(self, source: Iterator[Record]) -> Document:
        substream = _substream(source)
        if next(substream).unpack("<2xH") == (_CHART,):  # its cells are copies
            substream = (record for record in substream if record.kind not in _CELLS)
        _take_each(substream, self._take, self._reading)
        for row in sorted(self._cells):
            self._sheet.add_row(row, self._cells.pop(row), self._values.pop(row, {}))
        comments = ("".join(parts) for _, parts in sorted(self._comments.items()))
        parts = (
            joined([self._sheet.finish(), *self._margins]),
            self._shapes.finish(),
            joined(comment_text(comment, self._reading) for comment in comments),
        )
        decoded = (marked(part, Role.DECODED, Escapes.ENTITIES) for part in parts if part.text)
        return joined(decoded, "\n")

    def _take(self, record: Record) -> None:
        self._cell(record) if record.kind in _CELLS else self._other(record)

    def _cell(self, record: Record) -> None:
        row, column, style = record.unpack("<HHH")
        row += 1
        if column >= MAX_COLUMNS:
            raise IndexError(column)
        if record.kind == Kind.SHARED_LABEL:
            self._put(row, column, self._book.strings[record.number(4)])
        elif record.kind == Kind.NUMBER:
            self._put_number(row, column, style, *record.unpack("<d"))
        elif record.kind in (Kind.RK, Kind.MULTIPLE_RK):
            rest = record.data[4 : 4 + (len(record.data) - 4) // 6 * 6]
            for at, (style, packed) in enumerate(struct.iter_unpack("<Hi", rest), column):
                self._put_number(row, at, style, _unpacked_number(packed))
        elif record.kind == Kind.BOOLEAN_OR_ERROR:
            value, is_error = record.unpack("<BB")
            self._put(row, column, _ERRORS.get(value, "") if is_error else str(value))
        elif record.kind == Kind.FORMULA:
            self._formula(record, row, column, style)
        else:
            self._put(row, column, self._book.string(record, record.number(2)))

    def _formula(self, record: Record, row: int, column: int, style: int) -> None:
        result, size = record.unpack("<8s6xH")
        if not result.endswith(b"\xff\xff"):
            self._put_number(row, column, style, *struct.unpack("<d", result))
        elif result[0] in (1, 2):  # text has a record of its own
            self._put(row, column, str(result[2]) if result[0] == 1 else _ERRORS.get(result[2], ""))
        tokens = record.take(size)
        self._last_formula = row, column, tokens
        if (formula := self._shared.get(tokens) or self._link_formula(tokens)) is not None:
            self._sheet.add_formula(row, column, formula)

    def _link_formula(self, tokens: bytes) -> Formula | None:
        row, column, _ = self._last_formula
        return xls_link_formula(tokens, row, column, self._book.names)

    def _put_number(self, row: int, column: int, style: int, number: float) -> None:
        text = shown_number(repr(number), format := self._book.formats.get(style, ""))
        if format and (plain := shown_number(repr(number))) != text:
            self._values[row][column] = plain
        self._put(row, column, text)

    def _put(self, row: int, column: int, text: str) -> None:
        self._reading.count_written(len(text))
        self._cells[row][column] = text

    def _other(self, record: Record) -> None:
        book = self._book
        row, column, stand_in = self._last_formula
        if record.kind == Kind.STRING:
            self._put(row, column, book.string(record, record.number(2)))
        elif record.kind in (Kind.SHARED_FORMULA, Kind.ARRAY):
            (size,) = record.unpack("<12xH" if record.kind == Kind.ARRAY else "<8xH")
            if (formula := self._link_formula(record.take(size))) is not None:
                self._shared[stand_in] = formula
                self._sheet.add_formula(row, column, formula)
        elif record.kind == Kind.HYPERLINK:
            row, column = record.unpack("<H2xH2x16x")
            self._sheet.add_link(row + 1, column, hyperlink(record))
        elif record.kind in (Kind.HEADER, Kind.FOOTER) and record.data:
            self._margin(book.string(record, record.number(2 if book.is_unicode else 1)))
        elif record.kind == Kind.OTHER_MARGINS and len(record.data) > 38:
            for length in record.unpack("<30x4H"):
                self._margin(record.string(record.number(2)) if length else "")
        elif record.kind == Kind.NOTE:
            self._note(record)
        elif record.kind in (Kind.DRAWING, Kind.OBJECT, Kind.OBJECT_TEXT) and book.is_unicode:
            self._shape(record)

    def _margin(self, source: str) -> None:
        if source:
            self._margins.append(margin_text(source, self._reading))

    def _note(self, record: Record) -> None:
        row, column = record.unpack("<HH2x")
        if self._book.is_unicode:
            self._comments[row, column].append(self._object_texts.pop(record.number(2), ""))
        else:  # the text is here, and goes on in notes that have no row
            cell = next(reversed(self._comments)) if row == 0xFFFF else (row, column)
            self._comments[cell].append(self._book.string(record, len(record.data) - 6))

    def _shape(self, record: Record) -> None:
        if record.kind == Kind.OBJECT:
            self._object = record.unpack("<4xHH")
        elif record.kind == Kind.OBJECT_TEXT:
            (length,) = record.unpack("<10xH")
            record.skip_part()
            text, (kind, id) = record.characters(length), self._object
            if kind == _COMMENT:
                self._object_texts[id] = text
            elif text:
                self._shapes.write_counted(comment_text(text, self._reading))
        # A long drawing goes on in the continuation of whatever record came last.
        for link in re.finditer(re.escape(HYPERLINK_ID), record.data):
            record.position = link.end()
            self._shapes.open_link(hyperlink(record))
            self._shapes.close_link()


def _unpacked_number(packed: int) -> float:
    """An RK number is 30 bits of an integer or of a double, which may be times 100."""
    if packed & 2:
        number = float(packed >> 2)
    else:
        (number,) = struct.unpack("<d", struct.pack("<Ii", 0, packed & ~3))
    return number / 100 if packed & 1 else number
