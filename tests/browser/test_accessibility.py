"""Every view: narrow and wide, light and dark, and under a finger."""

import pytest
from playwright.sync_api import expect

from tools import npm

AUDIT = """async () => ({
  violations: (await axe.run()).violations.map(({ id, nodes }) => [id, nodes[0].html]),
  overflows: document.documentElement.scrollWidth > innerWidth,
})"""
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input, select, summary")]
  .filter((each) => each.checkVisibility())
  .filter(({ offsetWidth, offsetHeight }) => Math.min(offsetWidth, offsetHeight) < 44)
  .map((each) => each.outerHTML.slice(0, 100))"""
SAVED_PAGE = """<link rel="canonical" href="https://example.com/blog/post">
<a href="/prices">Our prices</a> <a href="http://www.example.com/prices/">What it costs</a>
<a href="https://evil.example.org/">https://www.example.com/signin</a>"""
CONTACTS = """Name;Company;Email;Phone;Country
Ana Lima;Example Ltd;ana@example.com;020 7946 0958;UK
Bo Kay;;bo@gmial.com;044 668 18 00;Switzerland
"""


def views(app):
    """Goes through the page, and yields the name of each view."""
    yield "empty"
    app.button("Try a sample").click()
    expect(app.button("1 needs a look")).to_be_visible()
    app.values.nth(2).click()
    expect(app.button("Next repeat")).to_be_visible()
    yield "results"

    app.button("Filter and sort").click()
    app.checkbox("Group by domain").check()
    app.checkbox("Show lines and nearby words").check()
    app.page.get_by_text("Clean up the list").click()
    app.checkbox("Drop tracking parameters").check()
    expect(app.rows.filter(has_text="Was ")).to_have_count(1)
    yield "review"

    app.button("Reset").click()
    app.tab("Emails").click()
    app.page.locator("#review-toggle").click()
    expect(app.button("Use all")).to_be_visible()
    yield "suggestion"
    app.button("Edit").click()
    yield "editor"
    app.button("Save").click()
    expect(app.button("Undo all")).to_be_visible()
    yield "repaired"

    app.button("Export").click()
    app.tab("Phones").click()
    app.upload(
        {"old.txt": b"Caf\xe9: 02079460000, +44 161 496 0123", "photo.gif": b"GIF89a\1\0\1\0\0\0\0"}
    )
    expect(app.button("Use United Kingdom")).to_be_visible()
    app.button("old.txt").click()
    expect(app.field("Excerpt")).to_be_visible()
    yield "files"

    app.page.evaluate(
        """() => {
          Object.assign(navigator.clipboard, { write: null, writeText: null });
          document.execCommand = () => false;
        }"""
    )
    app.button("Copy All").click()
    expect(app.page.get_by_role("dialog")).to_be_visible()
    yield "copy-by-hand"
    app.button("Close").click()
    app.button("Clear").click()

    app.tab("URLs").click()
    app.box.fill(SAVED_PAGE)
    expect(app.button("Change")).to_be_visible()
    yield "relative-links"
    app.button("Change").click()
    yield "base"
    app.button("Save").click()
    app.button("Filter and sort").click()
    app.checkbox("Merge near-repeats").check()
    app.button("Leave out a list").click()
    app.field("Compare with").fill("https://example.com/blog/post")
    expect(app.page.get_by_text("Leaving out")).to_be_visible()
    yield "audit"

    app.button("Clear").click()
    app.tab("Emails").click()
    app.box.fill(CONTACTS)
    app.button("Contacts").click()
    expect(app.button("vCard")).to_be_enabled()
    yield "contacts"
    app.button("Close").click()

    app.tab("URL Parser").click()
    app.page.get_by_role("textbox", name="URL").fill(
        "https://bücher.example:8443/a?q=caf%C3%A9&page=2#top"
    )
    expect(app.page.get_by_role("table")).to_have_count(2)
    yield "url-parser"
    for tab, field in (("Remove Duplicate Lines", "Lines"), ("HTML Entities", "Input")):
        app.tab(tab).click()
        app.page.get_by_role("textbox", name=field).fill("<café>\ntea\n<café>")
        expect(app.button("Copy result")).to_be_enabled()
        yield field.lower()


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("width", [360, 1280])
def test_axe_finds_nothing_and_nothing_overflows(app, width, scheme):
    app.page.set_viewport_size({"width": width, "height": 800})
    app.page.emulate_media(color_scheme=scheme)
    app.page.evaluate((npm.install("dev") / "axe-core" / "axe.min.js").read_text(encoding="utf-8"))
    for view in views(app):
        assert app.page.evaluate(AUDIT) == {"violations": [], "overflows": False}, view


def test_on_a_phone_every_target_has_44_pixels(newcomer, url):
    app = newcomer(viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True)
    for view in views(app.open(url)):
        assert app.page.evaluate(SMALL_TARGETS) == [], view
