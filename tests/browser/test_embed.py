"""The tool on another site's page, with third-party storage blocked."""

import json
import math
import re

import pytest
from playwright.sync_api import expect

from browser.driver import PATIENCE_MS, App
from tools import browsers
from tools.project import ROOT
from tools.server import serving

LISTENER = """
window.heard = [];
addEventListener("message", (event) => heard.push(event.data));
for (const type of ["ready", "counts"]) {
  document.addEventListener(type, (event) => heard.push([type, event.detail]), true);
}
"""


@pytest.fixture(scope="module")
def strict_profile(browser, tmp_path_factory):
    """Blocking third-party cookies is what also takes a frame's storage away."""
    folder = tmp_path_factory.mktemp("profile")
    (folder / "Default").mkdir()
    blocked = {"cookie_controls_mode": 1, "default_content_setting_values": {"cookies": 2}}
    (folder / "Default" / "Preferences").write_text(json.dumps({"profile": blocked}))
    with browser.browser_type.launch_persistent_context(
        folder, executable_path=browsers.find("chromium"), args=browsers.CHROMIUM_FLAGS
    ) as context:
        context.set_default_timeout(PATIENCE_MS)
        yield context


@pytest.fixture
def host(strict_profile, url, server, tmp_path):
    """Opens a page of another site, under the content policy that docs/embedding.md gives."""
    tool = server.url.rstrip("/")
    policy = f"default-src 'none'; script-src 'self' {tool}; frame-src {tool}; style-src 'self'"
    (tmp_path / "listener.js").write_text(LISTENER)
    (tmp_path / "style.css").write_text(
        ".tall { height: 1200px } iframe { width: 100%; height: 600px }"
        ":root { --brand: #ffcc00 } .night { color: #eee; background: #111 }"
    )

    with serving(tmp_path) as host_server, strict_profile.new_page() as page:

        def open_with(body):
            (tmp_path / "index.html").write_text(
                f'<!doctype html><meta http-equiv="Content-Security-Policy" content="{policy}">'
                '<link rel="stylesheet" href="style.css"><script src="listener.js"></script>'
                f'<script src="{url}embed.js" defer></script>{body}'
            )
            page.goto(host_server.url.replace("127.0.0.1", "localhost"))
            return page

        yield open_with


def tool_in(page, selector):
    return App(page, page.frame_locator(selector))


def copy_all(app):
    """Copy, then paste into the box: the test has no more access to the clipboard than a user."""
    app.button("Copy All").click()
    expect(app.root.locator("#toast")).to_contain_text("Copied")
    app.box.fill("")
    app.box.press("ControlOrMeta+V")


def test_the_element_extracts_copies_and_tells_the_host_only_counts(host):
    page = host('<link-sift kind="email"></link-sift>')
    app = tool_in(page, "link-sift iframe")
    app.enter("Write to secret@example.com, or SECRET@example.com.", 1)
    storage = "() => { try { return typeof localStorage } catch (error) { return error.name } }"
    assert app.box.evaluate(storage) == "SecurityError"
    assert page.locator("iframe").evaluate("(frame) => frame.contentDocument") is None
    copy_all(app)
    expect(app.box).to_have_value("secret@example.com")

    heard = page.evaluate("heard")
    assert heard.count(["ready", {}]) == 1
    assert ["counts", {"kind": "email", "found": 1, "repeats": 1}] in heard
    assert "secret" not in json.dumps(heard).lower()


def test_a_plain_iframe_works_too(host, url):
    app = tool_in(host(f'<iframe src="{url}?kind=domain"></iframe>'), "iframe")
    app.enter("See https://www.example.com/a.", 1)
    copy_all(app)
    expect(app.box).to_have_value("www.example.com")


def test_attributes_set_tabs_options_and_look_and_the_height_follows(host):
    page = host('<link-sift tabs="domain url" strip-www theme="dark" accent="#ffcc00"></link-sift>')
    app = tool_in(page, "link-sift iframe")
    app.enter("www.example.com", 1)
    expect(app.values).to_have_text(["example.com"])
    expect(app.root.get_by_role("tab")).to_have_count(2)
    expect(app.root.locator("html")).to_have_css("color-scheme", "dark")
    expect(app.button("Copy All")).to_have_css("background-color", "rgb(255, 204, 0)")
    expect(app.button("Copy All")).to_have_css("color", "rgb(0, 0, 0)")

    heights = []
    for count in (30, 2):
        app.enter(" ".join(f"site{number}.example.com" for number in range(count)), count)
        heights.append(math.ceil(app.root.locator("html").bounding_box()["height"]))
        expect(page.locator("iframe")).to_have_css("height", f"{heights[-1]}px")
    assert heights[0] > heights[1]


def test_the_host_sets_background_font_and_radius(host):
    page = host('<link-sift background="navy" font="Georgia, serif" radius="2"></link-sift>')
    app = tool_in(page, "link-sift iframe")
    expect(app.root.locator("html")).to_have_css("background-color", "rgb(0, 0, 128)")
    expect(app.tab("Emails")).to_have_css("color", "rgb(255, 255, 255)")
    expect(app.button("Copy All")).to_have_css("font-family", "Georgia, serif")
    for rounded in (app.button("Copy All"), app.root.locator("#output")):
        expect(rounded).to_have_css("border-radius", "2px")


@pytest.mark.parametrize(
    ("own", "hosts", "copy_all"),
    [("fr", "de", "Tout copier"), ("", "de-CH", "Alle kopieren"), ("", "nl", "Copy All")],
)
def test_the_language_is_the_elements_or_else_the_host_pages(host, own, hosts, copy_all):
    page = host(f'<html lang="{hosts}"><link-sift lang="{own}"></link-sift>')
    app = tool_in(page, "link-sift iframe")
    expect(app.button(copy_all)).to_be_visible()
    expect(app.alert).to_be_empty()


def test_the_sites_variables_and_a_colour_for_the_cards(host):
    page = host('<link-sift accent="var(--brand)" card="#202040"></link-sift>')
    app = tool_in(page, "link-sift iframe")
    app.enter("https://example.com/", 1)
    expect(app.button("Copy All")).to_have_css("background-color", "rgb(255, 204, 0)")
    expect(app.root.locator("#output")).to_have_css("background-color", "rgb(32, 32, 64)")
    expect(app.root.locator("html")).to_have_css("color-scheme", "dark")
    expect(app.alert).to_be_empty()


def test_a_wrong_variable_or_language_is_named(host):
    page = host('<html lang="de"><link-sift accent="var(--none)" lang="xx"></link-sift>')
    alert = tool_in(page, "link-sift iframe").alert
    for name in ("accent", "lang"):
        expect(alert).to_contain_text(f"„{name}“ wurde ignoriert")


@pytest.mark.parametrize("visitors", ["light", "dark"])
def test_a_transparent_tool_follows_its_site_and_not_the_visitor(host, visitors):
    page = host('<body class="night"><link-sift background="transparent"></link-sift>')
    page.emulate_media(color_scheme=visitors)
    app = tool_in(page, "link-sift iframe")
    for theme in ("dark", "light"):
        for each in (app.root.locator("html"), page.locator("iframe")):
            expect(each).to_have_css("color-scheme", theme)
        page.evaluate("document.body.className = ''")


def test_language_and_colours_hold_when_the_scripts_do_not_come(host, strict_profile):
    strict_profile.route("**/page.js*", lambda route: route.abort())
    page = host('<link-sift lang="de" accent="#ffcc00" background="navy"></link-sift>')
    app = tool_in(page, "link-sift iframe")
    try:
        expect(app.button("Erneut versuchen")).to_be_visible()
    finally:
        strict_profile.unroute_all()
    expect(app.root.locator("html")).to_have_css("background-color", "rgb(0, 0, 128)")


def test_start_on_focus_downloads_no_python_before(host, server):
    before = len(server.requests)
    page = host('<link-sift start="focus"></link-sift>')
    app = tool_in(page, "link-sift iframe")
    expect(app.status).to_have_text("Click or paste to start")
    page.wait_for_timeout(1000)
    assert not re.search(r"pyodide|pyscript|packs/", "".join(server.requests[before:]))
    assert page.workers == []
    app.enter("https://example.com/", 1)


def test_the_host_may_fill_the_tool_until_the_user_adds_anything(host):
    page = host('<link-sift kind="email"></link-sift>')
    app = tool_in(page, "link-sift iframe")
    fill = "(text) => document.querySelector('link-sift').fill(text)"
    assert page.evaluate(fill, "guess@example.com\r\n") is True
    expect(app.values).to_have_text(["guess@example.com"])

    app.box.press("ControlOrMeta+End")
    app.box.press_sequentially("guess@example.com")
    expect(app.status).to_have_text("1 found, 1 repeat removed")
    assert page.evaluate(fill, "another@example.com") is False
    expect(app.box).to_have_value("guess@example.com\nguess@example.com")
    heard = page.evaluate("heard")
    assert ["counts", {"kind": "email", "found": 1, "repeats": 0}] in heard
    assert '"repeats": 1' not in json.dumps(heard)

    app.button("Clear").click()  # which the user may yet undo
    assert page.evaluate(fill, "another@example.com") is False


def test_a_file_also_ends_the_hosts_filling(host):
    page = host("<link-sift></link-sift>")
    app = tool_in(page, "link-sift iframe")
    app.upload({"own.txt": b"https://example.com/"})
    app.expect_found(1)
    assert page.evaluate("document.querySelector('link-sift').fill('text')") is False


def test_two_on_a_page_are_separate_and_each_starts_when_it_is_seen(host):
    page = host(
        '<link-sift id="a"></link-sift><div class="tall"></div>'
        '<link-sift id="b" kind="email"></link-sift>'
    )
    first, second = tool_in(page, "#a iframe"), tool_in(page, "#b iframe")
    first.enter("https://example.com/ ana@example.com bo@example.com", 1)
    expect(second.status).to_have_text("Loading Python…")
    assert len(page.workers) == 1

    page.locator("#b").scroll_into_view_if_needed()
    second.enter("cy@example.com", 1)
    expect(second.values).to_have_text(["cy@example.com"])
    expect(first.values).to_have_text(["https://example.com/"])


def test_the_snippets_in_the_manual_work(host, url):
    manual = (ROOT / "docs" / "embedding.md").read_text(encoding="utf-8")
    element, frame = re.findall(r"```html\n(.*?)```", manual, re.DOTALL)
    for snippet in (element, frame):
        page = host(snippet.replace("https://tools.example/linksift/", url))
        tool_in(page, "iframe").enter("https://example.org/ ana@example.com bo@example.com", 2)


def test_a_sandbox_that_is_too_tight_is_named(host, url):
    app = tool_in(host(f'<iframe sandbox="allow-scripts" src="{url}"></iframe>'), "iframe")
    expect(app.alert).to_contain_text("lacks allow-same-origin")


def test_the_demo_page_shows_the_events(newcomer, url):
    page = newcomer().page
    page.goto(f"{url}embed-demo.html")
    tool_in(page, "link-sift[kind=email] iframe").enter("ana@example.com", 1)
    expect(page.locator("code").first).to_have_text('counts {"kind":"email","found":1,"repeats":0}')
