import random
from urllib.parse import quote

import pytest

from linksift._kinds import Options
from linksift._results.cleaning import cleaner
from marked import values

TARGET = "https://example.com/a%20b?x=1&y=a+b#top"
SAFE = "https://eur01.safelinks.protection.outlook.com/?url={}&data=05%7C02&reserved=0".format
GOOGLE = "https://www.google.co.uk/url?sa=t&q=&url={}&usg=A".format


def clean_url(url, **options):
    clean = cleaner(Options("url", options))
    return clean(url) if clean else url


def escaped(url):
    return quote(url, safe="")


@pytest.mark.parametrize(
    ("url", "target"),
    [
        (SAFE(escaped(TARGET)), TARGET),
        (GOOGLE(escaped(TARGET)), TARGET),
        (SAFE(escaped(GOOGLE(escaped(TARGET)))), TARGET),
        (SAFE(escaped("https://example.com/a b\n")), "https://example.com/a%20b%0A"),
        ("www.google.com/url?q=https://example.com/&amp;sa=D", "https://example.com/"),
        (f"https://urldefense.proofpoint.com/v1/url?u={escaped(TARGET)}&k=a", TARGET),
        (
            "https://urldefense.proofpoint.com/v2/url?u=https-3A__example.com_a-2Db-5Fc&d=D",
            "https://example.com/a-b_c",
        ),
        ("https://urldefense.com/v3/__https://example.com/a__;!!k$", "https://example.com/a"),
        (
            "https://urldefense.com/v3/__https://example.com/?q=a*b*top__;KyM!!k$",
            "https://example.com/?q=a+b#top",
        ),
        ("https://urldefense.us/v3/__https:/example.com/**A__;w6k!!k$", "https://example.com/é"),
        ("https://urldefense.com/v3/__https://example.com/*__;w6k!!k$", "https://example.com/é"),
    ],
)
def test_wrappers_are_taken_off(url, target):
    assert clean_url(url, unwrap=True) == target
    assert clean_url(url) == clean_url(url, strip_credentials=True) == url


@pytest.mark.parametrize(
    "url",
    [
        "https://safelinks.protection.outlook.com.evil.example/?url=https://example.com/",
        "https://www.google.com@evil.example/url?q=https://example.com/",
        "https://evil.example\\@www.google.com/url?q=https://example.com/",
        "https://google.github.io/url?q=https://example.com/",
        "https://google.co.de/url?q=https://example.com/",
        "https://www.google.com/search?q=https://example.com/",
        GOOGLE("javascript:alert(1)"),
        GOOGLE("/relative"),
        GOOGLE("https%3A%2F%2F"),
        SAFE("https%3A%2F%2Fexample.com%2"),
        "https://urldefense.com/v3/__https://example.com/a*b*c__;Kw!!k$",
        "https://urldefense.com/v3/__https://example.com/cut",
    ],
)
def test_doubtful_wrappers_stay(url):
    assert clean_url(url, unwrap=True) == url


@pytest.mark.parametrize(
    ("query", "kept"),
    [
        ("?utm_source=a", ""),
        ("?UTM_Medium=a&id=%7e+1&fbclid=b&&x#utm_term=c", "?id=%7e+1&&x#utm_term=c"),
        ("?gclid=1&amp;a=2&amp;b=3", "?a=2&amp;b=3"),
        ("?ref=a&next=/?utm_source=b", "?ref=a&next=/?utm_source=b"),
        ("?", "?"),
        ("#/a?utm_source=b", "#/a?utm_source=b"),
    ],
)
def test_tracking(query, kept):
    assert (
        clean_url(f"HTTP://Example.com{query}", strip_tracking=True) == f"HTTP://Example.com{kept}"
    )


@pytest.mark.parametrize(
    ("url", "cleaned"),
    [
        ("ftp://ann:p@ss@example.com:21/a@b", "ftp://example.com:21/a@b"),
        ("https://example.com/@ann", "https://example.com/@ann"),
        ("https://example.com?to=a@b.example", "https://example.com?to=a@b.example"),
    ],
)
def test_credentials(url, cleaned):
    assert clean_url(url, strip_credentials=True) == cleaned


def test_cleaning_twice_changes_nothing_more():
    chance = random.Random(1)
    starts = [SAFE("")[:52], "https://urldefense.com/v3/__", "https://google.com/url?q=", ""]
    pieces = [
        "http://a.b",
        "%",
        "%C3",
        "*",
        "**A",
        "__;",
        "Kw",
        "!",
        "&",
        "?",
        "utm_a",
        "\ud800",
        "é",
    ]
    options = {"unwrap": True, "strip_tracking": True, "strip_credentials": True}
    for _ in range(5000):
        once = clean_url(chance.choice(starts) + "".join(chance.choices(pieces, k=6)), **options)
        assert clean_url(once, **options) == once


@pytest.mark.parametrize(
    ("text", "kind", "options", "value"),
    [
        (r"https:\/\/a:b@example.com", "url", {"strip_credentials": True}, "https://example.com"),
        (
            r"https:\/\/example.com\/a",
            "url",
            {"strip_credentials": True},
            r"https:\/\/example.com\/a",
        ),
        (
            r"https://a.com/?id=7\u0026gclid=1",
            "url",
            {"strip_tracking": True},
            "https://a.com/?id=7",
        ),
        (GOOGLE(escaped(TARGET)), "domain", {"unwrap": True}, "example.com"),
        (GOOGLE(escaped(TARGET)).replace("/", r"\/"), "url", {"unwrap": True}, TARGET),
        ("https://A&#46;example.com", "domain", {"registrable": True}, "example.com"),
        ("https://A&#46;example.com", "domain", {"unwrap": True}, "a&#46;example.com"),
        ("tel:%2B12025550143", "phone", {"e164": True}, "+12025550143"),
    ],
)
def test_cleaning_gets_decoded_values_with_decode_off(text, kind, options, value):
    assert values(text, kind, decode=False, **options) == [value]
