"""The main ways to use the tool, in Firefox and WebKitGTK. The other tests run in Chromium."""

import pytest

from browser import engines
from file_makers import docx, run
from tools.server import serving

VALUES = "[...document.querySelectorAll('#results .value')].map((value) => value.textContent)"
# The service worker and Python's snapshot, which a later visit starts from.
STORED = """(async () => {
  if (!(await navigator.serviceWorker.getRegistration())?.active) return false;
  const [name] = await caches.keys();
  return (await (await caches.open(name)).keys()).some((key) => key.url.endsWith("/snapshot"));
})()"""


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def engine(request, tmp_path_factory):
    start = getattr(engines, request.param)
    with start(tmp_path_factory.mktemp(request.param)) as engine:
        yield engine


def open_tool(engine, url):
    engine.open(url)
    engine.wait_for_text("#status", "Ready")


def enter(engine, text, status):
    engine.click("#text")
    engine.type(text)
    engine.wait_for_text("#status", status)


def expect_copy_all(engine, values):
    """Copy, then paste into the box. The clipboard outlives a test, so vary the values."""
    engine.wait_for(VALUES, values)
    engine.click("#copy-all")
    toast = "document.querySelector('#toast').textContent"
    engine.wait_for(f"{toast}.startsWith('Copied {len(values)} results')")
    engine.click("#text")
    engine.press("Control+a", "Control+v")
    engine.wait_for("document.querySelector('#text').value", "\n".join(values))


def test_the_browser_asks_for_english(engine, url):
    engine.open(url)
    assert engine.evaluate("navigator.languages[0]") == "en-US"


def test_the_main_job_on_a_first_and_a_later_visit(engine, dist):
    with serving(dist) as server:  # a new port, so an origin with nothing stored
        for visit in ("first", "later"):
            open_tool(engine, f"{server.url}?kind=url")
            link = f"https://example.com/{visit}"
            text = f"See ({link}), www.bücher.example and {link}.\nCall +44 20 7946 0958."
            enter(engine, text, "2 found, 1 repeat removed")
            engine.click("#tab-phone")
            engine.wait_for(VALUES, ["+44 20 7946 0958"])
            engine.click("#tab-url")
            expect_copy_all(engine, [link, "www.bücher.example"])
            engine.wait_for(STORED)


def test_a_rich_paste_and_undo(engine, url, tmp_path):
    (tmp_path / "index.html").write_text('<p>Our <a href="https://example.com/shop">shop</a></p>')
    with serving(tmp_path) as source:
        engine.open(source.url)
        engine.click("p")
        engine.press("Control+a", "Control+c")
    open_tool(engine, url)
    enter(engine, "www.example.org", "1 found, 0 repeats removed")
    engine.press("Control+a", "Control+v")
    engine.wait_for(VALUES, ["https://example.com/shop"])
    engine.click("#clear")
    engine.wait_for_text("#status", "Ready")
    for values in (["https://example.com/shop"], ["www.example.org"]):
        engine.press("Control+z")
        engine.wait_for(VALUES, values)


def test_a_chosen_file(engine, url, tmp_path):
    path = tmp_path / "letter.docx"
    path.write_bytes(docx(f"<w:p>{run('See https://example.com/docx.')}</w:p>"))
    open_tool(engine, url)
    engine.choose_file("#files", path)
    engine.wait_for(VALUES, ["https://example.com/docx"])


def test_the_saved_file(engine, dist):
    open_tool(engine, (dist / "linksift.html").as_uri())
    enter(engine, "https://example.com/saved, www.example.org", "2 found, 0 repeats removed")
    expect_copy_all(engine, ["https://example.com/saved", "www.example.org"])


def test_the_embed_on_another_site(engine, url, tmp_path):
    (tmp_path / "index.html").write_text(
        f"""<!doctype html>
        <script>
          for (const type of ["ready", "counts"]) {{
            document.addEventListener(type, (event) => (window[type] = event.detail), true);
          }}
        </script>
        <script src="{url}embed.js" defer></script>
        <link-sift kind="email"></link-sift>"""
    )
    frame = "document.querySelector('link-sift').shadowRoot.querySelector('iframe')"
    with serving(tmp_path) as host:
        engine.open(host.url.replace("127.0.0.1", "localhost"))
        engine.wait_for("window.ready", {})
        engine.enter_frame(frame)
        engine.wait_for_text("#status", "Ready")
        enter(engine, "a@example.com b@example.org a@example.com", "2 found, 1 repeat removed")
        engine.leave_frames()
        engine.wait_for("window.counts", {"kind": "email", "found": 2, "repeats": 1})
        engine.enter_frame(frame)
        expect_copy_all(engine, ["a@example.com", "b@example.org"])
