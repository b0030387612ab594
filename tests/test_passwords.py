"""A password that was stripped is nowhere, and the formats for sharing never hold one."""

import io
import zipfile
from pathlib import Path
from urllib.parse import quote

import pytest

import linksift
import test_cli

command = test_cli.command
LINK = "https://deploy:hunter2@example.com/x"
SAFE_LINK = f"https://eur01.safelinks.protection.outlook.com/?url={quote(LINK, safe='')}&data=1"
TEXTS = [
    LINK,
    f"[{LINK}]({LINK})",
    f'<a href="{LINK}">deploy:hunter2@example.com/x</a>',
    f'<a href="{LINK}">https://deploy:hunter2…</a>',
    f'<a href="https://example.org/">Copy {LINK} from here</a>',
    f"{LINK}?utm_source=x.Then",
    LINK.replace("/", "\\/"),
    LINK.replace("@", "&#64;"),
    LINK.replace("deploy", "ana@example.org"),
    LINK.replace("hunter2", "a@b&hunter2"),
    f"https://example.org/?next={LINK}",
    f"https://example.org/?next={quote(LINK, safe='')}",
    SAFE_LINK,
    "https://urldefense.proofpoint.com/v2/url?u=https-3A__deploy-3Ahunter2-40example.com_x&d=D",
]
NEAR_MISSES = [
    LINK.replace(".com", ",com"),
    LINK.replace("hunter2", "a#hunter2"),
    LINK.replace("https", "hxxps"),
    LINK.replace("://", "//"),
]


@pytest.mark.parametrize("more", ["", "--each", "--unwrap --merge", "--no-decode", "--repair"])
@pytest.mark.parametrize("text", TEXTS + NEAR_MISSES)
def test_once_stripped_it_is_in_no_column_and_no_message(command, text, more):
    for format in ("json", "csv"):
        words = "all", "--strip-credentials", "-f", format, *more.split()
        status, out, err = command(*words, stdin=text)
        assert (status, "example" in out + err) == (0, True)
        assert "hunter2" not in out + err


def test_nor_in_a_workbook_or_the_library(command):
    text = "\n".join(TEXTS + NEAR_MISSES)
    command("all", "--strip-credentials", "-o", "a.xlsx", stdin=text)
    sheet = zipfile.ZipFile(io.BytesIO(Path("a.xlsx").read_bytes())).read(
        "xl/worksheets/sheet1.xml"
    )
    result = repr(linksift.extract(text, strip_credentials=True))
    for written in (sheet.decode(), result):
        assert "https://example.com/x" in written
        assert "hunter2" not in written


def test_other_changes_keep_their_original(command):
    words = "--strip-credentials", "--strip-tracking", "-f", "csv"
    assert ",https://example.com/x?gclid=1," in command(*words, stdin=f"{LINK}?gclid=1")[1]


@pytest.mark.parametrize("more", ["", "--each", "--no-decode"])
@pytest.mark.parametrize("text", TEXTS)
def test_a_defanged_list_holds_none(command, text, more):
    out = command("-f", "defanged", *more.split(), stdin=text)[1]
    assert out.startswith("hxxps")
    assert "hunter2" not in out


@pytest.mark.parametrize("text", TEXTS + NEAR_MISSES)
def test_nor_does_a_list_of_domains(command, text):
    assert "hunter2" not in command("domains", "--repair", "-f", "csv", stdin=text)[1]


@pytest.mark.parametrize("format", ["csv", "json", "vcf"])
@pytest.mark.parametrize(
    "text",
    [
        f"Name,Email,Website\nAna,ana@example.org,{LINK}\n",
        f"BEGIN:VCARD\nFN:Ana\nEMAIL:ana@example.org\nURL:{LINK}\nEND:VCARD\n",
    ],
)
def test_nor_does_a_contacts_website(command, text, format):
    out = command("contacts", "-f", format, stdin=text)[1]
    assert "https://example.com/x" in out
    assert "hunter2" not in out


@pytest.mark.parametrize(
    "link",
    [
        "https://example.com/@ana",
        "https://example.com:8080/?to=ana@example.org",
        "https://example.com/?u=https://example.org:8080&to=ana@example.org",
        "https://example.com/?u=https%3A%2F%2Fexample.org%3A8080%2Fana%40example.org",
    ],
)
def test_what_is_no_password_stays(link):
    assert [match.value for match in linksift.find(link, strip_credentials=True)] == [link]


def test_the_plain_list_gives_the_link_whole(command):
    assert command(stdin=LINK)[1] == LINK + "\n"
