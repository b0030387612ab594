"""Folders, dropped and picked, in the hosted page and in the saved file."""

import csv
import io

import pytest
from playwright.sync_api import expect

from file_makers import PNG, docx, run
from linksift._cli import main
from tools.pages import messages

FILES = {
    "a b.txt": b"\nhttps://example.com/3",
    "B.docx": docx(f"<w:p>{run('https://example.com/1')}</w:p>"),
    "a/deep/ü.txt": b"https://example.com/2",
    "a/cut.docx": b"PK\3\4cut",
    "a/photo.png": PNG,
    "photo.png": PNG,
    ".git/config": b"https://example.org/",
    "a/.DS_Store": b"\0\0\0\1Bud1",
}


def make_folder(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def pick(app, folder):
    with app.page.expect_file_chooser() as chooser:
        app.button("Open folder").click()
    chooser.value.set_files(folder)


def drop(app, *paths):
    """As the system does, so that the browser reads them from disk."""
    debugger = app.page.context.new_cdp_session(app.page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for type in ("dragEnter", "dragOver", "drop"):
        debugger.send("Input.dispatchDragEvent", {"type": type, "x": 200, "y": 300, "data": data})


def entries(app):
    return app.field("Files and large pastes").get_by_role("listitem")


def places(export):
    rows = csv.DictReader(io.StringIO(export.decode("utf-8-sig")))
    return [(row["value"], row["file"].replace("\\", "/"), row["line"]) for row in rows]


@pytest.fixture(params=["hosted", "saved"])
def edition(request, newcomer, dist):
    if request.param == "hosted":
        return request.getfixturevalue("app")
    return newcomer(offline=True).open((dist / "linksift.html").as_uri())


@pytest.mark.parametrize("add", [pick, drop])
def test_a_folder_gives_what_the_command_does(edition, add, tmp_path, monkeypatch):
    app = edition
    add(app, make_folder(tmp_path / "work", FILES))
    expect(app.values).to_have_text([f"https://example.com/{number}" for number in (1, 2, 3)])
    expect(entries(app)).to_have_count(1)
    expect(entries(app)).to_contain_text("6 files")
    expect(app.alert.get_by_role("paragraph")).to_have_text(
        [
            "work/a/cut.docx: the file is damaged or incomplete",
            "work: pictures and other files with no text were left out: 2",
        ]
    )
    expect(app.page.locator("input[type=file]")).to_have_count(1)
    app.button("https://example.com/2").click()
    expect(app.page.locator("#chosen")).to_contain_text("work/a/deep/ü.txt")

    app.button("Export").click()
    monkeypatch.chdir(tmp_path)
    assert main(["work", "-q", "-o", "list.csv"]) == 1  # one file is damaged
    assert places(app.download("CSV")[1]) == places((tmp_path / "list.csv").read_bytes())


def test_a_thousand_files_are_one_entry_and_one_line(app, tmp_path):
    files = {f"{number:03}.txt": b"https://example.com/%d" % number for number in range(700)}
    files |= {f"photos/{number}.png": PNG for number in range(300)}
    (tmp_path / "loose.txt").write_text("https://example.org/")
    drop(app, make_folder(tmp_path / "work", files), tmp_path / "loose.txt")
    app.expect_found(701)
    expect(entries(app)).to_have_count(2)
    expect(entries(app).last).to_contain_text("1,000 files")
    expect(app.alert).to_have_text("work: pictures and other files with no text were left out: 300")
    app.button("Dismiss").click()
    app.enter("www.example.net", 702)
    expect(app.alert).to_be_empty()

    app.button("Remove work").click()
    app.expect_found(2)
    app.box.press("ControlOrMeta+Z")
    app.expect_found(702)


def test_small_files_keep_their_order_among_large_ones_and_one_that_is_gone(app, tmp_path):
    files = {f"{number:03}.txt": b"www.example.com/%d\n" % number for number in range(120)}
    files["060.txt"] += b"words\n" * 20_000
    folder = make_folder(tmp_path / "work", files)
    pick(app, folder)
    links = [f"www.example.com/{number}" for number in range(120)]
    app.expect_found(120)
    assert app.copy().split() == links

    app.button("Remove work").click()
    expect(app.status).to_have_text("Ready")  # until then, the worker may still hold the files
    (folder / "007.txt").unlink()
    app.box.press("ControlOrMeta+Z")
    app.expect_found(119)
    expect(app.alert).to_contain_text("work/007.txt")
    assert app.copy().split() == links[:7] + links[8:]


@pytest.mark.parametrize("add", [pick, drop])
def test_links_out_of_a_folder_are_not_followed(edition, add, tmp_path):
    app = edition
    make_folder(tmp_path, {"work/a.txt": b"www.example.com", "other/b.txt": b"www.example.org"})
    for name, target in {"dir": "../other", "file.txt": "../other/b.txt"}.items():
        (tmp_path / "work" / name).symlink_to(target)
    add(app, tmp_path / "work")
    expect(app.values).to_have_text(["www.example.com"])


def test_a_folder_with_no_files_and_a_guess_in_a_folder_are_told(app, tmp_path):
    drop(app, make_folder(tmp_path / "empty", {".DS_Store": b""}))
    expect(app.alert).to_have_text("The folder empty has no files to read.")
    drop(app, make_folder(tmp_path / "old", {"a.txt": "www.example.com/café".encode("cp1252")}))
    expect(app.alert).to_contain_text("old/a.txt: not valid UTF-8, so read as")


@pytest.mark.parametrize("language", messages())
def test_the_buttons_fit_at_every_width(newcomer, url, language):
    page = newcomer(has_touch=True).page
    page.goto(f"{url}?lang={language}")
    button = page.get_by_label(messages()[language]["input.open_folder"])
    boxes = page.locator("html, #input .card-head, #input button")
    overflowing = "(all) => all.filter((each) => each.scrollWidth > each.clientWidth).length"
    for width in (360, 768, 1152):  # the narrowest of each layout
        page.set_viewport_size({"width": width, "height": 640})
        expect(button).to_be_in_viewport(ratio=1)
        assert boxes.evaluate_all(overflowing) == 0, width
