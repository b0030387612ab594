"""A program that was written against a release gets the same from today's package."""

import json
import re

import pytest

from file_makers import one_of_each
from releases import released_sources, run_python
from tools.history import RELEASES
from tools.project import ROOT

TEXT = """name,link,phone
Ana,https://ann:pw@www.example.com/a?utm_source=x&amp;id=7,2025550143
Write to jörg@example.de or ana@example,com about backup.zip, or try 020 7946 0958.
"""
PROGRAM = """
import dataclasses, inspect, json, pathlib, linksift

def plain(value):
    return dataclasses.asdict(value) if dataclasses.is_dataclass(value) else str(value)

public = {name: getattr(linksift, name) for name in linksift.__all__}
files = {path.name: path.read_bytes() for path in pathlib.Path().glob("*.*")}
texts = {name: linksift.read_file(data, name) for name, data in files.items()}
print(json.dumps({
    "arguments": {
        name: list(inspect.signature(each).parameters)
        for name, each in public.items() if inspect.isfunction(each)
    },
    "texts": texts,
    "results": {
        kind: [linksift.extract(texts["a.csv"], kind), *linksift.find(texts["a.csv"], kind)]
        for kind in ("url", "email", "domain", "phone")
    },
}, default=plain))
"""
COMMANDS = [
    "all a.csv --format json --excludes ana",  # "Ana" is a label, which this did not search
    "all a.csv a.docx a.xlsx a.eml --format json",
    "all a.csv --format json --registrable --region GB --e164 --strip-tracking --strip-credentials",
]


@pytest.fixture(scope="module", params=RELEASES)
def release(request, tmp_path_factory):
    return released_sources(request.param, tmp_path_factory.mktemp("release"))


@pytest.fixture
def then_and_now(release, tmp_path):
    for name, data in {**one_of_each(), "a.csv": TEXT.encode()}.items():
        (tmp_path / name).write_bytes(data)
    return lambda *words: [run_python(each, *words, cwd=tmp_path) for each in (release, ROOT)]


def as_released(now, then):
    """Today's value, less the keys that were added since."""
    if isinstance(then, dict):
        return {key: as_released(now[key], value) for key, value in then.items()}
    if isinstance(then, list):
        return [as_released(*pair) for pair in zip(now, then, strict=True)]
    return now


@pytest.mark.parametrize(
    "words", [["-c", PROGRAM], *(["-m", "linksift", *words.split()] for words in COMMANDS)]
)
def test_the_library_and_the_json_export(then_and_now, words):
    then, now = map(json.loads, then_and_now(*words))
    assert as_released(now, then) == then


def test_the_csv_export_only_gains_columns(then_and_now):
    then, now = (
        out.splitlines() for out in then_and_now("-m", "linksift", "all", "a.csv", "-f", "csv")
    )
    assert len(then) > 4
    assert [new[: len(old)] for new, old in zip(now, then, strict=True)] == then


def test_no_flag_goes(then_and_now):
    then, now = (set(re.findall(rb"--[\w-]+", out)) for out in then_and_now("-m", "linksift", "-h"))
    assert len(then) > 20
    assert then <= now


def test_no_note_code_goes(release):
    manuals = ((each / "docs" / "notes.md").read_text("utf-8") for each in (release, ROOT))
    then, now = (set(re.findall(r"^\| `(\w+)` \|", manual, re.M)) for manual in manuals)
    assert len(then) > 20
    assert then <= now
