"""What readers know of a file reaches the finders, and nothing is decoded twice."""

import gzip
from xml.sax.saxutils import escape

import pytest

from file_makers import docx, mail, odf, one_of_each, pdf, pdf_link, pptx, run, xlsx
from file_text import text_of_file
from linksift import extract, find, read_document
from linksift._document import Cell, Link, Role
from marked import values


def attribute(text):
    return escape(text, {'"': "&quot;"})


def word_link(target, words):
    link = f'<w:p><w:hyperlink r:id="l">{run(escape(words))}</w:hyperlink></w:p>'
    return docx(link, ("l", "hyperlink", attribute(target)))


def excel_link(target, words):
    row = f'<row><c t="str"><v>{escape(words)}</v></c></row>'
    after = '<hyperlinks><hyperlink ref="A1" r:id="l"/></hyperlinks>'
    return xlsx(row, ("l", "hyperlink", attribute(target)), after=after)


def odf_link(target, words):
    return odf(
        f'<text:p><text:a xlink:href="{attribute(target)}">{escape(words)}</text:a></text:p>'
    )


def mail_link(target, words):
    return mail("Hello", f'<a href="{attribute(target)}">{escape(words)}</a>')


def pdf_with_link(target, words):
    words, target = (text.replace("\\", "\\\\") for text in (words, target))
    return pdf(f"({words}) Tj", pdf_link(target))


def marks(document, role):
    return [(document.text[m.start : m.end], m.data) for m in document.marks if m.role is role]


@pytest.mark.parametrize("make", [word_link, excel_link, odf_link, mail_link, pdf_with_link])
@pytest.mark.parametrize("end", ["Yahoo!", "Inc.", "a b.pdf", '?q="a"', "?a&amp;b", r"a\nb", "a,b"])
def test_a_links_target_is_exact(make, end):
    target = f"https://example.com/{end}"
    for words in ("the page", target) if make is not pdf_with_link or end[-1] in "!." else ("it",):
        document = read_document(make(target, words))
        assert [(m.value, m.notes) for m in find(document)] == [(target, ())]
        assert not {"<", "|"} & set(document.text)


def test_the_text_alone_still_keeps_a_target_with_a_space_whole():
    text = text_of_file(word_link("https://example.com/a b.pdf", "it"))
    assert values(text) == ["https://example.com/a%20b.pdf"]


def test_an_address_inside_a_target_with_a_space_is_no_result():
    document = read_document(word_link("https://example.com/?to=Ann ann@example.org", "it"))
    assert (values(document, "email"), values(document, "domain")) == ([], ["example.com"])


def test_a_broken_target_is_a_near_miss_and_no_part_of_it_is_listed():
    result = extract(read_document(word_link("https://exam ple.com/a", "it")))
    assert (result.found, result.unread[0].value) == (0, "https://exam ple.com/a")


def test_a_links_mark_has_its_words_and_its_sort():
    html = '<a href="https://example.com/a">our <b>shop</b></a><img src="https://example.com/i">'
    assert [link for _, link in marks(read_document(mail(html=html)), Role.LINK)] == [
        Link("https://example.com/a", "our shop", hidden=True),
        Link("https://example.com/i", "", hidden=True, asset=True),
    ]


def test_a_written_out_target_does_not_come_between_a_number_and_its_word():
    body = f'<w:p><w:hyperlink r:id="l">{run("Phone")}</w:hyperlink>{run(": 2025550143")}</w:p>'
    document = read_document(docx(body, ("l", "hyperlink", "https://example.com/help")))
    assert values(document, "phone") == ["2025550143"]


ENTITY = "https://example.com/?a=1&amp;b=2"


@pytest.mark.parametrize(
    ("data", "value"),
    [
        (mail(html=escape(ENTITY)), ENTITY),
        (docx(run(escape(ENTITY))), ENTITY),
        (odf(f"<text:p>{escape(ENTITY)}</text:p>"), ENTITY),
        (mail('<a href=3D"x"> https://example.com/?a=3D1'), "https://example.com/?a=3D1"),
        (rb"{\rtf1 https://example.com/a\\u0026b}", "https://example.com/a"),
        (b"BEGIN:VCARD\nNOTE:https://example.com/a\\\\u0026b", "https://example.com/a"),
        # These readers have not undone the escape, so it is undone once.
        (mail(ENTITY), "https://example.com/?a=1&b=2"),
        (docx(run(escape(f'<a href="{ENTITY}">'))), "https://example.com/?a=1&b=2"),
        (docx(run(r"https:\/\/example.com\/a")), "https://example.com/a"),
    ],
    ids=range(9),
)
def test_nothing_is_decoded_twice(data, value):
    assert values(read_document(data)) == [value]


def sheet(*rows):
    cell = '<c t="str"><v>{}</v></c>'.format
    return read_document(xlsx("".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)))


def test_a_sheets_cells_are_its_own_whatever_they_hold():
    document = sheet(
        ["Contacts"],
        ["Name", "Site", "Phone", "Order"],
        ['"Ana', "https://example.com/a,b", "2025550143\n2025550144", "2025550100"],
        [],
        ['Bo"', "https://example.com/c,d", "2025550145"],
    )
    assert values(document, "phone") == ["2025550143", "2025550144", "2025550145"]
    assert [(m.value, m.notes) for m in find(document)] == [
        ("https://example.com/a,b", ()),
        ("https://example.com/c,d", ()),
    ]


def test_the_lines_of_a_cell_stay_apart():
    document = sheet(["Name", "Remark"], ["Ana", "+49 30 901820\n12 rooms"])
    assert "|" not in document.text
    assert [(m.value, m.notes) for m in find(document, "phone")] == [("+49 30 901820", ())]


def test_csv_that_was_opened_as_one_column_is_still_a_table():
    document = sheet(["link,views"], ["https://example.com/p/7,200"])
    assert values(document) == ["https://example.com/p/7"]


def test_an_rtf_cell_may_hold_paragraphs():
    row = r"\trowd\intbl {}\cell {}\cell\row".format
    source = row("Name", "Phone") + row(r"Ana\par Lee", "2025550143")
    assert values(read_document(rb"{\rtf1 %s}" % source.encode()), "phone") == ["2025550143"]


def test_a_cards_properties_are_cells():
    card = b"BEGIN:VCARD\nFN:Ana\nURL:https://example.com/a!\nEND:VCARD\n"
    document = read_document(card * 2)
    assert marks(document, Role.CELL)[1:3] == [
        ("https://example.com/a!", Cell("URL", "website")),
        ("Ana", Cell("FN")),
    ]
    assert values(document) == ["https://example.com/a!"] * 2


@pytest.mark.parametrize(
    ("data", "places"),
    [
        (pptx(), [("slide", 2)]),
        (one_of_each()["a.pdf"], [("page", 1)]),
        (one_of_each()["a.xlsx"], [("sheet", "Sheet1"), ("cells", "")]),
        (
            gzip.compress(
                b"\n".join(
                    b"From a Tue Mar 12 10:00:00 2024\n" + message
                    for message in (mail(), mail(attachments=[("a.pdf", one_of_each()["a.pdf"])]))
                )
            ),
            [("message", 2), ("file", "a.pdf"), ("page", 1)],
        ),
    ],
    ids=["pptx", "pdf", "xlsx", "mbox"],
)
def test_places_lie_inside_each_other(data, places):
    document = read_document(data)
    position = document.text.rindex("ann@example.com")
    around = [mark for mark in document.marks if mark.start <= position < mark.end]
    assert [mark.data for mark in around if mark.role is Role.PLACE] == places


@pytest.mark.parametrize(
    "html",
    [
        '<div style="display: flex"><span>Email</span><span>bob@example.org</span></div>',
        '<div style="display:grid">Email<b>bob@example.org</b>Phone</div>',
        '<span style="display:block">Email</span>bob@example.org',
        '<span style="display:inline-block;width:9em">Email</span><span>bob@example.org</span>',
        '<b style="margin-right: 8px">Email</b>bob@example.org',
        "<style>.a .b, i { float: left }</style><p class=a><b class='x b'>Email</b>bob@example.org",
        "<style>.a span { display: block }</style><p class=b><span>b</span>ob@example.org",
        '<label>Email<input value="bob@example.org"></label><input type=hidden value=a@b.org>',
        'b<span style="display:none">decoy</span>ob@<span style="padding:0">example</span>.org',
    ],
)
def test_html_mail_is_separated_as_it_is_shown(html):
    assert values(read_document(mail(html=html, From="Ann")), "email") == ["bob@example.org"]


def test_a_link_that_the_plain_version_cuts_comes_whole_from_the_html():
    target = "https://example.com/Yahoo!"
    html = f'<a href="{target}">it</a>'
    assert target in values(read_document(mail(f"it {target}", html)))
    assert values(read_document(mail(f"it <{target}>", html))) == [target]


@pytest.mark.parametrize(
    "start",
    [
        "From: Ann\nReceived: Monday",
        "From: Ann\nReceived: by post\nMessage-ID: 7",
        "From: Ann\nContent-Type: text/plain",
        "From: Ann\nMIME-Version: 1.0\nReturn-Path: <>",
        "From Ann, 10:30",
        "BEGIN:VCARD\nFN:Ann\nEND:VCARD",
        r"{\rtf1 Ann}",
    ],
)
def test_a_guessed_format_loses_no_text(start):
    lines = "Email: bob@example.org\nLink: https://example.com/a\n and more\nUID: cy@example.org\n"
    document = read_document(f"{start}\n{lines}".encode(), "note.txt")
    assert values(document, "email") == ["bob@example.org", "cy@example.org"]
    assert values(document) == ["https://example.com/a"]
