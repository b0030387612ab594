"""What a doubtful result probably should be. The examples are model-labelled."""

import random

import pytest

import linksift
from linksift._export.defanged import defanged
from marked import suggestions, values

LEAD = "The full figures of last year are at "
LINKS = {
    f"{LEAD}https://example.org/a/very-\nlong-path-that-goes-on-and-on-and/on-\nand-on.html ok": (
        "https://example.org/a/very-long-path-that-goes-on-and-on-and/on-and-on.html"
    ),
    f">> {LEAD}https://example.org/annual-\r\n>> review.": "https://example.org/annual-review",
    f"{LEAD}https://example.org/annual-\n    review now": "https://example.org/annual-review",
    f"{LEAD}https://example.org/10.1/j.\ncell.2020.01.": "https://example.org/10.1/j.cell.2020.01",
    "<https://example.com/a\n> b\n>  c>": "https://example.com/abc",
    "At https://www.exam\nple.com/a": "https://www.example.com/a",
    "At https://\nexample.com/a": "https://example.com/a",
    "https://example.com/a.html's form": "https://example.com/a.html",
    "https://example.com/a[1][2], and": "https://example.com/a",
    "https://example.com/a.¹ Then": "https://example.com/a",
    "https://example.com/a?b=1--------": "https://example.com/a?b=1",
    "https://example.com/page!Then": "https://example.com/page",
    "详见https://example.com/join谢谢": "https://example.com/join",
    "https://example.com.Thanks": "https://example.com",
    "https://example.com.Call me": "https://example.com",
    "https://example.cmo/a": "https://example.com/a",
    "https://example,com/a": "https://example.com/a",
    "https://example.com/ﬁle": "https://example.com/file",
    "http//example.com/a": "http://example.com/a",
    "https:// example.com/a": "https://example.com/a",
    "(hXXps[://]example[.]com/b[.]php).": "https://example.com/b.php",
    "http[:]//192.0.2[.]4:80/x": "http://192.0.2.4:80/x",
    "www(.)example(dot)org,": "www.example.org",
}
ADDRESSES = {
    "to ana@\nexample.com or": "ana@example.com",
    "to ana@example.\ncom or": "ana@example.com",
    "to ana@cs.example.\nedu": "ana@cs.example.edu",
    "to ana.lima\n@example.com": "ana.lima@example.com",
    "> to ana-\n> maria@example.com": "ana-maria@example.com",
    "Ana; ana @ example.com; Rome": "ana@example.com",
    "ana@ example.com": "ana@example.com",
    "ana@example. com": "ana@example.com",
    "ana@@example.com": "ana@example.com",
    "ana..lima@example.com": "ana.lima@example.com",
    "ana@gmial,com": "ana@gmail.com",
    "ana@gmail.co": "ana@gmail.com",
    "ana@hotmial.co.uk": "ana@hotmail.co.uk",
    "ana@example.con": "ana@example.com",
    "Tel 020 7946 0958ana@example.com": "ana@example.com",
    "+12025550143ana@example.com": "ana@example.com",
    "ana@example.com202-555-0143": "ana@example.com",
    "ana@example.comThanks": "ana@example.com",
    "ana@example.de.Danke": "ana@example.de",
    "1.ana@example.com": "ana@example.com",
    "an\u200ba@example.com": "ana@example.com",
    "ａｎａ＠ｅｘａｍｐｌｅ．ｃｏｍ": "ana@example.com",
    "{ana, b.o}@example.edu": "ana@example.edu b.o@example.edu",
    f"{LEAD * 2}ana [dot] lima@example.com": "ana.lima@example.com",
    "ana[.]lima@example.com": "ana.lima@example.com",
    "ana@mail.example[.]com": "ana@mail.example.com",
    "Ask ana (AT) example (DOT) co (DOT) uk.": "ana@example.co.uk",
    "Ask ana dot lima at example dot org or call": "ana.lima@example.org",
    "From: ana at example.org (Ana)": "ana@example.org",
}
DOMAINS = {
    "Block shop[.]example.com now": "shop.example.com",
    "Block shop [dot] example.com now": "shop.example.com",
    "hxxps://a[.]example[.]org/x": "a.example.org",
    "See www.example.com.Thanks": "www.example.com",
    "See http://example.com.Call": "example.com",
    "ana@example,com": "example.com",
}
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


def test_each_match_of_a_wrapped_link_has_its_own_rest():
    text = "".join(f"{LEAD}https://example.com/the-\n{rest} and more\n" for rest in ("one", "two"))
    meant = [f"https://example.com/the-{rest}" for rest in ("one", "two")]
    assert [match.suggestions for match in linksift.find(text)] == [(each,) for each in meant]
    assert suggestions(text, "url") == {"https://example.com/the-": tuple(meant)}


def test_what_is_defanged_is_not_listed_and_repairs_to_itself():
    chance = random.Random(1)
    hosts = ["example.com", "a.b.example.co.uk", "www.example.org"]
    for _ in range(100):
        host = chance.choice(hosts)
        path = chance.choice(["", "/", "/a.exe", ":8080/a?to=http://example.net/b"])
        link = f"{chance.choice(['http', 'https', 'ftp'])}://{host}{path}"
        for kind, value in (("url", link), ("email", f"a.b@{host}"), ("domain", host)):
            assert values(defanged(value), kind) == []
            assert values(defanged(value), kind, repair=True) == [value]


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
