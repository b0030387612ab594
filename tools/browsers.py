"""Find or install the browsers that the tests and the benchmark drive."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from tools.project import BuildError

# Without these, Chromium calls its maker's servers at every start.
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
_PROGRAMS = {
    "chromium": (
        "chromium",
        "chromium-browser",
        "google-chrome",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    ),
    "firefox": ("firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"),
    "webkit": ("WebKitWebDriver",),  # which starts WebKitGTK's own small browser
    "xvfb": ("Xvfb",),  # a display for WebKitGTK, which has no headless mode
}
DEBIAN_PACKAGES = {
    "chromium": "chromium",
    "firefox": "firefox-esr",
    "webkit": "webkit2gtk-driver",
    "xvfb": "xvfb",
}


def find(name: str) -> str:
    """The program for a key of DEBIAN_PACKAGES: by its setting, on PATH, or newly installed."""
    setting = f"LINKSIFT_{name.upper()}"
    if chosen := os.environ.get(setting):
        if program := shutil.which(chosen):
            return program
        raise BuildError(f"{setting} names {chosen}, which is not a program")
    if program := _on_path(name) or _from_apt(name) or _from_playwright(name):
        return program
    raise BuildError(
        f"could not find or install {_PROGRAMS[name][0]} (Debian's {DEBIAN_PACKAGES[name]}): "
        f"put it on PATH, or set {setting}"
    )


@contextmanager
def chromium() -> Iterator[Browser]:
    """A headless Chromium."""
    program = find("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)
        try:
            yield browser
        finally:
            browser.close()


def _on_path(name: str) -> str | None:
    return next(filter(None, map(shutil.which, _PROGRAMS[name])), None)


def _from_apt(name: str) -> str | None:
    if not (shutil.which("apt-get") and os.geteuid() == 0):
        return None
    package = DEBIAN_PACKAGES[name]
    print(f"Installing {package} with apt-get", flush=True)
    unattended = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    for step in (["update"], ["install", "--yes", "--no-install-recommends", package]):
        subprocess.call(["apt-get", "-qq", *step], env=unattended, stdout=subprocess.DEVNULL)
    return _on_path(name)


def _from_playwright(name: str) -> str | None:
    if name not in ("chromium", "firefox"):  # its WebKit has no WebDriver
        return None
    with sync_playwright() as playwright:
        program = playwright[name].executable_path
    if not Path(program).exists():
        subprocess.call([sys.executable, "-m", "playwright", "install", name])
    return program if Path(program).exists() else None
