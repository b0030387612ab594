"""Different people stay different, and no shape of a table loses a later row."""

import csv
import io

import pytest

import test_cli
from file_makers import xlsx
from linksift._context.chunks import CHUNK

command = test_cli.command
HEADER = "Name,Email,Phone,Company,Notes\n"


@pytest.fixture
def people(command):
    def run(text, columns=("name", "email", "phone")):
        status, out, _ = command("contacts", stdin=text)
        assert status == 0
        rows = csv.DictReader(io.StringIO(out.replace("'+", "+")))  # less the spreadsheet's guard
        return [tuple(map(row.get, columns)) for row in rows]

    return run


def table(address, owners):
    rows = (
        f'"{name}",{address},+1202555010{at},{company},\n'
        for at, (name, _, company) in enumerate(owner.partition("/") for owner in owners)
    )
    return HEADER + "".join(rows)


@pytest.mark.parametrize(
    ("address", "owners"),
    [
        ("info@example.com", ["Ann", "Bob"]),
        ("info@example.com", ["Ann Lima", "Bob Lima"]),
        ("john@example.com", ["John Smith", "John Smith Jr"]),
        ("john@example.com", ["John Smith Sr.", "John Smith, Jr."]),
        ("ann@example.com", ["Ann Lima/Acme", "Ann Lima/Globex"]),
        ("info@example.com", ["", "Ann", "Bob"]),
        ("info@example.com", ["Ann Lima", "Ann", "Ann Kay"]),
        ("info@example.com", ["", ""]),
        ("noemail@noemail.com", ["Ann", ""]),
        ("noemail@noemail.com", ["John Smith", "John Smith"]),
    ],
)
def test_a_shared_address_merges_nobody_else(people, address, owners):
    assert people(table(address, owners), ("name", "phone")) == [
        (owner.partition("/")[0], f"+1202555010{at}") for at, owner in enumerate(owners)
    ]


@pytest.mark.parametrize(
    ("owners", "name"),
    [
        (["Ann Lima", "LIMA, Ann"], "Ann Lima"),
        (["Ann", "", "Ann Lima"], "Ann Lima"),
        (["A. Lima", "Ann Lima"], "Ann Lima"),
        (["Zoë MacLeod/Acme", "ZOE MACLEOD/Acme Inc."], "Zoë MacLeod"),
    ],
)
def test_one_person_is_still_one_row(people, owners, name):
    assert people(table("a@example.com", owners), ("name", "phone 2")) == [(name, "+12025550101")]


def test_a_form_with_initials_is_another_name(people):
    text = table("a@example.com", ["A. Lima", "Ann Lima"])
    assert people(text, ("name", "other names")) == [("Ann Lima", "A. Lima")]


def test_a_bare_address_is_no_third_person(people):
    text = "To: info@example.com\nCc: Ann <info@example.com>, Bob <info@example.com>\n"
    assert people(text, ("name",)) == [("Ann",), ("Bob",)]


@pytest.mark.parametrize("above", ["Hello, my friend", "Yes, no, maybe, never"])
def test_recipients_are_no_row_under_a_line_with_commas(people, above):
    text = f"{above}\nTo: <a@example.com>, b@example.com\n"
    assert people(text, ("email",)) == [("a@example.com",), ("b@example.com",)]


def test_a_typed_table_may_have_short_rows(people):
    text = "Name, Email, City\nAnn, ann@example.com, Rome\nBo, bo@example.com\n"
    assert people(text, ("name",)) == [("Ann",), ("Bo",)]


def test_a_row_with_no_name_does_not_bridge_two_people(people):
    text = (
        "Name,Email,Email 2\nAnn,a@example.com,\n,a@example.com,b@example.com\nBob,b@example.com,\n"
    )
    assert people(text, ("name",)) == [("Ann",), ("Bob",)]


def test_a_suffix_in_its_own_field_tells_two_apart(people):
    rows = "First name,Last name,Suffix,Email\nJo,Kay,,jo@example.com\nJo,Kay,Jr,jo@example.com\n"
    card = "BEGIN:VCARD\nN:Kay;Jo;;;{}\nEMAIL:jo@example.com\nEND:VCARD\n".format
    for text in (rows, card("") + card("Jr")):
        assert people(text, ("name",)) == [("Jo Kay",), ("Jo Kay Jr",)]


def test_a_crowd_at_one_address_is_not_compared_pair_by_pair(people):
    text = HEADER + "".join(f"Person {n},info@example.com,,,\n" for n in [*range(5000), 0])
    assert len(people(text)) == 5000


ANN = "Ann,ann@example.com,+12025550101,Acme,\n"
LAST = "Zed,zed@example.com,+12025550109,Acme,\n"


@pytest.mark.parametrize("first", ["", ANN])
@pytest.mark.parametrize("cells", [2, 3, 4])
def test_rows_may_lack_their_last_cells(people, first, cells):
    rows = [(f"P {n}", f"p{n}@example.com", f"+120255502{n:02}", "Acme")[:cells] for n in range(30)]
    found = people(HEADER + first + "".join(",".join(row) + "\n" for row in rows) + LAST)
    assert found[bool(first) :] == [(*row, "")[:3] for row in rows] + [tuple(LAST.split(",")[:3])]


def test_short_rows_with_no_address_or_one_cell_do_not_end_a_table(people):
    assert people(HEADER + ANN + "Someone,\n" * 30 + LAST)[-1][0] == "Zed"
    alone = "".join(f"p{n}@example.com\n" for n in range(30))
    found = people(f"Email,Name\nann@example.com,Ann\n{alone}zed@example.com,Zed\n")
    assert [name for name, _, _ in found] == ["Ann", *[""] * 30, "Zed"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("count", [21, 5000, 2 * CHUNK])
def test_any_number_of_empty_lines_may_stand_between_rows(people, count, line_end):
    text = (HEADER + "\n" * 21 + ANN + "\n" * count + LAST).replace("\n", line_end)
    assert people(text, ("name",)) == [("Ann",), ("Zed",)]


@pytest.mark.parametrize("size", [140_000, 3 * CHUNK])
@pytest.mark.parametrize("before", [0, 4000])
@pytest.mark.parametrize(
    ("quote", "unit"), [("", "word "), ('"', "x"), ('"', 'Well, a ""line"",and more\n')]
)
def test_a_long_cell_costs_no_row(people, quote, unit, before, size):
    cell = quote + unit * (size // len(unit)) + quote
    text = "Email,Notes,Name,Phone,Unsubscribed\n"
    text += "".join(f"p{n}@example.com,a short note of some words,P {n},,\n" for n in range(before))
    text += f"ann@example.com,{cell},Ann,+12025550101,\ngone@example.com,{cell},Gone,,yes\n"
    text += "zed@example.com,,Zed,+12025550109,\n"
    assert people(text)[before:] == [
        ("Ann", "ann@example.com", "+12025550101"),
        ("Zed", "zed@example.com", "+12025550109"),
    ]


def test_nor_does_it_in_a_workbook(people):
    notes = "word " * (CHUNK // 2)
    rows = [
        ("Email", "Notes", "Name", "Phone", "Unsubscribed"),
        ("ann@example.com", notes, "Ann", "+12025550101", "no"),
        ("gone@example.com", notes, "Gone", "+12025550102", "yes"),
        ("zed@example.com", "", "Zed", "+12025550109", "no"),
    ]
    cell = '<c t="str"><v>{}</v></c>'.format
    assert people(xlsx("".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows))) == [
        ("Ann", "ann@example.com", "+12025550101"),
        ("Zed", "zed@example.com", "+12025550109"),
    ]


@pytest.mark.parametrize("at", [10, CHUNK // 40])
def test_a_stray_quote_swallows_no_rows_at_a_chunks_end(people, at):
    rows = [f"P {n},p{n}@example.com,,Acme,\n" for n in range(CHUNK // 20)]
    rows[at] = rows[at].replace("\n", '"open\n')
    names = [name for name, _, _ in people(HEADER + "".join(rows))]
    assert names == [f"P {n}" for n in range(len(rows))]
