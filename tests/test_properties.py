"""Seeded property tests over texts made of the fragments that finders care about."""

import random
import unicodedata
from itertools import pairwise

import pytest

import linksift
from marked import values

KINDS = ["url", "email", "domain", "phone"]
WORDS = (
    "https:// http:// HTTP:// ftp:// ssh:// www. mailto: tel: example example.com .com .org .zip "
    ".md xn-- xn--bcher-kva /a /b.html ?q=1 #top :8080 [::1] 192.0.2.1 ana jörg o' user= @ @ "
    "&amp; &#64; &nbsp; &lt; %40 %C3 =3D =C3=B6 \\n \\/ \\u0026 \\ud83d \\x41 ... ** __ ]( [/ "
    'href=" src=\' &quot; ":" ](< [url= '
    "+1 +44 202-555-0143 020 7946 0958 (202) 555 ext. x1 12.03.2024 10:30 call Then"
)
FRAGMENTS = [
    *WORDS.split(),
    *['href="https://example.com/a', "<https://example.com/a", "](https://example.com/a"],
    *[" https://example.com", " ana@example.com", " www.example.org/a", "=\n", "\r\n", "\x1b[0m"],
    *"     \n\n\t..,,;;:!?''\"\"()()[]{}<>|*_~-=&%$+/\\`^",
    *"\x00\ud800\u200b\u200d\u202c\u0301\xa0…—’“。，（）谢例ß２٣İK😀",
]

FORMS = ["{}", '<a href="{}">', "<a href='{}'>", "<{}>", "[a]({})", "[a](<{}>)"]

# Whole addresses, and what stands beside them in prose, mail headers, data and code.
ADDRESSES = (
    "example.com mail.example.org Example.net beispiel.de exemple.co.uk self.it user.id a.pl "
    "http://a.example.org https://example.com:8080/a http://example.de/a_(b).html "
    "www.example.fr/a?b=1 ana@example.com a.b-c@mail.example.de ana@localhost ana@example 7@163.com"
)
LEADS = [
    *["", " ", "\n", "\n    ", "\t", "see ", "from ", "by ", " (", "(", "[", "<", ",", ", "],
    *['"', "'", '"web": "', "host='", 'href="', "x = ", "return ", "f(", "](", "ssh ", "> "],
    *["Received: for <", "Message-ID: <", "mailto:", "a,b,", "http://example.com/"],
    *[";", "|", "[url=", "href=&quot;"],
]
TRAILS = [
    *["", " ", "\n", ".\n", ". Then", ", and", ",x", ")", ") ", "]", ">", ">;", "!", "?", ":", ";"],
    *['"', '",', "'", "'s", "();", " = 1", " [192.0.2.1]", "/", ":25", "\n-x", "…", "。"],
    *[",com", ",com@", ",2024", ";x", "|x", ".Then,1", ".Then ", ".test,7", ",...", ",b.]"],
    *['&quot;a&quot;"', '"a"&quot;', "?Then "],
]


def texts(seed, count=2500):
    rng = random.Random(seed)
    return ["".join(rng.choices(FRAGMENTS, k=rng.randint(1, 14))) for _ in range(count)]


def addresses_in_context(seed, count):
    rng, parts = random.Random(seed), (LEADS, ADDRESSES.split(), TRAILS)
    return ["".join(map(rng.choice, parts * rng.randint(1, 3))) for _ in range(count)]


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
def test_spans_never_overlap_and_find_agrees_with_extract(kind, options):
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
    # A target that markup delimits may end like a sentence, so it needs its markup again.
    again = {url: [values(form.format(url), decode=False) for form in FORMS] for url in found}
    assert len(found) > 400
    assert [url for url in found if [url] not in again[url]] == []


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
            # An Arabic or Hebrew preposition takes no space before a Latin word.
            lead = text[match.start - 1 : match.start].strip("אب")
            for beside in (lead, text[match.end : match.end + 1]):
                assert not beside or unicodedata.category(beside)[0] not in "LMN", text
    assert found > 2000
