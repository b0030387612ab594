"""What is copied is what was shown and ticked at the click."""

import pytest
from playwright.sync_api import expect

from browser.driver import numbered_links

TEXT = "https://a.example.com/1 https://example.org/2 ana@example.com bo@example.com"
# From here on each request takes a moment, as with a long text.
SLOW = """
import time
from linksift._bridge import Bridge
handle = Bridge.handle
def slowly(*arguments):
    end = time.monotonic() + 0.3
    while time.monotonic() < end:
        pass
    return handle(*arguments)
Bridge.handle = slowly
"""


def slow_down(app):
    app.worker().evaluate("(code) => void pyodide.runPython(code)", SLOW)


def test_an_untick_follows_its_number_through_e164_and_another_spelling(app):
    app.tab("Phones").click()
    app.enter("(202) 555-0143, +1 202 555 0143, (202) 555-0199", 2)
    app.checkbox("Include: (202) 555-0143").uncheck()
    app.checkbox("Add the country code").check()
    expect(app.checkbox("Include: +12025550143")).not_to_be_checked()
    assert app.copy() == "+12025550199"

    app.checkbox("Add the country code").uncheck()
    app.box.fill("202.555.0143, (202) 555-0199")
    expect(app.checkbox("Include: 202.555.0143")).not_to_be_checked()
    app.checkbox("Include: 202.555.0143").check()
    assert app.copy() == "202.555.0143\n(202) 555-0199"


def test_an_untick_of_a_cleaned_link_covers_each_link_that_it_stood_for(app):
    links = [f"https://example.com/?utm_source={name}" for name in ("a", "b")]
    app.page.get_by_text("Clean up the list").click()
    app.checkbox("Drop tracking parameters").check()
    app.enter(" ".join([*links, "https://example.org/"]), 2)
    app.checkbox("Include: https://example.com/").uncheck()
    app.checkbox("Drop tracking parameters").uncheck()
    expect(app.status).to_have_text("3 found, 0 repeats removed, 2 unticked")
    app.checkbox(f"Include: {links[1]}").check()
    assert app.copy().split() == [links[1], "https://example.org/"]


def test_a_copy_is_of_the_tab_filters_and_text_at_the_click(app):
    app.enter(TEXT, 2)
    app.button("Filter and sort").click()
    slow_down(app)
    app.field("Contains").fill("example.com")
    app.button("Copy All").click()
    app.tab("Emails").click()
    app.field("Contains").fill("bo@")
    app.box.fill("bo@example.net")
    expect(app.page.locator("#toast")).to_have_text(
        "Copied 1 result Left out: 1 hidden by filters."
    )
    assert app.page.evaluate("navigator.clipboard.readText()") == "https://a.example.com/1"
    expect(app.values).to_have_text(["bo@example.net"])


def test_a_download_outlasts_a_change_of_tab(app):
    app.enter(TEXT, 2)
    app.button("Export").click()
    slow_down(app)
    with app.page.expect_download() as started:
        app.button("TXT").click()
        app.tab("Emails").click()
    assert started.value.suggested_filename == "linksift-urls.txt"
    assert started.value.path().read_text().split() == TEXT.split()[:2]


def test_a_copy_that_is_cancelled_says_so(app):
    app.enter(TEXT, 2)
    slow_down(app)
    app.box.fill(f"{TEXT} more")
    app.button("Copy All").click()
    app.button("Cancel").click()
    expect(app.page.locator("#toast")).to_contain_text("nothing was copied")


def test_an_empty_selection_says_so_and_leaves_the_clipboard(app):
    app.paste("https://example.com/")
    app.checkbox("Include: https://example.com/").uncheck()
    app.button("Export").click()
    saved = []
    app.page.on("download", lambda download: saved.append(download))
    toast = app.page.locator("#toast")
    for button in ("Copy All", "CSV", "Host totals", "To HTML Entities"):
        toast.evaluate("(toast) => toast.replaceChildren()")
        app.button(button).click()
        expect(toast).to_contain_text("The list is empty")
    assert app.page.evaluate("navigator.clipboard.readText()") == "https://example.com/"
    assert saved == []


@pytest.mark.parametrize("width", [360, 1280])
def test_choosing_a_row_at_the_foot_moves_nothing_under_the_pointer(app, width):
    app.page.set_viewport_size({"width": width, "height": 800})
    app.upload({"links.txt": numbered_links(60).encode()})
    app.expect_found(60)
    app.values.last.scroll_into_view_if_needed()
    places = [app.values.last.bounding_box(), app.page.locator("#results").bounding_box()]
    app.values.last.click()
    expect(app.button("Open link")).to_be_visible()
    expect(app.field("Excerpt")).to_be_visible()
    assert [app.values.last.bounding_box(), app.page.locator("#results").bounding_box()] == places


def test_an_address_in_a_domain_filter_leaves_out_only_itself_and_the_rest_is_named(app):
    app.tab("Emails").click()
    app.enter("ana@example.com bo@example.com cy@example.org di@example.net", 4)
    app.button("Filter and sort").click()
    app.field("Leave out domains").fill("Ana@example.com; @example.org,https://example.net/a oops!")
    expect(app.values).to_have_text(["bo@example.com"])
    expect(app.page.get_by_text("Not understood")).to_contain_text(": oops!")


def test_flags_chart_highlights_and_host_totals_follow_filters_and_ticks(app):
    links = ["https://u:p@example.com/", "https://u:p@example.org/", "https://example.net/"]
    app.enter(" ".join([*links, links[2]]), 3)
    expect(app.button("2 need a look")).to_be_visible()
    app.button("Filter and sort").click()
    app.checkbox("Group by domain").check()
    app.field("Excludes").fill(".org")
    expect(app.button("1 needs a look")).to_be_visible()
    expect(app.page.locator("#highlights mark")).to_have_text([links[0], links[2], links[2]])
    app.checkbox(f"Include: {links[0]}").uncheck()
    expect(app.page.locator("#review-toggle")).to_be_hidden()
    expect(app.page.locator("#highlights mark")).to_have_text([links[2], links[2]])
    expect(app.field("Top hosts").get_by_role("listitem")).to_have_text(["example.net 2"])
    app.button("Export").click()
    assert app.download("Host totals") == (
        "linksift-hosts.csv",
        b"\xef\xbb\xbfhost,count\r\nexample.net,2\r\n",
    )


def test_unwrapping_is_on_until_it_is_turned_off_for_all_tabs(app, url):
    def expect_domain(host):
        app.box.fill("https://www.google.com/url?q=https://example.com/a")
        app.tab("Domains").click()
        expect(app.values).to_have_text([host])

    app.page.get_by_text("Clean up the list").click()
    app.checkbox("Undo escapes").uncheck()
    expect(app.checkbox("Unwrap")).not_to_be_checked()
    app.checkbox("Undo escapes").check()
    app.checkbox("Unwrap").uncheck()
    expect_domain("www.google.com")
    # Releases stored only what was chosen, and the first did so for one kind.
    for preset, options, host in (
        ("", '{"url": {"www": false}, "domain": {}}', "example.com"),
        ("", '{"url": {"unwrap": false}}', "www.google.com"),
        ("?unwrap=0", "{}", "www.google.com"),
        ("?kind=domain&decode=0", "{}", "www.google.com"),
    ):
        stored = f'{{"version": 1, "options": {options}}}'
        app.page.evaluate("(stored) => localStorage.setItem('linksift', stored)", stored)
        app.open(url + preset)
        expect_domain(host)


def test_the_url_parser_copies_its_tables(app):
    app.tab("URL Parser").click()
    app.page.get_by_role("textbox", name="URL").fill("https://example.com/a?to=b%2Fc")
    rows = ["Scheme\thttps", "Host\texample.com", "Path\t/a", "Query\tto=b%2Fc", "to\tb/c"]
    assert app.copy("Copy result").split("\n") == rows
