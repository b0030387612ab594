"""OpenDocument text, spreadsheets, presentations and drawings, packed or flat."""

import re
from collections.abc import Iterable

from linksift._document import Document, Escapes, Place, Role
from linksift._read.builder import TextBuilder
from linksift._read.compose import Text, joined, lightest, marked, stripped, text_of
from linksift._read.formats.formulas import link_formula
from linksift._read.formats.number_formats import shown_number
from linksift._read.formats.package import Package
from linksift._read.formats.sheets import MAX_COLUMNS, MAX_ROWS, NO_VALUE, Sheet
from linksift._read.formats.xml_walk import Attributes, Walker, attribute
from linksift._read.reading import Reading, TooLarge, Unreadable

_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_ASIDES = ("annotation", "note", "text-box", "custom-shape")
_CELLS = ("table-cell", "covered-table-cell")
_MAX_ODF_ROWS = 16 * MAX_ROWS  # LibreOffice's largest sheet


def read_odf(package: Package, reading: Reading) -> Document:
    manifest = "META-INF/manifest.xml"
    if manifest in package and b"encryption-data" in package.read(manifest):
        raise Unreadable("encrypted")
    is_workbook = "mimetype" in package and b".spreadsheet" in package.read("mimetype")
    package.check_size(streamed=is_workbook)
    read = package.stream if is_workbook else package.read
    # Headers and footers are kept with the styles.
    parts = ["content.xml", "styles.xml"] if "styles.xml" in package else ["content.xml"]
    return joined((read_odf_part(read(part), reading) for part in parts), "\n")


def read_odf_part(data: bytes | Iterable[bytes], reading: Reading) -> Document:
    reading.format = "odf"
    content = _Content(reading)
    content.walk(data)
    return marked(content.out.finish(), Role.DECODED, Escapes.ENTITIES)


def _repeats(attributes: Attributes, name: str, most: int) -> int:
    return max(1, min(int(attribute(attributes, name) or 1), most))


class _Content(Walker):
    skipped = frozenset(
        {"tracked-changes", "binary-data", "note-citation", "ruby-text", "meta", "creator"}
        | {"title", "desc", "creator-initials", "date-string", "content-validations"}
    )

    def __init__(self, reading: Reading) -> None:
        self.out = TextBuilder(reading)
        self._outer: list[TextBuilder] = []
        self._reading = reading
        self._paragraphs = [0]  # how many are open, in the body and in each aside
        self._heading: list[str] | None = None  # the words so far, in a heading
        self._in_sheet = False
        self._place = ""  # the sheet's name
        self._slides = 0
        self._row = self._column = 0
        self._row_repeats = 1
        self._sheet = Sheet(reading)
        self._cell: Attributes = {}
        self._cells: dict[int, Text] = {}
        self._values: dict[int, str] = {}
        self._cell_has_aside = False

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag in ("p", "h"):
            self._paragraphs[-1] += 1
            if tag == "h" and not self._outer:
                self._heading = []
                self.out.start_section()
        elif tag in _CHARACTERS:
            self._write(_CHARACTERS[tag])
        elif tag == "a":
            # The package counts as a folder, so a path beside it starts one level up.
            target = (attribute(attributes, "href") or "").removeprefix("../")
            self.out.open_link(target, may_be_relative=not self._in_sheet)
        elif tag == "event-listener":  # a click on a shape
            self.out.open_link(attribute(attributes, "href"))
            self.out.close_link()
        elif tag in _ASIDES or tag == "page":
            self._push()
        elif tag == "spreadsheet":
            self._in_sheet = True
        elif self._in_sheet and not self._outer:
            self._start_in_sheet(tag, attributes)
        elif tag == "table":
            self.out.start_table()
        elif tag in _CELLS:
            self.out.start_cell()

    def end(self, tag: str) -> None:
        if tag in ("p", "h"):
            self._paragraphs[-1] -= 1
            self.out.end_line()
            if self._heading is not None and not self._outer:
                self.out.name_section("".join(self._heading))
                self._heading = None
        elif tag == "a":
            self.out.close_link()
        elif tag in _ASIDES:
            text = self._pop()
            self.out.add_aside(text)
            self._cell_has_aside = True
            if not self._paragraphs[-1] and not self._in_sheet:
                self.out.end_line()
        elif tag == "page":
            self._slides += 1
            slide = marked(self._pop(), Role.PLACE, Place("slide", self._slides))
            self.out.write_counted(joined([slide, "\n"]))
        elif tag == "spreadsheet":
            self._in_sheet = False
        elif tag == "table" and self._in_sheet and not self._outer:
            rows = self._sheet.finish()
            self.out.write_counted(marked(rows, Role.PLACE, Place("sheet", self._place)))
            self.out.end_line()
        elif tag == "table":
            self.out.end_table()
        elif tag in _CELLS:
            in_sheet = self._in_sheet and len(self._outer) == 1
            self._end_sheet_cell() if in_sheet else self.out.end_cell()
        elif tag == "table-row":
            self._end_sheet_row() if self._in_sheet and not self._outer else self.out.end_row()

    def text(self, text: str, parent: str) -> None:
        if self._paragraphs[-1]:
            self._write(re.sub(r"[\t\n\r ]+", " ", text).replace("\xad", ""))

    def _write(self, text: str) -> None:
        self.out.write(text)
        if self._heading is not None and not self._outer:
            self._heading.append(text)

    def _push(self) -> None:
        self._outer.append(self.out)
        self._paragraphs.append(0)
        self.out = TextBuilder(self._reading)

    def _pop(self) -> Text:
        text, self.out = self.out.finish(), self._outer.pop()
        self._paragraphs.pop()
        return lightest(stripped(text))

    def _start_in_sheet(self, tag: str, attributes: Attributes) -> None:
        if tag == "table":
            self._sheet, self._row = Sheet(self._reading), 0
            self._place = attribute(attributes, "name") or "sheet"
        elif tag == "table-row":
            self._row += 1
            self._column = 0
            self._row_repeats = _repeats(attributes, "number-rows-repeated", MAX_ROWS)
        elif tag in _CELLS:
            self._cell, self._cell_has_aside = attributes, False
            self._push()

    def _end_sheet_cell(self) -> None:
        text, cell = self._pop(), self._cell
        value = attribute(cell, "string-value")
        if number := attribute(cell, "value"):
            value = shown_number(number)
            if re.search(r"\A\Z|\dE\+\d|###", text_of(text)):
                text = value
        formula = attribute(cell, "formula") or ""
        link = link_formula(formula, self._row, self._column)
        if link is not None and self._row <= _MAX_ODF_ROWS:
            self._sheet.add_formula(self._row, self._column, link)
        if value is None and (self._cell_has_aside or _hides_a_link(text)):
            value = NO_VALUE  # its text has more than its value
        end = self._column + _repeats(cell, "number-columns-repeated", MAX_COLUMNS)
        if text:
            self._reading.count_written(len(text_of(text)) * (end - self._column - 1))
            self._cells.update(dict.fromkeys(range(self._column, end), text))
            if value is not None and value != text:
                self._reading.count_unpacked(len(value) * (end - self._column))
                self._values.update(dict.fromkeys(range(self._column, end), value))
        self._column = min(end, MAX_COLUMNS)

    def _end_sheet_row(self) -> None:
        # A sheet often ends with a million empty rows, which are never written.
        if self._cells:
            if self._row + self._row_repeats - 1 > _MAX_ODF_ROWS:
                raise TooLarge
            self._sheet.add_row(self._row, self._cells, self._values, self._row_repeats)
        self._row += self._row_repeats - 1
        self._cells.clear()
        self._values.clear()


def _hides_a_link(text: Text) -> bool:
    marks = () if isinstance(text, str) else text.marks
    return any(mark.role is Role.LINK and mark.data.hidden for mark in marks)
