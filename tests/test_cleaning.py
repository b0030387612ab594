import random
from urllib.parse import quote

import pytest

from linksift._kinds import Options
from linksift._results.cleaning import cleaner
from linksift._results.wrappers import is_wrapped
from marked import values

TARGET = "https://example.com/a%20b?x=1&y=a+b#top"
SAFE = "https://eur01.safelinks.protection.outlook.com/?url={}&data=05%7C02&reserved=0".format
GOOGLE = "https://www.google.co.uk/url?sa=t&q=&url={}&usg=A".format
TEAMS = "https://{}/evergreen-assets/safelinks/2/atp-safelinks.html?url={}&locale=en-us".format


def clean_url(url, **options):
    clean = cleaner(Options("url", options))
    return clean(url) if clean else url


def escaped(url):
    return quote(url, safe="")


@pytest.mark.parametrize(
    ("url", "target"),
    [
        (SAFE(escaped(TARGET)), TARGET),
        (SAFE(escaped(TARGET)).replace("outlook.com", "partner.outlook.cn"), TARGET),
        (SAFE(escaped(TARGET)).replace("outlook.com", "outlook.cn"), TARGET),
        (SAFE(escaped(TARGET)).replace("outlook.com", "office365.us"), TARGET),
        (SAFE(escaped(TARGET)).replace("outlook.com", "apps.mil"), TARGET),
        (TEAMS("statics.teams.cdn.office.net", escaped(TARGET)), TARGET),
        (TEAMS("teams.public.onecdn.static.microsoft", escaped(TARGET)), TARGET),
        (TEAMS("statics.gov.teams.microsoft.us", escaped(TARGET)), TARGET),
        (SAFE("www.example.com%2Fa"), "www.example.com/a"),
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
    assert clean_url(url) == target
    assert is_wrapped(url) and not is_wrapped(target)
    assert clean_url(url, unwrap=False) == clean_url(url, decode=False) == url
    assert clean_url(url, unwrap=False, strip_credentials=True) == url
    assert values(f"See {url} now", "domain", strip_www=True) == ["example.com"]


@pytest.mark.parametrize(
    "url",
    [
        "https://safelinks.protection.outlook.com.evil.example/?url=https://example.com/",
        SAFE(escaped(TARGET)).replace("outlook.com", "example.cn"),
        TEAMS("teams.public.onecdn.static.microsoft.example", escaped(TARGET)),
        "https://teams.public.onecdn.static.microsoft/other.html?url=https://example.com/",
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
def test_unclear_wrappers_stay(url):
    assert clean_url(url, unwrap=True) == url
    assert not is_wrapped(url)


@pytest.mark.parametrize(
    ("query", "kept"),
    [
        ("?utm_source=a", ""),
        ("?UTM_Medium=a&id=%7e+1&fbclid=b&&x#utm_term=c", "?id=%7e+1&&x#utm_term=c"),
        ("?gclid=1&amp;a=2&amp;b=3", "?a=2&amp;b=3"),
        ("?ref=a&next=/?utm_source=b", "?ref=a&next=/?utm_source=b"),
        ("?id=7&_bhlid=a&sfmc_id=2&hsa_cam=9&elqTrackId=b&mkt_tok=c", "?id=7"),
        ("?id=1&q=a&source=b&si=c&mbid=d&cmpid=e", "?id=1&q=a&source=b&si=c&mbid=d&cmpid=e"),
        ("/UnsubscribePage.html?mkt_tok=a&utm_source=b", "/UnsubscribePage.html?mkt_tok=a"),
        ("/p?mkt_unsubscribe=1&mkt_tok=a", "/p?mkt_unsubscribe=1&mkt_tok=a"),
        ("/index.php/email/emailWebview?mkt_tok=a", "/index.php/email/emailWebview?mkt_tok=a"),
        ("/opt-out?gclid=a&ck_subscriber_id=1", "/opt-out?ck_subscriber_id=1"),
        ("/e/u?s=1&elq=a", "/e/u?s=1&elq=a"),
        ("/unsubstantiated?mkt_tok=a", "/unsubstantiated"),
        ("/?utm_term=unsubscribe&mkt_tok=a", "/"),
        ("?utm_zone=33N&utm_easting=5&utm_term=a", "?utm_zone=33N&utm_easting=5"),
        ("?", "?"),
        ("#/a?utm_source=b", "#/a?utm_source=b"),
    ],
)
def test_tracking(query, kept):
    assert (
        clean_url(f"HTTP://Example.com{query}", strip_tracking=True) == f"HTTP://Example.com{kept}"
    )


def test_a_download_keeps_its_id():
    url = "https://www.transfernow.net/en/dltransfer?utm_source=20240101ab&utm_medium=Xy"
    assert clean_url(f"{url}&gclid=1", strip_tracking=True) == url


def test_released_trackers_are_still_dropped():
    names = """utm_referrer gclid gclsrc dclid gbraid wbraid gad_source gad_campaignid srsltid _ga
    _gl fbclid igshid igsh mibextid msclkid twclid ttclid yclid ysclid li_fat_id epik irclickid
    mc_cid mc_eid mkt_tok _hsenc _hsmi __hssc __hstc __hsfp hsCtaTracking _kx vero_id vero_conv
    oly_anon_id oly_enc_id ml_subscriber ml_subscriber_hash __s s_kwcid"""
    matomo = ("campaign", "cid", "content", "keyword", "kwd", "medium", "source")
    for name in [*names.split(), *(f"{p}_{end}" for p in ("mtm", "pk") for end in matomo)]:
        assert clean_url(f"https://a.com/?{name}=1", strip_tracking=True) == "https://a.com/"


@pytest.mark.parametrize("host", ["youtu.be", "www.YouTube.com", "open.spotify.com"])
def test_a_sites_own_tracker_is_dropped_there_only(host):
    assert clean_url(f"https://{host}/a?si=b&t=5", strip_tracking=True) == f"https://{host}/a?t=5"
    other = f"https://{host}.example/a?si=b"
    assert clean_url(other, strip_tracking=True) == other


@pytest.mark.parametrize(
    "url",
    [
        "https://urldefense.com/v3/__https://example.com/?id=7&utm_source=x__;!!AbC!dEf$",
        "https://urldefense.proofpoint.com/v2/url?u=https-3A__example.com_-3Fid-3D7&gclid=1",
        SAFE(escaped("https://example.com/?id=7&gclid=1")) + "&utm_source=x",
        GOOGLE("https://example.com/?id=7&utm_source=x"),
    ],
)
def test_a_wrapper_is_never_cut(url):
    assert clean_url(url, strip_tracking=True, unwrap=False) == url
    assert clean_url(url, strip_tracking=True) == "https://example.com/?id=7"


def test_an_unclear_wrapper_is_not_cut_either():
    url = "https://urldefense.com/v3/__https://example.com/a*b*c?utm_source=x__;Kw!!k$"
    assert clean_url(url, strip_tracking=True, unwrap=True) == url


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("url", {"unwrap": True, "strip_tracking": True, "strip_credentials": True}),
        ("domain", {"unwrap": True, "registrable": True}),
        ("domain", {"strip_www": True}),
        ("phone", {"e164": True, "region": "US"}),
    ],
)
def test_any_typed_value_can_be_cleaned(kind, options):
    chance = random.Random(2)
    starts = [SAFE("")[:52], "https://urldefense.com/v3/__", "http://", "www.", "+1", "", "", ""]
    pieces = [*"?&=#@:/\\.[]%*+ 1é²\0\ud800", "utm_a", "xn--", "__;", "http://a.b", "5550143", "x"]
    clean = cleaner(Options(kind, options))
    for _ in range(3000):
        typed = chance.choice(starts) + "".join(chance.choices(pieces, k=chance.randint(1, 6)))
        assert clean(typed)
        assert is_wrapped(typed) == (clean_url(typed, unwrap=True) != typed)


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
