"""What a hurried review must not lose: unticks, the focus, the text and another tab's choices."""

import json
import re

import pytest
from playwright.sync_api import expect

from browser.driver import App, numbered_links

UNDO = "ControlOrMeta+Z"


def edit(app, value):
    app.values.first.click()
    app.button("Edit").click()
    app.page.get_by_role("textbox", name="Edit the result").fill(value)
    app.page.keyboard.press("Enter")


def emails(app, text, found):
    app.tab("Emails").click()
    app.enter(text, found)


def stored(app):
    return json.loads(app.page.evaluate("localStorage.linksift"))


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("ana@gmial.com", "Use"),
        ("ana@example.org", "Edit"),
        ("https://www.google.com/url?q=https://example.org/a", "List as written"),
        ("See https://example.org/reports/annual-\nreview.html, they say.", "List as written"),
        ("hxxps://files[.]example[.]org/a", "Make live"),
    ],
)
def test_an_untick_outlasts_a_repair_and_its_undoing(app, text, action):
    other = "bo@example.com" if "@" in text else "https://example.com/b"
    app.tab("Emails" if "@" in text else "URLs").click()
    app.enter(f"{text}\n\nAnd {other}", 2)
    tick, undo = app.rows.first.get_by_role("checkbox"), app.rows.get_by_role("button", name="Undo")

    def repair():
        edit(app, "cy@example.org") if action == "Edit" else app.button(action).click()
        expect(undo).to_be_visible()

    def take_back():
        undo.click()
        expect(undo).to_be_hidden()

    for first, second in ((repair, take_back), (take_back, repair)):
        tick.uncheck()
        first()
        expect(tick).not_to_be_checked()
        assert app.copy() == other
        tick.check()
        second()
        expect(tick).to_be_checked()
        assert len(app.copy().split("\n")) == 2
        first()


def test_unticks_outlast_use_all_and_undo_all(app):
    emails(app, "ana@gmial.com bo@gmial.com cy@gmial.com", 3)
    app.checkbox("Include: ana@").uncheck()
    app.button("Use all").click()
    app.checkbox("Include: bo@gmail.com").uncheck()
    assert app.copy() == "cy@gmail.com"
    app.button("Undo all").click()
    assert app.copy() == "cy@gmial.com"


def test_undoing_a_merge_gives_each_result_its_own_tick_back(app):
    emails(app, "ana@gmial.com ana@gmail.com", 2)
    app.checkbox("Include: ana@gmial.com").uncheck()
    app.button("Use").click()
    app.rows.get_by_role("button", name="Undo").click()
    app.expect_found(2)
    assert app.copy() == "ana@gmail.com"


def test_a_double_click_on_use_does_not_undo_it(app):
    emails(app, "ana@gmial.com", 1)
    app.button("Use").click()
    undo = app.rows.get_by_role("button", name="Undo")
    undo.hover()
    app.page.mouse.down(click_count=2)
    app.page.mouse.up(click_count=2)
    assert app.copy() == "ana@gmail.com"


def test_an_edit_goes_with_its_text_and_comes_back_with_it(app):
    emails(app, "ana@example.com", 1)
    edit(app, "bo@example.com")
    expect(app.values).to_have_text(["bo@example.com"])
    app.box.press("ControlOrMeta+A")
    app.paste("Next: ana@example.com")
    expect(app.values).to_have_text(["ana@example.com"])
    app.page.keyboard.press(UNDO)
    expect(app.values).to_have_text(["bo@example.com"])


def test_an_edited_value_is_checked(app):
    emails(app, "ana@example.com", 1)
    edit(app, "ask ana")
    expect(app.rows).to_contain_text("Not recognised")
    edit(app, "ana@gmial.com")
    app.button("Use").click()
    expect(app.values).to_have_text(["ana@gmail.com"])
    expect(app.rows).not_to_contain_text("Not recognised")


def test_the_undo_key_takes_back_a_region_and_leaves_the_text(app):
    text = "A 020 7946 0958\nB 0161 496 0123\nC 07400 123456"
    app.tab("Phones").click()
    app.enter(text, 3)
    app.choose("Region", "United States")
    app.button("Use United Kingdom").click()
    for key, region in ((UNDO, "US"), ("ControlOrMeta+Shift+Z", "GB")):
        app.page.keyboard.press(key)
        expect(app.page.locator("#region")).to_have_value(region)
        expect(app.box).to_have_value(text)
        assert stored(app)["options"]["phone"]["region"] == region


def test_undo_opens_the_tab_that_it_changes(app):
    emails(app, "ana@gmial.com", 1)
    app.button("Use").click()
    app.tab("URLs").click()
    app.page.keyboard.press(UNDO)
    expect(app.page.locator("#toast")).to_have_text("Undone in the Emails tab")
    expect(app.values).to_have_text(["ana@gmial.com"])


@pytest.mark.parametrize("others", [1, 300])
def test_the_focus_stays_in_a_row_through_use_and_undo(app, others):
    app.enter(f"hxxps://files[.]example[.]org/a\n{numbered_links(others)}", others + 1)
    app.button("Make live").press("Enter")
    expect(app.rows.get_by_role("button", name="Undo")).to_be_focused()
    app.page.keyboard.press("Enter")
    expect(app.button("Make live")).to_be_focused()


def test_the_focus_goes_on_to_the_next_near_miss_and_then_to_the_results(app):
    emails(app, "ana@example,com bo@example,org", 0)
    app.page.locator("#review-toggle").click()
    app.button("Use").first.press("Enter")
    expect(app.button("Use")).to_have_count(1)
    expect(app.button("Use")).to_be_focused()
    app.page.keyboard.press("Enter")
    expect(app.button("Use")).to_have_count(0)
    expect(app.page.locator("#extract button:focus")).to_be_visible()


def test_two_tabs_keep_each_others_choices(app, url):
    with app.page.context.new_page() as page:
        other = App(page).open(url)
        app.tab("Phones").click()
        app.choose("Region", "France")
        other.choose("Theme", "Dark")
        app.choose("Language", "Deutsch")
        expect(app.page.locator("html")).to_have_attribute("lang", "de")  # its words are fetched
    kept = stored(app)
    assert (kept["version"], kept["theme"], kept["language"]) == (1, "dark", "de")
    assert kept["options"]["phone"] == {"region": "FR"}


def test_the_url_parsers_copy_has_two_columns_and_no_formula(app):
    app.tab("URL Parser").click()
    query = "a%09b=c%0Ad&sum=%3D1%2B1&q=%22x"
    app.page.get_by_role("textbox", name="URL").fill(f"https://example.com/?{query}#=2")
    assert [line.split("\t") for line in app.copy("Copy result").split("\n")][-4:] == [
        ["Fragment", "'=2"],
        ["a\\u0009b", "c\\u000ad"],
        ["sum", "'=1+1"],
        ["q", '"""x"'],
    ]


@pytest.mark.parametrize("tool", ["url-parser", "duplicate-lines", "html-entities"])
def test_an_embed_of_one_tool_keeps_what_was_typed_before_its_script(newcomer, server, url, tool):
    page, held = newcomer(service_workers="block").page, []
    scripts = re.compile(r"/page\.[^/]*$")
    page.route(scripts, lambda route: held.append(route))
    host = f"{server.url}host.html"
    frame = f'<iframe src="{url}?tabs={tool}" width="900" height="700"></iframe>'
    page.route(host, lambda route: route.fulfill(body=frame, content_type="text/html"))
    page.goto(host, wait_until="commit")
    field = page.frame_locator("iframe").locator("[data-undo]:visible")
    field.fill("https://example.com/a")
    expect(field).to_have_id("text")  # the script has not come
    page.route(scripts, lambda route: route.continue_())
    for route in held:
        route.continue_()
    expect(page.frame_locator("iframe").locator(f"#{tool}-copy")).to_be_enabled()
    expect(field).to_have_value("https://example.com/a")
