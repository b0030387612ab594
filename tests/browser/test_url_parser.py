"""`parse_url` against the browser's own `URL`."""

import random

from linksift import parse_url

SPLIT = """urls => urls.map(text => {
    if (!URL.canParse(text)) return null;
    const url = new URL(text);
    return [url.protocol.slice(0, -1), url.username, url.password, url.hostname, url.port,
            url.pathname, url.search.slice(1), url.hash.slice(1)];
})"""
URLS = [
    "https://good.example\\@evil.example/",
    "https://ann:p@ss@Bücher.example:8443/a/../é?q=a b'#x`y",
    "http:example.com",
    "http://999",
    "http://0x7f.1",
    "http://1.2.3.256",
    "http://faß.example",
    "http://ｅｘａｍｐｌｅ。com",
    "http://exam\u200bple.com",
    "http://exam\xadple.com",
    "http://[1:0:0:2:0:0:0:3]:80",
    "http://[::ffff:1.2.3.4]",
    "http://[fe80::1%25eth0]",
    "https://example.com:65536",
    "ftp://example.com:021/%2e%2E/a",
    "mailto:ann@example.com?subject=Hi",
    "ssh://git@Example.com:22/a",
]
STARTS = ["http://", "HTTPS:", "http:\\\\", "ftp://a.example/", "https://a.example"]
FRAGMENTS = [
    "a",
    "B",
    "é",
    "ß",
    "例",
    "-",
    "_",
    ".",
    "..",
    "。",
    ".com",
    "9",
    "0",
    "0x",
    "80",
    "@",
    ":",
]
FRAGMENTS += ["/", "\\", "?", "#", "&", "=", ";", "%41", "%2e", "[::1]", "\t", "\u200d", "`"]


def split(url):
    try:
        parts = parse_url(url)
    except ValueError:
        return None
    if parts.warnings:
        return None
    port = "" if parts.port is None else str(parts.port)
    start = [parts.scheme, parts.username, parts.password, parts.host, port]
    return [*start, parts.path, parts.query, parts.fragment]


def test_the_parts_are_the_browsers(browser):
    chance = random.Random(1)
    urls = URLS + [
        chance.choice(STARTS) + "".join(chance.choices(FRAGMENTS, k=chance.randint(1, 6)))
        for _ in range(5000)
    ]
    with browser.new_page() as page:
        expected = page.evaluate(SPLIT, urls)
    assert sum(map(bool, expected)) > len(urls) / 2
    pairs = zip(urls, expected, strict=True)
    assert [(url, split(url), parts) for url, parts in pairs if split(url) != parts] == []
