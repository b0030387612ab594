import pytest

from marked import check

HOSTS = [
    "⟦HtTp://Example.com/A⟧ ⟦FTP://files.example.org⟧ ⟦WWW.EXAMPLE.COM⟧ ⟦Www.example.com⟧",
    "⟦http://localhost:8000/a⟧, ⟦http://intranet/wiki⟧ and ⟦http://localhost⟧.",
    "⟦http://[::1]⟧, (⟦http://[fe80::1%25eth0]:80/a⟧) ⟦http://192.0.2.1:80⟧.",
    "⟦https://example.com./a⟧ ⟦https://example.com⟧. No",
    "⟦https://ana@example.com⟧ ⟦https://ana:p@ss@example.com/a⟧{credentials}",
    "⟦https://example.com⟧,ana@example.com",
    "⟦https://example.com:8080⟧,ana@example.com",
    "⟦https://example.com⟧-based and ⟦https://example.com⟧--see",
    "⟦https://example.com⟧...and then",
    "请看⟦https://example.com⟧了解详情",
    "请看⟦https://example.com⟧和⟦www.example.org⟧.谢谢",
    "访问⟦http://localhost⟧即可，或⟦http://192.0.2.1:8080⟧查看",
    "⟦https://example.com⟧에서 확인",
    "⟦https://例え.テスト.jp/パス⟧ ⟦https://www.abc中文.com⟧",
    "⟦https://example.com⟧'s front page",
    "⟦https://example.com⟧⟦https://example.org⟧",
    "⟦https://example.com⟧.⟦https://example.org⟧",
    "Open ⟦https://example.com⟧:<br>",
    "https://⟦https://example.com/a⟧",
    "git+⟦https://example.com/a.git⟧ view-source:⟦https://example.com⟧",
    "sftp://example.com/a ssh://example.com wss://www.example.com //www.example.com/a",
    "awww.example.com my.www.example.com www.ana@example.com /var/www.example.com",
    "www. ⟬www.txt⟭{bad_host}",
    "see...⟦www.example.com⟧ and Web:⟦www.example.org/a⟧",
    "⟦www.example.com/?to=https://example.org/a⟧",
]

ENDS = [
    "⟦https://example.com/a⟧?! ⟦https://example.com/b⟧؟ ⟦https://example.com/c⟧। x",
    "(⟦https://example.com/a_(b)⟧). [⟦https://example.com/?a[]=1⟧] {⟦https://example.com/{id}⟧}",
    "„⟦https://example.com/a⟧“ ‹⟦https://example.com/b⟧› 《⟦https://example.com/c⟧》",
    "⟦https://example.com/a⟧(see there)",
    "⟦https://example.com/a⟧(⟦https://example.org/b⟧)",
    "⟦https://example.com/wiki/L’Équipe⟧ and ‘⟦https://example.com/a⟧’",
    "['⟦https://example.com/a⟧','⟦https://example.com/O'Hara⟧','b']",
    "fetch('⟦https://example.com/items/⟧'+id)",
    "⟦https://example.com/odata/Items('a','b')⟧",
    "\u202a⟦https://example.com/a⟧\u202c, \u200e⟦https://example.com/b⟧\u200e.",
    "\u2068⟦https://example.com/a⟧\u2069에서",
    "⟦https://example.com/a⟧\x00b ⟦https://example.com/b⟧\ud800 ⟦https://example.com/c⟧\ue000",
    "⟦https://example.com/页面⟧（中文）⟦https://example.com/a_(b)⟧「c」",
    "│⟦https://example.com/a⟧│",
    "⟦https://example.com/a⟧⟦https://example.com/b⟧",
    "⟦https://example.com/a⟧;⟦https://example.com/b⟧|⟦www.example.com/c⟧",
    "⟦https://example.com/fetch/w_1,h_2/https://example.org/a.png⟧",
    "⟦https://example.com/?text=see%20https://example.org⟧",
    "⟦https://web.example.org/web/*/example.com/*.pdf⟧",
    "⟦https://fonts.example.com/css?family=Lato|Inter:400,700⟧",
    "⟦https://example.com/app;jsessionid=1A⟧ ⟦https://example.com/@1.5,-2.5,15z⟧",
    "⟦https://example.com/api/System.Text⟧ ⟦https://example.com/pages/[id]⟧",
]

MARKUP = [
    "**⟦https://example.com/a⟧**bold and *⟦https://example.com/b⟧*, ***⟦www.example.com⟧***",
    "__⟦https://example.com/a_b⟧__ ~~⟦https://example.com/~a⟧~~ _⟦https://example.com⟧_",
    "_see ⟦https://example.com/a⟧_. and **_⟦https://example.com/b⟧_**",
    "_one_ ⟦https://example.com/a_⟧ snake_case ⟦https://example.com/b_⟧",
    "==⟦https://example.com/a⟧== <!--⟦https://example.com/b⟧--> ⟦https://example.com/?c==⟧",
    "1.⟦www.example.com⟧\n-⟦www.example.org⟧",
    "/*! ⟦https://example.com/license⟧*/!function(){} ⟦https://example.com/a⟧[^1]",
    "⟦https://example.com/a.html⟧[2], ⟦https://example.com/a.pdf⟧(PDF, 2 MB)",
    "⟦https://example.com/a⟧→⟦https://example.com/b⟧=>⟦https://example.com/c⟧",
    "_⟦www.example.com/a⟧_",
    "_see ⟦https://example.com/a#object.__init__⟧ now_\n.. _name: ⟦https://example.com/b_⟧",
    '[a](⟦https://example.com/a⟧ "title") ![b](<⟦https://example.com/b.png⟧>)',
    "[![a](⟦https://example.com/a.svg⟧)](⟦https://example.com/b⟧)",
    "[url]⟦https://example.com/a⟧[/url] [url=⟦https://example.com/b?c=1⟧]b[/url]",
    "[img]⟦https://example.com/a.png⟧[/img][b]x[/b]",
    "<⟦https://example.com/?a=1⟧|label> [⟦https://example.com/b⟧ label]",
    "{{cite web |url=⟦https://example.com/?id=1⟧|title=A}}",
    "[[⟦https://example.com/a⟧|label]]",
    "| a | ⟦https://example.com/a⟧|b |\n|⟦https://example.com/?b=1⟧|c|",
    "⟦https://example.com/a⟧[Guide] ⟦https://example.com/b⟧[] link:⟦https://example.com/c⟧[c]",
    "⟦https://example.com⟧[site] and ⟦https://example.com/a⟧.[1]",
    '⟦https://example.com/a⟧[the guide,window="_blank"]',
    r"\url{⟦https://example.com/a\_b\#c⟧} ⟦https://example.com/d⟧\\",
    "@import url('⟦https://example.com/a.css⟧');src:url(⟦https://example.com/a.ttf⟧)format('ttf')",
    "<a href=⟦https://example.com/a⟧>a</a><br>⟦https://example.com/b⟧<br>",
    "\x1b]8;;⟦https://example.com/a⟧\x1b\\text\x1b]8;;\x1b\\",
]

TABLES = [
    "link,status\n⟦https://example.com/a?b=1⟧,200\n⟦https://example.com/p/7⟧,404\n",
    "Export of May\n\nlink;n\r\n⟦https://example.com/a,b⟧;1\r\n⟦https://example.com/c⟧;2\r\n",
    "a|link|b\r1|⟦https://example.com/?q=1⟧|x\r",
    'name,link,n\n"Lee, Bo",⟦https://example.com/1⟧,2\nCy,"⟦https://example.com/a,b⟧",3\n',
    'name,note,n\nAna,"see ⟦https://example.com/a,b⟧ now",2\nBo,see ⟦https://example.com/c⟧,3',
    'link,note\n⟦https://example.com/?a=1⟧,"two\nlines"\n⟦https://example.com/?a=2⟧,3\n',
    "Hi Ana, see below\n⟦https://example.com/?ids=1,2⟧\nThanks, Bo",
    "⟦https://example.com/w_3,h_2/a.jpg⟧\n⟦https://example.com/@1.5,2.5,15z⟧",
    "⟦https://example.com/0,1,2.html⟧\n⟦https://example.com/3,4,5.html⟧",
    "1,⟦https://example.com/1⟧,2\n2,⟦https://example.com/?a=2⟧,a.png\n",
    "Sale,⟦https://example.com/sale⟧,Draft,12/03/2024",
    "name\tlink\nA, B\t⟦https://example.com/a,b⟧\n",
    "⟦https://example.com/@1.5,2.5⟧\n⟦https://example.com/@3.5,4.5⟧\n",
    "⟦https://example.com/?ids=1,2⟧\n⟦https://example.com/?ids=3,4⟧\n",
    "⟦https://example.com/a⟧{partial},Draft\n⟦https://example.com/b⟧{partial},Live\n",
    "⟦https://example.com/a⟧,200,OK\n⟦https://example.com/b⟧,404,Not Found\n",
    "7,Ana,⟦https://example.com/ana⟧{partial},ana.png",
    "Endpoint=⟦https://example.com/a⟧{partial};Key=1",
    "⟦https://example.com/a⟧,ana@example.com",
    'link,n\nsrc="⟦https://example.com/a,b⟧"\n⟦https://example.com/c⟧,2\n⟦www.example.org⟧,3\n',
    '{"a":"⟦https://example.com/a,b⟧","n":1}\n{"a":"⟦https://example.com/c,d⟧","n":2}\n',
]

DELIMITED = [
    '<a href="⟦https://example.com/wiki/Yahoo!⟧"><img src="⟦https://example.com/a?⟧" alt="">',
    "<a HREF = '⟦https://example.com/Inc.⟧'> <form action='⟦https://example.com/a b⟧'>",
    '<a href="⟦https://example.com/my file.pdf⟧"> <a href=" ⟦www.example.com/a, b⟧ ">',
    '<a href="⟦https://example.com.⟧"> <img data-src="⟦https://example.com/a)⟧"class="b">',
    '<a href="⟦https://example.com/?q=&quot;a&quot;⟧"> <a href="⟦https://example.com/&#34; b⟧">',
    '<a href="⟦www.example.com/?q=a&quot;b&quot;⟧"> href=&quot;⟦www.example.com/?q=a"b"⟧&quot;',
    "&lt;a href=&quot;⟦https://example.com/a b!⟧&quot;&gt;",
    r'"<a href=\"⟦https://example.com/?q=&quot;a&quot;!⟧\">"',
    '<a href="⟦https://example.com/(SICI)3&lt;201::AID&gt;3.0⟧">',
    '<a href="⟦https://example.com/one\ntwo⟧"> <a href="⟦https://example.com/a\n  b⟧{wrapped}">',
    '<a href="⟦https://example.com/very/lo…⟧{cut}">',
    "[a](⟦https://example.com/Inc.⟧) <⟦https://example.com/a!⟧> [b](<⟦https://example.com/a b⟧>)",
    '[a](⟦https://example.com/T;+N_(b)?⟧ "title") [url=⟦https://example.com/a!⟧]a[/url]',
    '{"url": "⟦https://example.com/a!⟧"} <meta content="⟦https://example.com/Inc.⟧">',
    r"\url{⟦https://example.com/Inc.⟧}",
    '<a href=⟦https://example.com/a!⟧><a\n href =\n "⟦https://example.com/?q=&lt;b&gt;⟧">',
    '<a href="⟦https://example.com/?text=see https://example.org/a⟧">',
    "[name]: <⟦https://example.com/a b⟧>",
    r'<a href="⟦https://example.com/a⟧{partial}\new"> <a href="⟦https://example.com⟧{partial}!">',
    # These only look delimited.
    'He said "⟦https://example.com/a⟧." (⟦https://example.com/b⟧!) <⟦https://example.com/c⟧ now>',
    '{"text": "⟦https://example.com/a⟧ is ours."} <img srcset="⟦https://example.com/a.png⟧ 2x">',
    '<a href="⟦https://example.com/a⟧{partial}>one</a> <a href="⟦https://example.com/b⟧">',
    '<a href="⟦https://example.com/a⟧{partial} target="_blank">',
    """'<a href="⟦https://example.com/p/⟧{partial}' + id + '">'""",
    """a[onclick^="this.href='⟦https://example.com/a⟧{partial}?"], b[c='d']""",
    "[a](⟦https://example.com/my⟧{partial} file.pdf)",
]

NOT_TABLES = [
    "Hi,Bob\nSee ⟦https://example.com/0,12.html⟧",
    "a;⟦https://urldefense.com/v3/__https://example.com/a__;!!AbC$⟧\n" * 2,
    "Ayes, all ⟦https://example.com/0,12,3.html⟧\nNoes, few ⟦https://example.com/0,12,4.html⟧",
    "Yes, see ⟦https://example.com/w_1,h_2/a⟧\n" * 3,
    "Over 1,000 at ⟦https://example.com/0,12.html⟧\nOver 2,000 at ⟦https://example.com/0,13.html⟧",
    "See ⟦https://example.com/Paris,Texas⟧{run_on}\nSee ⟦https://example.com/Rome,Ohio⟧{run_on}",
    "⟦https://urldefense.com/v3/__https://example.com/a__;!!AbC!dEf$⟧\n" * 2,
    "⟦https://urldefense.com/v3/__https://example.com/a*b__;Kw!!AbC!dEf$⟧\n" * 3,
]

DOUBTS = [
    "⟦https://example.con/a⟧{unknown_tld} ⟦http://300.1.1.1/⟧{unknown_tld}",
    "⟦https://pаypal.com⟧{lookalike} ⟦https://xn--pypal-4ve.com⟧{lookalike} ⟦https://пример.com⟧",
    "⟦https://example.com@example.org/a⟧{disguised}",
    "⟦https://example.co⟧{cut}… ⟦https://example.com/.../a⟧{cut}",
    "⟦https://example.com/compare/a...b⟧",
    "⟦https://аррӏе.com⟧{lookalike}",
    "⟦https://exam\u200eple.com⟧{invisible} ⟦https://example.com/a\u200cb⟧{invisible}",
    "⟦https://example.com/very/lo⟧{cut}… ⟦https://example.com⟧… or not",
    "The whole report is at ⟦https://example.com/reports/first-qu⟧{wrapped}\narter/summary today",
    "⟦https://example.com/fit:mark(https://example.org/m.png,0):size(2)/a⟧ is an image",
    "⟦https://example.com/資料（新）.pdf⟧ ⟦https://example.com/a⟧（新）",
    '⟦https://example.com/?f={"a":["b","c"]}&n=1⟧',
    "<⟦https://example.com/My Files/a b.docx⟧> url('⟦https://example.com/a (1).jpg⟧')",
    "Follow @⟦www.example.org⟧, или⟦www.example.com⟧ ⟦https://example.com/${v}/a⟧{unusual}",
    "It is open.\n1⟦www.example.com/a⟧",
    "The whole report is at ⟦https://example.com/reports/first⟧\nand it is short",
    "Source of the whole thing: ⟦https://example.com/reports/1⟧\nUpstream-Name: report",
    "REPORT_URL=⟦https://example.com/reports/first-quarter/all⟧\nDB_HOST=db",
    "level=info msg=fetched url=⟦https://example.com/reports/1⟧\nlevel=info msg=done",
    "⟦https://example.com/a—and⟧{run_on} ⟦https://example.com/a🎉⟧{run_on}",
    "⟦https://example.com/page.Soon⟧{run_on} ⟦https://example.com/a,Draft⟧{run_on}",
    "详见⟦https://example.com/join谢谢⟧{run_on}",
    "⟦https://example.com/caf\ufffd⟧{unusual}",
]


@pytest.mark.parametrize(
    "example", HOSTS + ENDS + MARKUP + DELIMITED + TABLES + NOT_TABLES + DOUBTS
)
def test_example(example):
    check(example, "url")


def test_bare_and_www_are_separate_switches():
    check("⟦example.com/a⟧ www.example.org ana@example.net", "url", bare=True, www=False)


def test_a_bare_name_inside_a_link_is_not_a_second_link():
    check("⟦https://example.com/?site=example.org⟧ ⟦example.net/example.com⟧", "url", bare=True)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("https://example,com/a", "bad_host"),
        ("www.example,com", "bad_host"),
        ("https://api.{region}.example.com/a", "bad_host"),
        ("https://${host}/a", "bad_host"),
        ("https://foo..example.com", "bad_host"),
        ("https://i❤.ws", "bad_host"),
        ("http://[1::2::3]/a", "bad_host"),
        ("https://example.com:99999/a", "bad_port"),
        ("http://localhost:PORT/a", "bad_port"),
        ("https://example.com:${PORT}/a", "bad_port"),
        ("https://ana:pa#ss@example.com", "bad_port"),
    ],
)
def test_a_broken_link_is_a_near_miss_and_no_piece_of_it_is_listed(text, reason):
    check(f"See ⟬{text}⟭{{{reason}}} now", "url")


def test_a_scheme_alone_is_no_near_miss():
    check("Use https://, not http://. 以http://开头的", "url")
