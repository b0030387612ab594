"""What is worked out once: a text's context for all kinds, and each source's results."""

import random

import pytest

from linksift import Document
from linksift._cli import main
from linksift._context import chunks, escapes
from linksift._kinds import KINDS, Options
from linksift._results.scan import Scanner
from linksift._results.tally import Tally
from linksift._results.view import rows, unread_rows
from test_bridge import Page

TEXT = "Ann <ann@example.com> &amp; https://example.org/a, +1 202-555-0143\n"
LINES = [
    '<a href="https://example.com/a?utm_source=x">Words {}</a> <a href="/b{}">b</a>',
    "https://example.com/a and HTTPS://Example.com/a/ or https://example.com/{}…",
    "Ann {} <ANN@example.com>, ann@example.com, bo{}@gmial.com, cy@example,com",
    "Call +1 202-555-014{}, (202) 555-0143 or 020 7946 095{}",
    "See example.org, notes{}.md, ws://example.net/{} and hxxp://example[.]net",
    "Nothing here.",
]


def calls_of(monkeypatch, owner, name):
    calls, function = [], getattr(owner, name)
    monkeypatch.setattr(
        owner, name, lambda *args, **named: calls.append(args) or function(*args, **named)
    )
    return calls


def all_of(tally):
    items = range(tally.found)
    return (
        list(rows(tally, items)),
        list(unread_rows([tally])),
        [(tally.spans(item), tally.spellings(item), tally.repaired_from(item)) for item in items],
        (tally.total, tally.other_schemes, tally.details.relative_hint()),
    )


@pytest.mark.parametrize("sources", [3, 12])
@pytest.mark.parametrize(
    ("kind", "options"),
    [
        *((kind, {}) for kind in KINDS),
        ("url", {"merge": True, "strip_tracking": True}),
        ("email", {"repair": True}),
        ("phone", {"region": "GB", "e164": True}),
    ],
)
def test_joined_tallies_are_the_tally_of_all_sources(kind, options, sources):
    rng, options = random.Random(sources), Options(kind, options)
    texts = [
        "\n".join(line.format(*rng.choices(range(4), k=2)) for line in rng.choices(LINES, k=9))
        for _ in range(sources)
    ]
    named = [(f"file {number}", Document(text)) for number, text in enumerate(texts)]
    whole, joined = Tally(options, named), Tally(options, named)
    whole.read()
    for source in named:
        (part := Tally(options, [source])).read()
        joined.extend(part)
    assert whole.repeats
    assert all_of(joined) == all_of(whole)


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
    assert {context.text for _, context in scans} == {"https://example.org/"}


def test_the_page_reads_the_context_once_for_all_kinds_and_options(monkeypatch):
    readings = calls_of(monkeypatch, escapes, "undo")
    page = Page(TEXT)
    assert [page.search(kind)["found"] for kind in KINDS] == [1, 1, 2, 1]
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
