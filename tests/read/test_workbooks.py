"""Formulas, number formats, comments and limits in .xlsx and .ods."""

import random
import tracemalloc
from xml.sax.saxutils import escape, quoteattr

import pytest

from file_makers import packed, relationships, xlsx
from file_text import text_of_file
from linksift import ReadError, read_document
from linksift._read import reading
from linksift._read.formats import package
from linksift._read.formats.formulas import link_formula, link_target
from linksift._read.formats.number_formats import shown_number

SHOP = "https://example.com/"
LINK = f'HYPERLINK("{SHOP}"&A1,"Go")'
REPORTED = "reported"


def text(value):
    return f'<c t="inlineStr"><is><t>{value}</t></is></c>'


def formula(source, result="Go", shared=""):
    value = "<v/>" if result is None else f"<v>{result}</v>"
    kind = "n" if result is None else "str"
    return f'<c t="{kind}"><f {shared}>{escape(source)}</f>{value}</c>'


def rows(*cells):
    return "".join(f"<row>{row}</row>" for row in cells)


def ods(body):
    content = f"<office:spreadsheet><table:table>{body}</table:table></office:spreadsheet>"
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return packed({"mimetype": kind, "content.xml": content})


def targets(document):
    found = [mark.data.target for mark in document.marks if mark.role == "link"]
    return found + [REPORTED for warning in document.warnings if warning.code == "formula_links"]


@pytest.mark.parametrize(
    ("first", "source", "result", "target"),
    [
        ("7", f'HYPERLINK(_xlfn.CONCAT("{SHOP}",A1,"/"&A1),"Go")', "Go", f"{SHOP}7/7"),
        ("7", f'+HYPERLINK(("{SHOP}"&A1)&1,LEFT(A1,1))', "7", f"{SHOP}71"),
        ("7", f'IF(A1="","",{LINK})', "Go", f"{SHOP}7"),
        ("", f'IF(A1="","",{LINK})', "", None),
        ("", f'IF(A1="","Go",{LINK})', "Go", None),
        ("", f'IF(A1<>"",{LINK})', "0", None),
        ("", f'IF(ISBLANK(A1),"",{LINK})', "", None),
        ("", f'IF(LEN(A1)>0,{LINK},"none")', "none", None),
        ("7", f'IF(LEN(A1)>0,{LINK},"none")', "Go", f"{SHOP}7"),
        ("7", f'IF(A1>9,{LINK},HYPERLINK("{SHOP}b","Stop"))', "Stop", f"{SHOP}b"),
        ("7", f'IF(A1>9,{LINK},HYPERLINK("{SHOP}b","Go"))', "Go", REPORTED),
        ("#N/A", f'IFERROR({LINK},"-")', "-", None),
        ("#N/A", LINK, "#N/A", None),
        # A program that writes a workbook stores no results.
        ("7", f'IF(A1="","",{LINK})', None, f"{SHOP}7"),
        ("", f'IF(A1="","",{LINK})', None, None),
        ("7", f'IF(A1>9,"",{LINK})', None, REPORTED),
        ("7", f'HYPERLINK("{SHOP}"&Other!A1,"Go")', "Go", REPORTED),
        ("7", f'HYPERLINK("{SHOP}"&People[[#This Row],[Id]],"Go")', "Go", REPORTED),
        ("7", f"LET(a,1,{LINK})", "Go", REPORTED),
        ("7", f'HYPERLINK("{SHOP}"&LOWER(A1))', f"{SHOP}7", f"{SHOP}7"),
        ("7", 'HYPERLINK("#Other!A"&MATCH(A1,B:B),"Go")', "Go", None),
        ("7", '"HYPERLINK("&A1', "HYPERLINK(7", None),
    ],
)
def test_a_link_is_taken_only_where_the_sheet_has_one(first, source, result, target):
    document = read_document(xlsx(rows(text(first) + formula(source, result))))
    assert targets(document) == ([target] if target else [])


def test_a_link_is_not_made_from_a_cell_whose_result_is_missing():
    assert targets(read_document(xlsx(rows(formula("1+1", None) + formula(LINK))))) == [REPORTED]


def test_a_formula_gets_a_number_without_its_format():
    styles = '<numFmts><numFmt numFmtId="9" formatCode="000"/></numFmts>'
    styles += '<cellXfs><xf numFmtId="9"/></cellXfs>'
    data = xlsx(rows("<c><v>7</v></c>" + formula(LINK)), styles=styles)
    assert text_of_file(data) == f"007\tGo {SHOP}7\n"


def test_a_shared_formula_moves_with_its_cell_but_for_what_is_fixed():
    first = formula('HYPERLINK($A$1&B$1&$A2,"Go")', shared='t="shared" si="0"')
    same = formula("", shared='t="shared" si="0"')
    heads = text(SHOP) + text("x") + text("y")
    data = xlsx(rows(heads, text("1") + first + same, text("2") + same + same))
    assert targets(read_document(data)) == [SHOP + end for end in ("x1", "y1", "x2", "y2")]


def test_opendocument_formulas():
    source = f'of:=IF([.A{{0}}]="";"";HYPERLINK(COM.MICROSOFT.CONCAT("{SHOP}";[.$A{{0}}]);"Go"))'
    first = '<table:table-cell office:value="7"><text:p>7.00</text:p></table:table-cell>'
    body = "".join(
        f"<table:table-row>{cell}<table:table-cell table:formula={quoteattr(source.format(row))}>"
        f"<text:p>{shown}</text:p></table:table-cell></table:table-row>"
        for row, cell, shown in ((1, first, "Go"), (2, "<table:table-cell/>", ""))
    )
    assert targets(read_document(ods(body))) == [f"{SHOP}7"]


def test_any_formula_gives_a_target_or_none():
    tokens = [*"(),;&\"=[]{}'", "HYPERLINK(", "IF(", "IFS(", "CONCAT(", "A1", "$B$2", '""', "<>"]
    chance, kinds = random.Random(1), set()
    for _ in range(20_000):
        if parsed := link_formula("".join(chance.choices(tokens, k=9)), 1, 1):
            kinds.add(type(link_target(parsed, lambda _: chance.choice(["", "a", None]))))
    assert kinds == {str, type(None)}
    assert link_formula("(" * 4000 + LINK, 1, 1) is None


@pytest.mark.parametrize(
    ("format", "shown"),
    [
        ('[$-40C]0#" "##" "##" "##" "##', "01 23 45 67 89"),
        (r"[$-fr-FR]0#\.##\.##\.##\.##", "01.23.45.67.89"),
        ("0000000000_)", "0123456789"),
        ("_(* 0000000000_);_(* (0)", "0123456789"),
        ("[Blue]0000\\ 000000;[Red]0", "0123 456789"),
        ('[$-813][<=999]000;[<=99999999]00" "000000;0000"/"000000', "0123/456789"),
        ('"a;"0', "a;123456789"),
        (r"\0General", "0123456789"),
        ("[$€-40C]0000000000", "123456789"),
        ("#,##0_)", "123456789"),
        ("[h]:mm", "123456789"),
    ],
)
def test_a_telephone_format_keeps_its_zero(format, shown):
    assert shown_number("123456789", format) == shown


def commented(**parts):
    return packed(
        {
            "xl/workbook.xml": '<workbook><sheets><sheet r:id="a"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": relationships(("a", "worksheet", "one.xml")),
            "xl/one.xml": "<worksheet/>",
            "xl/_rels/one.xml.rels": relationships(*((kind, kind, kind) for kind in parts)),
            **{f"xl/{kind}": f"<all>{part}</all>" for kind, part in parts.items()},
        }
    )


def test_a_comments_escapes_are_undone():
    words = f"<r><t>{SHOP}a_x000D_\n</t></r><r><t>_x005F_x0041_ _xD83D__xDE00_</t></r>"
    data = commented(comments=f"<comment><text>{words}</text></comment>")
    assert text_of_file(data) == f"{SHOP}a\n_x0041_ 😀\n"


def test_a_thread_is_read_once_and_a_note_beside_it_too():
    note = '<comment authorId="{}"><text><t>{}</t></text></comment>'.format
    data = commented(
        threadedComment="<threadedComment><text>thread</text></threadedComment>",
        comments=f"<author>tc={{1}}</author><author>Bo</author>{note(0, 'copy')}{note(1, 'note')}",
    )
    assert text_of_file(data).split() == ["thread", "note"]


def xlsx_of(values):
    return xlsx(rows(*(f'<c r="A{at}" s="1" t="n"><v>{n}</v></c>' for at, n in enumerate(values))))


def ods_of(values):
    cell = "<table:table-row><table:table-cell><text:p>{}</text:p></table:table-cell>"
    return ods("".join(cell.format(value) + "</table:table-row>" for value in values))


@pytest.mark.parametrize("make", [xlsx_of, ods_of])
def test_the_limit_counts_text_and_not_xml(make, monkeypatch):
    for module in (reading, package):
        monkeypatch.setattr(module, "MAX_TEXT", 100_000)
    numbers = random.Random(1).sample(range(10**6, 10**7), 15_000)
    assert text_of_file(make(numbers[:8000])).split() == list(map(str, numbers[:8000]))
    with pytest.raises(ReadError, match="too large"):
        text_of_file(make(numbers))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: xlsx("<a/>" * (30 << 20)), "too large"),
        (lambda: ods("<a/>" * (30 << 20)), "too large"),
        (lambda: xlsx(f"<!--{' ' * (40 << 20)}-->"), "damaged"),
    ],
)
def test_a_bomb_is_refused_without_being_held(make, cause):
    data = make()
    tracemalloc.start()
    try:
        with pytest.raises(ReadError, match=cause):
            text_of_file(data)
        assert tracemalloc.get_traced_memory()[1] < 64 << 20
    finally:
        tracemalloc.stop()
