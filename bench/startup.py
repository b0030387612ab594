"""The time from opening the page to its first result, against stock PyScript's start."""

import contextlib
import os
import shutil
import signal
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, BrowserContext, Page

from bench import report
from tools import npm
from tools.project import DIST
from tools.server import Line, Server, serving

ROUNDS = 5
SLOW_ROUNDS = 3
# Mbit/s, the round trip in seconds, and how many times slower the processor is. These are
# Lighthouse's settings for a desktop and for a phone.
_SLOW_LINES = ((10, 0.04, 1), (1.6, 0.15, 4))
_TIME_SLICE = 0.005  # seconds
# Long enough for a new window to finish loading its own interface, for a browser to finish
# caching, and for the page to prepare for offline use.
_SETTLE_MS = 4000

# PyScript as its documentation sets it up, but served from the same server as ours. It only
# prints a result, so its time is its start alone.
_STOCK_PAGE = """<!doctype html>
<script type="module" src="pyscript/core.js"></script>
<p id="status"></p>
<script type="py" config='{"interpreter": "./pyodide/pyodide.mjs"}'>
from pyscript import document
document.getElementById("status").textContent = "1 found"
</script>
"""
# The text goes in as soon as there is a box, and the clock is the page's own.
_STOPWATCH = """
window.firstResult = new Promise((resolve) => addEventListener("DOMContentLoaded", () => {
  const status = document.getElementById("status");
  const check = () => status.textContent.startsWith("1 found") && resolve(performance.now());
  new MutationObserver(check).observe(status, { childList: true });
  setTimeout(resolve, 120000, null);
  const box = document.getElementById("text");
  if (!box) return;
  box.value = "See https://example.com/a.";
  box.dispatchEvent(new Event("input"));
}));
"""


def run(browser: Browser) -> None:
    """Print both tables."""
    report.limits("Start-up", measure(browser))
    report.table(
        "A first visit on a slow line",
        ["line", "processor", "first result", "the bytes alone"],
        [_on_slow_line(browser, *settings) for settings in _SLOW_LINES],
    )


def measure(browser: Browser) -> list[report.Measurement]:
    """What was measured, its median, its target and its unit."""
    with tempfile.TemporaryDirectory() as folder:
        stock_site = _stock_site(Path(folder))
        with serving(DIST) as ours, serving(stock_site) as stock:
            ours.compresses = False
            # The first round only lets stock's server compress its files.
            rounds = [
                (*_two_visits(browser, ours), *_two_visits(browser, stock))
                for _ in range(1 + ROUNDS)
            ][1:]
    first, later, size, stock_first, stock_later, _ = map(median, zip(*rounds, strict=True))
    return [
        _ratio("First visit", first, stock_first, 0.4),
        ("First visit, from a server that compresses nothing", size / 1e6, 4.0, "MB"),
        _ratio("Later visit", later, stock_later, 0.25),
        ("The saved file", (DIST / "linksift.html").stat().st_size / 1e6, 13, "MB"),
    ]


def _on_slow_line(browser: Browser, megabits: float, round_trip: float, slowdown: int) -> list[str]:
    visits = []
    for _ in range(SLOW_ROUNDS):
        with serving(DIST) as server, browser.new_context() as context:
            server.compresses = False
            server.line = Line(megabits, round_trip)
            page = _new_page(context)
            page.goto(server.url, wait_until="commit")
            with _slowed(browser, slowdown):
                visits.append((_first_result(page), server.bytes_sent))
    milliseconds, size = map(median, zip(*visits, strict=True))
    return [
        f"{megabits:g} Mbit/s, {round_trip * 1000:g} ms round trip",
        f"{slowdown} times slower" if slowdown > 1 else "as it is",
        f"{milliseconds / 1000:.1f} s",
        f"{8 * size / (megabits * 1e6):.1f} s",
    ]


@contextlib.contextmanager
def _slowed(browser: Browser, slowdown: int) -> Iterator[None]:
    """Let the browser's pages run for only a part of the time.

    Chromium's own throttling would not slow a worker, and so would leave Python at full speed.
    """
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    renderers = [process["id"] for process in processes if process["type"] == "renderer"]
    done = threading.Event()

    def send(number: int) -> None:
        for renderer in renderers:
            with contextlib.suppress(ProcessLookupError):
                os.kill(renderer, number)

    def interrupt() -> None:
        while slowdown > 1 and not done.wait(_TIME_SLICE):
            send(signal.SIGSTOP)
            time.sleep(_TIME_SLICE * (slowdown - 1))
            send(signal.SIGCONT)

    thread = threading.Thread(target=interrupt)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _ratio(what: str, ours: float, stock: float, target: float) -> report.Measurement:
    return f"{what} ({ours:.0f} ms; stock PyScript {stock:.0f} ms)", ours / stock, target, "×"


def _stock_site(folder: Path) -> Path:
    # Under release/, the server gives stock's files the same cache headers as ours.
    site = folder / "release"
    modules = npm.install("runtime")
    shutil.copytree(modules / "@pyscript" / "core" / "dist", site / "pyscript")
    shutil.copytree(modules / "pyodide", site / "pyodide")
    page = _STOCK_PAGE.replace('"pyscript/', '"release/pyscript/').replace("./", "./release/")
    (folder / "index.html").write_text(page, encoding="utf-8")
    return folder


def _two_visits(browser: Browser, server: Server) -> tuple[float, float, float]:
    """A new profile's first and second time to a result, and the bytes up to the first."""
    with browser.new_context() as context:
        sent_before = server.bytes_sent
        page = _new_page(context)
        page.goto(server.url)
        first = _first_result(page)
        size = server.bytes_sent - sent_before
        page.wait_for_timeout(_SETTLE_MS)
        page.goto("about:blank")
        page.wait_for_timeout(_SETTLE_MS / 4)
        page.goto(server.url)
        return first, _first_result(page), size


def _new_page(context: BrowserContext) -> Page:
    context.add_init_script(_STOPWATCH)
    page = context.new_page()
    page.wait_for_timeout(_SETTLE_MS)
    return page


def _first_result(page: Page) -> float:
    milliseconds: float | None = page.evaluate("window.firstResult")
    if milliseconds is None:
        raise RuntimeError(f"{page.url} showed no result")
    return milliseconds
