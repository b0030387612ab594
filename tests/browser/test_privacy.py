"""The text stays in the tab, and the browser enforces that."""

import json

import pytest
from playwright.sync_api import expect

from file_makers import pdf
from tools.server import serving

MARKER = "zebra7quartz"
FIND_IN_STORAGE = """async (marker) => {
  const stored = {
    local: { ...localStorage }, session: { ...sessionStorage }, cookie: document.cookie,
    databases: await indexedDB.databases(), history: history.state, holders: [], keys: [],
  };
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const key of await cache.keys()) {
      stored.keys.push(key.url);
      const text = new TextDecoder("latin1").decode(await (await cache.match(key)).arrayBuffer());
      if (text.includes(marker)) stored.holders.push(key.url);
    }
  }
  return stored;
}"""
TRY_TO_REACH = """async (url) => {
  const attempts = [
    () => fetch(url, { mode: "no-cors" }),
    () => import(`${url}module.js`),
    async () => {
      const request = new XMLHttpRequest();
      request.open("GET", url, false);
      request.send();
    },
    () => new Promise((onopen, onerror) =>
      Object.assign(new WebSocket(url.replace("http", "ws")), { onopen, onerror })),
  ];
  const outcomes = await Promise.allSettled(attempts.map((attempt) => attempt()));
  return outcomes.map(({ status }) => status);
}"""


def test_the_text_is_in_no_request_no_storage_and_no_log(newcomer, server, url):
    app = newcomer()
    seen = []
    app.page.context.on(
        "request", lambda request: seen.append(f"{request.url} {request.post_data}")
    )
    app.page.context.on("console", lambda message: seen.append(message.text))
    app.page.goto(url)
    # Entered before Python is ready, so before the snapshot is taken.
    app.box.fill(f"https://{MARKER}.example.com/ {MARKER}@example.com +44 20 7946 0958")
    app.upload({f"{MARKER}.pdf": pdf(f"({MARKER}) Tj").replace(b"startxref", b"startxref 1")})
    app.expect_found(1)
    app.checkbox("Also find bare domains").check()
    app.choose("Theme", "Dark")
    app.button("Filter and sort").click()
    app.field("Contains").fill(f"{MARKER}?")
    expect(app.rows).to_have_count(0)  # or the click below could choose a row that is replaced
    app.field("Contains").fill(MARKER)
    app.values.first.click()
    assert MARKER in app.copy()
    app.button("To URL Parser").click()
    expect(app.page.get_by_role("table")).to_contain_text(MARKER)
    app.page.evaluate("navigator.serviceWorker.ready")

    stored = app.page.evaluate(FIND_IN_STORAGE, MARKER)
    assert any(key.endswith("/snapshot") for key in stored["keys"])
    assert (stored["holders"], stored["databases"], stored["session"]) == ([], [], {})
    assert json.loads(stored["local"]["linksift"]) == {
        "version": 1,
        "theme": "dark",
        "options": {"url": {"bare": True}, "email": {}, "domain": {}, "phone": {}, "ip": {}},
    }
    assert MARKER not in str([stored, seen, server.requests, app.page.url, app.page.title()])


@pytest.mark.parametrize("edition", ["hosted", "saved"])
def test_neither_the_page_nor_its_worker_can_reach_another_server(
    newcomer, edition, url, dist, tmp_path
):
    app = newcomer().open(url if edition == "hosted" else (dist / "linksift.html").as_uri())
    with serving(tmp_path) as other:
        for scope in (app.worker(), app.page):
            assert scope.evaluate(TRY_TO_REACH, other.url) == ["rejected"] * 4
        assert other.requests == []
        app.page.goto(other.url)  # it can be reached, so the policy is what stopped them
        assert other.requests


def test_no_field_offers_its_text_to_spellcheck_or_autofill(app):
    fields = "textarea, input:not([type=checkbox], [type=file])"
    settings = app.page.locator(fields).evaluate_all(
        "(all) => all.map((one) => [one.spellcheck, one.autocomplete || one.form.autocomplete])"
    )
    assert len(settings) >= 6
    assert all(setting == [False, "off"] for setting in settings)


def test_a_result_opens_only_on_a_deliberate_click_and_with_no_referrer(app, tmp_path):
    with serving(tmp_path) as other:
        app.enter(other.url, 1)
        app.values.first.click()
        app.button("Open link").hover()
        assert other.requests == []
        with app.page.context.expect_page() as opened:
            app.button("Open link").click()
        with opened.value as tab:
            tab.wait_for_load_state()
            assert tab.evaluate("[document.referrer, opener]") == ["", None]
        assert "referer" not in other.requests[0].lower()


@pytest.mark.parametrize(
    "stored",
    [
        "{",
        '{"version": 2, "options": {"url": {"www": false}}}',
        '{"version": 1, "options": {"url": {"www": 0}, "phone": {"region": "??"}}}',
    ],
)
def test_settings_that_are_damaged_or_of_another_version_are_ignored(app, url, stored):
    app.page.evaluate("(stored) => localStorage.setItem('linksift', stored)", stored)
    app.open(url).enter("www.example.com +44 20 7946 0958", 1)
    expect(app.tab("Phones").locator(".badge")).to_have_text("1")


def test_settings_of_version_1_are_kept(app, url):
    options = {"url": {"www": False}, "email": {}, "domain": {}, "phone": {"region": "GB"}}
    stored = json.dumps({"version": 1, "theme": "dark", "options": options})
    app.page.evaluate("(stored) => localStorage.setItem('linksift', stored)", stored)
    app.open(url).enter("www.example.com 020 7946 0958", 0)
    expect(app.tab("Phones").locator(".badge")).to_have_text("1")
    expect(app.page.locator("html")).to_have_css("color-scheme", "dark")
