"""`linksift contacts`, and the command's flags for comparing and for every occurrence."""

import csv
import io
import json
from pathlib import Path

import openpyxl
import pytest
import vobject

import test_cli
from file_makers import mail, xlsx
from linksift._context.chunks import CHUNK

command = test_cli.command
EXPORT = """Vorname;Name;Firma;E-Mail;Telefon;Fax;Land;Webseite;Bemerkung
Ann;Lima;"Acme; Söhne";ann@example.com;030 901820;030 901821;Deutschland;example.com;
Joann;Kay;;joann@example.com;044 668 18 00;;Schweiz;;kennt zed@example.net
Cy;Dorn;;cy@gmial.com;020 7946 0958;;UK;;
Di;Neri;;di@example,com;02 3661 8300;;Italien;;
Ed;Ost;;;030 901820;;;;
"""


@pytest.fixture
def contacts(command):
    def run(*words, stdin=EXPORT, columns=("name",)):
        status, out, _ = command("contacts", *words, stdin=stdin)
        assert status == 0
        rows = csv.DictReader(io.StringIO(out.replace("'+", "+")))  # less the spreadsheet's guard
        return [";".join(map(row.get, columns)) for row in rows]

    return run


def test_a_row_for_each_row(command):
    status, out, err = command("contacts", "--region", "DE", "--e164", stdin=EXPORT)
    assert out.splitlines() == [
        "name,email,phone,organisation,website,notes,first name,last name,fax,country",
        """Ann Lima,ann@example.com,'+4930901820,"Acme; Söhne",example.com,,Ann,Lima,"""
        "'+4930901821,Deutschland",
        "Joann Kay,joann@example.com,'+41446681800,,,,Joann,Kay,,Schweiz",
        "Cy Dorn,cy@gmial.com,'+442079460958,,,mistyped,Cy,Dorn,,UK",
        """Di Neri,"di@example,com",'+390236618300,,,bad_host,Di,Neri,,Italien""",
        "Ed Ost,,'+4930901820,,,,Ed,Ost,,",
    ]
    assert (status, "2 to check" in err, "left out 1 " in err) == (0, True, True)


def test_a_cell_in_which_nothing_is_found_keeps_its_row(contacts):
    text = "Name,Email,Phone,Email domain\nAna,ana.example.com,n/a,example.com\n"
    text += "Bo,-,12345,\nCy,none,,\n"
    assert contacts(stdin=text, columns=("name", "email", "phone", "notes")) == [
        "Ana;ana.example.com;;unrecognised",
        "Bo;;12345;unrecognised",
    ]


def test_what_is_no_address_joins_no_rows(contacts):
    assert contacts(stdin="Name,Email\nAna,none@none\nBo,none@none\nCy,n.a\n") == ["Ana", "Bo"]


def test_rows_with_one_address_are_merged(contacts):
    Path("a.csv").write_text("name,email,phone\nAna,ANA@example.com,+1 202 555 0143\n")
    body = "Regards,\nBo Kay\n+1 202 555 0199"
    Path("b.eml").write_bytes(mail(body, From="bo@example.org", To='"Lima, Ana" <ana@example.com>'))
    card = "BEGIN:VCARD\nFN:{}\nEMAIL:ana@example.com\nEMAIL:al@example.net\nEND:VCARD\n".format
    Path("c.vcf").write_text(card("Ana Lima") + card("Front desk"))
    columns = ("name", "email", "email 2", "phone")
    assert contacts("a.csv", "b.eml", "c.vcf", columns=columns) == [
        "Ana Lima;ANA@example.com;al@example.net;+1 202 555 0143",
        ";bo@example.org;;",
        "Front desk;ana@example.com;al@example.net;",
    ]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("a@example.com\nb@example.com\n", ";a@example.com; ;b@example.com;"),
        (
            "".join(f"X,{n}@example.com,+1202555014{n}\n" for n in range(3)),
            " ".join(f";{n}@example.com;+1202555014{n}" for n in range(3)),
        ),
        (
            "Name,Email,Manager,Manager phone\nAna,a@example.com,Bo,+12025550143\n",
            "Ana;a@example.com; Bo;;+12025550143",
        ),
        ("Who,Phone\nAna <a@example.com>,+12025550143\n", "Ana;a@example.com;+12025550143"),
        ("Write to a@example.com or call +12025550143.", ""),
    ],
)
def test_other_shapes(contacts, text, rows):
    assert contacts(stdin=text, columns=("name", "email", "phone")) == rows.split()


def test_a_sheet_and_a_long_table_keep_their_rows_together(contacts):
    cells = [("Name", "Phone", "Email"), ("Ana", "+12025550143", "a@example.com")]
    cell = '<c t="str"><v>{}</v></c>'.format
    Path("a.xlsx").write_bytes(
        xlsx("".join(f"<row>{''.join(map(cell, row))}</row>" for row in cells))
    )
    columns = ("name", "phone", "email")
    assert contacts("a.xlsx", columns=columns) == [";".join(cells[1])]
    rows = [(f"A&amp;B {n}", f"+1202555{n:04}", f"a{n}@example.com") for n in range(CHUNK // 400)]
    table = "".join(f"{name},{phone},{'x ' * 400},{email}\n" for name, phone, email in rows)
    expected = [";".join(row).replace("&amp;", "&") for row in rows]
    assert contacts(stdin="Name,Phone,Remark,Email\n" + table, columns=columns) == expected


def test_a_card_that_is_longer_than_a_chunk_is_one_person(contacts):
    note = "word " * (CHUNK // 2)
    card = f"BEGIN:VCARD\nEMAIL:a@example.com\nNOTE:{note}\nFN:Ana\nTEL:+12025550143\nEND:VCARD\n"
    assert contacts(stdin=card, columns=("name", "email", "phone")) == [
        "Ana;a@example.com;+12025550143"
    ]


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("--contains acme", "Ann"),
        ("--excludes KAY --sort az", "Ann Cy Di Ed"),
        ("--domain example.com", "Ann Joann"),
        ("--exclude-domain example.com", "Cy Di Ed"),
        ("--flagged only", "Cy Di"),
        ("--flagged hide", "Ann Joann Ed"),
        ("--flagged only --repair", ""),
        ("--not-in gone.txt", "Joann Cy Di Ed"),
        ("--also-in gone.txt", "Ann"),
        ("--also-in numbers.txt", "Joann"),
    ],
)
def test_filters(contacts, words, names):
    Path("gone.txt").write_text("ANN@example.com")
    Path("numbers.txt").write_text("+41 44 668 18 00")
    assert [name.split()[0] for name in contacts(*words.split())] == names.split()


def test_an_independent_parser_reads_the_cards(command):
    name = "=Zoë, \\ ; " + "日本語" * 30
    assert (
        command("contacts", "-o", "a.vcf", stdin=EXPORT + f'"{name}";;;z@example.com;;;;;\n')[0]
        == 0
    )
    data = Path("a.vcf").read_bytes()
    assert max(len(line.decode().encode()) for line in data.split(b"\r\n")) <= 75
    ann, _, cy, *_, last = vobject.readComponents(data.decode(), validate=True)
    assert (ann.n.value.given, ann.n.value.family, ann.org.value) == (
        "Ann",
        "Lima",
        ["Acme; Söhne"],
    )
    assert [(tel.value, tel.params) for tel in ann.tel_list] == [
        ("+4930901820", {}),
        ("+4930901821", {"TYPE": ["FAX"]}),
    ]
    assert (cy.note.value, last.fn.value) == ("cy@gmial.com: mistyped", name)


def test_a_name_stays_text(command):
    text = "name,email\n=cmd|x\x1b!A1,a@example.com\n"
    assert command("contacts", stdin=text)[1].splitlines()[1].startswith("'=cmd|x\\u001b")
    command("contacts", "-o", "a.xlsx", stdin=text)
    assert openpyxl.load_workbook("a.xlsx").active["A2"].data_type == "s"
    (contact,) = json.loads(command("contacts", "-f", "json", stdin=text)[1])["contacts"]
    assert contact["email"] == [{"value": "a@example.com", "notes": [], "type": ""}]


def test_a_file_named_contacts_does_not_hide_the_command(command):
    Path("contacts").write_text("https://example.com/\n")
    assert command("contacts", stdin=EXPORT)[1].startswith("name,email,phone")
    assert command("--", "contacts")[1] == "https://example.com/\n"


def test_comparing_goes_by_the_rule_for_repeats(command):
    Path("old.txt").write_text("Ann@Example.com bo@example,com http://example.com/a/")
    new = "ann@example.com joann@example.com https://example.com/a"
    status, out, err = command("emails", "--not-in", "old.txt", stdin=new)
    assert (status, out, "bo@example,com" in err) == (0, "joann@example.com\n", True)
    assert command("--also-in", "old.txt", stdin=new)[1] == ""
    assert command("--also-in", "old.txt", "--merge", stdin=new)[1] == "https://example.com/a\n"
    assert command("emails", "--not-in", "missing.txt", stdin=new)[:2] == (1, "")


def test_every_occurrence_has_a_row(command):
    Path("a.md").write_text("[One](/a) b@example.org\n\n[Two](/a) [Out](https://example.org/)")
    Path("b.md").write_text("\n" * CHUNK + "[Three](/a)")
    words = ["a.md", "b.md", "--each", "--base", "https://example.com/", "--scope", "internal"]
    rows = map(json.loads, command(*words, "-f", "jsonl")[1].splitlines())
    assert [(row["file"], row["line"], row["label"], row["scope"]) for row in rows] == [
        ("a.md", 1, "One", "internal"),
        ("a.md", 3, "Two", "internal"),
        ("b.md", CHUNK + 1, "Three", "internal"),
    ]
    _, out, err = command("all", "a.md", "--each", "--excludes", "//")
    assert out == "a.md:1:b@example.org\na.md:1:example.org\na.md:3:example.org\n"
    assert "1 relative link; --base" in err


def test_text_filters_search_labels_as_the_page_does(command):
    text = "[Prices](https://example.com/1) https://example.com/2"
    assert command("--contains", "price", stdin=text)[1] == "https://example.com/1\n"
    assert command("--excludes", "price", stdin=text)[1] == "https://example.com/2\n"
    assert command("--each", "--contains", "price", stdin=text)[1] == "-:1:https://example.com/1\n"


@pytest.mark.parametrize(
    "words",
    [
        "contacts -f lines",
        "contacts --each",
        "-o a.vcf",
        "--each --sort az",
        "--scope outside",
        "--not-in -",
        "--base blog/",
        "emails --keep-opted-out",
    ],
)
def test_wrong_use(command, words):
    assert command(*words.split())[:2] == (2, "")
