"""The page gives one account of its list, and gives it where the user is looking."""

import pytest
from playwright.sync_api import expect

from browser.driver import App, numbered_links
from tools.server import serving

MISSES = "lee@example.com\nbob@example,com\nivy@gmail\nmax@example.com"
TYPO = "lee@example.com ana@gmial.com bob@example,com"
PHONE = {"width": 390, "height": 750}


def overlap(one, other):
    a, b = one.bounding_box(), other.bounding_box()
    return a["y"] < b["y"] + b["height"] and b["y"] < a["y"] + a["height"]


def test_a_copy_and_a_download_say_what_they_lack_and_hold(app):
    toast = app.page.locator("#toast")
    app.enter("https://u:p@example.com/ https://example.org/", 2)
    app.copy()
    expect(toast).to_contain_text("1 holds a password.")
    app.tab("Emails").click()
    app.enter(MISSES, 2)
    app.copy()
    expect(toast).to_have_text("Copied 2 results Left out: 2 that could not be read.")
    app.checkbox("Include: max@example.com").uncheck()
    app.button("Export").click()
    app.download("JSON")
    expect(toast).to_have_text("Downloaded 1 result Left out: 1 unticked.")


def test_all_kinds_applies_to_a_defanged_copy_and_not_to_copy_all(app):
    app.enter("https://example.com/ ana@example.org +44 20 7946 0958", 1)
    app.button("Export").click()
    app.checkbox("All kinds").check()
    lines = app.copy("Copy defanged").splitlines()
    assert lines[0] == "hxxps://example[.]com/"
    assert lines[1].startswith("ana")
    assert lines[-1] == "+44 20 7946 0958"
    assert app.copy() == "https://example.com/"


def test_one_line_opens_both_and_use_all_brings_the_list_back(app):
    app.tab("Emails").click()
    app.enter(TYPO, 2)
    app.button("2 need a look").click()
    expect(app.values).to_have_text(["ana@gmial.com"])
    expect(app.field("Near misses")).to_contain_text("bob@example,com")
    app.button("Use all").dblclick(delay=300)
    expect(app.values).to_have_text(["lee@example.com", "ana@gmail.com", "bob@example.com"])
    expect(app.button("Use all")).to_be_disabled()
    expect(app.button("Use all")).to_be_focused()
    app.button("Undo all").press("Enter")
    expect(app.button("2 need a look")).to_be_visible()
    expect(app.button("Use all")).to_be_focused()


def test_the_list_comes_back_after_the_last_flagged_result(app):
    app.tab("Emails").click()
    app.enter("lee@example.com ana@gmial.com", 2)
    app.button("1 needs a look").click()
    expect(app.rows).to_have_count(1)
    app.button("Use").click()
    expect(app.values).to_have_text(["lee@example.com", "ana@gmail.com"])


def test_a_failed_download_has_retry_and_its_error_goes(newcomer, url):
    app = newcomer(service_workers="block").open(url)
    app.enter("https://example.com/", 1)
    expect(app.tab("Phones")).not_to_contain_text("…")
    app.page.route("**/packs/*", lambda route: route.abort())
    app.button("Export").click()
    app.button("XLSX").click()
    expect(app.button("Retry")).to_be_visible()
    app.page.unroute("**/packs/*")
    assert app.download("Retry")[0] == "linksift-urls.xlsx"
    expect(app.page.locator("#alert")).to_be_empty()


@pytest.mark.parametrize("height", [750, 480])
def test_a_phone_shows_results_at_once_and_no_message_covers_the_count(app, height):
    app.page.set_viewport_size(PHONE)
    app.button("Try a sample").click()
    expect(app.button("1 needs a look")).to_be_visible()
    expect(app.values.nth(1)).to_be_in_viewport(ratio=1)
    app.page.set_viewport_size(PHONE | {"height": height})
    app.copy()
    toast = app.page.locator("#toast")
    expect(toast).to_be_in_viewport(ratio=1)
    assert not overlap(toast, app.button("Copy All"))


def test_an_embed_on_a_phone_opens_everything_on_screen(newcomer, url, tmp_path):
    (tmp_path / "index.html").write_text(
        f'<!doctype html><script src="{url}embed.js" defer></script>'
        '<link-sift></link-sift><div style="height: 2000px"></div>'
    )
    page = newcomer(viewport=PHONE | {"height": 500}, service_workers="block").page
    with serving(tmp_path) as host:
        page.goto(host.url.replace("127.0.0.1", "localhost"))
        app = App(page, page.frame_locator("link-sift iframe"))
        app.enter(numbered_links(30) + "ana@example.com", 30)
        app.button("Copy All").click()
        expect(app.root.locator("#toast")).to_contain_text("Copied")
        expect(app.root.locator("#toast")).to_be_in_viewport(ratio=0.99)

        page.context.route("**/packs/*", lambda route: route.abort())
        app.button("Export").click()
        page.evaluate("scrollTo(0, 280)")
        app.button("XLSX").click()
        expect(app.button("Retry")).to_be_in_viewport(ratio=0.99)
        assert not overlap(app.root.locator("#alert"), app.button("Copy All"))
        page.context.unroute("**/packs/*")
        app.download("Retry")

        app.button("Contacts").click()
        expect(app.root.get_by_role("dialog")).to_be_in_viewport(ratio=0.99)
        app.button("Close").click()
