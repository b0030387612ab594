"""Write a workbook (ECMA-376) whose text cells are only ever text."""

import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from linksift._export.table import CellValue, printable

SHEET_ROWS = 1 << 20  # Excel's limits
_CELL_SIZE = 32767

_XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_RELATIONSHIPS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_FONT = '<sz val="11"/><name val="Calibri"/>'
# Style 1 has the Text format, so a cell stays text even after it is edited. Style 2 is bold.
_STYLES = (
    f'<styleSheet {_MAIN}><fonts count="2"><font>{_FONT}</font><font><b/>{_FONT}</font></fonts>'
    '<fills count="2"><fill><patternFill patternType="none"/></fill>'
    '<fill><patternFill patternType="gray125"/></fill></fills>'
    '<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs>'
    '<cellXfs count="3"><xf xfId="0"/><xf xfId="0" numFmtId="49" applyNumberFormat="1"/>'
    '<xf xfId="0" fontId="1" applyFont="1"/></cellXfs>'
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>'
    "</styleSheet>"
)
_SHEET_START = (
    f'{_XML}<worksheet {_MAIN}><sheetViews><sheetView workbookViewId="0">'
    '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
    '</sheetView></sheetViews><cols><col min="1" max="1" width="60" customWidth="1"/></cols>'
    "<sheetData>"
)
_LOOKS_ESCAPED = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_COLUMNS = [first + last for first in ("", *_LETTERS) for last in _LETTERS]


class _Pipe:
    """Takes what zipfile writes, to be passed on at once."""

    def __init__(self) -> None:
        self._chunks: list[bytes] = []

    def write(self, data: bytes, /) -> int:
        self._chunks.append(data)
        return len(data)

    def flush(self) -> None:
        pass

    def close(self) -> None:
        pass

    def take(self) -> bytes:
        chunks, self._chunks = self._chunks, []
        return b"".join(chunks)


def workbook(columns: Sequence[str], rows: Iterable[Sequence[CellValue]]) -> Iterator[bytes]:
    """Rows that do not fit on one sheet go on in the next."""
    pipe = _Pipe()
    rows = iter(rows)
    with zipfile.ZipFile(pipe, "w") as archive:
        sheets = 0
        while (first := list(islice(rows, 1))) or not sheets:
            sheets += 1
            numbered = enumerate(islice(chain(first, rows), SHEET_ROWS - 1), 2)
            with archive.open(_entry(f"xl/worksheets/sheet{sheets}.xml"), "w") as part:
                part.write((_SHEET_START + _row(1, columns, style=2)).encode())
                while batch := "".join(_row(*row) for row in islice(numbered, 1024)):
                    part.write(batch.encode())
                    yield pipe.take()
                part.write(b"</sheetData></worksheet>")
        for name, content in _other_parts(range(1, sheets + 1)).items():
            archive.writestr(_entry(name), _XML + content)
    yield pipe.take()


def _entry(name: str) -> zipfile.ZipInfo:
    entry = zipfile.ZipInfo(name)  # with a fixed date: the same rows give the same bytes
    entry.compress_type = zipfile.ZIP_DEFLATED
    return entry


def _row(number: int, cells: Sequence[CellValue], style: int = 1) -> str:
    parts = []
    for column, cell in zip(_COLUMNS, cells, strict=False):
        start = f'<c r="{column}{number}"'
        if isinstance(cell, int):
            parts.append(f"{start}><v>{cell}</v></c>")
        elif cell:
            text = f'<t xml:space="preserve">{_text(cell)}</t>'
            parts.append(f'{start} s="{style}" t="inlineStr"><is>{text}</is></c>')
    return f'<row r="{number}">{"".join(parts)}</row>'


def _text(cell: str) -> str:
    text = printable(cell)
    if len(text) > _CELL_SIZE // 2 and len(units := text.encode("utf-16-le")) > 2 * _CELL_SIZE:
        mark = "… [cut: too long for a cell]"
        text = units[: 2 * (_CELL_SIZE - len(mark))].decode("utf-16-le", "ignore") + mark
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return _LOOKS_ESCAPED.sub("_x005F_", text) if "_x" in text else text


def _other_parts(sheets: range) -> dict[str, str]:
    paths = [("worksheet", f"worksheets/sheet{number}.xml") for number in sheets]
    paths.append(("styles", "styles.xml"))
    types = "".join(
        f'<Override PartName="/xl/{path}" ContentType="{_TYPE}.{kind}+xml"/>'
        for kind, path in [("sheet.main", "workbook.xml"), *paths]
    )
    names = "".join(
        f'<sheet name="Results{f" {n}" if n > 1 else ""}" sheetId="{n}" r:id="rId{n}"/>'
        for n in sheets
    )
    return {
        "[Content_Types].xml": (
            f'<Types xmlns="{_SCHEMAS}/package/2006/content-types"><Default Extension="rels" '
            'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
            f'<Default Extension="xml" ContentType="application/xml"/>{types}</Types>'
        ),
        "_rels/.rels": _relationships([("officeDocument", "xl/workbook.xml")]),
        "xl/workbook.xml": (
            f'<workbook {_MAIN} xmlns:r="{_RELATIONSHIPS}">'
            f"<bookViews><workbookView/></bookViews><sheets>{names}</sheets></workbook>"
        ),
        "xl/_rels/workbook.xml.rels": _relationships(paths),
        "xl/styles.xml": _STYLES,
    }


def _relationships(targets: list[tuple[str, str]]) -> str:
    rows = "".join(
        f'<Relationship Id="rId{number}" Type="{_RELATIONSHIPS}/{kind}" Target="{path}"/>'
        for number, (kind, path) in enumerate(targets, 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{rows}</Relationships>'
