"""The redacted copy: its dialog, its downloads, and the way back."""

import json

import pytest
from playwright.sync_api import expect

from file_makers import pdf

TEXT = "Ana Lima <ana@example.com>, +44 20 7946 0958, from 203.0.113.9: https://example.org/a"
REDACTED = "Ana Lima <[EMAIL-1]>, [PHONE-1], from [IP-1]: https://example.org/a"


def open_dialog(app):
    app.button("Redacted copy").click()
    return app.page.get_by_role("dialog").get_by_role("group", name="Preview")


def copied(app, button, confirmation):
    app.button(button).click()
    expect(app.page.get_by_role("dialog")).to_contain_text(confirmation)
    return app.page.evaluate("navigator.clipboard.readText()")


def test_the_copy_follows_the_ticks_and_the_words(app):
    app.box.fill(TEXT)
    preview = open_dialog(app)
    expect(preview).to_have_text(REDACTED)
    expect(app.page.get_by_role("dialog")).to_contain_text("Names and street addresses are not")
    app.page.get_by_role("group", name="Replace").get_by_label("Links").check()
    app.page.get_by_role("group", name="Replace").get_by_label("Phones").uncheck()
    app.field("Your own words, separated by commas").press_sequentially("Ana Lima, ")
    expected = "[WORD-1] <[EMAIL-1]>, +44 20 7946 0958, from [IP-1]: [URL-1]"
    assert copied(app, "Copy", "Copied the redacted") == expected
    assert app.download("Download") == ("linksift-redacted.txt", expected.encode())
    expect(app.box).to_have_value(TEXT)


def test_an_unticked_result_stays(app):
    app.tab("Emails").click()
    app.enter("ana@example.com and help@example.org", 2)
    app.checkbox("help@example.org").uncheck()
    app.tab("URLs").click()
    expect(open_dialog(app)).to_have_text("[EMAIL-1] and help@example.org")


def test_the_key_outlasts_the_text_and_the_worker_and_is_not_stored(app):
    app.box.fill(TEXT)
    expect(open_dialog(app)).to_have_text(REDACTED)
    app.button("Close").click()
    with app.worker().expect_event("close"):
        app.worker().evaluate("setTimeout(() => self.close(), 500)")
    app.box.fill("bo@example.org wrote to ana@example.com")
    app.button("Retry").click()
    expect(open_dialog(app)).to_have_text("[EMAIL-2] wrote to [EMAIL-1]")

    app.page.get_by_text("Restore a reply").click()
    app.field("Reply with placeholders").fill("Call [PHONE-1], not <b>[EMAIL-2]</b>.")
    restored = "Call +44 20 7946 0958, not <b>bo@example.org</b>."
    expect(app.field("Restored reply")).to_have_text(restored)
    assert copied(app, "Copy reply", "Copied the restored") == restored
    name, key = app.download("Download key")
    assert name == "linksift-key.json"
    assert "ana@example.com" in json.dumps(json.loads(key))
    assert "example" not in app.page.evaluate("JSON.stringify([localStorage, sessionStorage])")


@pytest.mark.parametrize(
    ("name", "data", "extension"),
    [
        ("people.csv", b"name,email\r\nAna,ana@example.com\r\n", "csv"),
        ("leaflet.pdf", pdf("(Write to ana@example.com) Tj"), "txt"),
    ],
    ids=["csv", "pdf"],
)
def test_a_download_is_a_text_file(app, name, data, extension):
    app.upload({name: data})
    open_dialog(app)
    saved_as, saved = app.download("Download")
    assert saved_as == f"linksift-redacted.{extension}"
    assert b"[EMAIL-1]" in saved
    assert b"ana@" not in saved


def test_a_long_copy_is_cut_only_in_the_preview_and_an_unread_file_is_told(app):
    log = "".join(f"line {n} from user{n}@example.com\n" for n in range(5000))
    app.upload({"app.log": log.encode(), "broken.pdf": b"%PDF-1.4\n\0"})
    preview = open_dialog(app)
    dialog = app.page.get_by_role("dialog")
    expect(dialog).to_contain_text("5,000 values replaced. The preview shows only the start.")
    expect(dialog).to_contain_text("1 file was not read whole.")
    expect(preview).not_to_contain_text("line 4999")
    assert app.download("Download")[1].endswith(b"line 4999 from [EMAIL-5000]\n")


def test_it_works_in_the_saved_file_on_a_phone(newcomer, dist):
    app = newcomer(offline=True, viewport={"width": 390, "height": 800})
    app.open((dist / "linksift.html").as_uri()).box.fill(TEXT)
    for name in ("Redacted copy", "Clear"):
        expect(app.button(name)).to_be_in_viewport(ratio=1)
    expect(open_dialog(app)).to_have_text(REDACTED)
    expect(app.button("Copy")).to_be_in_viewport(ratio=1)
