import csv
import io
import json
import re
from itertools import count

import openpyxl
import pytest

from linksift._export import COLUMNS, FORMATS, Row, UnreadRow, export, export_text
from linksift._export import workbook as xlsx
from linksift._export.sheet import sheet

LIST_FORMATS = [name for name, format in FORMATS.items() if not format.contacts_only]


def row(value, file="a.txt"):
    return Row("url", value, 2, file, 7, ("cut", "wrapped"), value)


def exported(rows, format, **more):
    return b"".join(export(rows, format, **more))


def csv_rows(rows, **dialect):
    return list(csv.reader(io.StringIO(exported(rows, "csv").decode("utf-8-sig")), **dialect))


def sheets(rows):
    return openpyxl.load_workbook(io.BytesIO(exported(rows, "xlsx"))).worksheets


@pytest.mark.parametrize(
    ("format", "text"),
    [("lines", "a\né"), ("txt", "a\né\n"), ("commas", "a, é"), ("semicolons", "a; é")],
)
def test_lists(format, text):
    assert "".join(export_text([row("a"), row("é")], format)) == text
    assert "".join(export_text([], format)) == ""


def test_csv():
    link = 'https://example.com/é,"a";=b'
    assert exported([], "csv").startswith("\ufeffvalue,count,".encode())
    assert csv_rows([row(link)._replace(original="as written")]) == [
        list(COLUMNS),
        [link, "2", "a.txt", "7", "cut wrapped", "url", "as written", "", "", "", "", ""],
    ]


RISKY = ["=1+1@example.com", "+1 202 555 0143", "-a", "@a", " =a", "02079460958", "442079460958"]


@pytest.mark.parametrize("value", RISKY)
def test_a_spreadsheet_takes_every_cell_as_text(value):
    cells = csv_rows([row(value, file=value)._replace(label=value)])[1]
    assert cells[0] == cells[2] == cells[8] == "'" + value
    cell = sheets([row(value)])[0]["A2"]
    assert (cell.value, cell.data_type, cell.number_format) == (value, "s", "@")


def test_no_formula_appears_where_semicolons_separate_the_cells():
    cells = csv_rows([row("a;=1", file="b;=1")], delimiter=";")[1]
    assert not any(cell.startswith("=") for cell in cells)


def test_json():
    miss = UnreadRow("email", "a@b", "bad_host", "a.txt", 3, ("a@b.example",), "page 2")
    lists = {"notes": ["cut", "wrapped"], "suggestions": [], "spellings": []}
    assert json.loads(exported([row("é\x9b\ud800")], "json", near_misses=[miss])) == {
        "version": 1,
        "items": [{**row("é\x9b\ud800")._asdict(), **lists}],
        "unread": [
            {
                "kind": "email",
                "value": "a@b",
                "reason": "bad_host",
                "file": "a.txt",
                "line": 3,
                "suggestions": ["a@b.example"],
                "place": "page 2",
            }
        ],
    }
    assert json.loads(exported([], "json")) == {"version": 1, "items": [], "unread": []}


def test_xlsx():
    assert list(sheets([row("é<&>😀")])[0].values) == [
        COLUMNS,
        ("é<&>😀", 2, "a.txt", 7, "cut wrapped", "url", *[None] * 6),
    ]
    assert list(sheets([])[0].values) == [COLUMNS]


def test_xlsx_goes_on_in_the_next_sheet(monkeypatch):
    monkeypatch.setattr(xlsx, "SHEET_ROWS", 3)
    values = [[cell.value for cell in sheet["A"]] for sheet in sheets(map(row, "abcd"))]
    assert values == [["value", "a", "b"], ["value", "c", "d"]]


def test_xlsx_marks_a_value_that_no_cell_can_hold():
    value = sheets([row("a" * 40_000)])[0]["A2"].value
    assert len(value) == 32767
    assert value.endswith("too long for a cell]")


@pytest.mark.parametrize("format", LIST_FORMATS)
def test_no_control_character_is_passed_on(format):
    rows = [row("a\x1b[2J\0\x7f\x9b\u202e\ud800\uffff", file="\x07\udcff")]
    text = (
        str(list(sheets(rows)[0].values)) if format == "xlsx" else exported(rows, format).decode()
    )
    assert "u001b" in text
    assert not re.search("[\0-\t\x0b\x0c\x0e-\x1f\x7f-\x9f\u202e]", text)


@pytest.mark.parametrize("format", LIST_FORMATS)
def test_output_starts_before_the_rows_end(format):
    chunks = export((row(str(number)) for number in count()), format)
    assert next(filter(None, chunks))


@pytest.mark.parametrize("end", ["\n", "\r\n", "\f", "\x85", "\u2028"])
def test_a_line_break_in_an_original_breaks_no_row(end):
    original = f"https://example.com/a{end}=b"
    rows = [row("https://example.com/a=b")._replace(original=original)]
    (line,) = exported(rows, "jsonl").decode().splitlines()
    assert json.loads(line)["original"] == original
    assert json.loads(exported(rows, "json"))["items"][0]["original"] == original
    assert len(exported(rows, "csv").decode().splitlines()) == 2
    spelled = original.replace(end, "".join(f"\\u{ord(each):04x}" for each in end))
    column = COLUMNS.index("original")
    assert csv_rows(rows)[1][column] == sheets(rows)[0].cell(2, column + 1).value == spelled


def test_a_sheet_has_no_empty_column_and_a_page_before_its_line():
    rows = [Row("url", "https://example.com/", 1, "a.pdf", 7, (), "", place="page 2")]
    assert b"".join(sheet(rows, "csv")).decode("utf-8-sig").splitlines() == [
        "value,count,file,place,line,kind",
        "https://example.com/,1,a.pdf,page 2,7,url",
    ]
