import pytest
from publicsuffixlist import PublicSuffixList

import linksift
from linksift._data import suffixes
from linksift._find.hosts import registrable
from marked import check, values

DOMAINS = [
    "https://a:b@⟦example.com⟧.:8/x?y=example.org ana.de@⟦example.net⟧ ⟦www.example.org⟧/a.io",
    "http://⟦192.0.2.1⟧/ http://⟦[::1]⟧:80 http://⟦localhost⟧/ but 192.0.2.2",
    "postgres://a:b@⟦db.example.com⟧/x s3://bucket/key.io android-app://com.example.app",
    "git@⟦example.com⟧:a/b.git, all @⟦example.org⟧ mail and *.⟦example.net⟧",
    '<script src="//⟦cdn.example.com⟧/a.min.js">',
    "⟦example.de⟧, ⟦example.io⟧; (⟦example.co.za⟧) ⟦example.ai⟧! ⟦example.info⟧? ⟦example.app⟧.",
    "an ⟦example.com⟧-based shop, ⟦example.com⟧'s page, _⟦example.org⟧_ and **⟦example.net⟧**",
    "请访问⟦example.com⟧了解，或⟦example.cn⟧。",
    "⟦example.com⟧,⟦example.org⟧;⟦example.net⟧|⟦example.eu⟧",
    "https://⟦example.zip⟧ ⟦www.example.md⟧ ana@⟦example.py⟧ ⟦example.com.py⟧",
    "Visit ⟦example.sh⟧ or the site ⟦example.rs⟧",
    'host = "⟦example.io⟧"; domain=⟦example.dev⟧',
    "⟦example.pl⟧{file_like} and ⟦docs.rs⟧{file_like}/regex but ⟦shop.example.pl⟧",
    r"\\⟦nas.example.com⟧\share but C:\sites\netflix.com\index.html",
    "Skills: ⟦ASP.NET⟧{file_like}, ⟦Safari.app⟧{file_like}; ⟦example.com⟧ or ⟦example.pl⟧",
    "README.mdhttps://⟦example.com⟧",
    "See ⟦hatchling.build⟧{file_like} or\n⟦example.build⟧\n",
    "⟦example.com⟧\n⟦example.md⟧{file_like}\n",
    "https://⟦example.con⟧{unknown_tld}/a… ⟦exаmple.com⟧{lookalike}",
]

NOT_DOMAINS = [
    "x = items.map(f); if (order.id == 1) { return page.link }",
    "import com.example.app and java.net.URL",
    "    if op.type.is_enum or ⟬self.host⟭{file_or_code}:\nfrom pkg.cli.build import main",
    "It was ⟬done.It⟭{file_or_code} is an M.Sc at 2.5.in",
    r"C:\tools\setup.com /srv/example.com/index src/a.io",
    "b=⟬o.target.id⟭{file_or_code}, ⟬daemon.info⟭{file_or_code}, ⟬main.cf⟭{file_or_code}",
    "using Microsoft.Net;",
    ".nav.top { } a.b",
    "Message-ID: <1@mail.example.com>",
]


@pytest.mark.parametrize("example", DOMAINS + NOT_DOMAINS)
def test_example(example):
    check(example, "domain")


@pytest.mark.parametrize(
    "name",
    [
        *["README.md", "backup.zip", "main.rs", "lib.so", "my_notes.ai", "Makefile.in"],
        *["user.email", "os.name", "self.net", "customer.name", "window.top", "com.example.app"],
    ],
)
def test_a_likely_file_or_variable_is_a_near_miss_and_not_dropped(name):
    check(f"Open ⟬{name}⟭{{file_or_code}} and a.tar.gz", "domain")


def test_idna_twins_count_once():
    text = "Bücher.de xn--bcher-kva.de straße.de strasse.de"
    items = linksift.extract(text, kind="domain").items
    assert [(item.value, item.count) for item in items] == [
        ("bücher.de", 2),
        ("straße.de", 1),
        ("strasse.de", 1),
    ]


def test_strip_www_leaves_a_domain():
    text = "www.example.com www.example.co.uk www.gov.uk www2.example.com"
    expected = ["example.com", "example.co.uk", "www.gov.uk", "www2.example.com"]
    assert values(text, "domain", strip_www=True) == expected


def test_registrable_keeps_private_suffixes_and_addresses():
    text = "a.b.github.io http://192.0.2.1/ http://localhost/ a.b.xn--55qx5d.cn"
    expected = ["b.github.io", "192.0.2.1", "localhost", "b.xn--55qx5d.cn"]
    assert values(text, "domain", registrable=True) == expected


def test_registrable_agrees_with_the_reference_on_every_rule():
    reference = PublicSuffixList()
    hosts = ["a.b." + rule.lstrip("!").replace("*", "c") for rule in suffixes.RULES.split()]
    assert len(hosts) > 5000
    assert [
        host for host in hosts if registrable(host) != (reference.privatesuffix(host) or host)
    ] == []
