"""The browser's Python gives what CPython does, and the URL Parser what the browser does."""

import json

from playwright.sync_api import expect

import linksift
from shared_data import needs_shared, shared_cases
from tools.shared import SHARED, read_cases

FIND_ALL = """
import json, linksift
def find_all(cases):
    return json.dumps([
        [m.value for m in linksift.find(case["text"], case["kind"], **case.get("options", {}))]
        for case in json.loads(cases)
    ])
find_all
"""
TEXT = (
    "Siehe https://bücher.example/straße?q=ẞ, (www.пример.рф/путь). 请看https://例子.中国/页面。"
    "jo\u0308rg@example.de, ΑΝΝΑ@παράδειγμα.δοκιμή, README.md, example.pl. "
    "Call +49 30 901820 or (202) 555-0143 x12, not 2024-01-15 or 203.0.113.7."
)


def find_in_browser(app, cases):
    # The page loads the phone pack when a search needs it. The library alone cannot.
    app.tab("Phones").click()
    app.enter("+44 20 7946 0958", 1)
    run = "([code, cases]) => pyodide.runPython(code)(cases)"
    return json.loads(app.worker().evaluate(run, [FIND_ALL, json.dumps(cases)]))


@needs_shared
def test_every_shared_case(app):
    cases = shared_cases()
    assert len(cases) > 1000
    results = zip(cases, find_in_browser(app, cases), strict=True)
    assert {case["id"]: found for case, found in results if found != case["expect"]} == {}


@needs_shared
def test_every_fault_passes_its_judge(app):
    cases = read_cases(SHARED / "faults.jsonl")
    assert len(find_in_browser(app, cases)) >= 65
    app.upload(
        {"a.rtf": rb"{\rtf1 +44 20 7946 0959}"}
    )  # for the pack that the judge's pathlib is in
    expect(app.values).to_have_count(2)
    judge_all = """
def failures(source, cases):
    exec(source, judge := {"__name__": "judge"})
    fails = lambda case: not judge["passes"](case) or judge["is_silent"](case)
    return " ".join(case["id"] for case in json.loads(cases) if fails(case))
failures
"""
    given = [(SHARED / "judge.py").read_text("utf-8"), json.dumps(cases)]
    run = "([code, given]) => pyodide.runPython(code)(...given)"
    assert app.worker().evaluate(run, [judge_all, given]) == ""


def test_each_tab_lists_what_the_library_finds(app):
    app.box.fill(text := f"{TEXT}\n192.0.2.7:22 [2001:db8::1]")
    for tab, kind in {
        "URLs": "url",
        "Emails": "email",
        "Domains": "domain",
        "Phones": "phone",
        "IPs": "ip",
    }.items():
        values = [item.value for item in linksift.extract(text, kind).items]
        assert values
        app.tab(tab).click()
        expect(app.values).to_have_text(values)


def test_the_url_parser_agrees_with_the_browsers(app):
    urls = [
        "https://ana:p%40ss@EXAMPLE.com:443/a/./b/../c?x=1&y=é#frag ment",
        "http://example.com\\@evil.example/path",
        "https://faß.example/ß?ß#ß",
        "http://0x7f.1:8080",
        "http://[2001:DB8:0:0:0:0:0:1]:81/",
        "ftp://example.com:21/%2e%2E/x y",
        "https://a_b.example.com/{x}?'q'=\"v\"",
        "https://例子。中国/页面",
        "mailto:ana@example.com?subject=hi",
    ]
    theirs = app.page.evaluate(
        """(urls) => urls.map((text) => new URL(text)).map((url) => [
          url.protocol.slice(0, -1), url.username, url.password, url.hostname, Number(url.port),
          url.pathname, url.search.slice(1), url.hash.slice(1)])""",
        urls,
    )
    ours = [
        [p.scheme, p.username, p.password, p.host, p.port or 0, p.path, p.query, p.fragment]
        for p in map(linksift.parse_url, urls)
    ]
    assert ours == theirs
