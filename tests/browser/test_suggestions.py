"""Suggestions, edits and hints. The text itself never changes."""

import csv
import io

from playwright.sync_api import expect

WRAPPED = "The full figures are at https://example.org/reports/annual-\nreview.html, they say."


def test_a_wrapped_link_is_whole_and_a_mistyped_address_is_repaired(app):
    text = f"{WRAPPED} Ask ana@gmial.com or bo@example.com."
    app.enter(text, 1)
    assert app.copy() == "https://example.org/reports/annual-review.html"
    expect(app.page.locator("#review-toggle")).to_be_hidden()

    app.tab("Emails").click()
    app.button("Use").click()
    assert app.copy() == "ana@gmail.com\nbo@example.com"
    app.button("Export").click()
    row = next(csv.DictReader(io.StringIO(app.download("CSV")[1].decode("utf-8-sig"))))
    assert (row["value"], row["notes"], row["original"]) == (
        "ana@gmail.com",
        "repaired",
        "ana@gmial.com",
    )
    expect(app.box).to_have_value(text)


def test_use_all_takes_near_misses_too_and_each_can_be_undone(app):
    app.tab("Emails").click()
    app.enter("ana@example,com bo@@example.com cy@gmial.com di@example,org", 1)
    expect(app.button("Use all")).to_have_attribute("title", "There are 4 suggestions.")
    app.button("Use all").click()
    repaired = ["ana@example.com", "bo@example.com", "cy@gmail.com", "di@example.org"]
    expect(app.values).to_have_text(repaired)
    expect(app.page.locator("#near-misses")).to_be_hidden()
    app.rows.nth(2).get_by_role("button", name="Undo").click()
    expect(app.values).to_have_text([*repaired[:2], "cy@gmial.com", repaired[3]])
    app.button("Undo all").click()
    expect(app.values).to_have_text(["cy@gmial.com"])


def test_a_near_miss_is_added_as_it_is_and_any_result_is_edited(app):
    app.tab("Emails").click()
    app.enter("ana@example.com root@intranet", 1)
    app.page.locator("#review-toggle").click()
    app.button("Add as it is").click()
    expect(app.values).to_have_text(["ana@example.com", "root@intranet"])
    expect(app.page.locator("#near-misses")).to_be_hidden()
    for edited in ("ana.lima@example.com", "a.lima@example.com"):
        app.values.first.click()
        app.button("Edit").click()
        app.page.get_by_role("textbox", name="Edit the result").fill(edited)
        app.page.keyboard.press("Enter")
        expect(app.values.first).to_have_text(edited)
    expect(app.rows.first).to_contain_text("Was ana@example.com")
    app.box.press("End")
    app.box.press_sequentially(" and more words")
    assert app.copy() == "a.lima@example.com\nroot@intranet"
    app.rows.first.get_by_role("button", name="Undo").click()
    expect(app.values.first).to_have_text("ana@example.com")


def test_the_undo_key_takes_back_a_tick_and_a_mend_before_the_text(app):
    app.tab("Emails").click()
    app.enter("ana@gmial.com", 1)
    app.button("Use").click()
    app.checkbox("Include: ana@gmail.com").uncheck()
    app.page.keyboard.press("ControlOrMeta+Z")
    expect(app.checkbox("Include: ana@gmail.com")).to_be_checked()
    app.page.keyboard.press("ControlOrMeta+Z")
    expect(app.values).to_have_text(["ana@gmial.com"])


def test_a_threat_report_stays_defanged_until_it_is_made_live(app):
    links = ["hxxps://files[.]example[.]com/a.bin", "hxxp://192[.]0[.]2[.]7/b"]
    app.enter(f"It fetched {links[0]}, and then {links[1]}.", 2)
    expect(app.page.locator("#hints")).to_contain_text("2 addresses are defanged")
    expect(app.page.locator("#review-toggle")).to_be_hidden()
    expect(app.button("Use all")).to_be_hidden()
    assert app.copy().split() == links
    app.button("Make live").last.click()
    expect(app.values).to_have_text([links[0], "http://192.0.2.7/b"])
    app.button("Make all live").click()
    expect(app.values).to_have_text(["https://files.example.com/a.bin", "http://192.0.2.7/b"])
    app.button("Export").click()
    assert app.copy("Copy defanged").split() == links


def test_an_unwrapped_link_shows_what_was_written_and_offers_it_back(app):
    wrapped = "https://www.google.com/url?q=https://example.com/a"
    app.enter(f"See {wrapped} today.", 1)
    expect(app.rows).to_contain_text(f"Written as {wrapped}")
    expect(app.page.locator("#review-toggle")).to_be_hidden()
    assert app.copy() == "https://example.com/a"
    app.button("List as written").click()
    assert app.copy() == wrapped
    app.rows.get_by_role("button", name="Undo").click()
    assert app.copy() == "https://example.com/a"


def test_a_hint_counts_the_links_with_no_scheme(app):
    app.enter("Clone github.com/org/tool or gitlab.com/org/tool today.", 0)
    expect(app.page.locator("#bare-hint")).to_contain_text("2 links with no https://")
    app.button("Include bare domains").click()
    assert app.copy() == "github.com/org/tool\ngitlab.com/org/tool"
    expect(app.page.locator("#bare-hint")).to_be_empty()


def test_hints_offer_other_schemes_and_unwrapping_and_plain_text_has_none(app, url):
    app.open(f"{url}?unwrap=0")
    hints = app.page.locator("#hints")
    app.enter("https://www.google.com/url?q=https://example.com/a s3://bucket/key", 1)
    app.button("Include them").click()
    app.button("Unwrap").click()
    expect(app.values).to_have_text(["https://example.com/a", "s3://bucket/key"])
    expect(app.checkbox("Also find links like s3://")).to_be_visible()
    expect(hints).to_be_empty()
    app.values.last.click()
    expect(app.button("Edit")).to_be_visible()
    expect(app.button("Open link")).to_be_hidden()


def test_the_hint_suggests_the_texts_region_and_shows_under_a_wrong_one(newcomer, url):
    app = newcomer(locale="en-US").open(f"{url}?kind=phone")
    numbers = ["020 7946 0958", "0161 496 0123", "07400 123456"]
    app.enter("\n".join(f"{name} {number}" for name, number in zip("ABC", numbers, strict=True)), 3)
    expect(app.page.locator("#hints")).to_be_empty()
    app.choose("Region", "United States")
    expect(app.page.locator("#hints")).to_contain_text("3 numbers look national")
    app.button("Use United Kingdom").click()
    expect(app.values).to_have_text(numbers)
    expect(app.page.locator("#hints")).to_be_empty()
