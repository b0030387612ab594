"""Bad and slow answers from the server, and damaged copies of the page."""

import re

import pytest
from playwright.sync_api import expect

from browser.faults import TRICKLE_PARTS, faulty
from file_makers import pdf, pdf_link

LINK = "https://example.com/kept"
LEAFLET = {"leaflet.pdf": pdf("(Shop) Tj", pdf_link("https://example.com/pdf"))}
CAUSES = {
    "refused": "The server did not send it",
    "missing": "The server did not send it",
    "empty": "cut short, or was something else",
    "dropped": "The server did not send it",
    "html": "cut short, or was something else",
    "cut": "cut short, or was something else",
    "changed": "cut short, or was something else",
}
# Names of files, of error types or of anything else that only a developer knows.
INTERNALS = re.compile(r"\.(m?js|py|wasm|bin)\b|Error|undefined|\{|\bblob:")
STORED = """async (end) => {
  for (const name of await caches.keys()) {
    const keys = await (await caches.open(name)).keys();
    if (keys.some((key) => key.url.endsWith(end))) return true;
  }
  return false;
}"""
INSTALL = """async () => {
  const { installing } = await navigator.serviceWorker.register("sw.js");
  while (installing && !["activated", "redundant"].includes(installing.state)) {
    await new Promise((go) => setTimeout(go, 50));
  }
  return Boolean((await navigator.serviceWorker.getRegistration())?.active);
}"""


@pytest.fixture
def site(dist):
    with faulty(dist) as server:
        yield server


def expect_a_retry_to_work(app, site, cause, values):
    expect(app.alert).to_contain_text(cause)
    expect(app.alert).not_to_contain_text(INTERNALS)
    site.faults.clear()
    app.button("Retry").click()
    expect(app.values).to_have_text(values)
    expect(app.alert).to_be_empty()


@pytest.mark.parametrize(
    ("file", "fault"),
    [
        ("page.js", "dropped"),
        ("page.js", "html"),
        ("core.js", "html"),
        ("runtime.js", "cut"),
        ("interpreter.js", "refused"),
        ("main.py", "html"),
        ("pyodide.js", "html"),
        ("pyodide.asm.js", "cut"),
        ("zstd.wasm", "changed"),
        ("zstd.wasm", "refused"),
        ("asm.wasm", "cut"),
        ("asm.wasm", "changed"),
        ("asm.wasm", "missing"),
        ("core", "changed"),
        ("core", "empty"),
    ],
)
def test_a_bad_answer_at_the_start(newcomer, site, file, fault):
    site.faults[f"{file}.bin"] = fault
    app = newcomer(service_workers="block")
    app.page.goto(site.url)
    app.box.fill(LINK)
    expect(app.alert).to_contain_text("could not be loaded")
    expect_a_retry_to_work(app, site, CAUSES[fault], [LINK])


@pytest.mark.parametrize("file", ["page.js.bin", "runtime.js.bin", "phones.bin"])
def test_a_download_that_makes_no_progress(newcomer, site, file):
    site.faults[file] = "stalled"
    app = newcomer(service_workers="block")
    app.page.clock.install()
    app.page.goto(f"{site.url}?kind=phone")
    app.box.fill("+44 20 7946 0958")
    assert site.spoiled.acquire(timeout=60)
    for _ in range(60):  # until the other files have come, each of which starts the clock again
        app.page.clock.fast_forward(21_000)
        app.page.wait_for_timeout(500)
        if app.alert.text_content():
            break
    expect_a_retry_to_work(app, site, "no progress for 20 seconds", ["+44 20 7946 0958"])


def test_a_slow_download_that_moves_is_left_alone(newcomer, site):
    site.faults["page.js.bin"] = "trickled"
    app = newcomer(service_workers="block")
    app.page.clock.install()
    app.page.goto(site.url)
    app.box.fill(LINK)
    for _ in range(TRICKLE_PARTS - 1):
        app.page.wait_for_timeout(1000)
        app.page.clock.fast_forward(15_000)
        site.go_on.release()
    expect(app.values).to_have_text([LINK])
    assert sum("page.js" in request for request in site.requests) == 1


def test_a_pack_that_is_slow_holds_up_no_other_tab(newcomer, site):
    site.faults["phones.bin"] = "stalled"
    app = newcomer(service_workers="block").open(site.url)
    app.enter(f"{LINK} +44 20 7946 0958", 1)
    assert site.spoiled.acquire(timeout=60)
    app.enter(f"{LINK} {LINK}/2", 2)
    expect(app.alert).to_be_empty()
    assert sum("phones.bin" in request for request in site.requests) == 1


def test_a_file_that_lacks_its_pack_stops_nothing_else(newcomer, site):
    site.faults["pdf.bin"] = "html"
    app = newcomer(service_workers="block").open(site.url)
    app.upload(LEAFLET)
    expect(app.alert).to_contain_text("leaflet.pdf: A part of linksift")
    app.enter(LINK, 1)
    expect_a_retry_to_work(app, site, CAUSES["html"], [LINK, "https://example.com/pdf"])


def test_a_rich_paste_that_fails_blocks_no_search(newcomer, site):
    site.faults["formats.bin"] = "refused"
    app = newcomer(service_workers="block").open(site.url)
    needs_the_pack = """
import linksift._read.paste as paste
read = paste.read_rich_paste
paste.read_rich_paste = lambda *versions: __import__("striprtf") and read(*versions)
"""
    app.worker().evaluate("(code) => void pyodide.runPython(code)", needs_the_pack)
    app.paste("shop ", '<a href="https://example.com/shop">shop</a> ')
    expect(app.alert).to_contain_text("Links behind the pasted words may be missing")
    app.box.press_sequentially(LINK)
    expect(app.values).to_have_text([LINK])
    expect_a_retry_to_work(app, site, CAUSES["refused"], ["https://example.com/shop", LINK])


def test_the_service_worker_keeps_only_what_matches_its_hash(newcomer, site):
    site.faults["pdf.bin"] = "changed"
    app = newcomer().open(site.url)
    assert not app.page.evaluate(INSTALL)
    assert not app.page.evaluate(STORED, "packs/pdf")

    site.faults.clear()
    assert app.open(site.url).page.evaluate(INSTALL)
    app.page.context.set_offline(True)
    app.open(site.url).upload(LEAFLET)
    expect(app.values).to_have_text(["https://example.com/pdf"])


@pytest.mark.parametrize("answer", ["declared", "gzipped_again"])
def test_a_server_that_sets_a_content_encoding_will_do_online_and_offline(newcomer, site, answer):
    site.faults[".bin"] = answer
    app = newcomer().open(site.url)
    app.enter(LINK, 1)
    assert sum("core.bin" in request for request in site.requests) == 1
    assert app.page.evaluate(INSTALL)
    app.page.context.new_cdp_session(app.page).send("Network.clearBrowserCache")
    app.page.context.set_offline(True)
    app.open(site.url).upload(LEAFLET)
    expect(app.values).to_have_text(["https://example.com/pdf"])


def test_a_stored_file_that_has_gone_bad_is_replaced(newcomer, site):
    app = newcomer().open(site.url)
    assert app.page.evaluate(INSTALL)
    stored_pack = """async (content) => {
      const cache = await caches.open((await caches.keys())[0]);
      const key = (await cache.keys()).find((key) => key.url.endsWith("packs/pdf"));
      if (content) await cache.put(key, new Response(content));
      return (await (await cache.match(key)).blob()).size;
    }"""
    size = app.page.evaluate(stored_pack)
    app.page.evaluate(stored_pack, "<html>Error</html>")
    app.open(site.url).upload(LEAFLET)
    expect(app.values).to_have_text(["https://example.com/pdf"])
    for _ in range(100):  # it is stored in the background
        if app.page.evaluate(stored_pack) == size:
            break
        app.page.wait_for_timeout(200)
    assert app.page.evaluate(stored_pack) == size


@pytest.mark.parametrize("fault", ["html", "cut", "changed"])
def test_save_for_offline_use_checks_what_it_got(newcomer, site, dist, fault):
    site.faults["linksift.html"] = fault
    app = newcomer(service_workers="block").open(site.url)
    saved = []
    app.page.on("download", lambda download: saved.append(download))
    app.page.get_by_role("link", name="Save for offline use").click()
    expect(app.alert).to_contain_text(
        f"could not be downloaded. What the server sent was {CAUSES[fault]}"
    )
    assert saved == []

    site.faults["linksift.html"] = "trickled"
    app.button("Retry").click()
    expect(app.page.locator("#save")).to_have_text(re.compile(r"Saving… 2\d%"))
    expect(app.page.get_by_role("progressbar", name="Save")).to_be_visible()
    with app.page.expect_download() as download:
        site.go_on.release(TRICKLE_PARTS)
    assert download.value.path().read_bytes() == (dist / "linksift.html").read_bytes()
    expect(app.alert).to_be_empty()


def test_a_saved_file_that_is_cut_or_damaged_says_so(newcomer, dist, tmp_path):
    whole = (dist / "linksift.html").read_bytes()
    middle = whole.index(b'id="part:pyodide.asm.wasm"') + 100_000
    app = newcomer()
    ends = (whole.index(b'id="catalog"') + 100, middle, len(whole) - 2000)
    for number, content in enumerate(
        [*(whole[:end] for end in ends), whole[:middle] + whole[middle + 4000 :]]
    ):
        (tmp_path / f"{number}.html").write_bytes(content)
        app.page.goto((tmp_path / f"{number}.html").as_uri())
        expect(app.alert).to_contain_text("incomplete")
        expect(app.alert).to_be_visible()


def test_what_is_given_before_the_script_arrives_is_read(newcomer, site):
    site.faults["page.js.bin"] = "trickled"
    app = newcomer(service_workers="block")
    app.page.goto(site.url)
    app.paste("shop", '<a href="https://example.com/shop">shop</a>')
    app.box.press("Home")
    app.box.press_sequentially(f"{LINK} ")
    for name in ("first", "second"):
        app.upload({f"{name}.txt": f"https://example.com/{name}".encode()})
    expect(app.root.get_by_role("tab")).to_have_count(0)
    site.go_on.release(TRICKLE_PARTS)
    ends = ("kept", "shop", "first", "second")
    expect(app.values).to_have_text([f"https://example.com/{end}" for end in ends])
