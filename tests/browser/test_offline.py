"""The saved file, the hosted page without its server, and which packs a library needs."""

import base64
import functools
import json
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import chardet
import pytest
import zstandard
from playwright.sync_api import expect

from browser.driver import PATIENCE_MS, App
from file_makers import pdf, pdf_link
from releases import built_release
from tools import site
from tools.history import RELEASES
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

SAMPLES = {
    "cp1252": "Le cœur a ses raisons, dit-il : « écrivez à l’équipe dès aujourd’hui » — 5 €. ",
    "cp1251": "Напишите нам, если у вас остались вопросы о доставке и оплате заказа. ",
    "gbk": "如果您对订单的配送和付款还有疑问，请随时与我们的客户服务部门联系。",
    "shift_jis": "ご注文の配送やお支払いについてご質問があれば、お問い合わせください。",
    "utf-16-le": "Напишите нам: https://example.com/contact ",
    "utf-16-be": "Write to us at https://example.com/contact ",
}
# A warning is chardet's only sign that it could not use one of its model files.
GUESS = """
import json, warnings
import chardet

def guess(sample):
    data = bytes.fromhex(sample)
    with warnings.catch_warnings(action="error", category=RuntimeWarning):
        found = chardet.detect(data)
    return json.dumps([found, data.decode(found["encoding"])])
guess
"""


def use_every_pack(app):
    """But for stdlib, which no ordinary input needs."""
    app.upload(
        {"leaflet.pdf": LEAFLET, "ru.html": b"<meta charset=koi8-r><p>www.example.org/\xc4\xc1"}
    )
    expect(app.values).to_have_text(["https://example.com/pdf", "www.example.org/да"])
    app.tab("Phones").click()
    expect(app.values).to_have_text(["+44 20 7946 0958"])
    app.button("Export").click()
    assert app.download("XLSX")[1].startswith(b"PK")


def await_takeover(page):
    """A waiting worker takes over when the old one stops, which a debugger can keep it from."""
    debugger = page.context.new_cdp_session(page)
    versions = []
    debugger.on(
        "ServiceWorker.workerVersionUpdated", lambda news: versions.extend(news["versions"])
    )
    debugger.send("ServiceWorker.enable")
    for _ in range(PATIENCE_MS // 500):
        page.wait_for_timeout(500)
        if page.evaluate("navigator.serviceWorker.controller !== window.old"):
            return
        if page.evaluate("navigator.serviceWorker.ready.then(({ waiting }) => Boolean(waiting))"):
            # A new one that is stopped as it takes over gets none of this tab's requests.
            oldest = min((version["versionId"] for version in versions), key=int)
            debugger.send("ServiceWorker.stopWorker", {"versionId": oldest})
    pytest.fail("the new release did not take over")


def test_the_saved_file_works_offline_after_being_moved(newcomer, dist, tmp_path):
    assert (dist / "linksift.html").stat().st_size <= 13_000_000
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


@pytest.fixture(params=["the same sources", *RELEASES])
def installed(request, tmp_path_factory):
    """A site as users have it installed."""
    folder = tmp_path_factory.mktemp("installed")
    if request.param in RELEASES:
        return built_release(request.param, folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(site.notices, "collect", lambda: "Another release.")
        site.build(folder)
    return folder


def test_a_new_release_replaces_the_old_one_whole(newcomer, dist, installed):
    old, new = site.current_release(installed).name, site.current_release(dist).name
    release_of = r"document.documentElement.outerHTML.match(/release\/(\w+)\//)[1]"

    with serving(installed) as server:
        first = newcomer().open(server.url)
        first.page.evaluate(UNTIL_CONTROLLED)
        first.box.fill("half-written text")
        server.root = dist

        # A visit finds the new release, which takes over once it is all there.
        second = App(first.page.context.new_page())
        first.page.evaluate("() => { window.old = navigator.serviceWorker.controller; }")
        assert second.open(server.url).page.evaluate(release_of) == old
        await_takeover(first.page)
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
            known = path.endswith((".html", ".js"))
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


def worker_with_only(packs, app, dist):
    """The worker of a page that has just opened, with these packs beside core."""
    worker = app.worker()
    assert worker.evaluate("pyodide.FS.readdir('/packs')") == [".", ".."]
    for pack in packs:
        packed = (site.current_release(dist) / "packs" / f"{pack}.bin").read_bytes()
        worker.evaluate(
            """([name, zip]) => pyodide.FS.writeFile(
              `/packs/${name}.zip`, Uint8Array.from(atob(zip), (byte) => byte.charCodeAt(0)))""",
            [pack, base64.b64encode(zstandard.decompress(packed)).decode()],
        )
    return worker


def test_the_charsets_pack_alone_guesses_as_cpython_does(app, dist):
    worker = worker_with_only(["charsets"], app, dist)
    for codec, sentence in SAMPLES.items():
        data = (sentence * 5).encode(codec)
        run = "([code, sample]) => pyodide.runPython(code)(sample)"
        found, text = json.loads(worker.evaluate(run, [GUESS, data.hex()]))
        assert found == pytest.approx(chardet.detect(data)), codec
        assert text == sentence * 5, codec


@pytest.mark.parametrize(
    ("packs", "code", "result"),
    [
        (["formats"], "import webencodings; webencodings.lookup('latin1').name", "windows-1252"),
        (["formats", "pdf"], "import pypdf; pypdf.PdfReader.__name__", "PdfReader"),
    ],
)
def test_other_libraries_load_without_the_charsets_pack(app, dist, packs, code, result):
    worker = worker_with_only(packs, app, dist)
    assert worker.evaluate("(code) => pyodide.runPython(code)", code) == result
