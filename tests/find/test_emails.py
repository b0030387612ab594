import pytest

import linksift
from marked import check

ADDRESSES = [
    "⟦a.b+c@example.com⟧, <⟦r&d@example.org⟧>; (⟦_a@example.net⟧) [⟦a_@example.com⟧]",
    "⟦почта@пример.рф⟧ ⟦संपर्क@उदाहरण.भारत⟧ ⟦用户@例子.中国⟧ ⟦δοκιμή@example.gr⟧",
    "'⟦o'brien@example.ie⟧' b'⟦ana@example.com⟧' ‘⟦bo@example.com⟧’",
    "*⟦a@example.com⟧* **⟦b@example.com⟧**",
    "_⟦c@example.com⟧_ `⟦d@example.com⟧` ~~⟦e@example.com⟧~~",
    "-⟦a@example.com⟧\n+⟦b@example.com⟧\n•⟦c@example.com⟧\n⟦+12025550143@sms.example.com⟧",
    "⟦a@example.com⟧/⟦b@example.com⟧|⟦c@example.com⟧&⟦d@example.com⟧;⟦e@example.com⟧",
    "user=⟦ana@example.com⟧ --to=⟦bo@example.com⟧ a=1&mail=⟦cy.li@example.com⟧&b=2",
    "⟦list-bounces+ana=example.com@lists.example.org⟧ ⟦SRS0=a1=TT=example.com=bo@example.org⟧",
    "from=<⟦news-ana=example.com@example.org⟧> x=⟦bounce-7=example.com@example.org⟧",
    "⟦ana_example.com#EXT#@tenant.example.com⟧",
    "Email:⟦a@example.com⟧ SMTP:⟦b@example.com⟧ to:⟦c@example.com⟧ Ana:⟦d@example.com⟧",
    "⟦ana@example.com⟧: hello ⟦bo@example.com⟧:Bo ⟦cy@163.com⟧'s",
    "请联系⟦123456@qq.com⟧或⟦li@example.cn⟧。 ⟦kim@example.kr⟧으로 ・⟦ai@example.jp⟧まで",
    "\u200e⟦ana@example.com⟧\u200e \ufeff⟦bo@example.com⟧ 📧⟦cy@example.com⟧",
    "\x1b[32m⟦ana@example.com⟧\x1b[0m",
    r'"one\n⟦ana@example.com⟧\t⟦bo@example.com⟧" CORP\⟦nancy@example.com⟧',
    r'{"user":"CORP\\⟦tom@example.com⟧","note":"FYI\n⟦ana@example.com⟧"}',
    "name,site,mail\nAna,https://example.com/a,⟦ana@example.com⟧\n",
    "mailto:?to=⟦a@example.com⟧&bcc=⟦b%2Bx@example.com⟧%2C%20⟦j%C3%B6rg@example.com⟧",
    r"AzureAD\⟦nina@example.com⟧ " + r'"C:\Users\⟦tom@example.com⟧\x"',
    "Mar 3 10:00:00 app: ⟦ana@example.com⟧#012⟦bo@example.com⟧#015",
    "EMAIL;TYPE=work:⟦ana@example.com⟧ owner:⟦bo@example.com⟧",
    "<b>⟦jo</b>hn@example.com⟧ ⟦ana<span>@</span>exam<wbr>ple.com⟧ <b>Mail</b>⟦a@example.com⟧",
    "References: ⟦ana@example.com⟧",
    "In-Reply-To: <1@example.com>\nFrom: Ana <⟦ana@example.com⟧>",
    "In-Reply-To: <1@example.com>; from ⟦ana@example.com⟧ on Monday",
    "<mailto:⟦ana@example.com⟧|⟦ana@example.com⟧>",
]

NOT_ADDRESSES = [
    "postgres://app:secret@db.example.com/a ssh://git@example.com/a file:///home/a@example.com",
    "https://example.com/?to=ana@example.com www.example.com/u/ana@example.com",
    "example.com/u/ana@example.org https://${user}:${pass}@example.com/",
    "⟬user:password@example.com⟭{login} ⟬admin:hunter2@example.com⟭{login}",
    "⟬app:x1@db.example.com⟭{login}:5432",
    "icon@3x.webp hero@2x.mov logo@dark.svg react@latest b@2.0.dev",
    "a@1.2.3-rc.zip getty@tty1.service",
    "deploy@example.com:/var/www git@example.com:site me@example.com:~/a",
    "jdbc:oracle:thin:scott/tiger@db.example.com:1521/orcl",
    "@ana@social.example.org @ana and ana@host:~$",
    'name + "@example.com", ["a","@example.com"]',
    "Message-ID: <1@example.com>\nReferences: <2@example.com>\n <3@example.com>",
    "References: <1@example.com>,\n\t<2@[192.0.2.1]> <3@example.com>\n <4@example.org>",
    "References: <1@exam\n ple.com> <2@example.com>\n <3 4@example.com> <5@example.com>",
    'src="cid:part1@example.com" message-id=<4@example.com>',
]

DOUBTS = [
    "⟦ana@example.con⟧{unknown_tld} ⟦bo@example.com.thanks⟧{unknown_tld}",
    "⟦ana@exаmple.com⟧{lookalike} ⟦an\u200ea@example.com⟧{invisible}",
    "⟦Hi!ana@example.com⟧{unusual}",
    "long…⟦name@example.com⟧{cut} wait...⟦ana@example.com⟧{cut}",
    "ssh ⟦root@example.com⟧{login} bob:⟦x9@example.com⟧{login}",
    "customer-\n⟦service@example.com⟧{wrapped} ⟦ana@example.co⟧{cut}…",
    "ל-⟦info@example.co.il⟧",
    "sales/⟦marketing@example.com⟧{partial}",
    "⟦有问题请联系张三@example.com⟧{run_on}",
]


@pytest.mark.parametrize("example", ADDRESSES + NOT_ADDRESSES + DOUBTS)
def test_example(example):
    check(example, "email")
    check("A longer text, in which ordinary addresses take the fast path.  \n" + example, "email")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("ana@example,com", "bad_host"),
        ("ana@example", "bad_host"),
        ("ana@example..com", "bad_host"),
        ("ana@.example.com", "bad_host"),
        ("ana@@example.com", "bad_host"),
        ("ana@ example.com", "bad_host"),
        ("ana@example. com", "bad_host"),
        ("ana@example.c", "bad_host"),
        ("ana@example.combo@example.org", "bad_host"),
        ("ana.@example.com", "bad_local_part"),
        ("a..b@example.com", "bad_local_part"),
        ("a***a@example.com", "bad_local_part"),
        ("{user}@example.com", "bad_local_part"),
        ("ana@example.co,uk", "bad_host"),
        ("%s@example.com", "bad_local_part"),
        ("j\ufffdrg@example.com", "bad_local_part"),
        ("jÃ¶rg@example.com", "bad_local_part"),
        ("j?rg@example.com", "bad_local_part"),
    ],
)
def test_near_miss(text, reason):
    check(f"Write to ⟬{text}⟭{{{reason}}} now", "email")


def test_twins_count_once_under_the_first_spelling():
    text = "Ana@Bücher.de ana@xn--bcher-kva.de ANA@BÜCHER.DE ana@buecher.de"
    items = linksift.extract(text, kind="email").items
    assert [(item.value, item.count) for item in items] == [
        ("Ana@Bücher.de", 3),
        ("ana@buecher.de", 1),
    ]


def test_an_address_inside_a_broken_message_id_shifts_no_later_host():
    text = "Message-ID: <" + "a" * 70 + '"ana@example.com,b@ c>; www.example.org'
    last = [*linksift.find(text, "domain")][-1]
    assert last.value == last.raw == "www.example.org"


@pytest.mark.parametrize("opening", ['a"', "mailto:", "a,"])
@pytest.mark.parametrize("lead", ["", "A line of some length.\n" * 4])
def test_a_malformed_message_id_holds_no_address(lead, opening):
    text = f"{lead}Message-ID: <{opening}b12@example.com>\nTo: <ana@example.com>\n"
    assert [item.value for item in linksift.extract(text, "email").items] == ["ana@example.com"]
