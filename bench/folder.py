"""A folder of small files in the page, beside the same text in one file."""

import tempfile
from collections.abc import Mapping
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from bench import report
from bench.corpora import cut_into
from bench.page_targets import ready_page
from bench.whole_file import time_to_count
from tools.project import DIST
from tools.server import serving

_FILES = 3000
_ROUNDS = 3
_TARGET = 6


def run(browser: Browser, texts: Mapping[str, str]) -> None:
    """Print each ratio beside its target. A text is cut into files at line ends."""
    measurements = []
    with serving(DIST) as server:
        for name, text in texts.items():
            with tempfile.TemporaryDirectory() as temporary:
                paths = _write(Path(temporary), text)
                rounds = [
                    [_time(browser, server.url, path) for path in paths] for _ in range(_ROUNDS)
                ]
            many, one = map(median, zip(*rounds, strict=True))
            what = f"{name} ({many:.0f} ms; one file {one:.0f} ms)"
            measurements.append((what, many / one, _TARGET, "×"))
    report.limits(f"From choosing a folder of {_FILES:,} files to its count", measurements)


def _write(parent: Path, text: str) -> tuple[Path, Path]:
    """The folder and the single file."""
    folder, file = parent / "texts", parent / "text.txt"
    folder.mkdir()
    file.write_bytes(text.encode())
    for number, part in enumerate(cut_into(text, _FILES)):
        (folder / f"{number:04}.txt").write_bytes(part.encode())
    return folder, file


def _time(browser: Browser, url: str, path: Path) -> float:
    with ready_page(browser, url) as page:
        return time_to_count(page, path)
