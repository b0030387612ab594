"""The links that were lost and added between two versions."""

import csv
import io
import json
import zipfile

import pytest

import test_cli

command = test_cli.command

OLD = {
    "index.html": '<a href="https://example.com/a/">A</a> <a href="next.html">Next</a>',
    "blog/post.html": '<a href="https://example.org/gone">Gone</a>\n<a href="/about">Us</a>',
    "blog/old.html": "https://example.org/moved",
}
NEW = {
    "index.html": '<a href="http://www.example.com/a#top">A</a> https://example.org/moved',
    "blog/post/index.html": '<a href="/about">Us</a>\n<a href="https://example.net/">=New</a>',
}
CHANGES = [
    ("lost", "/next.html", "index.html"),
    ("added", "https://example.org/moved", "index.html"),
    ("lost", "https://example.org/moved", "blog/old.html"),
    ("lost", "https://example.org/gone", "blog/post.html"),
    ("added", "https://example.net/", "blog/post/index.html"),
]


@pytest.fixture
def sites(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder, files in ("old", OLD), ("new", NEW):
        for name, text in files.items():
            (tmp_path / folder / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / folder / name).write_text(text)


def rows_of(out):
    return [(row["change"], row["value"], row["file"]) for row in csv.DictReader(io.StringIO(out))]


def test_two_folders_are_compared_file_by_file(sites, command):
    status, out, err = command("compare", "old", "new")
    assert (status, rows_of(out), err) == (0, CHANGES, "linksift: 3 lost, 2 added\n")
    assert ",'=New,2" in out


def test_two_files_are_compared_whatever_their_names(sites, command):
    out = command("compare", "old/blog/old.html", "new/index.html", "-f", "json")[1]
    assert [(each["change"], each["value"]) for each in json.loads(out)["changes"]] == [
        ("added", "http://www.example.com/a#top")
    ]


def test_an_archive_is_compared_as_its_folder(command, tmp_path):
    for name in "old", "new":
        with zipfile.ZipFile(tmp_path / f"{name}.zip", "w") as archive:
            archive.writestr(f"{name}/a.txt", "https://example.com/a")
            archive.writestr(f"{name}/b.txt", f"https://example.com/{name}")
    assert rows_of(command("compare", str(tmp_path / "old.zip"), str(tmp_path / "new.zip"))[1]) == [
        ("lost", "https://example.com/old", "old/b.txt"),
        ("added", "https://example.com/new", "new/b.txt"),
    ]


def test_a_version_that_cannot_be_read_gives_no_changes(sites, command):
    status, out, err = command("compare", "old", "missing")
    assert (status, out, "missing" in err) == (1, "", True)


@pytest.mark.parametrize("words", ["old", "old new -f lines", "old new --contains a"])
def test_wrong_use_is_refused(sites, command, words):
    assert command("compare", *words.split())[:2] == (2, "")
