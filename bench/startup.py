"""The time from opening the page to its first result, against stock PyScript's start."""

import shutil
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page

from bench.report import Measurement
from tools import npm
from tools.project import DIST
from tools.server import Server, serving

ROUNDS = 5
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


def measure(browser: Browser) -> list[Measurement]:
    """What was measured, its median, its target and its unit."""
    with tempfile.TemporaryDirectory() as folder:
        stock_site = _stock_site(Path(folder))
        with serving(DIST) as ours, serving(stock_site) as stock:
            # The first round only lets the servers compress their files.
            rounds = [
                (*_two_visits(browser, ours), *_two_visits(browser, stock))
                for _ in range(1 + ROUNDS)
            ][1:]
    first, later, size, stock_first, stock_later, _ = map(median, zip(*rounds, strict=True))
    return [
        _ratio("First visit", first, stock_first, 0.5),
        ("First visit, transferred", size / 1e6, 6, "MB"),
        _ratio("Later visit", later, stock_later, 0.35),
    ]


def _ratio(what: str, ours: float, stock: float, target: float) -> Measurement:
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
        context.add_init_script(_STOPWATCH)
        sent_before = server.bytes_sent
        page = context.new_page()
        page.wait_for_timeout(_SETTLE_MS)
        first = _visit(page, server.url)
        size = server.bytes_sent - sent_before
        page.wait_for_timeout(_SETTLE_MS)
        page.goto("about:blank")
        page.wait_for_timeout(_SETTLE_MS / 4)
        return first, _visit(page, server.url), size


def _visit(page: Page, url: str) -> float:
    page.goto(url)
    milliseconds: float | None = page.evaluate("window.firstResult")
    if milliseconds is None:
        raise RuntimeError(f"{url} showed no result")
    return milliseconds
