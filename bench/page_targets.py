"""The built page under load: an edit to 100 kB, a 50 MB log, and a million results."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, expect

from bench.corpora import corpora
from bench.report import Measurement
from tools.project import DIST
from tools.server import serving

_PATIENCE_MS = 600_000
_EDITS = 9
# From the key's input event to the frame after the count has changed.
_TIME_AN_EDIT = """() => {
  window.edit = new Promise((resolve) => {
    const status = document.getElementById("status");
    const before = status.textContent;
    let start;
    addEventListener("input", (event) => (start = event.timeStamp), { capture: true, once: true });
    const observer = new MutationObserver(() => {
      if (!status.textContent.includes("found") || status.textContent === before) return;
      observer.disconnect();
      requestAnimationFrame(() => resolve(performance.now() - start));
    });
    observer.observe(status, { childList: true });
  });
}"""
# The seconds from choosing a file to the open tab's count, and to the last tab's.
_TIME_EVERY_COUNT = """() => {
  window.counts = new Promise((resolve) => {
    let start, first;
    addEventListener("change", (event) => (start = event.timeStamp), { capture: true, once: true });
    new MutationObserver(() => {
      if (!/^\\d+ found/.test(document.getElementById("status").textContent)) return;
      const seconds = (performance.now() - start) / 1000;
      first ??= seconds;
      if (!document.querySelector(".badge.pending")) resolve([first, seconds]);
    }).observe(document.body, { childList: true, attributes: true, subtree: true });
  });
}"""
# Browsers report only tasks of 50 ms or more.
_WATCH_TASKS = """() => {
  window.longest = 50;
  new PerformanceObserver((tasks) => {
    for (const task of tasks.getEntries()) window.longest = Math.max(window.longest, task.duration);
  }).observe({ type: "longtask" });
}"""
_HIDE_MEMORY = """() => void Object.defineProperty(navigator, "deviceMemory", { value: 0 })"""
_MAKE_TEXT = """(size) => {
  window.filler = new TextDecoder().decode(new Uint8Array(size).fill(97));
}"""


def measure(browser: Browser) -> list[Measurement]:
    """Each figure beside its target."""
    with serving(DIST) as server, tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "access.log"
        log.write_text(corpora(50_000_000)["log"], encoding="utf-8")
        return [
            _edit(browser, server.url),
            *_large_log(browser, server.url, log, workers=1),
            *_large_log(browser, server.url, log, workers=2),
            *_million_results(browser, server.url, Path(folder) / "links.txt"),
        ]


@contextmanager
def ready_page(browser: Browser, url: str) -> Iterator[Page]:
    """The page in a new profile, once Python has started."""
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        page = context.new_page()
        page.goto(url)
        _await_status(page, "Ready")
        page.wait_for_timeout(4000)  # the copy for offline use is made meanwhile
        yield page


def _await_status(page: Page, pattern: str) -> None:
    expect(page.locator("#status")).to_have_text(re.compile(pattern), timeout=_PATIENCE_MS)


def _await_every_count(page: Page) -> None:
    expect(page.locator(".badge.pending")).to_have_count(0, timeout=_PATIENCE_MS)


def _edit(browser: Browser, url: str) -> Measurement:
    """The slowest corpus's median."""
    medians = []
    with ready_page(browser, url) as page:
        for text in corpora(100_000).values():
            # Set directly: typing it in takes the browser minutes.
            page.locator("#text").evaluate("(box, text) => (box.value = text)", text)
            page.locator("#text").dispatch_event("input")
            page.locator("#text").focus()
            times = []
            for number in range(_EDITS):
                _await_every_count(page)
                page.wait_for_timeout(300)
                page.evaluate(_TIME_AN_EDIT)
                page.keyboard.insert_text(f" https://example.com/edit/{number} ")
                times.append(page.evaluate("window.edit"))
            medians.append(median(times))
    return "An edit to 100 kB, to new results", max(medians), 100, "ms"


def _large_log(browser: Browser, url: str, log: Path, *, workers: int) -> list[Measurement]:
    with ready_page(browser, url) as page:
        if workers == 1:
            page.evaluate(_HIDE_MEMORY)
        page.evaluate(_TIME_EVERY_COUNT)
        page.locator("#files").set_input_files(log)
        urls, every = page.evaluate("window.counts")
        peak = _peak_memory_of_tabs(browser)
    name = f"A 50 MB log in {'one worker' if workers == 1 else 'up to two workers'}"
    what = f"{name}, all kinds ({every:.1f} s) against URLs alone ({urls:.1f} s)"
    memory = [(f"{name}, peak memory", peak, 1000, "MB")] if peak else []
    return [(what, every / urls, 4, "×"), *memory]


def _peak_memory_of_tabs(browser: Browser) -> float | None:
    """The largest resident size that a tab's process has had, in MB. Only Linux records it."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    peaks: list[int] = []
    for process in processes:
        status = Path(f"/proc/{process['id']}/status")
        if process["type"] == "renderer" and status.exists():
            peaks += map(int, re.findall(r"VmHWM:\s+(\d+) kB", status.read_text()))
    return max(peaks) * 1024 / 1e6 if peaks else None


def _million_results(browser: Browser, url: str, file: Path) -> list[Measurement]:
    links = (f"https://host{number % 997}.example.com/{number}\n" for number in range(1_000_000))
    file.write_text("".join(links), encoding="utf-8")
    with ready_page(browser, url) as page:
        page.evaluate(_WATCH_TASKS)
        page.locator("#files").set_input_files(file)
        _await_status(page, "^1000000 found")
        for fraction in (0.25, 0.5, 0.75, 1):
            scroll = "(list, fraction) => (list.scrollTop = fraction * list.scrollHeight)"
            page.locator("#results").evaluate(scroll, fraction)
            page.wait_for_timeout(1000)
        expect(page.locator("#results")).to_contain_text("/999999", timeout=_PATIENCE_MS)
        page.locator("#filter-toggle").click()
        for wanted, status in (("host7.", "showing 1004 of"), ("", "removed$")):
            page.get_by_label("Contains").fill(wanted)
            _await_status(page, status)
        browsing = _longest_task(page)

        page.locator("#copy-all").click()
        expect(page.locator("#toast")).to_have_text(
            "Copied 1,000,000 results", timeout=_PATIENCE_MS
        )
        copying = _longest_task(page)
        # The floor: what the browser itself takes to put that much text on the clipboard.
        page.evaluate(_MAKE_TEXT, file.stat().st_size)
        page.wait_for_timeout(4000)
        _longest_task(page)
        page.evaluate("() => setTimeout(() => navigator.clipboard.writeText(window.filler))")
        page.wait_for_timeout(2000)
        floor = _longest_task(page)
    what = "A million results, longest main-thread task"
    return [
        (f"{what}: scan, scroll, filter (50 is the least reported)", browsing, 200, "ms"),
        (f"{what}: Copy All (a bare writeText of that size: {floor:.0f} ms)", copying, 200, "ms"),
    ]


def _longest_task(page: Page) -> float:
    """Since the last call."""
    page.wait_for_timeout(300)
    return float(page.evaluate("() => [window.longest, (window.longest = 50)][0]"))
