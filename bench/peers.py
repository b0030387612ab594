"""A page that holds linksift's engine and the peers."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page

from tools import npm
from tools.project import ROOT, STATIC
from tools.server import serving
from tools.site import current_release

LIBRARIES = ("linkify-it", "linkifyjs", "Autolinker")
PHONE_LIBRARY = "libphonenumber-js"
IP_LIBRARY = "ip-regex"
FLOOR = "regex"


@contextmanager
def peers_page(browser: Browser) -> Iterator[Page]:
    """The page, with Python started. ``bench`` in peers.js is its interface."""
    with tempfile.TemporaryDirectory() as folder:
        site = Path(folder)
        shutil.copytree(current_release(), site / "release")
        shutil.copytree(STATIC, site / "static")
        modules = npm.install("bench")
        for name in npm.LOCK["bench"]:
            shutil.copytree(modules / name, site / "modules" / name)
        for name in ("peers.html", "peers.js", "redactors.js"):
            shutil.copy(ROOT / "bench" / name, site)
        with serving(site) as server, browser.new_context() as context:
            page = context.new_page()
            page.goto(server.url + "peers.html")
            page.evaluate("bench.start('release/')")
            yield page
