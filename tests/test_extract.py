import dataclasses
import io
import re
import zipfile
from pathlib import Path

import pytest

import linksift
from linksift._context import chunks
from linksift._notes import NOTES, REASONS
from linksift._results.scan import Scanner


def test_result():
    text = "😀 https://a.example.com https://b.example.com\r\nhttps://a.example.com https://a,com"
    result = linksift.extract(text)
    assert (result.found, result.repeats, result.total) == (2, 1, 3)
    first = result.items[0]
    assert (first.value, first.count, first.notes) == ("https://a.example.com", 2, ())
    assert list(first.spans) == [(2, 23), (47, 68)]
    assert list(result.unread) == [
        linksift.NearMiss("https://a,com", "bad_host", 2, ("https://a.com",))
    ]
    with pytest.raises(dataclasses.FrozenInstanceError):
        first.value = ""


def test_an_item_has_the_notes_of_all_its_matches():
    (item,) = linksift.extract("https://a:b@example.com/a https://a:b@example.com/a…").items
    assert item.notes == ("credentials", "cut")


@pytest.mark.parametrize("call", [linksift.extract, linksift.find])
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"kind": "urls"}, "unknown kind 'urls'"),
        ({"wwww": True}, "unknown option 'wwww'"),
        ({"kind": "email", "www": True}, "option 'www' is for another kind"),
        ({"www": "no"}, "must be True or False"),
        ({"kind": "phone", "region": "UK"}, "unknown region 'UK'"),
    ],
)
def test_wrong_arguments_fail_at_the_call(call, arguments, message):
    with pytest.raises(ValueError, match=message):
        call("", **arguments)


MIXED = (
    "Ring 020 7946 0958, see https://www.example.com/?utm_source=x or ask Bo <bo@example.org>.\n"
)


def test_find_gives_several_kinds_in_the_order_of_the_text():
    kinds = iter(["email", "phone", "domain", "url", "email"])
    found = linksift.find(MIXED, kinds, region="GB", e164=True, strip_tracking=True, strip_www=True)
    assert [(match.kind, match.value, match.label) for match in found] == [
        ("phone", "+442079460958", ""),
        ("url", "https://www.example.com/", ""),
        ("domain", "example.com", ""),
        ("email", "bo@example.org", "Bo"),
        ("domain", "example.org", "Bo"),
    ]


def test_several_kinds_give_what_each_gives_alone_and_only_as_far_as_asked(monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK", 700)
    text, kinds = MIXED * 400, ("url", "email", "domain")
    alone = [match for kind in kinds for match in linksift.find(text, kind)]
    alone.sort(key=lambda match: match.start)
    together = list(linksift.find(text, set(kinds)))
    assert (together, [each.kind for each in together]) == (alone, [each.kind for each in alone])
    scanned, scan = [], Scanner.scan
    monkeypatch.setattr(Scanner, "scan", lambda *both: scanned.append(both[1]) or scan(*both))
    assert next(linksift.find(text, kinds)) == alone[0]
    assert {chunk.context.chunk.start for chunk in scanned} == {0}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"kind": ()}, "no kind is given"),
        ({"kind": ""}, "unknown kind ''"),
        ({"kind": None}, "unknown kind None"),
        ({"kind": b"url"}, "unknown kind b'url'"),
        ({"kind": ["url", "emial"]}, "unknown kind 'emial'"),
        ({"kind": ["url", ["email"]]}, r"unknown kind \['email'\]"),
        ({"kind": ["url", "email"], "e164": True}, "'e164' is for another kind: kinds url, email"),
        ({"kind": ["url", "email"], "wwww": True}, "unknown option 'wwww'"),
        ({"kind": ["url", "email"], "www": 1}, "must be True or False"),
    ],
)
def test_wrong_kinds_fail_at_the_call(arguments, message):
    with pytest.raises(ValueError, match=message):
        linksift.find("", **arguments)


def test_extract_takes_one_kind():
    with pytest.raises(ValueError, match=r"extract takes one kind.*use find"):
        linksift.extract("", ("url", "email"))


def test_bytes_are_refused():
    with pytest.raises(TypeError, match="read_document"):
        linksift.find(b"https://example.com")


def test_every_public_name_loads_and_no_other():
    assert [getattr(linksift, name).__name__ for name in linksift.__all__] == linksift.__all__
    assert not hasattr(linksift, "Tally")


def test_the_manual_lists_every_note_and_reason():
    manual = (Path(__file__).resolve().parents[1] / "docs" / "notes.md").read_text("utf-8")
    assert re.findall(r"^\| `(\w+)` \|", manual, re.M) == [*NOTES, *REASONS]


def test_a_result_is_a_collection_of_its_items():
    result = linksift.extract("https://example.com/a https://example.com/b https://example.com/a")
    assert (len(result), list(result)) == (2, list(result.items))
    assert "https://example.com/b" in result
    assert not linksift.extract("none")


def test_items_and_matches_know_their_place():
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        writer.writestr("a.txt", "One\nhttps://example.com/")
    document = linksift.read_document(archive.getvalue(), "a.zip")
    places = [each.place for each in (*linksift.extract(document), *linksift.find(document))]
    assert places == ["a.txt > line 2"] * 2
    assert next(linksift.find("https://example.com/")).place == ""
