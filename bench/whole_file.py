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
from linksift import read_document
from tools.project import DIST
from tools.server import serving

_SIZE = 10_000_000  # bytes
_ROUNDS = 5
_TARGET = 2
_MAILBOX_TARGET = 1  # only the page parses the mail
_STOPWATCH = """(picker) => {
  window.counted = new Promise((resolve) => {
    const status = document.getElementById("status");
    let start;
    picker.addEventListener("change", (event) => (start = event.timeStamp), { capture: true });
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
                    times.append(time_to_count(page, file))
            ours = median(times)
            theirs = fastest_library(time_in_turn(peers, long_text, LIBRARIES, _ROUNDS))
            target = _MAILBOX_TARGET if read_document(data).format == "mbox" else _TARGET
            ratio = report.at_least(theirs / ours, target)
            rows.append([name, f"{ours:.0f} ms", f"{theirs:.0f} ms", str(target), ratio])
    header = ["text", "the page", "the fastest library", "target", "times as fast"]
    report.table("From choosing a 10 MB file to its count", header, rows)


def time_to_count(page: Page, path: Path) -> float:
    """The milliseconds from choosing a file or a folder to its count of URLs."""
    with page.expect_file_chooser() as chooser:
        page.locator("#folder" if path.is_dir() else ".file-picker:has(#files)").click()
    page.evaluate(_STOPWATCH, chooser.value.element)
    chooser.value.set_files(path)
    return float(page.evaluate("window.counted"))
