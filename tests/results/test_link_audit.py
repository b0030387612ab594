"""Relative, loaded, misleading and nearly repeated links. The examples are model-labelled."""

import subprocess
import sys

import pytest

import linksift
from file_makers import docx, mail, odf, packed, run
from linksift._read.known_links import KnownLink, with_links
from linksift._results.view import scope_of
from tallies import tally_of

BASE = "https://example.com/blog/post?p=1"
SIGN_IN = "https://www.example.com/signin"


def values(text, **options):
    return [match.value for match in linksift.find(text, **options)]


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ('<a href="/a?x=1&amp;y=2">', "/a?x=1&y=2"),
        ("<a href=next.html>", "/blog/next.html"),
        ('<a href=" ../up ">', "/up"),
        ('<a href="..\\docs\\a.pdf">', "/docs/a.pdf"),
        (
            '<a href="#top"><a href="?p=2"><a href="#">',
            "/blog/post?p=1#top /blog/post?p=2 /blog/post?p=1",
        ),
        ('<a href="//example.com/b">', "/b"),
        ('<a href="www.example.org">', "/blog/www.example.org"),
        ('<a href="/go?to=https://example.org/">', "/go?to=https://example.org/"),
        ('<img srcset="a.png 1x, /b,c.png 2x"><form action="/find">', "/blog/a.png /b,c.png /find"),
        ('<base href="/docs/"><a href="a">', "/docs/a"),
        (
            "[a](docs/a.md) ![b](<b.png>) [Wiki](Home)\n\n[c]: /c",
            "/blog/docs/a.md /blog/b.png /blog/Home /c",
        ),
        ('<a href="javascript:go()"><a href="mailto:a@b.org"><a href="{{ url }}"><a href="">', ""),
        ('<!-- <a href="/a"> --><script>w(\'<a href="/b">\')</script>&lt;a href="/c"&gt;', ""),
        ('`[a](/a)` and\n```html\n<a href="/b">\n```\n<svg><use href="#icon"/></svg>', ""),
        ("handlers[name](event.type); /[a-z](x|y)/\n[INFO]: done", ""),
    ],
)
def test_relative_links_are_counted_and_resolved(text, links):
    expected = [f"https://example.com{link}" for link in links.split()]
    assert values(text, base=BASE) == values(text, base=BASE, decode=False) == expected
    assert tally_of(text).relative_hint() == (len(expected), None)
    assert tally_of(text, base=BASE).relative_hint() == (0, None)


def test_a_resolved_link_keeps_its_place_and_words():
    text = '<p>https://example.org/ <a href="/a&amp;b">A</a> www.example.net'
    found = [(each.raw, each.label) for each in linksift.find(text, base=BASE)]
    assert found == [("https://example.org/", ""), ("/a&amp;b", "A"), ("www.example.net", "")]


@pytest.mark.parametrize(
    "stated",
    [
        f'<link href="https://example.org/" rel="canonical"><base href="{BASE}">',
        f'<base href="/"><link href="{BASE}" rel="canonical">',
        f"<!-- saved from url=(0033){BASE} -->",
    ],
)
def test_a_page_suggests_its_base(stated):
    assert tally_of(f'{stated}<a href="a">').relative_hint() == (1, BASE)


def test_each_saved_page_has_its_own_address():
    page = '<link rel="canonical" href="https://example.com/{}/"><a href="x">'.format
    pages = linksift.read_document(packed({"a.html": page("a"), "b.html": page("b")}))
    found = values(pages, base="https://example.com/a/")
    assert found[1::2] == ["https://example.com/a/x", "https://example.com/b/x"]
    assert tally_of(page("a"), base="https://example.org/").values[1] == "https://example.org/x"


def test_the_files_of_a_saved_page_are_flagged():
    text = f'<!-- saved from url=(0033){BASE} --><img src="./Post_files/a.png"><img src="b.png">'
    assert [each.notes for each in linksift.find(text, base=BASE)] == [(), ("saved_copy",), ()]


@pytest.mark.parametrize("base", ["example.com", "/blog/", "https://", "https://[x/", 1])
def test_a_base_is_a_whole_address(base):
    with pytest.raises(ValueError, match="not a whole address"):
        linksift.extract("", base=base)


def test_internal_links_are_on_the_host_of_the_base_or_under_it():
    text = "http://EXAMPLE.com/ https://cdn.example.com/ https://notexample.com/ www.example.com.au"
    tally = tally_of(text, base="https://www.example.com/")
    assert [scope_of(tally, item) for item in range(4)] == ["internal"] * 2 + ["outside"] * 2


@pytest.mark.parametrize(
    ("text", "is_asset"),
    [
        ('<img data-full="@">', True),
        ('<script async src="@"></script>', True),
        ("<script>load('@')</script>", True),
        ('<link href="@" rel="shortcut icon">', True),
        ('<meta property="og:image" content="@">', True),
        ('<div style="background: url(@)">', True),
        ('<li data-thumb="@.jpg?w=2">', True),
        ("![Chart](@)", True),
        ("![Chart][c]\n\n[c]: @", True),
        ('<a href="@.png">Full size</a>', False),
        ('<link rel="canonical" href="@">', True),
        ('<meta content="@" property="og:url">', True),
        ('<base href="@">', True),
        ("<!-- saved from url=(0021)@ -->", True),
        ('<link rel="next" href="@">', False),
        ("<script>go()</script> See @.png", False),
    ],
)
def test_links_only(text, is_asset):
    text = text.replace("@", "https://example.com/a")
    assert (len(values(text)), len(values(text, assets=False))) == (1, 0 if is_asset else 1)


def test_links_only_in_a_mail():
    html = '<a href="https://example.org/"><img src="https://example.com/p"><br>Shop</a>'
    document = linksift.read_document(mail(html=html))
    assert len(values(document)) == 2
    (link,) = linksift.find(document, assets=False)
    assert (link.value, link.label, link.notes) == ("https://example.org/", "Shop", ())


def test_near_repeats():
    alike = [
        "https://example.com/a?q",
        "http://WWW.Example.com:80/a/?q",
        "www.example.com/a?q#top",
        "https://example.com:443/a?q",
    ]
    others = ["https://example.com/A?q", "https://example.com:80/a?q", "ftp://example.com/a?q"]
    text = " ".join(alike + others)
    assert linksift.extract(text).found == 7
    tally = tally_of(text, merge=True)
    assert (tally.values, [*map(tally.count, range(tally.found))]) == (
        [alike[0], *others],
        [4, 1, 1, 1],
    )
    assert (tally.spellings(0), tally.spellings(1)) == (tuple(alike), ())


@pytest.mark.parametrize(
    "source",
    [
        f'<a href="https://evil.example.org">{SIGN_IN}</a>',
        f"<A class=x HREF='https://evil.example.org'>\n<b>{SIGN_IN}</b></A>",
        f"[{SIGN_IN}](https://evil.example.org)",
        mail(html=f'<a href="https://evil.example.org">{SIGN_IN}</a>'),
        mail(
            f"{SIGN_IN}<https://evil.example.org>",
            f'<a href="https://evil.example.org">{SIGN_IN}</a>',
        ),
        docx(
            f'<w:p><w:hyperlink r:id="l">{run(SIGN_IN)}</w:hyperlink></w:p>',
            ("l", "hyperlink", "https://evil.example.org"),
        ),
    ],
    ids=["html", "nested", "markdown", "mail", "two-versions", "docx"],
)
def test_words_that_are_another_address_are_listed_beside_their_target(source):
    text = source if isinstance(source, str) else linksift.read_document(source)
    items = {item.value: item for item in linksift.extract(text).items}
    assert {value: item.notes for value, item in items.items()} == {
        "https://evil.example.org": ("misleading",),
        SIGN_IN: (),
    }
    assert items["https://evil.example.org"].label == SIGN_IN


@pytest.mark.parametrize("dots", ["…", "..."])
def test_misleading_words_that_are_cut_short_are_no_link(dots):
    text = f'<a href="https://example.org/a">https://www.example.com/sig{dots}</a>'
    assert values(text) == ["https://example.org/a"]


@pytest.mark.parametrize(
    ("words", "target", "misleads"),
    [
        ("example.com", "https://example.org/", True),
        ("Go to www.example.com now", "https://example.org/www.example.com", True),
        ("https://example.com/", "https://docs.example.com/a", False),
        ("https://www.exam…", "https://www.example.com/a", False),
        (SIGN_IN, f"https://www.google.com/url?q={SIGN_IN}", False),
        ("README.md", "https://example.org/a", False),
        ("ASP.NET", "https://example.org/a", False),
        ("example.com", "https://example.com.example.net/", True),
        ("example.com", "https://example-com.example.net/", True),
        ("example.com", "https://example.net/example.com/signin", True),
        ("example.com", "https://example.net/?site=example.com", True),
        ("https://example.com…", "https://example.com.example.net/", True),
        ("https://example.com…", "https://example.com.au/a", False),
        ("ana@example.com", "https://example.org/a", False),
    ],
)
def test_which_words_mislead(words, target, misleads):
    first = next(linksift.find(f'<a href="{target}">{words}</a>'))
    assert first.notes == (("misleading",) if misleads else ())


def test_the_misleading_words_are_the_label():
    text = f"[Home](https://example.org/) [{SIGN_IN}](https://example.org/)"
    assert linksift.extract(text).items[0].label == SIGN_IN


SITE = {
    "blog/index.html": '<a href="#top">Top</a>',
    "blog/post.html": '<a href="next.html">Next</a>',
    "moved.html": '<base href="https://example.org/new/"><a href="a">A</a>',
    "z.md": "[Up](../up)",
}
SITE_LINKS = [
    "https://example.com/docs/blog/#top",
    "https://example.com/docs/blog/next.html",
    "https://example.org/new/a",
    "https://example.com/up",
]


@pytest.mark.parametrize("given", [["site"], ["site.zip"], [f"site/{name}" for name in SITE]])
def test_each_file_of_a_site_has_its_own_address(tmp_path, given):
    (tmp_path / "site/blog").mkdir(parents=True)
    for name, text in SITE.items():
        (tmp_path / "site" / name).write_text(text)
    (tmp_path / "site.zip").write_bytes(packed({f"site/{name}": SITE[name] for name in SITE}))
    base = "https://example.com/docs" + "/" * (len(given) > 1)
    paths = [str(tmp_path / name) for name in given]
    command = [sys.executable, "-m", "linksift", *paths, "--no-assets", "--base", base]
    assert subprocess.check_output(command, text=True).split() == SITE_LINKS


def test_a_page_under_the_base_keeps_its_own_address():
    page = '<link rel="canonical" href="https://www.example.com/a/b"><a href="x">'
    assert values(page, base="https://example.com")[1] == "https://www.example.com/a/x"
    assert values(page, base="https://example.com/c/")[1] == "https://example.com/c/x"


def paragraph(style, words):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{run(words)}</w:p>'


def link(id, words):
    return f'<w:p><w:hyperlink r:id="{id}">{run(words)}</w:hyperlink></w:p>'


WORD_DRAFT = docx(
    paragraph("berschrift1", "Costs")
    + link("r", "our prices")
    + link("d", "a disk")
    + paragraph("Heading2", "More")
    + paragraph("Heading2", "")
    + link("r", "the list"),
    parts={
        "word/styles.xml": '<styles><style w:styleId="berschrift1">'
        '<name w:val="heading 1"/></style></styles>',
        "word/_rels/document.xml.rels": "<Relationships>"
        '<Relationship Id="r" Type="hyperlink" Target="../prices" TargetMode="External"/>'
        '<Relationship Id="d" Type="hyperlink" Target="file:///C:/a" TargetMode="External"/>'
        '<Relationship Id="s" Type="styles" Target="styles.xml"/></Relationships>',
    },
)
OPEN_DRAFT = odf(
    '<h>Costs</h><p><a x:href="../../prices">our prices</a> <a x:href="#top">top</a></p>'
    '<h>More</h><p><a x:href="../../prices">the list</a></p>'
)


@pytest.mark.parametrize("data", [WORD_DRAFT, OPEN_DRAFT], ids=["docx", "odt"])
def test_a_draft_has_relative_links_under_headings(data):
    draft = linksift.read_document(data)
    assert (values(draft), tally_of(draft).relative_hint()) == ([], (1, None))
    (matches,) = tally_of(draft, base=BASE).tables
    assert matches.values == ["https://example.com/prices"] * 2
    assert [(matches.label(row), matches.location(row).place) for row in (0, 1)] == [
        ("our prices", (("heading", "Costs"),)),
        ("the list", (("heading", "More"),)),
    ]


def test_pasted_links_to_one_target_keep_their_own_words():
    links = [KnownLink(SIGN_IN, words, hidden=True) for words in ("in", "Sign in", "deleted", "Go")]
    text = with_links(f"Sign in {SIGN_IN}, Go {SIGN_IN} and in {SIGN_IN}", links)
    assert [match.label for match in linksift.find(text)] == ["Sign in", "Go", "in"]
