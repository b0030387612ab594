import dataclasses
import re
from pathlib import Path

import pytest

import linksift
from linksift._notes import NOTES, REASONS


def test_result():
    text = "😀 https://a.example.com https://b.example.com\r\nhttps://a.example.com https://a,com"
    result = linksift.extract(text)
    assert (result.found, result.repeats, result.total) == (2, 1, 3)
    first = result.items[0]
    assert (first.value, first.count, first.notes) == ("https://a.example.com", 2, ())
    assert list(first.spans) == [(2, 23), (47, 68)]
    assert list(result.unread) == [linksift.NearMiss("https://a,com", "bad_host", 2)]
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


def test_bytes_are_refused():
    with pytest.raises(TypeError, match="read_file"):
        linksift.find(b"https://example.com")


def test_every_public_name_loads_and_no_other():
    assert [getattr(linksift, name).__name__ for name in linksift.__all__] == linksift.__all__
    assert not hasattr(linksift, "Tally")


def test_the_manual_lists_every_note_and_reason():
    manual = (Path(__file__).resolve().parents[1] / "docs" / "notes.md").read_text("utf-8")
    assert re.findall(r"^\| `(\w+)` \|", manual, re.M) == [*NOTES, *REASONS]
