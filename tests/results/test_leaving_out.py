"""Nobody who asked not to be written to is let through."""

import csv
import io
from pathlib import Path

import pytest

import test_cli
from file_makers import PNG, mail, packed, xlsx

command = test_cli.command
PEOPLE = """Name,Email,Email 2,Phone
Ann,ann@example.com,ann@example.org,+44 20 7946 0958
Bo,bo@example.com,,(202) 555-0143 x7
Pat,pat@example.com,,030 901820
Cy,cy@gmial.com,,
"""


@pytest.fixture
def sheet(command):
    """The names on the contact sheet, and the messages."""

    def run(*words, stdin=PEOPLE):
        status, out, err = command("contacts", *words, stdin=stdin)
        assert status == 0
        return " ".join(row["name"] for row in csv.DictReader(io.StringIO(out))), err

    return run


@pytest.mark.parametrize(
    "more", ["", "--e164", "--region FR --e164", "--exclude-domain example.org"]
)
@pytest.mark.parametrize(
    ("listed", "gone"),
    [
        ("ANN@example.org", "Ann"),
        ("zed@example.com\n+442079460958", "Ann"),
        ("020 7946 0958", "Ann"),
        ("Phone: 442079460958", "Ann"),
        ("+1 202 555 0143", "Bo"),
        ("+49 30 901820", "Pat"),
        ("pat@example,com", "Pat"),
        ("pat@example.con", "Pat"),
        ("pat (at) example.com", "Pat"),
        ("cy@gmail.com", "Cy"),
    ],
)
def test_any_address_or_number_removes_the_whole_person(sheet, listed, gone, more):
    Path("list.txt").write_text(listed)
    names, err = sheet("--not-in", "list.txt", *more.split())
    assert names.split() == [name for name in ("Ann", "Bo", "Pat", "Cy") if name != gone]
    assert "removed 1 person found in list.txt" in err


@pytest.mark.parametrize("listed", ["+49 20 7946 0958", "+1 202 555 0143 x8", "joann@example.com"])
def test_another_number_or_address_removes_nobody(sheet, listed):
    Path("list.txt").write_text(listed)
    assert sheet("--not-in", "list.txt")[0] == "Ann Bo Pat Cy"


def test_the_lists_of_addresses_and_numbers_lose_the_same(command):
    Path("list.txt").write_text("pat@example,com\n02079460958\n")
    for kind, gone, kept in ("emails", "pat@", "bo@"), ("phones", "7946", "0143"):
        _, out, err = command(kind, "--not-in", "list.txt", stdin=PEOPLE)
        assert (gone in out, kept in out) == (False, True)
        assert "list.txt: took the likeliest reading of 1, such as" in err
        assert "removed 1 found in list.txt" in err
    assert command("emails", "--also-in", "list.txt", stdin=PEOPLE)[1] == ""


def test_several_lists_and_a_folder(sheet):
    Path("lists").mkdir()
    Path("lists/a.txt").write_text("ann@example.com")
    Path("lists/b.eml").write_bytes(mail(From="bo@example.com", attachments=[("logo.png", PNG)]))
    Path("lists/c.png").write_bytes(PNG)
    Path("d.txt").write_text("pat@example.com")
    names, err = sheet("--not-in", "lists", "--not-in", "d.txt")
    assert names == "Cy"
    assert "2 people found in lists\nlinksift: removed 1 person found in d.txt" in err


@pytest.mark.parametrize("words", ["contacts", "emails", "emails --each"])
@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("b.xlsx", b"PK\3\4cut"),
        ("b.csv", bytes(4096)),
        ("b.zip", packed({"c.txt": "bo@example.com", "d.docx": "PK\3\4cut"})),
        ("b.eml", mail(attachments=[("c.xlsx", b"PK\3\4cut")])),
    ],
    ids=["damaged", "zeroed", "in an archive", "in a mail"],
)
def test_nothing_is_written_if_a_part_of_a_list_is_unread(command, words, name, data):
    Path("lists").mkdir()
    Path("lists/a.txt").write_text("ann@example.com")
    Path("lists", name).write_bytes(data)
    for path in ("lists", f"lists/{name}"):
        status, out, err = command(*words.split(), "--not-in", path, "-qo", "out.csv", stdin=PEOPLE)
        assert (status, out, Path("out.csv").exists()) == (1, "", False)
        assert name in err
        assert "nothing was written" in err


@test_cli.posix
def test_a_link_that_is_not_followed_is_an_unread_part(command):
    Path("lists").mkdir()
    Path("a.txt").write_text("ann@example.com")
    Path("lists/a.txt").symlink_to("../a.txt")
    assert command("emails", "--not-in", "lists", stdin=PEOPLE)[:2] == (1, "")


@pytest.mark.parametrize(
    ("column", "marked", "unmarked"),
    [
        ("Unsubscribed", "yes", "no"),
        ("Unsubscribed", "TRUE", "FALSE"),
        ("Unsubscribed", "✓", ""),
        ("Email Opt Out", "1", "0"),
        ("HasOptedOutOfEmail", "true", "false"),
        ("Do not contact", "x", "-"),
        ("Do Not Call", "Y", "N"),
        ("Do not allow Emails", "Do Not Allow", "Allow"),
        ("unsubscribed_at", "2024-03-01 10:15", "0000-00-00 00:00:00"),
        ("Unsubscribe reason", "No longer interested", "N/A"),
        ("Abgemeldet", "ja", "nein"),
        ("Désabonné", "oui", "non"),
        ("Status", "unsubscribed", "subscribed"),
        ("Remark", "Do not contact", "no email"),
    ],
)
def test_a_marked_row_is_left_out_and_can_be_taken_back(sheet, column, marked, unmarked):
    text = f"Name,Email,{column}\nAnn,ann@example.com,{marked}\nBo,bo@example.com,{unmarked}\n"
    names, err = sheet(stdin=text)
    assert names == "Bo"
    assert f'removed 1 person who opted out, by the column "{column}"; --keep-opted-out' in err
    assert sheet("--keep-opted-out", stdin=text) == ("Ann Bo", "")


@pytest.mark.parametrize(
    ("column", "cell"),
    [
        ("Unsubscribe link", "example.com/u/7"),
        ("Unsubscribe", "https://example.com/u/7"),
        ("Unsubscribe token", "a81f"),
        ("Subscribed", "yes"),
        ("Company", "DNC"),
        ("Action", "Unsubscribe"),
    ],
)
def test_what_only_speaks_of_unsubscribing_is_no_mark(sheet, column, cell):
    assert sheet(stdin=f"Name,Email,{column}\nAnn,ann@example.com,{cell}\n")[0] == "Ann"


def test_a_mark_follows_the_address_into_other_files(sheet):
    rows = [
        ("Name", "Email", "Phone", "Manager", "Manager email", "Opted out"),
        ("Bob Kay", "bob@example.com", "+12025550100", "Di", "di@example.com", "yes"),
        ("Cy", "cy@example.com", "+12025550100", "Di", "di@example.com", ""),
        ("Ed", "none@example.com", "+12025550101", "Flo", "flo@example.com", "yes"),
        ("Gus", "none@example.com", "+12025550102", "", "", ""),
    ]
    cell = '<c t="str"><v>{}</v></c>'.format
    Path("a.xlsx").write_bytes(xlsx("".join(f"<row>{''.join(map(cell, r))}</row>" for r in rows)))
    Path("b.eml").write_bytes(mail(From="Robert Kay <BOB@example.com>"))
    assert sheet("b.eml", "a.xlsx")[0] == "Di Cy Gus"
