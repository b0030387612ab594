"""Run the benchmark's parts and print their tables."""

import argparse
import os
import platform
import sys
from collections.abc import Callable

from playwright.sync_api import Browser

from tools.project import APP

sys.path.insert(0, str(APP))

from bench import accuracy, page_targets, report, scaling, speed, startup
from tools.browsers import chromium

IN_BROWSER: dict[str, Callable[[Browser], None]] = {
    "accuracy": accuracy.run,
    "speed": speed.run,
    "startup": lambda browser: report.limits("Start-up", startup.measure(browser)),
    "page": lambda browser: report.limits("The page under load", page_targets.measure(browser)),
}
IN_PYTHON = {"growth": scaling.growth, "command": scaling.command}


def main() -> None:
    """Run the parts named on the command line, or all of them."""
    names = [*IN_BROWSER, *IN_PYTHON]
    parser = argparse.ArgumentParser(prog="build.py bench")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(names)}")
    parts = parser.parse_args().parts or names
    if unknown := set(parts) - set(names):
        parser.error(f"unknown part {min(unknown)!r}: choose from {', '.join(names)}")
    print(f"{platform.machine()}, {os.cpu_count()} cores, CPython {platform.python_version()}")
    for part in parts:
        if part in IN_PYTHON:
            IN_PYTHON[part]()
            continue
        with chromium() as browser:
            print(f"\n{part}: Chromium {browser.version}", flush=True)
            IN_BROWSER[part](browser)


main()
