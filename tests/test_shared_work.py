"""What is worked out once: a text's context for all kinds, and each source's results."""

import json
import random
import re

import pytest

from linksift._cli import main
from linksift._context import chunks, escapes
from linksift._kinds import KINDS
from linksift._results.scan import Scanner
from linksift._results.values import finder_for
from test_bridge import Page

TEXT = "Ann <ann@example.com> &amp; https://example.org/a, +1 202-555-0143\n"
LINES = [
    '<a href="https://example.com/a?utm_source=x">Words {}</a> <a href="/b{}">b</a>',
    "https://example.com/a and HTTPS://Example.com/a/ or https://example.com/{}…",
    "Ann {} <ANN@example.com>, ann@example.com, bo{}@gmial.com, cy@example,com",
    "Call +1 202-555-014{}, (202) 555-0143 or 020 7946 095{}",
    "See example.org, notes{}.md, ws://example.net/{} and hxxp://example[.]net",
    "From 192.0.2.1{}:22 to [2001:db8::{}] and 2001:DB8::1",
    "Nothing here.",
]


def calls_of(monkeypatch, owner, name):
    calls, function = [], getattr(owner, name)
    monkeypatch.setattr(
        owner, name, lambda *args, **named: calls.append(args) or function(*args, **named)
    )
    return calls


def listing(page, kind, **scan):
    """All that the page can show or export of a search."""
    while "counts" not in (counts := page.ask("scan", kind=kind, **scan)):
        assert "progress" in counts, counts
    page.ask("select", kind=kind, view={}, unticked=[])
    shown = [counts, page.rows(kind)]  # these come before their lines and labels are known
    for request in ("assessment", "details"):
        while not (reply := page.ask(request, kind=kind)):
            pass
        shown.append(reply[request])
    shown[1] = page.rows(kind, stop=10**6)
    for each in (False, True):
        page.ask("export", format="json", kinds=[kind], view={}, unticked={}, each=each)
        shown.append(json.loads(page.data))
    return shown


def mixed_texts(count, lines):
    rng = random.Random(count)
    return [
        "\n".join(line.format(*rng.choices(range(4), k=2)) for line in rng.choices(LINES, k=lines))
        for _ in range(count)
    ]


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        *((kind, {}) for kind in KINDS),
        ("url", {"merge": True, "strip_tracking": True}),
        ("email", {"repair": True}),
        ("phone", {"region": "GB", "e164": True}),
    ],
)
def test_texts_that_are_too_long_to_keep_give_what_short_ones_give(monkeypatch, kind, options):
    texts = mixed_texts(3, 200)
    short = listing(Page(*texts), kind, options=options)
    monkeypatch.setattr(chunks, "CHUNK", 3000)
    monkeypatch.setattr("linksift._bridge.search.MOST_SHARED", 0)
    assert short[0]["counts"]["repeats"]
    assert listing(Page(*texts), kind, options=options) == short


@pytest.mark.parametrize("is_long", [False, True])
@pytest.mark.parametrize("kind", KINDS)
def test_a_repair_and_its_undoing_call_no_finder(monkeypatch, kind, is_long):
    if is_long:
        monkeypatch.setattr(chunks, "CHUNK", 3000)
        monkeypatch.setattr("linksift._bridge.search.MOST_SHARED", 0)
    # Defanged results are made live by themselves, and not with the other suggestions.
    texts = [re.sub(r"hxxp|\[\.\]", "", text) for text in mixed_texts(2, 200)]
    texts[0] += "\nSee https://example.cmo/a"
    page, finds = Page(*texts), calls_of(monkeypatch, finder_for(kind), "find")
    before = listing(page, kind, options={})
    suggested = page.ask("with_suggestions", kind=kind)["values"]
    first = before[1][0]["value"]
    edit = {first: [before[1][-1]["value"]]}
    assert finds
    finds.clear()

    edited = listing(page, kind, options={}, repairs=edit)
    assert first not in [row["value"] for row in edited[1]]
    assert edited[0]["counts"]["found"] == before[0]["counts"]["found"] - 1
    used = listing(page, kind, options={}, repairs=dict.fromkeys(suggested))
    assert listing(page, kind, options={}, repairs={}) == before
    assert {context.text for context, _ in finds} <= {*edit[first]}  # an edit is checked

    repaired = listing(Page(*texts), kind, options={"repair": True})
    assert used[4:] == repaired[4:]
    assert (used != before) == KINDS[kind].has_host


def test_removing_one_source_scans_none_again(monkeypatch):
    page = Page(*(f'<a href="https://example.com/{n}">Page {n}</a>' for n in range(50)))

    def shown():
        page.search()
        while "details" not in page.ask("details", kind="url"):
            pass
        return [(row["value"], row["label"], row["place"]["file"]) for row in page.rows()]

    before = shown()
    scans = calls_of(monkeypatch, Scanner, "scan")
    page.ask("arrange", ids=list(range(1, 50)))
    assert (shown(), scans) == (before[1:], [])
    page.ask("set_text", b"https://example.org/", id=7, name="changed")
    assert shown()[6] == ("https://example.org/", "", "changed")
    assert {chunk.context.text for _, chunk in scans} == {"https://example.org/"}


def test_the_page_reads_the_context_once_for_all_kinds_and_options(monkeypatch):
    readings = calls_of(monkeypatch, escapes, "undo")
    page = Page(TEXT)
    assert [page.search(kind)["found"] for kind in KINDS] == [1, 1, 2, 1, 0]
    page.search("url", strip_tracking=True)
    assert len(readings) == 1


def test_the_command_reads_the_context_once_for_all_kinds(monkeypatch, tmp_path, capsys):
    readings = calls_of(monkeypatch, escapes, "undo")
    (file := tmp_path / "a.txt").write_text(TEXT)
    assert main(["all", str(file)]) == 0
    assert (len(capsys.readouterr().out.splitlines()), len(readings)) == (5, 1)


def test_kinds_that_take_turns_get_what_each_gets_alone(monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK", 2000)
    monkeypatch.setattr("linksift._bridge.search.SLICE_SECONDS", 0)
    text = "".join(TEXT.replace("ann", f"ann{n}").replace("/a", f"/{n}") for n in range(400))
    page, counts = Page(text), {}
    while len(counts) < len(KINDS):
        replies = {kind: page.ask("scan", kind=kind, options={}) for kind in KINDS}
        counts = {kind: reply["counts"] for kind, reply in replies.items() if "counts" in reply}
    assert counts == {kind: Page(text).search(kind) for kind in KINDS}
    assert counts["email"] == {"found": 400, "repeats": 0}
