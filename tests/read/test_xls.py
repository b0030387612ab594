import io
import random
import struct

import openpyxl
import pytest
from openpyxl.comments import Comment

import linksift
from file_text import text_of_file
from linksift import ReadError, read_document
from linksift._document import Role
from ole_makers import (
    cell,
    comment,
    formula,
    hyperlink,
    label,
    link_object,
    number,
    ole,
    record,
    shape,
    string,
    substream,
    workbook,
    xls,
)

FRENCH = '[$-40C]0#" "##" "##" "##" "##'
JOIN, EQUALS = b"\x08", b"\x0b"
SHOP = "https://example.com/"


def text(value):
    return b"\x17" + string(value, "<B")


def reference(row, column, kind=0x44, flags=0xC0):
    return struct.pack("<BhbB", kind, row, column, flags)


def call(function, count):
    return struct.pack("<BBH", 0x42, count, function)


def link(*target):
    return b"".join(target) + text("Go") + call(359, 2)


PEOPLE = workbook(
    {
        "People": label(0, 0, "Name")
        + label(0, 1, "Phone")
        + cell(0x0FD, 1, 0, struct.pack("<I", 0))
        + number(1, 1, 123456789, style=1)
        + number(3, 2, 1.5)
        + record(0x014, string("&Lhead@example.com"))
        + comment(1, 0, "call\nbo@example.com")
        + hyperlink(1, 0, f"{SHOP}zoe", "top"),
        "Empty": b"",
        "Zweites Ü": label(1, 1, "cy@example.com"),
    },
    shared=record(0x0FC, bytes(8) + string("Zoë Ж")),
    formats=[FRENCH],
)


def test_a_workbook_gives_what_it_gives_as_xlsx():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    sheet = book.active
    sheet.title = "People"
    for row in (["Name", "Phone"], ["Zoë Ж", 123456789], [], [None, None, 1.5]):
        sheet.append(row)
    sheet["B2"].number_format = FRENCH
    sheet["A2"].hyperlink = f"{SHOP}zoe#top"
    sheet["A2"].comment = Comment("call\nbo@example.com", "")
    sheet.oddHeader.left.text = "head@example.com"
    book.create_sheet("Empty")
    book.create_sheet("Zweites Ü")["B2"] = "cy@example.com"
    book.save(saved)
    ours = read_document(ole({"Workbook": PEOPLE}))
    assert ours == read_document(saved.getvalue())._replace(format="xls")
    assert f"Zoë Ж {SHOP}zoe#top\t01 23 45 67 89\t\n" in ours.text
    assert [match.value for match in linksift.find(ours, "phone")] == ["01 23 45 67 89"]
    assert any(mark.role is Role.PLACE and mark.data.name == "Zweites Ü" for mark in ours.marks)


def test_every_way_to_store_a_value():
    packed = [7 << 2 | 2, -150 << 2 | 3, 0x40040000]
    body = (
        record(0x0BD, bytes(4) + b"".join(struct.pack("<Hi", 0, each) for each in packed) + b"\2\0")
        + cell(0x27E, 0, 3, struct.pack("<i", 12 << 2 | 2), style=1)
        + cell(0x205, 0, 4, b"\x2a\x01")
        + cell(0x006, 0, 5, struct.pack("<d8x", 2025550143))
        + formula(0, 6, text("a"), "a")
    )
    assert text_of_file(xls(body, formats=["0000"])) == "7\t-1.5\t2.5\t0012\t#N/A\t2025550143\ta\n"


def test_a_string_goes_on_in_the_next_record_in_another_width():
    first = bytes(8) + struct.pack("<HBH", 8, 8, 1) + b"ann@"
    second = b"\1" + "ж😀".encode("utf-16-le")[:4]
    third = b"\1" + "😀.".encode("utf-16-le")[2:] + bytes(4)
    shared = record(0x0FC, first) + b"".join(record(0x03C, part) for part in (second, third))
    body = b"".join(cell(0x0FD, 0, at, struct.pack("<I", at)) for at in (0, 1))
    assert text_of_file(xls(body, shared=shared + record(0x03C, string("b")))) == "ann@ж😀.\tb\n"


def test_a_link_over_a_whole_sheet_is_listed_once():
    body = label(0, 0, "Go") + hyperlink(0, 0, SHOP, last=(65535, 255))
    assert text_of_file(xls(body)) == f"Go {SHOP}\n"


def test_shapes_are_read_and_charts_are_not():
    chart = substream(0x20, label(0, 0, "copy"))
    body = label(0, 0, "a") + chart + record(0x0EC, b"..." + link_object(SHOP)) + shape(6, 1, "box")
    assert text_of_file(xls(body)).split() == ["a", SHOP, "box"]


A1 = reference(0, 0)
CONCAT = b"\x23\1\0\0\0" + text(SHOP) + A1 + call(255, 3)
UPPER = b"\x41\x71\0"


@pytest.mark.parametrize(
    ("tokens", "target"),
    [
        (link(text(SHOP)), SHOP),
        (link(text(SHOP), A1, JOIN), f"{SHOP}7"),
        (link(CONCAT), f"{SHOP}7"),
        (A1 + text("") + EQUALS + b"\x19\2\0\0" + text("") + link(text(SHOP)) + call(1, 3), SHOP),
        (text(SHOP) + A1 + UPPER + call(359, 2), SHOP),
        (link(text(SHOP), A1, UPPER, JOIN), None),
        (link(text(SHOP), b"\x18\0", JOIN), None),
    ],
)
def test_a_formulas_link_is_whole_or_reported(tokens, target):
    name = record(0x018, struct.pack("<3xB10x", 12) + b"\0_xlfn.CONCAT")
    body = number(0, 0, 7, style=1) + formula(0, 1, tokens, "Go")
    document = read_document(xls(body, shared=name, formats=["00"]))
    assert document.text == (f"07\tGo {target}\n" if target else "07\tGo\n")
    assert bool(document.warnings) == (target is None)


def test_a_shared_formula_uses_each_row_and_its_fixed_cell():
    tokens = link(reference(0, 0, 0x4C, flags=0), reference(0, -1, 0x4C), JOIN)
    shared = record(0x4BC, struct.pack("<8xH", len(tokens)) + tokens)
    stand_in = struct.pack("<BHH", 1, 1, 1)
    body = label(0, 0, SHOP) + label(1, 0, "a") + formula(1, 1, stand_in, "Go", shared)
    body += label(2, 0, "b") + formula(2, 1, stand_in, "Go")
    assert text_of_file(xls(body)) == f"{SHOP}\t\na\tGo {SHOP}a\nb\tGo {SHOP}b\n"


def test_excel_95_has_a_code_page():
    word = "почта".encode("cp1251")
    head = record(0x042, struct.pack("<H", 1251)) + record(0x085, bytes(6) + b"\1S")
    body = cell(0x204, 0, 0, b"\5\0" + word) + cell(0x01C, 0, 0, word[:2], 5)
    body += cell(0x01C, 0xFFFF, 0, word[2:], 3)
    book = substream(5, head, version=0x500) + substream(0x10, body, version=0x500)
    assert text_of_file(ole({"Book": book})).split() == ["почта", "почта"]


def test_a_damaged_record_costs_only_itself():
    document = read_document(xls(cell(0x0FD, 0, 0, b"\7\0\0\0") + label(0, 1, "b")))
    assert (document.text, document.warnings[0].code) == ("\tb\n", "partly_damaged")


def repeated_string():
    body = b"".join(cell(0x0FD, row, 0, bytes(4)) for row in range(14_000))
    return xls(body, shared=record(0x0FC, bytes(8) + string("a" * 8000)))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: xls(b"", shared=record(0x02F, bytes(6))), "encrypted"),
        (lambda: ole({"Workbook": PEOPLE[:-10]}), "damaged"),
        (repeated_string, "100 MB of text"),
    ],
)
def test_bad_workbooks_are_refused(make, cause):
    with pytest.raises(ReadError, match=cause):
        text_of_file(make())


def test_damage_gives_text_or_an_error():
    formulas = workbook({"S": formula(0, 1, link(text(SHOP), A1, JOIN), "Go") + shape(6, 1, "a")})
    chance, outcomes = random.Random(1), set()
    for _ in range(1500):
        data = bytearray(chance.choice([PEOPLE, formulas]))
        for _ in range(chance.randint(1, 3)):
            data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            document = read_document(ole({"Workbook": bytes(data)}), "a.xls")
            outcomes.add("warned" if document.warnings else "read")
        except ReadError as error:
            assert str(error).startswith("a.xls: ")
            outcomes.add("refused")
    assert outcomes == {"read", "warned", "refused"}
