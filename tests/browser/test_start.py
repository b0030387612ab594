"""What a first visit downloads, and what the page says meanwhile."""

import re

import pytest
from playwright.sync_api import expect

from browser.faults import TRICKLE_PARTS, faulty
from tools import pages
from tools.server import serving

LINK = "https://example.com/first"
WATCH_LIVE_REGIONS = """() => {
  window.spoken = [];
  const observer = new MutationObserver((changes) => spoken.push(changes[0].target.textContent));
  for (const region of document.querySelectorAll("[aria-live], [role=status], [role=alert]")) {
    observer.observe(region, { childList: true, characterData: true, subtree: true });
  }
}"""
# Each pattern that the build compiled is compiled anew. Equal patterns have the same code.
CHECK_PATTERNS = """
import importlib, re
from linksift_patterns import COMPILED
shipped = [re._compiler.compile(*key) for key in COMPILED]
anew = importlib.reload(re._compiler).compile
same = [
    pattern == other and pattern.groupindex == other.groupindex
    for pattern, other in zip(shipped, (anew(*key) for key in COMPILED))
]
f"{same.count(True)} {same.count(False)}"
"""


def note_of(app):
    return app.root.locator(".loading:visible")


def test_a_first_result_takes_at_most_4_mb_from_a_server_that_compresses_nothing(newcomer, dist):
    app = newcomer(service_workers="block")  # whose downloads follow the first result
    with serving(dist) as server:
        server.compresses = False
        app.open(server.url).enter(LINK, 1)
        assert 3_000_000 < server.bytes_sent <= 4_000_000


@pytest.mark.parametrize(
    ("kind", "text", "value"),
    [
        ("email", "ana&#64;example&#46;com", "ana@example.com"),
        ("email", "&#x61;na&#X40;example&period;com", "ana@example.com"),
        (
            "url",
            '<a href="https&#58;//example.com/&#x3F;a&#61;1">a</a>',
            "https://example.com/?a=1",
        ),
        ("domain", "b&#252;cher&#x2e;de", "bücher.de"),
    ],
)
def test_entities_need_no_other_pack(newcomer, url, kind, text, value):
    app = newcomer(service_workers="block")
    app.page.route(re.compile(r"packs/(?!core)"), lambda route: route.abort())
    app.open(f"{url}?kind={kind}").enter(text, 1)
    expect(app.values).to_have_text([value])
    expect(app.alert).to_be_empty()


def test_the_patterns_that_ship_compiled_are_those_that_python_would_make(newcomer, url):
    worker = newcomer(service_workers="block").open(url).worker()
    same, different = worker.evaluate("(code) => pyodide.runPython(code)", CHECK_PATTERNS).split()
    assert int(same) > 50
    assert different == "0"


@pytest.mark.parametrize("language", pages.messages())
def test_the_page_says_how_far_the_download_is_and_that_it_happens_once(newcomer, dist, language):
    words = pages.messages()[language]
    app = newcomer(service_workers="block")
    with faulty(dist) as server:
        server.faults["asm.wasm.bin"] = "trickled"
        app.page.goto(f"{server.url}?lang={language}")
        expect(note_of(app)).to_contain_text(words["loading.once"])
        app.page.evaluate(WATCH_LIVE_REGIONS)
        # The WebAssembly is about two thirds of the download, and comes in quarters.
        for tens in ("[45]", "[56]", "[78]"):
            expect(note_of(app)).to_contain_text(re.compile(rf"(?<!\d){tens}\d\s?%"))
            expect(note_of(app)).to_contain_text(re.compile(r"\d[.,]\d\s?M[Bo]"))
            assert 0.4 < float(app.page.locator("#progress").get_attribute("value")) < 0.9
            assert app.page.evaluate("spoken") == []
            server.go_on.release()
        expect(app.status).to_have_text(words["status.ready"])
        expect(note_of(app)).to_have_count(0)


def test_progress_is_true_where_the_browser_unpacks_the_files(newcomer, dist):
    app = newcomer(service_workers="block")
    with faulty(dist) as server:
        server.faults = {"asm.wasm.bin": "stalled", ".bin": "declared"}
        app.page.goto(server.url)
        expect(note_of(app)).to_contain_text(re.compile(r"^[23]\d% of \d\.\d MB downloaded"))


def test_a_companion_tool_shows_the_download_too(newcomer, dist):
    app = newcomer(service_workers="block")
    with faulty(dist) as server:
        server.faults["core.bin"] = "trickled"
        app.page.goto(server.url)
        for tab in ("URL Parser", "Remove Duplicate Lines", "HTML Entities"):
            app.tab(tab).click()
            app.page.get_by_role("textbox").first.fill("<a>")
            expect(app.status).to_have_text("Loading Python…")
            expect(note_of(app)).to_contain_text("MB downloaded")
        server.go_on.release(TRICKLE_PARTS)
        expect(app.status).to_have_text("Encoded")
