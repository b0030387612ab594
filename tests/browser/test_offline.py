"""The saved file, and the hosted page without its server."""

import functools
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from browser.driver import App
from file_makers import pdf, pdf_link
from tools import site
from tools.server import serving

LEAFLET = pdf("(Call +44 20 7946 0958) Tj", pdf_link("https://example.com/pdf"))
UNTIL_CONTROLLED = """async () => {
  while (!navigator.serviceWorker.controller) await new Promise((go) => setTimeout(go, 100));
}"""
ONLY_CACHE = """async () => {
  for (let tries = 0; tries < 300; tries++) {
    const names = await caches.keys();
    if (names.length === 1) return names[0].split("/").at(-2);
    await new Promise((go) => setTimeout(go, 100));
  }
}"""


def use_every_pack(app):
    app.upload(
        {"leaflet.pdf": LEAFLET, "ru.html": b"<meta charset=koi8-r><p>www.example.org/\xc4\xc1"}
    )
    expect(app.values).to_have_text(["https://example.com/pdf", "www.example.org/да"])
    app.tab("Phones").click()
    expect(app.values).to_have_text(["+44 20 7946 0958"])
    app.button("Export").click()
    assert app.download("XLSX")[1].startswith(b"PK")


def test_the_saved_file_works_offline_after_being_moved(newcomer, dist, tmp_path):
    assert (dist / "linksift.html").stat().st_size <= 12_000_000
    moved = shutil.copy(dist / "linksift.html", tmp_path / "my tool (1).html")
    app = newcomer(offline=True)
    requests = []
    app.page.on("request", lambda request: requests.append(request.url))
    use_every_pack(app.open(moved.as_uri()))
    assert app.copy() == "+44 20 7946 0958"
    assert [url for url in requests if not url.startswith(("data:", "blob:"))] == [moved.as_uri()]
    app.tab("URL Parser").click()
    app.page.get_by_role("textbox", name="URL").fill("https://bücher.example/")
    expect(app.page.get_by_role("table")).to_contain_text("xn--bcher-kva.example")


def test_the_link_and_the_save_key_give_the_saved_file(app, dist):
    link = app.page.get_by_role("link", name="Save for offline use")
    for save in (link.click, lambda: app.page.keyboard.press("ControlOrMeta+S")):
        with app.page.expect_download() as download:
            save()
        assert download.value.suggested_filename == "linksift.html"
        assert download.value.path().read_bytes() == (dist / "linksift.html").read_bytes()


def test_a_copy_from_the_browsers_save_menu_says_what_to_do(app, newcomer, dist, tmp_path):
    session = app.page.context.new_cdp_session(app.page)
    copies = {
        "source.html": (dist / "index.html").read_text(encoding="utf-8"),
        "complete.html": app.page.content(),
        "archive.mhtml": session.send("Page.captureSnapshot")["data"],
    }
    page = newcomer().page
    for name, content in copies.items():
        (tmp_path / name).write_bytes(content.encode())
        page.goto((tmp_path / name).as_uri())
        assert "Save for offline use" in page.inner_text("main"), name
        assert "Copy All" not in page.inner_text("main"), name


def test_after_one_visit_everything_works_without_the_server(newcomer, dist):
    app = newcomer()
    with serving(dist) as server:
        app.open(server.url).page.evaluate(UNTIL_CONTROLLED)
        session = app.page.context.new_cdp_session(app.page)
        errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {error["errorId"] for error in errors} <= {"in-incognito"}
        session.send("Network.clearBrowserCache")
    app.page.context.set_offline(True)
    use_every_pack(app.open(f"{server.url}?www=1"))


def test_a_new_release_replaces_the_old_one_whole(newcomer, dist, tmp_path, monkeypatch):
    monkeypatch.setattr(site.notices, "collect", lambda: "Another release.")
    old, new = site.current_release(dist).name, site.build(tmp_path)
    release_of = "document.querySelector('script[data-size]').src.split('/').at(-2)"

    with serving(dist) as server:
        first = newcomer().open(server.url)
        first.page.evaluate(UNTIL_CONTROLLED)
        first.box.fill("half-written text")
        server.root = tmp_path

        # A visit finds the new release, which takes over once it is all there.
        second = App(first.page.context.new_page())
        first.page.evaluate(
            """() => { window.replaced = new Promise((resolve) =>
              navigator.serviceWorker.addEventListener("controllerchange", () => resolve())); }"""
        )
        assert second.open(server.url).page.evaluate(release_of) == old
        first.page.evaluate("window.replaced")
        assert second.open(server.url).page.evaluate(release_of) == new

        # The old tab keeps its text, and still gets its own packs, which the server has dropped.
        first.page.context.new_cdp_session(first.page).send("Network.clearBrowserCache")
        first.page.bring_to_front()
        expect(first.box).to_have_value("half-written text")
        use_every_pack(first)

        first.page.close()
        use_every_pack(second.open(server.url))
        assert second.page.evaluate(ONLY_CACHE) == new


def test_a_server_that_knows_no_media_types_will_do(newcomer, dist):
    class Plain(SimpleHTTPRequestHandler):
        def guess_type(self, path):
            known = path.endswith((".html", ".js", ".mjs"))
            return super().guess_type(path) if known else "application/octet-stream"

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Plain, directory=dist)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            app = newcomer().open(f"http://127.0.0.1:{server.server_port}/index.html")
            app.enter("https://example.com/", 1)
        finally:
            server.shutdown()
