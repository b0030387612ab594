"""From choosing a 10 MB file to its count of URLs in the page, beside a library's bare call."""

import tempfile
from collections.abc import Mapping
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page

from bench import report
from bench.page_targets import ready_page
from bench.peers import LIBRARIES, peers_page
from bench.speed import fastest_library, time_in_turn
from tools.project import DIST
from tools.server import serving

_SIZE = 10_000_000  # bytes
_ROUNDS = 5
_TARGET = 3
_STOPWATCH = """() => {
  window.counted = new Promise((resolve) => {
    const status = document.getElementById("status");
    let start;
    addEventListener("change", (event) => (start = event.timeStamp), { capture: true, once: true });
    const isCounted = () => /^\\d+ found/.test(status.textContent);
    const check = () => isCounted() && resolve(performance.now() - start);
    new MutationObserver(check).observe(status, { childList: true });
  });
}"""


def run(browser: Browser, texts: Mapping[str, str]) -> None:
    """Print each ratio beside its target. A text is repeated or cut to the size."""
    rows = []
    with (
        serving(DIST) as server,
        peers_page(browser) as peers,
        tempfile.TemporaryDirectory() as folder,
    ):
        file = Path(folder) / "text.txt"
        for name, text in texts.items():
            data = text.encode()
            long_text = (data * (1 + _SIZE // len(data)))[:_SIZE].decode(errors="ignore")
            file.write_bytes(long_text.encode())
            times = []
            for _ in range(_ROUNDS):
                with ready_page(browser, server.url) as page:
                    times.append(_time_to_count(page, file))
            ours = median(times)
            theirs = fastest_library(time_in_turn(peers, long_text, LIBRARIES, _ROUNDS))
            ratio = report.at_least(theirs / ours, _TARGET)
            rows.append([name, f"{ours:.0f} ms", f"{theirs:.0f} ms", str(_TARGET), ratio])
    header = ["text", "the page", "the fastest library", "target", "times as fast"]
    report.table("From choosing a 10 MB file to its count", header, rows)


def _time_to_count(page: Page, file: Path) -> float:
    page.evaluate(_STOPWATCH)
    page.locator("#files").set_input_files(file)
    return float(page.evaluate("window.counted"))
