"""Slow starts, failures and large input. The text is never lost."""

import re

import pytest
from playwright.sync_api import expect

from browser.driver import numbered_links

LINK = "https://example.com/kept"
# Waits for the stored snapshot, and replaces it if a way to damage it is given.
SNAPSHOT = """async (damage) => {
  for (;;) {
    for (const name of await caches.keys()) {
      const cache = await caches.open(name);
      const key = (await cache.keys()).find((key) => key.url.endsWith("/snapshot"));
      if (!key) continue;
      const bytes = new Uint8Array(await (await cache.match(key)).arrayBuffer());
      const damaged = {
        replaced: () => "not a snapshot",
        cut: () => bytes.subarray(0, bytes.length / 4),
        overwritten: () => bytes.fill(255, 1 << 20),
      }[damage]?.();
      return damaged && cache.put(key, new Response(damaged));
    }
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}"""


def test_text_entered_while_python_loads_is_handled_when_it_is_ready(newcomer, url):
    app = newcomer(service_workers="block")
    held = []
    app.page.route("**/*.asm.wasm.bin", lambda route: held.append(route))
    app.page.goto(url)
    app.box.press_sequentially(f"{LINK} ")
    app.paste("words", '<a href="https://example.com/hidden">words</a>')
    expect(app.status).to_have_text("Loading Python…")
    expect(app.page.get_by_role("progressbar")).to_be_visible()
    held[0].continue_()
    expect(app.values).to_have_text([LINK, "https://example.com/hidden"])


def test_packs_load_on_demand_and_a_missing_one_spoils_only_its_tab(newcomer, url):
    app = newcomer(service_workers="block")
    packs = []
    app.page.on("request", lambda sent: packs.extend(re.findall(r"packs/(\w+)", sent.url)))
    app.page.route("**/phones.bin", lambda route: route.abort())
    app.open(url)
    assert packs == ["core"]
    app.enter(f"{LINK} +44 20 7946 0958", 1)
    app.tab("Phones").click()
    expect(app.alert).to_contain_text("could not be loaded")
    app.page.unroute_all()
    app.button("Retry").click()
    expect(app.values).to_have_text(["+44 20 7946 0958"])
    assert set(packs) == {"core", "phones"}


def test_a_dead_worker_is_noticed_and_replaced(app):
    app.upload({"links.txt": LINK.encode()})
    app.expect_found(1)
    app.worker().evaluate("setTimeout(() => self.close(), 500)")
    app.page.wait_for_timeout(1000)
    app.box.fill("https://example.com/typed")
    expect(app.alert).to_contain_text("Python stopped")
    app.button("Retry").click()
    expect(app.values).to_have_text(["https://example.com/typed", LINK])


def test_running_out_of_memory_gives_a_message_and_a_fresh_worker(app):
    # Fill the worker's memory, leaving less than the file will need.
    fill = """
spare = bytes(1 << 22)
ballast = []
for size in (1 << 28, 1 << 22):
    try:
        while True:
            ballast.append(bytes(size))
    except MemoryError:
        pass
del spare
"""
    app.upload({"warm.txt": LINK.encode()})
    app.expect_found(1)
    expect(app.tab("Phones").locator(".badge")).to_have_text("0")
    app.worker().evaluate("(code) => void pyodide.runPython(code)", fill)
    app.upload({"big.txt": b"words " * 3_000_000 + b"https://example.com/last"})
    expect(app.alert).to_contain_text("big.txt was not read. This tab ran out of memory")
    app.button("Retry").click()
    expect(app.values).to_have_text([LINK, "https://example.com/last"])


def start_of(app):
    """Each cold start seeds Python's hashes anew, and a snapshot keeps its seed."""
    return app.worker().evaluate("pyodide.runPython('hash(\"start\")')")


@pytest.mark.parametrize("damage", ["replaced", "cut", "overwritten"])
def test_a_snapshot_is_restored_and_a_bad_one_is_dropped(newcomer, url, damage):
    app = newcomer(service_workers="block").open(url)
    first = start_of(app)
    app.page.evaluate(SNAPSHOT)
    assert start_of(app.open(url)) == first

    app.page.evaluate(SNAPSHOT, damage)
    app.open(url).enter(LINK, 1)
    expect(app.alert).to_be_empty()
    cold = start_of(app)
    assert cold != first
    app.page.evaluate(SNAPSHOT)
    assert start_of(app.open(url)) == cold


def test_a_restored_python_has_new_random_numbers_and_the_present_time(newcomer, url):
    def python(code):
        return app.worker().evaluate("(code) => pyodide.runPython(code)", code)

    app = newcomer(service_workers="block").open(url)
    first = start_of(app)
    app.page.evaluate(SNAPSHOT)
    drawn = set()
    for _ in range(2):
        assert start_of(app.open(url)) == first
        # Only `random` keeps a state, and it is seeded when it is imported.
        assert not python("import sys; 'random' in sys.modules")
        drawn.add(python("import os; os.urandom(16).hex()"))
        before = app.worker().evaluate("Date.now()")
        now = python("import time; time.time_ns() // 10**6")
        assert before <= now <= app.worker().evaluate("Date.now()")
        ticks = python("time.monotonic()")
        app.page.wait_for_timeout(50)
        assert python("time.monotonic()") > ticks
    assert len(drawn) == 2


def test_a_large_paste_is_held_outside_the_box(app):
    app.box.fill(LINK)
    app.paste(numbered_links(40_000))
    app.expect_found(40_001)
    expect(app.box).to_have_value(LINK)
    expect(app.field("Files and large pastes")).to_contain_text("https://example.com/0")
    app.button("Remove Pasted text").click()
    app.expect_found(1)


def test_a_long_list_scrolls_filters_and_copies_whole(app):
    text = numbered_links(250_000)
    app.upload({"links.txt": text.encode()})
    app.expect_found(250_000)
    app.page.locator("#results").evaluate("(list) => (list.scrollTop = list.scrollHeight)")
    expect(app.button("https://example.com/249999")).to_be_in_viewport(ratio=1)
    assert app.rows.count() <= 100
    assert app.copy() == text.rstrip()
    app.button("Filter and sort").click()
    app.field("Contains").fill("/24999")
    expect(app.status).to_contain_text("showing 11 of 250000")
    expect(app.values.first).to_have_text("https://example.com/24999")


def test_the_keyboard_walks_a_long_list(app):
    app.upload({"links.txt": numbered_links(300_000).encode()})
    app.values.first.focus()
    for _ in range(3 * 120):  # a row has three controls
        app.page.keyboard.press("Tab")
    expect(app.button("https://example.com/120")).to_be_focused()
    expect(app.button("https://example.com/120")).to_be_in_viewport()


def test_tab_waits_for_rows_that_are_slow_to_come(app):
    slow = """
import time
from linksift._bridge import workspace
row = workspace._row
def slowly(search, item, context):
    end = time.monotonic() + 1.5 * (item == 100)
    while time.monotonic() < end:
        pass
    return row(search, item, context)
workspace._row = slowly
"""
    app.worker().evaluate("(code) => void pyodide.runPython(code)", slow)
    app.enter(numbered_links(400), 400)
    app.values.first.focus()
    for key, rows, reached in ("Tab", 130, 130), ("Shift+Tab", 5, 125):
        for _ in range(3 * rows):
            app.page.keyboard.press(key)
        expect(app.button(f"https://example.com/{reached}")).to_be_focused()


def test_the_focus_stays_when_a_long_texts_labels_arrive(app):
    app.upload({"links.md": ("[First](https://example.org/)\n" + numbered_links(200_000)).encode()})
    app.values.nth(2).focus()
    expect(app.rows.first).to_contain_text("First")
    expect(app.button("https://example.com/1")).to_be_focused()


def test_cancel_stops_a_search_and_keeps_the_input(app):
    # This worker's search never gets past its first chunk, however fast the machine is.
    stall = """
import itertools
from linksift._bridge import search
scan = search._scan
search._scan = lambda *given: itertools.repeat(next(scan(*given)))
"""
    app.worker().evaluate("(code) => void pyodide.runPython(code)", stall)
    app.upload({"big.log": numbered_links(50_000).encode()})
    expect(app.page.locator("#progress[value]")).to_be_visible()
    app.button("Cancel").click()
    expect(app.status).to_have_text("Cancelled")
    expect(app.rows).to_have_count(0)
    app.button("Search again").click()
    app.expect_found(50_000)


def test_an_edit_during_a_slow_search_does_not_bring_the_outdated_list_back(app):
    app.enter(LINK, 1)
    stall = "from linksift._bridge import search; search.Search.scan_a_slice = lambda self: False"
    app.worker().evaluate("(code) => void pyodide.runPython(code)", stall)
    app.box.fill("other")
    expect(app.button("Cancel")).to_be_visible()
    shown = app.box.evaluate(
        """(box) => {
          box.value = "other words";
          box.dispatchEvent(new InputEvent("input", { bubbles: true }));
          const { visibility } = getComputedStyle(document.getElementById("results"));
          return [document.getElementById("status").textContent, visibility];
        }"""
    )
    assert shown == ["Searching…", "hidden"]


def test_past_the_limit_the_page_refuses_and_points_to_the_command(app, tmp_path):
    app.enter(LINK, 1)
    with (tmp_path / "huge.log").open("wb") as file:
        file.truncate(101 << 20)
    app.page.locator("input[type=file]").set_input_files(tmp_path / "huge.log")
    expect(app.alert).to_contain_text(re.compile("huge.log.*limit is 100 MB.*linksift command"))
    expect(app.values).to_have_text([LINK])
