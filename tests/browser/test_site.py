"""A page for each tool and language, and a page whose own HTML does not all come."""

import pytest
from playwright.sync_api import expect

from browser.faults import faulty
from browser.test_offline import UNTIL_CONTROLLED
from tools import pages
from tools.server import serving

WORDS = pages.hosted_words()
TEXT = "ana@example.com https://example.com/"


def expect_page(app, address, language, tab):
    words = WORDS[language]
    expect(app.page).to_have_url(address)
    expect(app.page).to_have_title(words[f"guide.{tab}.title"])
    expect(app.page.get_by_role("heading", level=1)).to_have_text(words[f"guide.{tab}.heading"])
    expect(app.page.locator("#guide")).to_contain_text(words[f"guide.{tab}.text"])
    expect(app.tab(words[f"tab.{tab}"])).to_have_attribute("aria-selected", "true")


def test_the_page_follows_its_tab_and_language_and_works_offline(newcomer, dist):
    app = newcomer()
    with serving(dist.parents[1]) as server:
        root = f"{server.url}tools/sift/"
        app.open(f"{root}extract-emails/").enter(TEXT, 1)
        expect_page(app, f"{root}extract-emails/", "en", "email")
        app.tab("URLs").click()
        app.choose("Language", "Deutsch")
        expect_page(app, f"{root}de/extract-urls/", "de", "url")
        expect(app.values).to_have_text(["https://example.com/"])
        with app.page.expect_download():
            app.page.locator("#save").click()
        app.page.evaluate(UNTIL_CONTROLLED)
        app.page.context.new_cdp_session(app.page).send("Network.clearBrowserCache")
    app.page.context.set_offline(True)
    app.page.goto(f"{root}fr/extract-domains/")
    expect_page(app, f"{root}fr/extract-domains/", "fr", "domain")
    app.page.locator("#text").fill(TEXT)
    expect(app.values).to_have_text(["example.com"])


def test_a_language_that_does_not_come_leaves_the_tool_working(newcomer, dist):
    app = newcomer(service_workers="block", locale="de")
    with faulty(dist) as server:
        server.faults["de.json.bin"] = "refused"
        app.open(server.url).enter(TEXT, 1)
        app.choose("Language", "Deutsch")
        expect(app.page.locator("#language:invalid")).to_have_value("en")


def test_a_frame_fails_in_its_language_and_has_no_guide(newcomer, dist, tmp_path):
    page = newcomer(service_workers="block").page
    with faulty(dist) as server, serving(tmp_path) as host:
        server.faults = {"page.js.bin": "refused", ".json.bin": "refused"}
        (tmp_path / "index.html").write_text(f'<iframe src="{server.url}extract-urls/?lang=fr">')
        page.goto(host.url)
        frame = page.frame_locator("iframe")
        expect(frame.get_by_role("alert")).to_contain_text(WORDS["fr"]["failure.page"])
        expect(frame.locator("#guide")).to_be_hidden()


@pytest.mark.parametrize(
    ("fault", "cause"), [("stalled_in_page", "no progress"), ("cut_in_page", "cut short")]
)
def test_a_page_that_does_not_all_come_says_so_and_keeps_the_text(newcomer, dist, fault, cause):
    app = newcomer(service_workers="block")
    app.page.clock.install()
    with faulty(dist) as server:
        server.faults["emails/index.html"] = fault
        app.page.goto(f"{server.url}extract-emails/index.html", wait_until="commit")
        app.box.fill(TEXT)
        expect(app.page.locator("#catalog")).to_be_attached()
        app.page.clock.fast_forward(21_000)
        expect(app.alert).to_contain_text(cause)
        server.faults.clear()
        app.button("Retry").click()
        expect(app.values).to_have_text(["ana@example.com"])
        expect(app.alert).to_be_empty()
