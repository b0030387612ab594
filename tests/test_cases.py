"""The case sets beside the checkout."""

import runpy
import sys

import pytest

import linksift
from linksift._data import characters
from linksift._find.chars import CLOSER_OF, SENTENCE_MARKS, STOPS, _members
from linksift._find.email.local_parts import LOCAL_RUN
from marked import values
from shared_data import needs_shared
from tools.shared import SHARED, read_cases, shapes

pytestmark = needs_shared


@pytest.mark.parametrize(
    "name", ["cases/matrix", "cases/rules", "cases/reports", "public/uts58", "public/linkify-it"]
)
def test_case_set(name):
    cases = read_cases(SHARED / f"{name}.jsonl")
    found = {
        case["id"]: values(case["text"], case["kind"], **case.get("options", {})) for case in cases
    }
    assert cases
    assert found == {case["id"]: case["expect"] for case in cases}


@pytest.mark.parametrize("kind", ["url", "email", "domain", "phone"])
def test_every_shape_gives_each_match_as_its_own_text(kind):
    """No shape has an escape in an address, but for the one that is made of entities."""
    plain = [shape for name, shape in shapes().items() if name != "amp_entities"]
    matches = [match for shape in plain for match in linksift.find(shape(5000), kind)]
    assert len(matches) > 50
    assert [match for match in matches if match.value.lower() != match.raw.lower()] == []


@pytest.mark.parametrize(("name", "least"), [("faults", 65), ("guesses", 15)])
def test_every_fault_passes_its_judge_and_none_is_silent(name, least):
    judge = runpy.run_path(str(SHARED / "judge.py"))
    cases = read_cases(SHARED / f"{name}.jsonl")
    assert len(cases) >= least
    assert [
        each["id"] for each in cases if not judge["passes"](each) or judge["is_silent"](each)
    ] == []


@pytest.mark.parametrize(
    ("shape", "kind", "sign"),
    [
        ("unique_urls", "url", "https://"),
        ("comma_joined_urls", "url", "https://"),
        ("access_log", "domain", "https://"),
        ("minified_js", "url", "https://"),
        ("comma_joined_emails", "email", "@"),
        ("cjk_no_spaces", "email", "@"),
        ("prose_no_newline", "phone", "+1"),
    ],
)
def test_nothing_is_dropped_between_pieces(shape, kind, sign):
    text = shapes()[shape](600_000)
    text = text[: text.rindex(sign)].rstrip("user0123456789an")
    assert linksift.extract(text, kind=kind).total == text.count(sign)


def unicode_property(name):
    """A property's listed value for each character above ASCII."""
    table = {}
    for line in (SHARED / "public" / "uts58" / f"{name}.txt").read_text("utf-8").split("\n"):
        points, _, value = line.partition("#")[0].partition(";")
        if points := points.strip():
            first, _, last = points.partition("..")
            for point in range(max(0x80, int(first, 16)), int(last or first, 16) + 1):
                table[chr(point)] = value.strip()
    assert table
    return table


def test_link_classes_agree_with_link_term():
    link = set(_members(characters.LINK))
    soft, closers = set(SENTENCE_MARKS), set(CLOSER_OF.values())
    for character, term in unicode_property("LinkTerm").items():
        assert (character in soft) == (term == "Soft"), character
        assert (character in CLOSER_OF) == (term == "Open"), character
        assert (character in closers) == (term == "Close"), character
        if character not in STOPS:
            assert (character in link) == (term in ("Include", "Soft")), character


def test_what_link_term_calls_hard_ends_a_link_unless_it_is_newer():
    import unicodedata2

    listed = unicode_property("LinkTerm")
    extra = [character for character in _members(characters.LINK) if character not in listed]
    assert len(extra) < sys.maxunicode // 50
    assert {unicodedata2.category(character)[0] for character in extra} <= set("LMNPS")


def test_brackets_agree_with_link_bracket():
    for closer, opener in unicode_property("LinkBracket").items():
        assert CLOSER_OF[chr(int(opener, 16))] == closer


def test_local_parts_agree_with_link_email():
    word = "".join(
        character for character in unicode_property("LinkEmail") if character not in STOPS
    )
    assert len(word) > 100_000
    assert LOCAL_RUN.end(word, 0) == len(word)
