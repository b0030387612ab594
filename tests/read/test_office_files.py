import pytest

from file_makers import docx, odf, packed, pptx, run, word_part, xlsx
from file_text import text_of_file
from linksift import ReadError
from linksift._read import read_document
from linksift._read.formats.number_formats import shown_number

SHOP = ("l", "hyperlink", "https://example.org/shop")


def field(instruction, shown):
    mark = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    code = "".join(f"<w:r><w:instrText>{part}</w:instrText></w:r>" for part in instruction)
    return mark("begin") + code + mark("separate") + shown + mark("end")


def link(words, extra=""):
    return f'<w:hyperlink r:id="l" {extra}>{run(words)}</w:hyperlink>'


BOX = f"<w:txbxContent><w:p>{run('box')}</w:p></w:txbxContent>"


@pytest.mark.parametrize(
    ("paragraph", "text"),
    [
        (run("ann@exa") + "<w:proofErr/>" + run("mple.com"), "ann@example.com"),
        (run("a") + "<w:r><w:noBreakHyphen/><w:softHyphen/></w:r>" + run("b"), "a-b"),
        ("<w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>" + run("a"), "a"),
        (run("a") + f"<w:del>{run('old')}</w:del><w:ins>{run('b')}</w:ins>", "ab"),
        (f"<w:moveFrom>{run('a')}</w:moveFrom><w:moveTo>{run('a')}</w:moveTo>", "a"),
        (link("Shop") + run("now"), "Shop https://example.org/shop now"),
        (link("Shop", 'w:anchor="top"'), "Shop https://example.org/shop#top"),
        (link("https://example.") + link("org/shop"), "https://example.org/shop"),
        (
            field([' HYPERLINK "https://exa', 'mple.com/" \\l "x" \\o "tip" '], run("Go")),
            "Go https://example.com/#x",
        ),
        (
            field(['HYPERLINK "https://example.com/"'], field(["PAGE"], run("1")) + run("a")),
            "1a https://example.com/",
        ),
        (field(['HYPERLINK \\l "_Toc1"'], run("Chapter")), "Chapter"),
        (
            f"<w:fldSimple w:instr='HYPERLINK mailto:a@example.com'>{run('A')}</w:fldSimple>",
            "A mailto:a@example.com",
        ),
        (
            run("a") + f"<mc:Choice><w:drawing>{BOX}</w:drawing></mc:Choice>"
            f"<mc:Fallback><w:pict>{BOX}</w:pict></mc:Fallback>" + run("b"),
            "ab\nbox",
        ),
        (
            run("a.example/b")
            + '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>1</w:t></w:r>',
            "a.example/b 1",
        ),
    ],
)
def test_word_paragraphs(paragraph, text):
    assert text_of_file(docx(f"<w:p>{paragraph}</w:p>", SHOP)) == text + "\n"


def test_word_tables_become_rows():
    cell = "<w:tc><w:p>{}</w:p></w:tc>".format
    row = cell(run("a") + "</w:p><w:p>" + run("b")) + cell("") + cell(run("c"))
    assert text_of_file(docx(f"<w:tbl><w:tr>{row}</w:tr></w:tbl>")) == "a b\t\tc\n"


def test_word_side_parts_follow_the_body():
    kinds = ["footnotes", "endnotes", "header", "footer", "comments"]
    links = [(kind, kind, f"{kind}.xml") for kind in reversed(kinds)]
    parts = {f"word/{kind}.xml": word_part(run(kind)) for kind in kinds}
    assert text_of_file(docx(run("body"), *links, parts=parts)).split() == ["body", *kinds]


def test_a_missing_side_part_is_reported():
    document = read_document(docx(run("body"), ("h", "header", "gone.xml")), "a.docx")
    assert document.warnings == ("a.docx: its part word/gone.xml is missing",)


def test_slides_come_in_their_shown_order_with_their_notes():
    document = read_document(pptx())
    assert document.text == "First\n\nour shop https://example.org/shop\n\nann@example.com\n"
    assert (document.format, document.hidden_links) == ("pptx", 1)


def test_sheets_keep_their_rows_and_empty_cells():
    data = xlsx(
        '<row r="1"><c r="A1" t="s"><v>0</v></c><c r="C1"><v>2.025550143E9</v></c></row>'
        '<row r="3"><c t="inlineStr"><is><t>a_x000D_\nb</t></is></c><c s="1"><v>123</v></c></row>',
        SHOP,
        after='<hyperlinks><hyperlink ref="A3:B3" r:id="l" location="top"/></hyperlinks>',
        strings="<si><r><t>ann@exa</t></r><r><t>mple.com</t></r><rPh><t>an</t></rPh></si>",
        styles='<numFmts><numFmt numFmtId="164" formatCode="00000"/></numFmts>'
        '<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs>',
    )
    assert text_of_file(data).split("\n") == [
        "ann@example.com\t\t2025550143",
        "",
        "a  b https://example.org/shop#top\t00123\t",
        "",
    ]


@pytest.mark.parametrize(
    ("stored", "format", "shown"),
    [
        ("2025550143", r"[<=9999999]###\-####;\(###\)\ ###\-####", "(202) 555-0143"),
        ("5550143", r"[<=9999999]###\-####;\(###\)\ ###\-####", "555-0143"),
        ("123456789", r'0#" "##" "##" "##" "##', "01 23 45 67 89"),
        ("442079460958", r"\+0", "+442079460958"),
        ("45363", "yyyy-mm-dd", "45363"),
        ("0.30000000000000004", "", "0.3"),
        ("1e999", "0", "inf"),
    ],
)
def test_numbers_are_shown_as_in_the_sheet(stored, format, shown):
    assert shown_number(stored, format) == shown


@pytest.mark.parametrize(
    ("formula", "target"),
    [
        ('HYPERLINK("https://example.com/a","Go")', "https://example.com/a"),
        ('IF(A1="","",HYPERLINK("https://example.com/" &amp; $A1,"Go"))', "https://example.com/7"),
        ('HYPERLINK(CONCATENATE("https://example.com/",A1),"Go")', "https://example.com/7"),
        ('HYPERLINK("https://example.com/"&amp;LOWER(A1),"Go")', None),
        ('HYPERLINK("https://example.com/"&amp;A1+1,"Go")', None),
        ('HYPERLINK("https://example.com/"&amp;Other!A1,"Go")', None),
    ],
)
def test_a_formulas_link_is_whole_or_reported(formula, target):
    row = f'<row><c><v>7</v></c><c t="str"><f>{formula}</f><v>Go</v></c></row>'
    document = read_document(xlsx(row))
    assert document.text == (f"7\tGo {target}\n" if target else "7\tGo\n")
    assert bool(document.warnings) == (target is None)


def test_a_formula_that_is_filled_down_uses_each_row():
    first = '<f t="shared" si="0">HYPERLINK("https://example.com/"&amp;A1)</f>'
    rows = f'<row><c><v>1</v></c><c>{first}</c></row><row><c><v>2</v></c><c><f si="0"/></c></row>'
    assert text_of_file(xlsx(rows)) == "1\thttps://example.com/1\n2\thttps://example.com/2\n"


def test_opendocument_text():
    body = (
        "<text:tracked-changes><text:p>deleted</text:p></text:tracked-changes>"
        "<text:p>ann@<text:span>exa</text:span><office:annotation><dc:creator>Bo</dc:creator>"
        "<text:p>remark</text:p></office:annotation>mple.com<text:s/>"
        '<text:a xlink:href="https://example.org/">Shop</text:a></text:p>'
    )
    text = "ann@example.com Shop https://example.org/\nremark\n"
    assert text_of_file(odf(body)) == text
    assert text_of_file(f"<office:document >{body}</office:document>".encode()) == text


def sheet(*rows):
    xml = "".join(
        f'<table:table-row table:number-rows-repeated="{times}">'
        + "".join(
            f'<table:table-cell table:number-columns-repeated="{width}"><text:p>{text}</text:p>'
            "</table:table-cell>"
            for width, text in cells
        )
        + "</table:table-row>"
        for times, *cells in rows
    )
    return odf(f"<office:spreadsheet><table:table>{xml}</table:table></office:spreadsheet>")


def test_opendocument_repeats():
    data = sheet((2, (2, ""), (2, "a"), (16000, "")), (1,), (1, (1, "b")), (1048000, (16384, "")))
    assert text_of_file(data) == "\t\ta\ta\n\t\ta\ta\n\nb\t\t\t\n\n"


LAUGHS = '<!DOCTYPE a [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><a><t>&b;</t></a>'
BAD_FILES = {
    "entities": (lambda: packed({"word/document.xml": LAUGHS}), "XML entities"),
    "nesting": (lambda: docx("<w:p>" * 999 + "</w:p>" * 999), "nested too deeply"),
    "unpacked": (lambda: docx(" " * (101 << 20)), "too large"),
    "repeats": (lambda: sheet((1_000_000, (16_000, "a"))), "too large"),
    "shared strings": (
        lambda: xlsx(
            '<row><c t="s"><v>0</v></c></row>' * 200, strings=f"<si><t>{'a' * (1 << 20)}</t></si>"
        ),
        "too large",
    ),
    "password": (lambda: odf("", "<manifest:encryption-data/>"), "encrypted"),
    "cut": (lambda: docx(run("a"))[:-30], "damaged"),
}


@pytest.mark.parametrize("case", BAD_FILES)
def test_bad_packages_are_refused(case):
    make, cause = BAD_FILES[case]
    with pytest.raises(ReadError, match=cause):
        text_of_file(make())
