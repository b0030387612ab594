"""Run the benchmark's parts and print their tables."""

import argparse
import os
import platform
import sys
from collections.abc import Callable, Mapping
from pathlib import Path

from playwright.sync_api import Browser

from tools.project import APP

sys.path.insert(0, str(APP))

from bench import (
    accuracy,
    dense_list,
    folder,
    page_targets,
    parallel,
    redaction,
    report,
    scaling,
    speed,
    startup,
    whole_file,
)
from bench.corpora import corpora
from tools.browsers import chromium

Texts = Mapping[str, str]

IN_BROWSER: dict[str, Callable[[Browser, Texts], None]] = {
    "accuracy": lambda browser, _: accuracy.run(browser),
    "speed": speed.run,
    "redaction": redaction.run,
    "file": whole_file.run,
    "folder": folder.run,
    "startup": lambda browser, _: startup.run(browser),
    "page": lambda browser, _: report.limits("The page under load", page_targets.measure(browser)),
}
IN_PYTHON = {
    "growth": scaling.growth,
    "dense": dense_list.run,
    "command": scaling.command,
    "parallel": parallel.run,
}


def main() -> None:
    """Run the parts named on the command line, or all of them."""
    names = [*IN_BROWSER, *IN_PYTHON]
    parser = argparse.ArgumentParser(prog="build.py bench")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(names)}")
    parser.add_argument(
        "--texts",
        nargs="+",
        type=_text_file,
        default=[],
        metavar="FILE",
        help="UTF-8 files for speed, redaction, file and folder (default: generated texts)",
    )
    arguments = parser.parse_args()
    parts = arguments.parts or names
    if unknown := set(parts) - set(names):
        parser.error(f"unknown part {min(unknown)!r}: choose from {', '.join(names)}")
    texts = dict(arguments.texts) or corpora()
    print(f"{platform.machine()}, {os.cpu_count()} cores, CPython {platform.python_version()}")
    for part in parts:
        if part in IN_PYTHON:
            IN_PYTHON[part]()
            continue
        with chromium() as browser:
            print(f"\n{part}: Chromium {browser.version}", flush=True)
            IN_BROWSER[part](browser, texts)


def _text_file(path: str) -> tuple[str, str]:
    """Its path, and its text as a browser's ``File.text()`` gives it: nothing is interpreted."""
    try:
        text = Path(path).read_bytes().decode("utf-8-sig", "replace")
    except OSError as error:
        raise argparse.ArgumentTypeError(f"{path}: {error.strerror}") from error
    if not text:
        raise argparse.ArgumentTypeError(f"{path} is empty")
    return path, text


main()
