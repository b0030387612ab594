"""What a source knows of a person reaches every format, and is read back from it."""

import csv
import io
from dataclasses import replace
from pathlib import Path

import pytest
import vobject

import linksift
import test_cli

command = test_cli.command
CARDS = """BEGIN:VCARD
VERSION:3.0
FN:Ann Marie Lima
N:Lima;Ann;Marie;;
ORG:Acme\\; Söhne;Sales
TITLE:Head of Sales
EMAIL:ann@example.com
EMAIL:ann@example.net
TEL;TYPE=WORK,FAX:+1 202 555 0140
TEL;TYPE=WORK;TYPE=CELL:+1 202 555 0141
TEL;WORK:+1 202 555 0142
TEL;TYPE="home,voice":+1 202 555 0143
ADR;TYPE=WORK:;Suite 4;1 Main St;Boston;MA;02110;USA
URL:https://example.com/ann
END:VCARD
BEGIN:VCARD
FN:Bo van Kay
TEL:+44 20 7946 0958
END:VCARD
BEGIN:VCARD
FN:Dorn Ltd
ORG:Dorn Ltd
EMAIL;TYPE=WORK:info@example.org
END:VCARD
BEGIN:VCARD
N:;Cy;Lee;;
ORG:;Sales
EMAIL:cy@example.org
END:VCARD
"""


def read(data, name):
    return linksift.contacts(linksift.read_document(data, name))


@pytest.mark.parametrize("source", [CARDS, linksift.read_document(CARDS.encode(), "a.vcf")])
def test_a_card_keeps_what_it_knows(source):
    ann, bo, dorn, cy = linksift.contacts(source, e164=True)
    assert (ann.first_name, ann.last_name, ann.job_title) == ("Ann", "Lima", "Head of Sales")
    assert ann.address == ("1 Main St, Suite 4", "Boston", "MA", "02110", "USA")
    assert [ann.types[each] for each in ann.phones] == ["mobile", "work", "home"]
    assert ann.faxes == ("+12025550140",)
    assert (bo.name, bo.first_name) == ("Bo van Kay", "")
    assert (dorn.name, dorn.organisation) == ("", "Dorn Ltd")
    assert (cy.name, cy.first_name, cy.last_name, cy.organisation) == ("Cy Lee", "Cy", "", "")


@pytest.mark.parametrize("format", ["csv", "xlsx", "json", "jsonl", "vcf", "google", "outlook"])
def test_every_format_reads_back_to_the_same_people(command, tmp_path, format):
    path = Path(tmp_path, "out.csv" if format in ("google", "outlook") else f"out.{format}")
    assert command("contacts", "-f", format, "-o", str(path), stdin=CARDS)[0] == 0
    expected = linksift.contacts(CARDS)
    if format == "outlook":  # it has no types for addresses
        expected[2] = replace(expected[2], types={})
    assert read(path.read_bytes(), path.name) == expected


@pytest.mark.parametrize(
    ("format", "cells"),
    [
        ("csv", {"phone": "'+1 202 555 0141", "phone type": "mobile", "postcode": "'02110"}),
        ("google", {"Phone 1 - Value": "+1 202 555 0141", "Phone 4 - Label": "Work Fax"}),
        ("google", {"Middle Name": "Marie", "Address 1 - Postal Code": "02110"}),
        ("outlook", {"Mobile Phone": "+1 202 555 0141", "Business Fax": "+1 202 555 0140"}),
    ],
)
def test_only_an_address_book_gets_plain_numbers(command, format, cells):
    _, out, _ = command("contacts", "-f", format, stdin=CARDS)
    assert cells.items() <= next(csv.DictReader(io.StringIO(out))).items()


@pytest.mark.parametrize("format", ["google", "outlook"])
def test_an_address_book_gets_every_value_and_no_formula(command, format):
    emails = [f"a{nth}@example.com" for nth in range(12)]
    card = "BEGIN:VCARD\nFN:=SUM(A1)\n" + "".join(f"EMAIL:{each}\n" for each in emails)
    _, out, _ = command("contacts", "-f", format, stdin=card)
    assert "'=SUM(A1)" in out
    assert [each for each in emails if each not in out] == []


def test_another_program_reads_the_parts_of_a_card(command):
    _, out, _ = command("contacts", "-f", "vcf", stdin=CARDS)
    ann, _, _, cy = vobject.readComponents(out)
    assert (ann.adr.value.city, ann.tel_list[1].type_param) == ("Boston", "CELL")
    assert (cy.n.value.family, cy.n.value.given, cy.n.value.additional) == ("", "Cy", "Lee")


def test_a_directory_entry_keeps_what_it_knows():
    entry = "dn: cn=Ann\ncn: Ann Lima\ntitle: Chef\nmobile: +1 202 555 0141\nl: Boston\n\n"
    (ann,) = read(entry.encode(), "a.ldif")
    assert (ann.job_title, ann.address.city, *ann.types.values()) == ("Chef", "Boston", "mobile")


@pytest.mark.parametrize("step", [1, -1])
def test_a_table_names_a_person_before_a_mail_does(command, tmp_path, step):
    files = {
        "a.txt": 'From: "KAY Bo (EXT)" <bo@example.com>\nTo: "Bo Kay at Acme" <bo@example.com>\n',
        "b.csv": "Name,Email\nBo Kay,bo@example.com\n",
    }
    for name, text in files.items():
        Path(tmp_path, name).write_text(text)
    _, out, _ = command("contacts", *[str(tmp_path / name) for name in files][::step])
    assert [row["name"] for row in csv.DictReader(io.StringIO(out))] == ["Bo Kay"]


def test_values_with_no_owner_can_be_added(command):
    text = "To: Ann <ann@example.com>\n\nAsk bo@example.com or ann@example.com about it."
    assert len(linksift.contacts(text)) == 1
    _, out, err = command("contacts", "--keep-unowned", stdin=text)
    assert (out.splitlines()[1:], err) == (["Ann,ann@example.com,,,,", ",bo@example.com,,,,"], "")
