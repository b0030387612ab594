"""Seeded property tests over texts made of the fragments that finders care about."""

import random
import re
import unicodedata
from itertools import pairwise

import pytest

import linksift
from linksift._find import bare_names as bare
from linksift._find import domain as domains
from linksift._find import email as emails
from linksift._find.url import links
from linksift._structure import pieces as _pieces
from marked import values

KINDS = ["url", "email", "domain", "phone"]
WORDS = (
    "https:// http:// HTTP:// ftp:// ssh:// www. mailto: tel: example example.com .com .org .zip "
    ".md xn-- xn--bcher-kva /a /b.html ?q=1 #top :8080 [::1] 192.0.2.1 ana jörg o' user= @ @ "
    "&amp; &#64; &nbsp; &lt; %40 %C3 =3D =C3=B6 \\n \\/ \\u0026 \\ud83d \\x41 ... ** __ ]( [/ "
    "+1 +44 202-555-0143 020 7946 0958 (202) 555 ext. x1 12.03.2024 10:30 call Then"
)
FRAGMENTS = [
    *WORDS.split(),
    *[" https://example.com", " ana@example.com", " www.example.org/a", "=\n", "\r\n", "\x1b[0m"],
    *"     \n\n\t..,,;;:!?''\"\"()()[]{}<>|*_~-=&%$+/\\`^",
    *"\x00\ud800\u200b\u200d\u202c\u0301\xa0…—’“。，（）谢例ß２٣İK😀",
]


def texts(seed, count=2500):
    rng = random.Random(seed)
    return ["".join(rng.choices(FRAGMENTS, k=rng.randint(1, 14))) for _ in range(count)]


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        *((kind, {"decode": decode}) for kind in KINDS for decode in (True, False)),
        ("url", {"bare": True}),
        ("url", {"unwrap": True, "strip_tracking": True, "strip_credentials": True}),
        ("domain", {"registrable": True, "unwrap": True}),
        ("domain", {"strip_www": True, "bare": False}),
        ("phone", {"region": "GB", "e164": True}),
    ],
)
def test_spans_are_exact_and_never_overlap(kind, options):
    total = 0
    for text in texts(1):
        matches = list(linksift.find(text, kind=kind, **options))
        assert all(match.value and match.raw == text[match.start : match.end] for match in matches)
        assert all(one.end <= other.start for one, other in pairwise(matches)), text
        result = linksift.extract(text, kind=kind, **options)
        spans = sorted(span for item in result.items for span in item.spans)
        assert spans == [(match.start, match.end) for match in matches]
        total += result.total
    assert total > 30


def test_a_found_url_is_found_again_unchanged():
    found = {url for text in texts(2, 8000) for url in values(text, decode=False)}
    assert len(found) > 400
    assert [url for url in found if values(url, decode=False) != [url]] == []


def test_the_parser_accepts_every_found_url():
    found = {url for text in texts(3, 8000) for url in values(text, bare=True)}
    assert len(found) > 400
    assert all(linksift.parse_url(url).host for url in found)


def test_no_email_is_a_piece_of_a_longer_word():
    letters = "abcxyzABC019öéçñßøİıșžжяαωאبकि\u0301\u0308\u200d\xad"
    rng = random.Random(4)
    found = 0
    for _ in range(4000):
        word = "".join(rng.choices(letters + "._-+'", k=rng.randint(1, 9)))
        text = f"{rng.choice(FRAGMENTS)} {word}@example.com{rng.choice(['', 'x', 'é', '.'])}"
        for match in linksift.find(text, kind="email"):
            found += 1
            for beside in (text[match.start - 1 : match.start], text[match.end : match.end + 1]):
                assert not beside or unicodedata.category(beside)[0] not in "LMN", text
    assert found > 2000


@pytest.mark.parametrize("kind", ["url", "email", "domain"])
def test_the_short_way_agrees_with_the_full_reading(kind, monkeypatch):
    padded = [f"{'A line of some length. ' * 3}{text}" for text in texts(5, 8000)]
    quick = [list(linksift.find(text, kind=kind)) for text in padded]
    for module, name, pattern in [
        (links, "_PLAIN_WITH_SCHEME", "((?!))"),
        (links, "_PLAIN_WITHOUT_SCHEME", "(?!)"),
        (emails, "_TRIGGER", "@"),
        (bare, "_SURE_ENDING", "(?!)"),
        (domains, "_PLAIN_WEB_HOST", r"\n(\n\0)?(\n\0)?.*"),
    ]:
        monkeypatch.setattr(module, name, re.compile(pattern))
    for text, matches in zip(padded, quick, strict=True):
        assert list(linksift.find(text, kind=kind)) == matches, text
    assert sum(map(len, quick)) > 300


LINES = [
    "See https://example.com/a_(b), write to jörg@example.de or call +44 20 7946 0958 today. ",
    "Plain words about example.org and 202-555-0143 go here.\r\n",
    '<p><a href="https://example.com/?a=1&amp;b=2">ana&#64;example.com</a></p>',
    "请访问https://example.com/页面，或写信给ana@example.org。",
    "https://example.com/one\n",
]


@pytest.mark.parametrize("kind", KINDS)
def test_pieces_give_the_same_results_as_the_whole(kind, monkeypatch):
    rng = random.Random(6)
    table = "name,link,phone\n" + "Ana,https://example.com/7,2025550143\n" * 100
    mail = "Content-Transfer-Encoding: quoted-printable\n\n" + (
        "See https://example.com/?a=3D=\n1 or an=\na@example.com now\n" * 50
    )
    text = table + "".join(rng.choices(LINES, k=400)) + "\n" + mail
    whole = linksift.extract(text, kind=kind)
    monkeypatch.setattr(_pieces, "PIECE", 300)
    monkeypatch.setattr(_pieces, "_REACH", 200)
    assert len(list(_pieces.pieces([text]))) > 50
    assert linksift.extract(text, kind=kind) == whole


def test_pieces_do_not_depend_on_how_the_text_arrives(monkeypatch):
    monkeypatch.setattr(_pieces, "PIECE", 100)
    monkeypatch.setattr(_pieces, "_REACH", 30)
    text = "".join(texts(7, 300)) + "a" * 1000
    whole = list(_pieces.pieces([text]))
    assert "".join(whole) == text
    for size in (1, 7, 129, 1000):
        chunks = (text[at : at + size] for at in range(0, len(text), size))
        assert list(_pieces.pieces(chunks)) == whole
