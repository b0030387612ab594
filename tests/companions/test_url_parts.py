import random

import pytest

from linksift import extract, parse_url
from shared_data import needs_shared, shared_cases


def test_every_part():
    parts = parse_url("HTTPS://ann:p@ss@Bücher.example:8443/a/../é?q=a+b&q=%C3%A9&flag#top")
    assert (parts.scheme, parts.username, parts.password) == ("https", "ann", "p%40ss")
    assert (parts.host, parts.unicode_host) == ("xn--bcher-kva.example", "bücher.example")
    assert (parts.port, parts.path, parts.fragment) == (8443, "/%C3%A9", "top")
    assert parts.query == "q=a+b&q=%C3%A9&flag"
    assert parts.query_pairs == (("q", "a b"), ("q", "é"), ("flag", ""))
    with pytest.raises(AttributeError):
        parts.host = "other"


@pytest.mark.parametrize(
    ("url", "scheme", "host", "port"),
    [
        ("https://good.example\\@evil.example/", "https", "good.example", None),
        ("https://example.com:443", "https", "example.com", None),
        ("www.example.com:8080/a", "", "www.example.com", 8080),
        ("localhost:3000", "", "localhost", 3000),
        ("example.com/?u=https://b.example", "", "example.com", None),
        ("http://999", "http", "0.0.3.231", None),
        ("http://0x7f.1", "http", "127.0.0.1", None),
        ("http://my_host.example", "http", "my_host.example", None),
        ("http://faß.example", "http", "xn--fa-hia.example", None),
        ("http://exam\u200bple.com", "http", "example.com", None),
        ("http://[0:0::FFFF:1.2.3.4]:81", "http", "[::ffff:102:304]", 81),
        ("mailto:ann@example.com", "mailto", "", None),
    ],
)
def test_hosts(url, scheme, host, port):
    parts = parse_url(url)
    assert (parts.scheme, parts.host, parts.port, parts.warnings) == (scheme, host, port, ())


@pytest.mark.parametrize(
    "url",
    ["http://[fe80::1%25eth0]/", "http://xn--a.example", "http://a\u200db.example", "http://a.1"],
)
def test_hosts_that_browsers_refuse_carry_a_warning(url):
    assert "refuse" in parse_url(url).warnings[0]


@pytest.mark.parametrize(
    ("url", "fault"),
    [
        (" ", "empty"),
        ("https://", "host is missing"),
        ("https://ann@:80/", "host is missing"),
        ("just words", "no scheme"),
        ("/about", "relative"),
        ("https://exa mple.com", "a space"),
        ("https://example.com:65536", "port"),
        ("example.com:80a", "port"),
        ("http://[::1", "does not end with"),
        ("http://[1.2.3.4]", "not an IPv6"),
    ],
)
def test_errors_say_what_is_wrong(url, fault):
    with pytest.raises(ValueError, match=fault):
        parse_url(url)


def test_all_that_is_extracted_is_accepted():
    chance = random.Random(1)
    pieces = ["a", "é", "xn--", "-", "_", ".", ".com", "9", "@", ":", "/", "%", "%41", "\\", "?"]
    pieces += ["[::1]", "[fe80::1%eth0]", "\u200d", "\xad", "\u0301", "א", "。", "℀", "例"]
    found = 0
    for _ in range(8000):
        text = chance.choice(["http://", "www.", ""]) + "".join(chance.choices(pieces, k=5))
        for item in extract(text, bare=True).items:
            assert parse_url(item.value).host
            found += 1
    assert found > 500


@needs_shared
def test_every_expected_url_is_accepted():
    urls = {url for case in shared_cases() if case["kind"] == "url" for url in case["expect"]}
    assert urls
    assert [url for url in urls if not parse_url(url).host] == []
