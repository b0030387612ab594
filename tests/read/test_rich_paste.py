import pytest

import linksift
from linksift._read.known_links import with_links
from linksift._read.paste import read_rich_paste
from marked import values


def pasted(html, plain):
    paste = read_rich_paste(html, plain)
    return with_links(paste.text, paste.links)


@pytest.mark.parametrize(
    ("words", "target", "text", "hidden"),
    [
        ("Shop", "https://a.example/?x=1&amp;y&copy=2", "Shop https://a.example/?x=1&y&copy=2", 1),
        ("https://a.example", "https://a.example/", "https://a.example", 0),
        ("https://a.example/é", "https://a.example/%C3%A9", "https://a.example/é", 0),
        ("https://a.<b>exam</b><wbr>ple/", "https://a.example/", "https://a.example/", 0),
        ("www.a.example", "http://www.a.example/", "www.a.example", 0),
        ("See https://a.example/.", "https://a.example/", "See https://a.example/.", 0),
        ("a.example", "https://a.example/", "https://a.example/", 1),
        ("https://a.example/lo…", "https://a.example/long", "https://a.example/long", 1),
        ("https://a.example/", "https://b.example/", "https://a.example/ https://b.example/", 1),
        ("Ann@a.example", "mailto:ann@a.example?subject=Hi", "Ann@a.example", 0),
        (
            "a@a.example",
            "mailto:a@a.example?cc=b@a.example",
            "mailto:a@a.example?cc=b@a.example",
            1,
        ),
        ("+1 202 555 0143", "tel:+12025550143", "+1 202 555 0143", 0),
        ("020 7946 0958", "tel:+442079460958", "tel:+442079460958", 0),
        ("<img src=x>", " https://a.example/a b\n", "https://a.example/a%20b", 1),
        ("Top", "#top", "Top", 0),
        ("Run", "javascript:go('https://a.example')", "Run", 0),
        ("File", "file:///C:/a.docx", "File", 0),
    ],
)
def test_links(words, target, text, hidden):
    document = read_rich_paste(f'<a title="a > b" href="{target}">{words}</a>', "")
    assert (document.text, document.hidden_links) == (text, hidden)


def test_with_nothing_hidden_the_plain_text_is_kept():
    assert read_rich_paste("<b>a</b> b", "a  b\n").text == "a  b\n"
    address_bar = read_rich_paste('<a href="https://a.example/">Title</a>', "https://a.example/")
    assert (address_bar.text, address_bar.hidden_links) == ("https://a.example/", 0)


def test_word():
    html = """<html xmlns:o="urn:schemas" xmlns="http://www.w3.org/TR/REC-html40"><head>
<link rel=File-List href="file:///C:/clip.xml"><!--[if gte mso 9]><xml>http://x.example</xml>
<![endif]--><style>p {background: url(http://y.example)}</style></head><body>
<p class=MsoNormal><![if !supportLists]><span>1.&nbsp;</span><![endif]>Our
<a href="https://a.example/">price
list</a>.<o:p></o:p></p><p>ann@<span class=SpellE>example</span>.com</p></body></html>"""
    text = read_rich_paste(html, "").text
    assert text == "1.\xa0Our price list https://a.example/ .\nann@example.com"


def test_a_link_cut_into_runs_counts_once():
    link = '<a href="https://a.example/"><span style="white-space:pre-wrap">{}</span></a>'.format
    document = read_rich_paste(link("our ") + link("shop"), "our shop")
    assert (document.text, document.hidden_links) == ("our shop https://a.example/", 1)


def test_neighbours_never_run_together():
    html = (
        '<a href="mailto:a@a.example">a@a.example</a><a href="mailto:b@b.example">b@b.example</a>'
        "<div>c.example<sup>1</sup></div><pre>d\ne</pre>f<br>g"
    )
    assert read_rich_paste(html, "").text == "a@a.example b@b.example\nc.example 1\nd\ne\nf\ng"


def test_tables_become_rows_even_inside_a_layout_table():
    inner = "<table><tr><td><p>Name</p><td><td>Phone<tr><td>a<br>b<td><td>1</table>"
    text = read_rich_paste(f"<table><tr><td>Top{inner}End</td></tr></table>", "").text
    assert text == "Top\nName\t\tPhone\na b\t\t1\nEnd"


LINK = '<a href="https://example.com/{}">{}</a>'.format


@pytest.mark.parametrize(
    ("html", "plain"),
    [
        (
            '<div style="display:flex"><span>Email</span><span>bob@example.org</span></div>',
            "Email\nbob@example.org",
        ),
        (
            '<span class="row">Email</span><span class="row">bob@example.org</span>',
            "Email\nbob@example.org",
        ),
        ('<a href="tel:+12025550143">(202) 555-0143</a>', "(202) 555-0143"),
        ('<input value="bob@example.org">', "bob@example.org"),
        ("<p>Only the browser knows this</p>", "bob@example.org"),
        (f"{LINK('b', 'bob')}@example.org", "bob@example.org"),
        (f"{LINK('b', 'Phone')}: 2025550143", "Phone: 2025550143"),
        (f"{LINK('b', '+1 202')} 555 0143", "+1 202 555 0143"),
        (
            f"<td>name<td>phone<tr><td>Bo<td>{LINK('b', '2025550143')}",
            "name\tphone\nBo\t2025550143",
        ),
    ],
)
def test_a_rich_paste_never_gives_less_than_the_plain_one(html, plain):
    document = pasted(f"<p>{LINK('shop', 'Our shop')}</p>{html}", f"Our shop\n{plain}")
    found = {kind: values(plain, kind) for kind in ("email", "phone")}
    assert any(found.values())
    assert {kind: values(document, kind) for kind in found} == found
    assert values(document)[0] == "https://example.com/shop"
    assert len(values(document)) == 1 + html.count("https:")


@pytest.mark.parametrize(
    ("html", "plain", "text"),
    [
        (
            f"here, not here, but {LINK('a', 'here')}.",
            "here, not here, but here.",
            "here, not here, but here. {}a",
        ),
        (f"<li>{LINK('a', 'Shop')}<li>Shop", "1. SHOP\r\n2. SHOP", "1. SHOP {}a\r\n2. SHOP"),
        (f"One {LINK('a', '<img>')} two", "One  two", "One {}a  two"),
        (f"One {LINK('a', 'unseen')} two", "One two\n", "One two\n{}a\n"),
        (f"{LINK('a', 'A')}{LINK('b', 'B')}", "AB", "AB {0}a {0}b"),
        (f"{LINK('a', 'https://example.com/a')}Next", "https://example.com/aNext", "{0}aNext {0}a"),
    ],
)
def test_a_target_goes_after_its_own_words(html, plain, text):
    assert read_rich_paste(html, plain).text == text.format("https://example.com/")


@pytest.mark.parametrize("end", ["Yahoo!", "Inc.", "a?", "my file.pdf", '?q="a"', "?a&amp;b", "a)"])
@pytest.mark.parametrize("words", ["the page", "https://example.com/{}", "https://example.com/…"])
def test_a_target_is_taken_whole_and_once(end, words):
    words = words.format(end)
    html = LINK(*map(linksift.encode_entities, (end, words)))
    document = pasted(f"See {html}, then", f"See {words}, then")
    assert words in document.text
    assert values(document) == [f"https://example.com/{end}"]


def test_words_that_name_another_domain_than_their_target_are_still_found():
    document = pasted('<a href="https://www.example.com/">example.com</a>', "example.com")
    assert values(document, "domain") == ["example.com", "www.example.com"]


def test_a_number_and_its_target_are_one():
    document = pasted('<a href="tel:+442079460958">020 7946 0958</a>', "020 7946 0958")
    result = linksift.extract(document, "phone")
    assert ([item.value for item in result.items], result.total, result.unread) == (
        ["+442079460958"],
        1,
        (),
    )


@pytest.mark.parametrize("style", ["display: inline-flex", "display:inline-block", "float: right"])
@pytest.mark.parametrize(
    ("parts", "text"),
    [
        ("https://example.com/plans[New]", "https://example.com/plans New"),
        ("https://example.com/plans [New]", "https://example.com/plans New"),
        ("[Email][bo@example.org][Copy]", "Email bo@example.org Copy"),
        ("[+1 202 555 0143][24h]", "+1 202 555 0143 24h"),
        ("[bo]@[example].org", "bo@example.org"),
        ("[https://][example.com][/a]", "https://example.com/a"),
        ("[2][0][2]", "202"),
        ("[Sun][day]", "Sunday"),
    ],
)
def test_items_that_a_style_sets_apart_are_not_glued(style, parts, text):
    html = parts.replace("[", f'<span style="{style}">').replace("]", "</span>")
    plain = parts.replace(" [", "").replace("[", "").replace("]", "")
    assert read_rich_paste(html, plain).text == text


@pytest.mark.parametrize(
    ("words", "rest"), [("pla<b {}>ns</b>", ""), ("plans<b {}>New</b>", "New")]
)
def test_a_link_is_set_apart_from_its_badge_but_not_from_its_own_end(words, rest):
    html = LINK("plans", "https://example.com/" + words.format("style=display:inline-block"))
    document = pasted(html, f"https://example.com/plans{rest}")
    assert document.text == f"https://example.com/plans {rest}".strip()


@pytest.mark.parametrize("tag", ["button", "li", "div style=display:inline-block"])
def test_a_block_that_stands_in_the_line_is_not_glued(tag):
    html = f"https://example.com/a<{tag}>Copy"
    assert read_rich_paste(html, "https://example.com/aCopy").text == "https://example.com/a Copy"
