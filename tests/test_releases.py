"""The two promises: documented programs keep working, and what was stored keeps its format."""

import csv
import doctest
import io
import json
import re
import shutil
from pathlib import Path

import pytest

import linksift
from file_makers import one_of_each
from manual import commands_in, examples_in, pages_of, run_command
from releases import released_sources, run_python
from tools.history import RELEASES
from tools.project import ROOT

CHANGELOG = (ROOT / "CHANGELOG.md").read_text("utf-8")
# What is gone since the last release.
BREAKS = {"read_file", "--in-labels"}
# The last release's examples that show a suggestion for what is now listed.
NEW_DEFAULTS = {"each.suggestions for each in (*result.items, *result.unread)"}
# Examples with national numbers, which are now listed with no region.
NOW_LISTED = {"read()", 'read(region="GB")'}
# The changelog has the upgrade step for each.
CHANGED_COMMANDS = {
    "linksift post.html --no-assets",
    "linksift contacts export.csv --e164 --not-in unsubscribed.txt",
}
TEXT = """name,link,phone
Ana,https://ann:pw@www.example.com/a?utm_source=x&amp;id=7,2025550143
Write to jörg@example.de or ana@example,com about backup.zip or try 0207 94 609 58.
"""
CONTACTS = """First name,Last name,Company,Email,Phone,Fax,Website
Ann,Lima,Acme,ann@example.com,+1 202 555 0143,+1 202 555 0144,example.com
Cy,Dorn,,cy@gmial.com,,,
"""


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    return {each: released_sources(each, tmp_path_factory.mktemp("release")) for each in RELEASES}


@pytest.fixture
def last(sources):
    return sources[RELEASES[-1]]


@pytest.fixture
def then_and_now(sources, tmp_path):
    files = {**one_of_each(), "a.csv": TEXT.encode(), "people.csv": CONTACTS.encode()}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)

    def run(words, release=RELEASES[-1]):
        return [
            run_python(each, "-m", "linksift", *words.split(), cwd=tmp_path)
            for each in (sources[release], ROOT)
        ]

    return run


def test_the_changelog_names_this_version_and_each_break():
    assert re.search(r"^## (.*)", CHANGELOG, re.M)[1] == linksift.__version__
    assert [name for name in BREAKS if f"`{name}" not in CHANGELOG] == []


def test_the_last_releases_python_examples(last, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for page in pages_of(last):
        test = examples_in(page)
        changed = BREAKS | NEW_DEFAULTS
        test.examples = [e for e in test.examples if not any(each in e.source for each in changed)]
        test.examples = [e for e in test.examples if e.source.strip() not in NOW_LISTED]
        runner.run(test)
    assert (runner.tries > 50, runner.failures) == (True, 0)


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_the_last_releases_commands(last, tmp_path_factory):
    """Messages may change their wording, so only the output and the status count."""
    compared = 0
    for page in pages_of(last):
        folders = {each: tmp_path_factory.mktemp("page") for each in (last, ROOT)}
        for command, _ in commands_in(page):
            then, now = (run_command(command, *each) for each in folders.items())
            if not command.startswith(tuple(CHANGED_COMMANDS)):
                assert (now.returncode, now.stdout) == (then.returncode, then.stdout), command
            compared += 1
    assert compared > 20


def test_no_name_or_flag_goes_but_the_breaks(last, then_and_now):
    names = run_python(last, "-c", "import linksift; print(*linksift.__all__)").decode().split()
    then, now = (set(re.findall(r"--[\w-]+", out.decode())) for out in then_and_now("-h"))
    assert {*names, *then} - {*linksift.__all__, *now} == BREAKS


def test_no_note_code_goes(last):
    manuals = ((each / "docs" / "notes.md").read_text("utf-8") for each in (last, ROOT))
    then, now = (set(re.findall(r"^\| `(\w+)` \|", manual, re.M)) for manual in manuals)
    assert len(then) > 20
    assert then <= now


def as_released(now, then):
    """Today's value, less the keys that were added since."""
    if isinstance(then, dict):
        return {key: as_released(now[key], value) for key, value in then.items()}
    if isinstance(then, list):
        return [as_released(*pair) for pair in zip(now, then, strict=True)]
    return now


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize(
    "words",
    ["a.csv a.docx a.xlsx a.eml", "a.csv --registrable --region GB --e164 --strip-tracking"],
)
def test_the_json_export_only_gains_keys(then_and_now, release, words):
    then, now = map(json.loads, then_and_now(f"all -f json {words}", release))
    assert as_released(now, then) == then


@pytest.mark.parametrize("release", RELEASES)
def test_the_csv_export_only_gains_columns(then_and_now, release):
    then, now = (out.splitlines() for out in then_and_now("all a.csv -f csv", release))
    assert len(then) > 4
    assert [new[: len(old)] for new, old in zip(now, then, strict=True)] == then


@pytest.mark.parametrize("format", ["csv", "json", "vcf"])
def test_a_contact_sheet_keeps_its_format(then_and_now, format):
    then, now = then_and_now(f"contacts people.csv -f {format}")
    assert b"Ann Lima" in then
    if format == "json":
        assert as_released(json.loads(now), json.loads(then)) == json.loads(then)
    else:
        assert now.replace(b",'+", b",+") == then  # CSV is guarded for spreadsheets


@pytest.mark.parametrize("format", ["csv", "xlsx", "vcf"])
def test_a_released_contact_sheet_opens_whole(then_and_now, tmp_path, format):
    stored, _ = then_and_now(f"contacts people.csv -f {format}")
    Path(tmp_path, f"stored.{format}").write_bytes(stored)
    _, reopened = then_and_now(f"contacts stored.{format}")
    rows = csv.DictReader(io.StringIO(reopened.decode()))
    ann, cy = ({cell.removeprefix("'") for cell in row.values()} for row in rows)
    assert {"Ann Lima", "ann@example.com", "+1 202 555 0143", "+1 202 555 0144", "Acme"} <= ann
    assert {"Cy Dorn", "cy@gmial.com"} <= cy
