"""Rich text and files."""

import gzip
import json
import re
import runpy
import zipfile
from email.message import EmailMessage

import pytest
from playwright.sync_api import expect

from container_makers import mbox, tarred
from file_makers import docx, one_of_each, packed, pdf, pdf_link, run
from linksift._document import MAX_TEXT
from shared_data import SHARED, needs_shared

PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(20)


def test_rich_text_gives_its_hidden_links_and_loads_nothing(app, server):
    html = (
        '<p>See <a href="https://example.com/prices?a=1&amp;b=2">our prices</a> and '
        '<a href="https://example.org/">https://example.org/</a>'
        f'<img src="{server.url}tracker.png"></p>'
    )
    app.box.fill("Before. ")
    app.paste("See our prices and https://example.org/", html)
    expect(app.page.locator("#paste-note")).to_contain_text("1 link was hidden behind words")
    expect(app.values.first).to_have_text("https://example.com/prices?a=1&b=2")
    expect(app.status).to_contain_text("0 repeats removed")
    assert app.box.input_value().startswith("Before. See our prices https://example.com/prices")
    assert not any("tracker.png" in request for request in server.requests)


def test_a_copied_page_keeps_the_browsers_own_text_and_its_exact_targets(app):
    with app.page.context.new_page() as source:
        source.set_content(
            '<p>Watch <a href="https://example.com/wiki/Hello!">the film</a> tonight.</p>'
            '<div style="display:flex"><span>Email</span><span>bob@example.org</span></div>'
            '<p><a href="https://example.com/help">Phone</a>: 2025550143</p>'
        )
        source.keyboard.press("ControlOrMeta+A")
        source.keyboard.press("ControlOrMeta+C")
    app.box.press("ControlOrMeta+V")
    links = ["https://example.com/wiki/Hello!", "https://example.com/help"]
    expect(app.values).to_have_text(links)
    app.box.press("ControlOrMeta+Home")
    app.box.press_sequentially("www.example.net ")
    expect(app.values).to_have_text(["www.example.net", *links])
    for tab, value in (("Emails", "bob@example.org"), ("Phones", "2025550143")):
        app.tab(tab).click()
        expect(app.values).to_have_text([value])


def test_rich_text_without_hidden_links_is_pasted_as_it_is(app):
    app.paste("a\thttps://example.org/", "<table><tr><td>a<td><b>https://example.org/</b></table>")
    app.expect_found(1)
    expect(app.box).to_have_value("a\thttps://example.org/")
    expect(app.page.locator("#paste-note")).to_be_empty()


def test_a_bad_file_is_named_while_the_others_and_the_text_go_on(app):
    app.enter("https://example.com/typed", 1)
    app.upload(
        {
            "photo.png": PNG,
            "letter.docx": docx(f"<w:p>{run('https://example.com/word')}</w:p>"),
            "leaflet.pdf": pdf("(Shop) Tj", pdf_link("https://example.com/pdf")),
        }
    )
    expect(app.alert).to_contain_text("photo.png")
    expect(app.alert).to_contain_text("image")
    expect(app.values).to_have_text(
        [f"https://example.com/{end}" for end in ("typed", "word", "pdf")]
    )
    app.button("Remove photo.png").click()
    expect(app.alert).to_be_empty()


def test_every_format_is_read_and_common_ones_need_few_packs(newcomer, url):
    app = newcomer(service_workers="block").open(f"{url}?kind=email")
    packs = set()
    app.page.on("request", lambda request: packs.update(re.findall(r"packs/(\w+)", request.url)))
    files = one_of_each()
    app.upload({name: files.pop(name) for name in ("a.txt", "a.docx", "a.xlsx", "a.eml")})
    expect(app.field("Files and large pastes")).to_contain_text("xlsx")
    expect(app.values.first).to_have_text("ann@example.com")
    assert packs <= {"formats", "phones"}
    for name, content in files.items():
        app.button("Clear").click()
        expect(app.status).to_have_text("Ready")
        app.upload({name: content})
        expect(app.button("ann@example.com"), name).to_be_visible()


def test_warnings_of_one_sort_are_one_line_that_opens_and_is_dismissed(app):
    pictures = {f"{number}.png": PNG for number in range(224)}
    app.upload({"a.txt": b"https://example.com/", **pictures, "old.7z": b"7z\xbc\xaf\x27\x1c"})
    expect(app.alert).to_contain_text("0.png: an image, not text (and 223 more like this)")
    expect(app.button("Dismiss")).to_have_count(2)
    expect(app.button("Copy All")).to_be_in_viewport()
    app.page.get_by_text("223 more").click()
    expect(app.alert.get_by_role("listitem")).to_have_count(224)
    expect(app.button("Copy All")).to_be_in_viewport()

    app.button("Dismiss").first.click()
    app.enter("https://example.org/", 2)
    expect(app.alert).not_to_contain_text("image")
    expect(app.alert).to_contain_text("old.7z")


@pytest.mark.parametrize("saved", [False, True])
def test_archives_are_read_and_named(newcomer, url, dist, saved):
    app = newcomer().open((dist / "linksift.html").as_uri() if saved else url)
    word = docx(f"<w:p>{run('https://example.com/zip')}</w:p>")
    tar = tarred({"logs/b.txt": b"https://example.com/tar"})
    app.upload(
        {
            "a.zip": packed({"in/a.docx": word, "1.png": PNG, "2.png": PNG}),
            "b.tgz": gzip.compress(tar),
        }
    )
    expect(app.values).to_have_text(["https://example.com/zip", "https://example.com/tar"])
    expect(app.field("Files and large pastes").get_by_role("listitem")).to_contain_text(
        ["ZIP archive", "tar archive"]
    )
    expect(app.alert).to_have_text("a.zip: pictures and other files with no text were left out: 2")


@pytest.mark.parametrize("saved", [False, True])
def test_pictures_count_towards_neither_the_limit_nor_memory(newcomer, url, dist, tmp_path, saved):
    mail = EmailMessage()
    mail["From"] = "ana@example.com"
    mail.set_content("https://example.com/mail")
    mail.add_attachment(PNG + bytes(1 << 20), maintype="image", subtype="png", filename="a.png")
    (tmp_path / "large.mbox").write_bytes(mbox(*[bytes(mail)] * 80))
    with zipfile.ZipFile(tmp_path / "large.zip", "w") as archive:
        archive.writestr("photo.png", PNG + bytes(110 << 20))
        archive.writestr("last.txt", "https://example.com/zip")
    app = newcomer().open((dist / "linksift.html").as_uri() if saved else url)
    app.page.locator("input[type=file]").set_input_files(sorted(tmp_path.iterdir()))
    expect(app.status).to_have_text("2 found, 79 repeats removed")
    memory = app.worker().evaluate("pyodide._module.HEAPU8.length")
    assert memory < MAX_TEXT < min(path.stat().st_size for path in tmp_path.iterdir())


def test_a_file_with_too_much_text_is_told_the_limit_and_what_reads_it(app, tmp_path):
    (tmp_path / "large.log").write_bytes(b"a line of a log\n" * (MAX_TEXT // 16 + 1))
    app.page.locator("input[type=file]").set_input_files(tmp_path / "large.log")
    expect(app.alert).to_contain_text(re.compile("large.log: .*100 MB of text.*linksift command"))


def test_a_large_file_that_the_worker_may_not_read_is_told_what_does(app, tmp_path):
    """As in the saved file in WebKit."""
    app.worker().evaluate("FileReaderSync.prototype.readAsArrayBuffer = null")
    (tmp_path / "large.zip").write_bytes(bytes(MAX_TEXT + 1))
    app.enter("https://example.com/", 1)
    app.page.locator("input[type=file]").set_input_files(tmp_path / "large.zip")
    expect(app.alert).to_contain_text(re.compile("large.zip: .*100 MB.*linksift command"))
    app.expect_found(1)


def test_a_bad_file_alone_is_never_zero_found(app):
    app.upload({"photo.png": PNG})
    expect(app.status).to_have_text("Nothing could be read")


def test_a_guessed_encoding_is_shown_and_can_be_overridden(app):
    app.upload({"old.txt": "https://example.com/paweł".encode("windows-1250")})
    picker = app.field("Encoding of old.txt")
    expect(picker.locator("option:checked")).to_contain_text("(guessed)")
    picker.select_option("windows-1251")
    expect(app.values).to_have_text(["https://example.com/paweі"])


def test_files_can_be_dropped_and_pasted(app):
    app.box.evaluate(
        """(box) => {
          const holding = (name) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([`https://example.com/${name}`], `${name}.txt`));
            return transfer;
          };
          const event = { bubbles: true, cancelable: true };
          box.dispatchEvent(new DragEvent("drop", { ...event, dataTransfer: holding("dropped") }));
          const clipboardData = holding("pasted");
          box.dispatchEvent(new ClipboardEvent("paste", { ...event, clipboardData }));
        }"""
    )
    expect(app.values).to_have_text(["https://example.com/dropped", "https://example.com/pasted"])
    app.button("dropped.txt").click()
    expect(app.page.locator("#excerpt mark")).to_have_text("https://example.com/dropped")


@needs_shared
def test_every_shared_file_by_upload(app, tmp_path):
    runpy.run_path(str(SHARED / "inputs" / "files.py"))["write"](tmp_path)
    expectations = json.loads((tmp_path / "expected.json").read_text(encoding="utf-8"))
    assert expectations
    for name, expected in expectations.items():
        app.page.locator("input[type=file]").set_input_files(tmp_path / name)
        if "error" in expected:
            expect(app.alert).to_contain_text(name)
            expect(app.status).to_have_text("Nothing could be read")
        else:
            for tab, kind in (("URLs", "url"), ("Emails", "email")):
                app.tab(tab).click()
                app.expect_found(len(expected[kind]))
                expect(app.values, name).to_have_text(expected[kind])
        app.button("Clear").click()
        expect(app.status).to_have_text("Ready")
