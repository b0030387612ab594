"""A built site, a server for it and a Chromium. A browser that cannot start fails the tests."""

import pytest

from browser.driver import CLIPBOARD, PATIENCE_MS, App
from tools import browsers, site
from tools.server import serving


@pytest.fixture(scope="session")
def dist(tmp_path_factory):
    """Built under a sub-path, so every test also shows that the site works there."""
    folder = tmp_path_factory.mktemp("www") / "tools" / "sift"
    site.build(folder)
    return folder


@pytest.fixture(scope="session")
def server(dist):
    with serving(dist.parents[1]) as server:
        yield server


@pytest.fixture(scope="session")
def url(server):
    return f"{server.url}tools/sift/"


@pytest.fixture(scope="session")
def browser():
    with browsers.chromium() as browser:
        yield browser


def new_context(browser, **settings):
    context = browser.new_context(**{"permissions": CLIPBOARD, "locale": "en-GB", **settings})
    context.set_default_timeout(PATIENCE_MS)
    return context


@pytest.fixture(scope="session")
def usual_profile(browser):
    """Shared, so that most tests start as a later visit does."""
    with new_context(browser) as context:
        yield context


@pytest.fixture
def app(usual_profile, url):
    """The hosted page, ready. An uncaught error in it fails the test."""
    errors = []
    with usual_profile.new_page() as page:
        page.on("pageerror", lambda error: errors.append(error.message))
        yield App(page).open(url)
        page.evaluate("localStorage.clear()")
    assert errors == []


@pytest.fixture
def newcomer(browser):
    """Makes a page in a profile that has never seen the site."""
    contexts = []

    def make(**settings):
        contexts.append(new_context(browser, **settings))
        return App(contexts[-1].new_page())

    yield make
    for context in contexts:
        context.close()
