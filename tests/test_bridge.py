"""The page's requests, answered without a browser."""

import gc
import importlib
import itertools
import json
import random
import sys
import zipfile

import pytest

import linksift
from linksift._bridge import Bridge, handover, search, source
from linksift._bridge.packs import PackFinder, PackNeeded
from linksift._context import chunks
from linksift._kinds import KINDS, OPTIONS
from linksift._results import columns


class Page:
    """Speaks to a bridge as static/engine/session.js does."""

    def __init__(self, *texts):
        self.bridge = Bridge()
        self.ask("arrange", ids=list(range(len(texts))))
        for number, text in enumerate(texts):
            self.ask("set_text", text.encode(), id=number, name=f"source {number}")

    def ask(self, request, data=b"", /, **args):
        reply, self.data = self.bridge.handle(json.dumps({"name": request, "args": args}), data)
        return json.loads(reply)

    def search(self, kind="url", view=None, **options):
        while "counts" not in (reply := self.ask("scan", kind=kind, options=options)):
            assert "progress" in reply, reply
        self.ask("select", kind=kind, view=view or {}, unticked=[])
        return reply["counts"]

    def rows(self, kind="url", start=0, stop=100):
        return self.ask("rows", kind=kind, start=start, stop=stop, context=True)["rows"]


def utf16_slice(text, start, end):
    return text.encode("utf-16-le")[2 * start : 2 * end].decode("utf-16-le")


@pytest.mark.parametrize("between", ["", "\n", "\n\n==> b.html <==\n"])
def test_a_stated_address_is_not_used_for_the_links_of_other_pages(between):
    first = '<html><link rel="canonical" href="https://example.com/a"><a href="/b">B</a></html>'
    second = '<!DOCTYPE html><html><a href="/c">C</a></html>'
    alone, together = Page(first + between), Page(first + between + second)
    alone.search(), together.search()
    assert [row["value"][-2:] for row in alone.rows()] == ["/a", "/b"]
    assert [row["value"] for row in together.rows()] == ["https://example.com/a"]


@pytest.mark.parametrize("kinds", [[*KINDS], [*KINDS][::-1]])
def test_a_step_is_skipped_only_where_it_has_found_nothing(monkeypatch, kinds):
    monkeypatch.setattr(search, "MOST_SHARED", 1000)
    monkeypatch.setattr(chunks, "CHUNK", 5000)
    hidden = [
        *("ana&#64;example.com", "https:\\/\\/example.org\\/a", "hxxp://192.0.2[.]1/b"),
        *("{bo,cy}@example.net", "di@example.\nco.uk or ed[at]example[.]de", "tel:%2B12025550143"),
    ]
    text = "".join(f"{each}\n" + "plain words\n" * 1200 for each in hidden)
    page = Page(text)
    for kind in kinds * 2:
        page.search(kind, repair=True), page.search(kind)
        expected = [item.value for item in linksift.extract(text, kind)]
        assert expected and [row["value"] for row in page.rows(kind)] == expected


def test_a_scan_in_slices_reports_progress_and_matches_the_library(monkeypatch):
    monkeypatch.setattr(search, "SLICE_SECONDS", 0)
    text = "".join(f"line {n} https://example.com/{n % 9000}\n" for n in range(30_000))
    page = Page(text)
    progress = []
    while "counts" not in (reply := page.ask("scan", kind="url", options={})):
        progress.append(reply["progress"])
    assert len(progress) > 2
    assert progress == sorted(set(progress))
    result = linksift.extract(text)
    assert reply["counts"] == {"found": result.found, "repeats": result.repeats}
    page.search()
    place = page.rows(start=8999, stop=9000)[0]["place"]
    assert (place["line"], place["context"]) == (
        9000,
        ["line 8999 ", "https://example.com/8999", ""],
    )


@pytest.mark.parametrize("kind", ["url", "email", "domain", "phone"])
def test_a_replaced_text_is_freed_at_once(kind):
    """The browser's Python collects cycles so seldom that edits would fill its memory."""
    text = "name,link\n" + "A &amp; B,https://example.com/a,b ana@example.com 202-555-0143\n" * 99
    page = Page(text)
    page.search(kind)
    gc.collect()
    gc.disable()
    try:
        page.ask("set_text", text.encode(), id=0, name="")
        page.search(kind)
        page.ask("arrange", ids=[])
        assert gc.collect() == 0
    finally:
        gc.enable()


def test_a_rich_pastes_links_stay_exact_in_an_edited_text():
    page = Page("")
    clipboard = ['<a href="https://example.com/a b!">Shop</a>', "Shop"]
    paste = page.ask("rich_paste", json.dumps(clipboard).encode())
    page.ask("set_text", f"New: {paste['text']}.".encode(), id=0, name="", links=paste["links"])
    page.search()
    assert [row["value"] for row in page.rows()] == ["https://example.com/a b!"]


def test_offsets_are_in_utf16_units():
    link = "https://example.com/😀"
    text = f"🙂 {link}\r\né🙂🙂 {link}\r{'🙂' * 2000} {link}"
    page = Page(text)
    page.search()
    marks = page.ask("excerpt", kind="url", id=0, length=len(text))["marks"]
    assert [utf16_slice(text, start, end) for _, start, end in marks] == [link] * 3
    for nth in range(3):
        place = page.ask("locate", kind="url", item=0, nth=nth)
        assert [0, place["start"], place["end"]] == marks[nth]
        assert place["line"] == nth + 1
        assert utf16_slice(place["excerpt"]["text"], place["excerpt_start"], 10**6).startswith(link)


def test_repeats_count_across_sources_and_follow_their_arrangement():
    page = Page("https://example.com/a", "https://example.com/b https://example.com/a")
    assert page.search() == {"found": 2, "repeats": 1}
    assert [row["place"]["file"] for row in page.rows()] == ["source 0", "source 1"]
    page.ask("arrange", ids=[1])
    assert page.ask("rows", kind="url", start=0, stop=9, context=False)["error"] == "stale"
    assert page.search() == {"found": 2, "repeats": 0}


def test_a_group_is_named_once_also_across_pages():
    page = Page("http://a.example/1 http://b.example/1 http://a.example/2")
    page.search(view={"group": True})
    first, second = {"host": "a.example", "size": 2}, {"host": "b.example", "size": 1}
    assert [row.get("group") for row in page.rows()] == [first, None, second]
    assert [row.get("group") for row in page.rows(start=1)] == [None, second]


def test_an_account_names_each_cause_once():
    page = Page(
        "https://u:p@example.com/a https://u:p@example.com/b https://example.com/c "
        "https://u:p@example.org/ https://example.com:99999/"
    )
    page.search()
    args = {"view": {"domain": "example.com"}, "unticked": {"url": ["https://u:p@example.com/b"]}}
    while not (reply := page.ask("account", kinds=["url"], **args)):
        pass
    left_out = {"compared": 0, "filtered": 1, "unticked": 1, "unread": 1}
    assert reply["account"] == left_out | {"flagged": 1, "passwords": 1}


def test_an_export_follows_the_view_and_the_ticks():
    page = Page("www.example.com/b www.example.com/c www.example.com/a www.example.org")
    view, unticked = {"domain": "example.com", "order": "az"}, ["www.example.com/b", "gone"]
    page.search()
    selection = page.ask("select", kind="url", view=view, unticked=unticked)
    assert (selection["shown"], selection["unticked"]) == (3, 1)
    reply = page.ask(
        "export", format="commas", kinds=["url"], view=view, unticked={"url": unticked}
    )
    assert (reply, page.data) == ({"count": 2}, b"www.example.com/a, www.example.com/c")


SPELLINGS = {
    "url": "https://u:p@example.com/?a=1&amp;utm_source=x",
    "email": "Ana&#64;Bücher.example ana@xn--bcher-kva.example",
    "domain": "https://www.google.com/url?q=https://WWW.shop.example.com/",
    "phone": "tel:%2B1%20202%20555%200143 or (202) 555-0143",
}


@pytest.mark.parametrize("kind", SPELLINGS)
def test_an_untick_is_found_again_under_any_cleaning(kind):
    switches = {"decode", "strip_tracking", "strip_credentials", "registrable", "strip_www", "e164"}
    changes = [{}] + [
        {option.name: not option.defaults[kind]}
        for option in OPTIONS
        if kind in option.defaults and option.name in switches
    ]
    page = Page(SPELLINGS[kind])
    for before, after in itertools.product(changes, repeat=2):
        unwrap = {"unwrap": True} if kind == "domain" else {}
        page.search(kind, **before, **unwrap)
        values = [row["value"] for row in page.rows(kind)]
        unticked = values + [
            spelling
            for value in values
            for spelling in page.ask("spellings", kind=kind, value=value)["spellings"]
        ]
        page.search(kind, **after, **unwrap)
        selection = page.ask("select", kind=kind, view={}, unticked=unticked)
        assert selection["unticked"] == selection["shown"] > 0, (before, after)


def test_unticking_an_unwrapped_domain_leaves_its_wrappers_host_ticked():
    page = Page("https://www.google.com/url?q=https://example.com/ https://www.google.com/")
    assert page.search("domain", unwrap=True)["found"] == 2
    unticked = page.ask("spellings", kind="domain", value="example.com")["spellings"]
    assert page.ask("select", kind="domain", view={}, unticked=unticked)["unticked"] == 1


@pytest.mark.parametrize("kind", SPELLINGS)
def test_any_typed_value_can_stand_in_for_a_result(kind):
    chance = random.Random(1)
    marks = [*"@.:/?#[]+x 1é,%*", "://", "xn--", "www.", "ext"]
    options = {
        each.name: True for each in OPTIONS if each.defaults.get(kind) is False and each.in_page
    }
    page = Page(SPELLINGS[kind])
    for given in ({}, options):
        page.search(kind, **given)
        value = page.rows(kind)[0]["value"]
        for _ in range(300):
            typed = "".join(chance.choices(marks, k=chance.randint(1, 4))).strip() or "x"
            assert "counts" in page.ask(
                "scan", kind=kind, options=given, repairs={value: [typed]}
            ), typed
            view = {"group": True, "exclude_domain": typed}
            assert "shown" in page.ask("select", kind=kind, view=view, unticked=[typed]), typed
            assert "assessment" in page.ask("assessment", kind=kind), typed
            page.ask("select", kind=kind, view={}, unticked=[])
            assert page.rows(kind)[0]["repaired_as"] == [value], typed


def test_a_files_problems_are_sent_as_codes():
    page = Page("")
    reply = page.ask("set_file", b"<html>Not found</html>", id=0, name="a.pdf")
    values = {"extension": ".pdf", "format": "html"}
    assert reply["warnings"] == [{"code": "misnamed", "where": "a.pdf", "values": values}]
    reply = page.ask("parse_url", b"https://example.com:x")
    assert reply["problem"] == {"code": "bad_port", "where": "", "values": {"port": "'x'"}}


def test_small_files_sent_together_are_each_read_or_refused_or_left_to_the_page(monkeypatch):
    def lacks_its_pack(*_):
        raise PackNeeded("formats")

    monkeypatch.setattr("linksift._read.formats.rtf.read_rtf", lacks_its_pack)
    contents = [b"www.example.com", b"\x89PNG", b"", b"{\\rtf1 a}", "www.é.de".encode("utf-16")]
    files = [{"id": id, "name": f"a/{id}", "size": len(each)} for id, each in enumerate(contents)]
    page = Page(*[""] * len(files))
    text, picture, empty, rtf, wide = page.ask("set_files", b"".join(contents), files=files)[
        "facts"
    ]
    assert [text["format"], empty["format"], wide["encoding"]] == ["text", "text", "utf-16-le"]
    assert picture["problem"] == {"code": "image", "where": "a/1", "values": {}}
    assert rtf is None
    page.search()
    assert [(row["value"], row["place"]["file"]) for row in page.rows()] == [
        ("www.example.com", "a/0"),
        ("www.é.de", "a/4"),
    ]


def test_sources_past_the_limit_together_are_refused(monkeypatch):
    monkeypatch.setattr("linksift._bridge.sources.MAX_TEXT", 30)
    page = Page("https://example.com/a", "")
    reply = page.ask("set_file", b"https://example.com/b", id=1, name="more.txt")
    values = {"megabytes": 0, "size": 21}
    assert reply["problem"] == {"code": "no_room", "where": "more.txt", "values": values}
    assert page.search()["found"] == 1
    assert page.ask("arrange", ids=[1]) == {"room": 30}


@pytest.mark.parametrize(
    ("fault", "expected"),
    [
        (PackNeeded("phones"), {"needs_pack": "phones"}),
        (MemoryError(), {"error": "memory"}),
        (KeyError("private words"), {"error": "crash"}),
    ],
)
def test_an_interrupted_search_starts_over_and_quotes_nothing(monkeypatch, fault, expected):
    def fail(*_):
        raise fault

    page = Page("https://ana:secret@example.com/")
    page.search()
    with monkeypatch.context() as patch:
        patch.setattr(columns, "in_note_order", fail)
        reply = page.ask("assessment", kind="url")
    assert expected.items() <= reply.items()
    assert "private" not in str(reply)
    assert page.ask("assessment", kind="url")["assessment"]["flagged"] == 1


def test_a_module_in_an_absent_pack_asks_for_it_past_any_except_clause(tmp_path, monkeypatch):
    finder = PackFinder({"spread": ["first"], "spread.part": ["second", "third"]}, str(tmp_path))
    monkeypatch.setattr(sys, "meta_path", [*sys.meta_path, finder])
    for pack, member in (("first", "spread/__init__.py"), ("second", "spread/part.py")):
        with pytest.raises(PackNeeded) as needed:
            importlib.import_module("spread.part")
        assert needed.value.pack == pack
        assert not isinstance(needed.value, Exception)
        with zipfile.ZipFile(tmp_path / f"{pack}.zip", "w") as archive:
            archive.writestr(member, f"PACK = {pack!r}")
    assert importlib.import_module("spread.part").PACK == "second"
    del sys.modules["spread"], sys.modules["spread.part"]


def reverted(page, kind, value, **options):
    while "counts" not in (
        reply := page.ask("scan", kind=kind, options=options, repairs={value: []})
    ):
        assert "progress" in reply, reply
    return [(row["value"], row["count"], row["repaired_as"]) for row in page.rows(kind)]


def test_each_match_of_an_unwrapped_result_is_given_back_as_it_was_written():
    link = "https://example.com/a"
    first, second = (f"https://www.google.com/url?q={link}&usg={n}" for n in "12")
    page = Page(f"{first} {link} {second} {first}")
    assert page.search() == {"found": 1, "repeats": 3}
    assert [(row["original"], row["restored"]) for row in page.rows()] == [(first, True)]
    assert reverted(page, "url", link) == [(first, 2, [link]), (link, 1, []), (second, 1, [link])]
    assert reverted(page, "domain", "example.com") == [
        ("www.google.com", 3, ["example.com"]),
        ("example.com", 1, []),
    ]


def test_what_a_chosen_option_changed_is_not_offered_back():
    page = Page("https://www.example.com/?gclid=1 or (202) 555-0143")
    for kind, option in (("url", "strip_tracking"), ("domain", "strip_www"), ("phone", "e164")):
        page.search(kind, **{option: True}, **({"region": "US"} if kind == "phone" else {}))
        (row,) = page.rows(kind)
        assert row["original"] and not row["restored"]


@pytest.mark.parametrize(
    ("text", "count", "example"),
    [
        (
            "See github.com/org/tool, (gitlab.com/a/b) or github.com/org/tool.",
            2,
            "github.com/org/tool",
        ),
        ("https://example.org/a then example.com/b and https://example.org/c", 1, "example.com/b"),
        ("[github.com/org/tool](https://github.com/org/tool)", 0, ""),
        ("example.com, www.example.com/a, src/main.py/x, s3://example.com/a, Node.js/Deno", 0, ""),
    ],
)
def test_links_with_a_path_and_no_scheme_are_counted_after_the_list(text, count, example):
    page = Page(text)
    page.search()
    while "details" not in (reply := page.ask("details", kind="url")):
        assert not reply
    assert (reply["details"]["bare"], reply["details"]["bare_example"]) == (count, example)


def test_taking_all_suggestions_makes_nothing_live():
    page = Page("ana[@]gmial[.]com, bo@gmial.com and cy[@]example[.]org")
    page.search("email")
    assert page.ask("with_suggestions", kind="email")["values"] == ["bo@gmial.com"]
    defanged = page.ask("with_suggestions", kind="email", defanged=True)["values"]
    assert defanged == ["ana[@]gmial[.]com", "cy[@]example[.]org"]


def test_listing_one_result_as_written_leaves_the_others_defanged():
    page = Page("Get hxxp://a(.)example(.)org/b or hxxp://example[.]com/c today.")
    rows = reverted(page, "url", "hxxp://a[.]example[.]org/b")
    assert [row[0] for row in rows] == ["hxxp://a(.)example(.)org/b", "hxxp://example[.]com/c"]


def test_a_link_that_was_joined_is_given_back_as_its_first_line_has_it():
    cut = "https://example.org/reports/annual-"
    page = Page(
        f"The full figures for the year, with all the tables, are at {cut}\nreview.html, they say."
    )
    page.search()
    (row,) = page.rows()
    assert (row["original"], row["restored"]) == (f"{cut}\nreview.html", True)
    assert reverted(page, "url", row["value"]) == [(cut, 1, [row["value"]])]


def redacted(page, ids, key=b"", kinds=("email",)):
    """The reply to the start, the copy and the key."""
    start = page.ask("start_redaction", key, ids=ids, kinds=kinds, words=[], keep={}, region=None)
    text, reply = b"", {}
    while "counts" not in reply:
        reply = page.ask("redact")
        if "needs_pack" not in reply:
            key, more = page.data[: reply["key_size"]], page.data[reply["key_size"] :]
            text = more if reply["is_first"] else text + more
    return start, text.decode(), key


def test_a_new_worker_goes_on_from_the_key_of_a_redacted_copy():
    _, text, key = redacted(Page("ana@example.com", "cy@example.com"), [0])
    assert text == "[EMAIL-1]"
    page = Page("bo@example.com, ana@example.com")
    _, text, key = redacted(page, [0], key)
    assert text == "[EMAIL-2], [EMAIL-1]"
    page.ask("restore", key + "Grüße [EMAIL-1]".encode(), key_size=len(key))
    assert page.data.decode() == "Grüße ana@example.com"
    assert page.ask("redact")["error"] == "stale"


def test_a_redacted_copy_of_files_hides_their_names_and_counts_the_unread():
    page = Page()
    page.ask("arrange", ids=[0, 1, 2])
    page.ask("set_file", b"from ana@example.com", id=0, name="a.log")
    page.ask("set_file", b"none", id=1, name="to ana@example.com (1).csv")
    start, text, _ = redacted(page, [0, 1, 2])
    assert start == {"unread": 1, "extension": "txt"}
    assert text == "==> a.log <==\nfrom [EMAIL-1]\n\n==> to [EMAIL-1] (1).csv <==\nnone"
    assert redacted(page, [0])[0] == {"unread": 0, "extension": "log"}


def test_a_redacted_copy_starts_over_after_waiting_for_a_pack(monkeypatch):
    from linksift._sheets.redaction import Redactor

    def interrupted(self, parts):
        monkeypatch.setattr(Redactor, "redact", whole)
        yield "half"
        raise PackNeeded("phones")

    whole = Redactor.redact
    monkeypatch.setattr(Redactor, "redact", interrupted)
    monkeypatch.setattr(search, "SLICE_SECONDS", 0)
    assert redacted(Page("to ana@example.com"), [0])[1] == "to [EMAIL-1]"


def test_a_second_workers_tables_give_what_ones_own_give(monkeypatch):
    monkeypatch.setattr(search, "MOST_SHARED", 1000)
    monkeypatch.setattr(chunks, "CHUNK", 5000)
    row = "Ana {0},a{0}@example.com,+1 202-555-01{0:02},10.0.0.{0},https://example.org/{0}\n".format
    texts = "name,email,phone,ip,site\n" + "".join(map(row, range(99))) * 3, "bo@example,com ::1"
    alone, first, second = Page(*texts), Page(*texts), Page(*texts)
    assert first.ask("kinds_to_share", kinds=[*KINDS])["kinds"] == [*KINDS]
    for kind in KINDS:
        alone.search(kind), second.search(kind)
        second.ask("give_scans", kind=kind)
        first.ask("take_scans", second.data)
    assert first.ask("kinds_to_share", kinds=[*KINDS])["kinds"] == []
    with monkeypatch.context() as patch:
        patch.setattr(source, "Scanner", None)
        assert all(first.search(kind)["found"] for kind in KINDS)
    for page in alone, first:
        page.ask("export", format="json", kinds=[*KINDS], view={}, unticked={}, each=True)
    assert first.data == alone.data and b"Ana 98" in first.data and b"example,com" in first.data
    assert first.search("phone", e164=True) and first.rows("phone")[0]["value"] == "+12025550100"


@pytest.mark.parametrize(("size", "kinds"), [(1000, []), (1001, ["ip"]), (2001, [])])
def test_a_second_worker_is_for_neither_a_short_text_nor_a_huge_one(monkeypatch, size, kinds):
    monkeypatch.setattr(search, "MOST_SHARED", 1000)
    monkeypatch.setattr(handover, "_MOST_COPIED", 2000)
    assert Page("x" * size).ask("kinds_to_share", kinds=["ip"])["kinds"] == kinds
