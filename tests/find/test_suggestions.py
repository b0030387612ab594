"""What a doubtful result probably should be. The examples are model-labelled."""

import pytest

import linksift
from marked import suggestions, values

LEAD = "The full figures of last year are at "
LINKS = {
    "https://example.com/a.html's form": "https://example.com/a.html",
    "https://example.com/a?b=1------": "https://example.com/a?b=1",
    "https://example.com/page!Soon": "https://example.com/page",
    "详见https://example.com/join谢谢": "https://example.com/join",
    "https://example.cmo/a": "https://example.com/a",
    "https://example,com/a": "https://example.com/a",
    "http//example.com/a": "http://example.com/a",
    "https:// example.com/a": "https://example.com/a",
}
ADDRESSES = {
    "Ana; ana @ example.com; Rome": "ana@example.com",
    "ana@ example.com": "ana@example.com",
    "ana@example. com": "ana@example.com",
    "ana@@example.com": "ana@example.com",
    "ana..lima@example.com": "ana.lima@example.com",
    "ana@gmial,com": "ana@gmail.com",
    "ana@gmail.co": "ana@gmail.com",
    "ana@hotmial.co.uk": "ana@hotmail.co.uk",
    "ana@hotmail.co,uk": "ana@hotmail.co.uk",
    "ana@hotmail,co.uk": "ana@hotmail.co.uk",
    "ana@example.con": "ana@example.com",
    "ana@example.con\nexample.org": "ana@example.com",
    "Tel 020 7946 0958ana@example.com": "ana@example.com",
    "+12025550143ana@example.com": "ana@example.com",
    "1.ana@example.com": "ana@example.com",
    "an\u200ea@example.com": "ana@example.com",
    "ana-\nmaria@example.com": "ana-maria@example.com",
}
DOMAINS = {"ana@example,com": "example.com"}
CASES = [
    (kind, text, meant.split())
    for kind, table in (("url", LINKS), ("email", ADDRESSES), ("domain", DOMAINS))
    for text, meant in table.items()
]


@pytest.mark.parametrize(("kind", "text", "meant"), CASES)
def test_a_doubt_is_shown_with_what_repair_lists(kind, text, meant):
    assert list(suggestions(text, kind).values()) == [tuple(meant)]
    assert all(item.notes for item in linksift.extract(text, kind).items)
    repaired = linksift.extract(text, kind, repair=True)
    assert [(item.value, item.notes) for item in repaired.items] == [
        (value, ("repaired",)) for value in meant
    ]
    assert repaired.unread == ()


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("url", "https://en.wikipedia.org/wiki/McDonald's https://example.com/?a[2]"),
        ("url", '<a href="https://example.com/report[2]"> https://example.com/#a.__init__'),
        ("url", f"{LEAD}https://example.com/\nCV/Resume:  on request"),
        ("url", f"{LEAD}https://example.com/?key=\n  name: value"),
        ("url", "https://ana.lima@example.com/ ftp://example.com/a--b"),
        ("email", "a@ymail.com b@email.com c@hotmail.fr d@mail.com 13812345678abc@example.com"),
        ("email", "Follow us @example.com, and take a look at the dot com years."),
        (
            "email",
            "It is hosted at example.com. items[at].name, Original message <ana@example.com>",
        ),
    ],
)
def test_ordinary_text_raises_no_doubt(kind, text):
    result = linksift.extract(text, kind)
    assert ([item for item in result.items if item.notes], result.unread) == ([], ())


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("url", "See https://example.com/Paris,Texas"),
        ("url", "https://example.com/lo…"),
        ("url", f"{LEAD}https://example.com/picture.gi=\nf?a=3D1"),
        ("email", "{user}@example.com a***a@example.com admin:x9@gmial.com"),
    ],
)
def test_with_no_one_likely_answer_nothing_is_suggested_or_repaired(kind, text):
    result = linksift.extract(text, kind)
    assert result.unread or result.items[0].notes
    assert linksift.extract(text, kind, repair=True) == result


def test_a_repair_keeps_its_place_is_cleaned_and_counts_as_a_repeat():
    text = "https://example.com/?a=1 and hxxps://example[.]com/?a=1&amp;utm_source=x"
    matches = list(linksift.find(text, repair=True, strip_tracking=True))
    assert [match.value for match in matches] == ["https://example.com/?a=1"] * 2
    assert [match.raw for match in matches] == text.split(" and ")
    assert [match.notes for match in matches] == [(), ("repaired",)]


def test_any_scheme_lists_links_of_other_schemes():
    links = [
        "s3://bucket/a.txt",
        "postgres://db:5432/x",
        "file:///etc/hosts",
        "git+ssh://h.example/a",
    ]
    text = "See {}, ({}) and {}. Or {} but not foo:// alone".format(*links)
    assert (values(text), values(text, any_scheme=True)) == ([], links)


@pytest.mark.parametrize("user", ["bank.co.uk", "bank.de:443", "bank.com.login", "bank.example"])
def test_a_user_name_like_a_host_is_a_disguise_whatever_its_ending(user):
    assert "disguised" in linksift.extract(f"https://{user}@evil.example.org").items[0].notes


def test_composed_and_decomposed_accents_are_one_mailbox():
    result = linksift.extract("ren\xe9e@caf\xe9.fr rene\u0301e@cafe\u0301.fr", "email")
    assert [(item.count, item.notes) for item in result.items] == [(2, ())]
