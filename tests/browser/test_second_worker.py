"""A second worker scans a large input for the other tabs, and is never needed."""

import pytest
from playwright.sync_api import expect

ROOMY = """for (const [name, value] of [["deviceMemory", 8], ["hardwareConcurrency", 2]])
  Object.defineProperty(navigator, name, { value });"""
LINES = "".join(f"https://example.com/{n} from 203.0.113.{n}\n" for n in range(3))
# The first worker stays at the details of its links until the test lets it go on.
HOLD = """
from linksift._bridge import search, source
detail, scanner, scanned = search.Search.detail_a_slice, source.Scanner, set()
is_held = True
search.Search.detail_a_slice = lambda self: not is_held and detail(self)
source.Scanner = lambda options, base: scanned.add(options.kind) or scanner(options, base)
"""


def python(worker, code):
    return worker.evaluate("(code) => pyodide.runPython(code)", code)


@pytest.fixture
def workers(app, tmp_path):
    app.page.evaluate(f"() => {{ {ROOMY} }}")
    python(first := app.worker(), HOLD)
    (file := tmp_path / "large.log").write_text(LINES + "plain words\n" * 1_500_000 + LINES)
    with app.page.expect_worker() as started:
        app.page.locator("input[type=file]").set_input_files(file)
    return first, started.value


def expect_the_addresses(app):
    expect(app.page.locator(".badge.pending")).to_have_count(0)
    app.tab("IPs").click()
    expect(app.values).to_have_text([f"203.0.113.{n}" for n in range(3)])
    expect(app.status).to_contain_text("3 repeats")


def test_the_first_worker_takes_over_its_tables(app, workers):
    first, second = workers
    with second.expect_event("close", timeout=120_000):
        pass
    python(first, "is_held = False")
    expect_the_addresses(app)
    assert python(first, "' '.join(scanned)") == "url"


def test_its_death_costs_no_result(app, workers):
    first, second = workers
    second.evaluate("setTimeout(() => { throw new Error('a test ends this worker'); })")
    python(first, "is_held = False")
    expect_the_addresses(app)
    expect(app.alert).to_be_empty()


def test_it_ends_with_its_input(app, workers):
    first, second = workers
    with second.expect_event("close"):
        app.button("Clear").click()
    assert python(first, "' '.join(scanned)") == "url" and app.page.workers == [first]


def test_cancel_ends_it_too(app, workers):
    first, second = workers
    python(first, "search.Search.scan_a_slice = lambda self: False")
    with second.expect_event("close"):
        app.tab("Emails").click()
        app.button("Cancel").click()
    app.button("Search again").click()
    expect_the_addresses(app)
