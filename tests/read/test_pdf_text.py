import io

import pytest
from pypdf import PdfWriter

from file_makers import pdf
from file_text import text_of_file
from linksift import find
from linksift._read import read_document

LINK = "https://example.com/a"
# Every glyph is 6 points wide at size 10, which keeps the positions below easy to follow.
COURIER = "<< /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>"
HELVETICA = "<< /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>"


def stream(content, entries=""):
    return f"<< {entries} /Length {len(content)} >>\nstream\n{content}\nendstream"


def form(content, entries=""):
    return stream(content, f"/Subtype /Form {entries}")


def page(content, *others, font=COURIER):
    """The other objects have the numbers from 5, and names such as /X5."""
    names = " ".join(f"/X{number} {number} 0 R" for number in range(5, 5 + len(others)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R"
        f" /Resources << /Font << /F {font} >> /XObject << {names} >> >> >>",
        stream(f"/F 10 Tf {content}"),
        *others,
    ]
    data, table = "%PDF-1.7\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(data):010} 00000 n \n"
        data += f"{number} 0 obj\n{body}\nendobj\n"
    trailer = f"trailer << /Size {len(objects) + 1} /Root 1 0 R >>\nstartxref\n{len(data)}\n%%EOF"
    return (data + table + trailer).encode()


def at(x, y, text):
    return f"BT {x} {y} Td ({text}) Tj ET "


def read(content, *others, font=COURIER):
    return text_of_file(page(content, *others, font=font))


def to_unicode(*pairs):
    entries = "\n".join(f"<{code}> <{text.encode('utf-16-be').hex()}>" for code, text in pairs)
    return stream(f"{len(pairs)} beginbfchar\n{entries}\nendbfchar")


def test_text_on_the_right_may_be_drawn_first():
    text = text_of_file(pdf("300 0 Td (https://example.com/right) Tj -300 0 Td (Invoice) Tj"))
    assert [match.value for match in find(text)] == ["https://example.com/right"]
    assert text == "Invoice\thttps://example.com/right"


@pytest.mark.parametrize(
    "matrix",
    [
        "1 0 0 1",
        "0 1 -1 0",
        "-1 0 0 -1",
        "0 -1 1 0",
        ".6 .8 -.8 .6",
        "1 0 0 -1",
        "1 0 .3 1",
        ".01 0 0 .01",
        "50 0 0 50",
        ".2 0 0 3",
    ],
)
@pytest.mark.parametrize(
    ("content", "text"),
    [
        (at(0, 0, "ab") + at(12, 0, "cd"), "abcd"),
        (at(0, 0, "ab") + at(15, 0, "cd"), "ab cd"),
        (at(15, 0, "cd") + at(0, 0, "ab"), "ab cd"),
        (at(12, 0, "cd") + at(0, 0, "ab"), "abcd"),
        (at(0, 0, "ab") + at(90, 0, "cd"), "ab\tcd"),
        (at(0, 0, "ab") + at(12, -12, "cd"), "ab\ncd"),
    ],
)
def test_gaps_count_the_same_at_any_angle_and_scale(matrix, content, text):
    assert read(f"{matrix} 100 100 cm {content}") == text


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("[(ab) 80 (cd) -40 (ef)] TJ", "abcdef"),
        ("[(ab) -300 (cd) -9000 (ef)] TJ", "ab cd\tef"),
        ("[(ab) 3000 (cd)] TJ", "cd ab"),
        ("(ab ) Tj 24 0 Td (cd) Tj", "ab cd"),
        ("50 Tz (abcd) Tj 12 0 Td (ef) Tj 8 0 Td (gh) Tj", "abcdef gh"),
        ("10 Tw (a b) Tj 28 0 Td (c) Tj", "a bc"),
        ("12 TL (ab) Tj T* (cd) Tj (ef) ' 0 0 (gh) \"", "ab\ncd\nef\ngh"),
        ("(ab) Tj 0 -12 TD (cd) Tj T* (ef) Tj", "ab\ncd\nef"),
        ("(ab) Tj 0 1 -1 0 12 0 Tm (cd) Tj", "ab\ncd"),
        (r"[(caf\264) 600 (es)] TJ", "caf´es"),
        ("/F 0 Tf (ab) Tj", "ab"),
        ("0 0 0 0 0 0 Tm (ab) Tj", "ab"),
        ("Q Tf Td 1 Tm (x) Tc 5 TJ /Name Tj (ab) Tj", "ab"),
        ("(ab) Tj /Missing 10 Tf (c) Tj", "ab\ufffd"),
    ],
)
def test_text_operators(content, text):
    assert read(f"BT {content} ET") == text


def test_a_saved_state_comes_back():
    assert read(f"q 3 0 0 3 0 0 cm 9 Tc Q {at(0, 0, 'ab')} {at(12, 0, 'cd')}") == "abcd"


def test_columns_keep_their_lines_together():
    content = at(0, 20, "a") + at(0, 8, "b") + at(300, 20, "c") + at(300, 8, "d")
    assert read(content) == "a\nb\nc\nd"


def test_a_cell_that_overflows_is_not_joined_to_the_next():
    assert read(at(0, 0, LINK) + at(110, 0, "Paid")) == f"{LINK} Paid"


def test_a_sign_drawn_later_fills_its_place():
    content = at(0, 20, "ann") + at(24, 20, "example.com") + at(0, 8, "next") + at(18, 20, "@")
    assert read(content) == "ann@example.com\nnext"


def test_text_drawn_twice_for_bold_is_read_once():
    content = "".join(at(6 * n, 0, c) + at(6 * n + 0.3, 0, c) for n, c in enumerate(LINK))
    assert read(content) == LINK


def test_text_may_follow_a_curve():
    turn = "(a) Tj ET .98 .17 -.17 .98 6 0 cm BT "
    assert read(f"BT {turn * 12} ET") == "a" * 12


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (f"({LINK}) Tj /F 7 Tf 4 Ts (b) Tj", f"{LINK} b"),
        (f"({LINK}) Tj /F 7 Tf 4 Ts (*) Tj", f"{LINK} *"),
        (f"({LINK}) Tj .6 0 0 .6 126 4 Tm (12) Tj", f"{LINK} 12"),
        ("/F 7 Tf 4 Ts (1) Tj /F 10 Tf 0 Ts (ann@example.com) Tj", "1 ann@example.com"),
        ("(A) Tj /F 8 Tf (NN@EXAMPLE.COM) Tj", "ANN@EXAMPLE.COM"),
        ("(a.com/) Tj /F 7 Tf 3 Ts (~) Tj /F 10 Tf 0 Ts (ann) Tj", "a.com/~ann"),
    ],
)
def test_only_footnote_marks_are_separated_from_their_word(content, text):
    assert read(f"BT {content} ET") == text


def by_character_spacing(words, spacing):
    return f"{spacing} Tc [{' -400 '.join(f'({word})' for word in words)}] TJ"


def by_character_spacing_with_spaces(words, spacing):
    return f"{spacing} Tc ({' '.join(words)}) Tj"


def by_kerning(words, spacing):
    spaced = ["".join(f"({letter}) {-100 * spacing} " for letter in word) for word in words]
    return f"[{' -400 '.join(spaced)}] TJ"


def by_moves(words, spacing):
    spaced = ["".join(f"({letter}) Tj {6 + spacing} 0 Td " for letter in word) for word in words]
    return " 4 0 Td ".join(spaced)


def by_matrices(words, spacing):
    letters = enumerate(" ".join(words))
    return " ".join(f"1 0 0 1 {n * (6 + spacing)} 0 Tm ({letter}) Tj" for n, letter in letters)


@pytest.mark.parametrize("spacing", [0, 0.5, 1.5, 3, 6, 10])
@pytest.mark.parametrize(
    "draw",
    [by_character_spacing, by_character_spacing_with_spaces, by_kerning, by_moves, by_matrices],
)
@pytest.mark.parametrize(
    "text", [f"Go to {LINK} or a shop", f"I am a {LINK} a b", "ann@example.com", "202 555 0123"]
)
def test_letter_spaced_words_stay_whole_and_apart(draw, spacing, text):
    assert read(f"BT {draw(text.split(), spacing)} ET") == text


def test_a_spaced_link_between_plain_words():
    letters = " -250 ".join(f"({letter})" for letter in LINK)
    assert read(f"BT [(See) -250 {letters} -250 (now)] TJ ET") == f"See {LINK} now"


def test_kerning_may_close_up_a_spaced_pair():
    content = "BT [(w) -130 (w) -130 (w.) -130 (a) -130 (b) -130 (.) -130 (d) -130 (e)] TJ ET"
    assert read(content, font=HELVETICA) == "www.ab.de"


def test_short_words_in_a_tight_line_are_not_spaced_letters():
    assert read("BT [(it) -180 (is) -180 (to) -180 (be)] TJ ET", font=HELVETICA) == "it is to be"


def test_the_last_letter_of_a_spaced_word_may_lack_the_spacing():
    assert read("BT 3 Tc (example.co) Tj 0 Tc (m now) Tj ET") == "example.com now"


def test_character_spacing_may_stand_for_a_space():
    content = "BT (se) Tj 4 Tc [(ea) 400] TJ 0 Tc (nn@example.com) Tj ET"
    assert read(content) == "see ann@example.com"


@pytest.mark.parametrize("content", [by_kerning(["2025550123"], 6), "30 Tc (2025550123) Tj"])
def test_a_row_of_digits_is_not_made_a_number(content):
    assert read(f"BT {content} ET").split() == list("2025550123")


def test_a_form_is_read_in_its_place():
    forms = form(at(0, 0, "cd"), "/Matrix [2 0 0 2 12 0]"), form(at(0, 0, "ef"))
    content = f"{at(0, 0, 'ab')} q /F 5 Tf /X5 Do Q 1 0 0 1 30 0 cm /X6 Do"
    assert read(content, *forms) == "abcd ef"


def test_a_form_has_its_own_fonts_and_state():
    font = "<< /Subtype /Type1 /BaseFont /Courier /Encoding << /Differences [97 /z] >> >>"
    drawn = f"/F 10 Tf {at(0, 20, 'a')} 9 0 0 9 0 0 cm"
    inner = form(drawn, f"/Resources << /Font << /F {font} >> >>")
    assert read(at(0, 0, "a") + "/X5 Do " + at(6, 0, "a"), inner) == "aa\nz"


def test_a_form_that_draws_itself_is_read_once():
    assert read("/X5 Do", form(at(0, 0, "ab") + "1 0 0 1 0 20 cm /X5 Do")) == "ab"


@pytest.mark.parametrize(
    "forms",
    [
        [form("(unclosed Tj")],
        [form(f"/X{n + 1} Do") for n in range(5, 150)] + [form("")],
        [form(f"/X{n + 1} Do /X{n + 1} Do" + " " * 5000) for n in range(5, 60)] + [form("")],
    ],
    ids=["damaged", "deep", "multiplying"],
)
def test_a_form_that_is_not_read_gives_a_warning(forms):
    document = read_document(page("/X5 Do " + at(0, 0, LINK), *forms))
    assert document.text == LINK
    assert "some text may be missing" in document.warnings[0]


def test_a_rotated_page():
    upright = page(at(99, 0, LINK) + at(0, 0, "To"))
    writer, buffer = PdfWriter(clone_from=io.BytesIO(upright)), io.BytesIO()
    writer.pages[0].rotate(90).transfer_rotation_to_content()
    writer.write(buffer)
    assert text_of_file(buffer.getvalue()) == f"To\t{LINK}"


def test_a_drawn_soft_hyphen_is_a_hyphen():
    font = "<< /Subtype /Type1 /BaseFont /Courier /ToUnicode 5 0 R >>"
    assert read(at(0, 0, "a-b.com"), to_unicode(("2D", "\xad")), font=font) == "a-b.com"
    assert read(at(0, 0, r"a\255") + at(11.5, 0, "b"), font=HELVETICA) == "a- b"


def test_a_soft_hyphen_of_no_width_is_nothing():
    font = "<< /Subtype /Type1 /FirstChar 97 /Widths [600 0 600] /ToUnicode 5 0 R >>"
    assert read(at(0, 0, "abc"), to_unicode(("62", "\xad")), font=font) == "ac"


def test_ligatures_are_expanded():
    font = "<< /Subtype /Type1 /BaseFont /Courier /Encoding << /Differences [88 /fi] >> >>"
    assert read(at(0, 0, "ofXce.com"), font=font) == "office.com"


def test_right_to_left_words_are_in_reading_order():
    font = "<< /Subtype /Type1 /BaseFont /Courier /ToUnicode 5 0 R >>"
    letters = to_unicode(("41", "א"), ("42", "ב"), ("43", "גד"))
    assert read(at(0, 0, f"{LINK} 12 CB A"), letters, font=font) == f"{LINK} 12 א בגד"


def composite(encoding, widths=""):
    return f"<< /Subtype /Type0 /Encoding {encoding} /DescendantFonts [<< {widths} >>] >>"


@pytest.mark.parametrize(
    ("encoding", "widths", "content"),
    [
        ("/Identity-H", "/W [97 [200]]", "<00610062> Tj 12 0 Td <0063> Tj 13 0 Td <0064> Tj"),
        ("/Identity-V", "", "<00610062> Tj 0 -20 Td <0063> Tj 0 -15 Td <0064> Tj"),
        ("5 0 R", "/W [1 [900 900 200]]", "(ab) Tj 18 0 Td (c) Tj 5 0 Td (d) Tj"),
    ],
)
def test_composite_fonts(encoding, widths, content):
    cmap = stream("2 begincidrange\n<61> <62> 1\nendcidrange\nbegincidchar\n<63> 3\nendcidchar")
    assert read(f"BT {content} ET", cmap, font=composite(encoding, widths)) == "abc d"


def test_a_type_3_font_has_units_of_its_own():
    font = "<< /Subtype /Type3 /FontMatrix [1 0 0 1 0 0] /FirstChar 97 /Widths [50 50] >>"
    assert read("BT /F .1 Tf (ab) Tj 10.3 0 Td (ab) Tj 13 0 Td (ab) Tj ET", font=font) == "abab ab"


def test_a_font_with_no_widths_does_not_split_words():
    font = "<< /Subtype /TrueType /BaseFont /Unknown >>"
    assert read("BT (little.li) Tj (t) Tj 34 0 Td (tle) Tj ET", font=font) == "little.little"


def test_a_glyph_that_several_characters_share_is_read_once():
    font = COURIER.replace(">>", "/ToUnicode 5 0 R >>")
    shared = to_unicode(
        ("20", "\t\r \xa0"), ("2d", "-\xad\u2010"), ("3b", ";\u037e"), ("21", "ffi")
    )
    assert read(at(72, 700, "a-b c; o!ce"), shared, font=font) == "a-b c; office"


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("78.6 700.2 m 81.6 700.2 l S", "a_b"),
        ("78.6 700 3 .4 re f", "a_b"),
        ("q 3 0 0 .4 78.6 700 cm BI /W 1 /H 1 /IM true /BPC 1 ID \0 EI Q", "a_b"),
        ("78.6 698.5 3 .4 re f", "a b"),  # an underline
        ("78.6 702.5 3 .4 re f", "a b"),  # a fraction's bar
        ("78.6 698 3 4 re f", "a b"),
        ("73 700 4 .4 re f", "a b"),
    ],
)
def test_a_short_rule_on_the_baseline_is_an_underscore(rule, text):
    assert read(f"{at(72, 700, 'a')} {rule} {at(81.6, 700, 'b')}") == text


def test_a_drawn_underscore_may_end_or_start_a_line():
    rules = "78.6 700 3 .4 re f 72.6 688 3 .4 re f"
    assert read(f"{at(72, 700, 'a')} {rules} {at(75.6, 688, 'b')}") == "a_\n_b"


def test_glyph_names_that_are_in_no_list():
    names = "12 /#0C 46 /. /#232F 49 /one.oldstyle /t_t"
    font = COURIER.replace("/WinAnsiEncoding", f"<< /Differences [{names}] >>")
    assert read(at(72, 700, r"a.\014/12"), font=font) == "a.fi/1tt"


def test_a_compact_font_has_an_encoding_of_its_own():
    program = (
        "01000401 0001010102 41"  # the header and the name
        "000101010d 1c002a0f 1c003110 1c002811"  # where the three tables below are
        "0001010108 73696d696c6172 00"  # "similar"
        "0004 00 010a 0187 0022 00 03 0b 18 19"  # four glyphs, their ids, and their codes
    )
    font = (
        "<< /Subtype /Type1 /BaseFont /CMR10 /Encoding << /Differences [25 /b] >>"
        " /FontDescriptor << /FontFile3 5 0 R >> >>"
    )
    file = stream(f"{program}>", "/Subtype /Type1C /Filter /ASCIIHexDecode")
    assert read(at(72, 700, r"e\013.org/\030\031"), file, font=font) == "eff.org/~b"


@pytest.mark.parametrize(
    ("action", "paths"),
    [
        ("/S /URI /URI (../a)", ["a"]),
        ("/S /GoToR /F (https://example.com/a.pdf)", ["a.pdf"]),
        ("/S /GoToR /F (a.pdf)", []),
        ("/S /SubmitForm /F << /FS /URL /F (https://example.com/send) >>", ["send"]),
        ("/S /GoTo /Next [<< /URI (/a) /Next << /URI (/b) >> >> << /URI (/c) >>]", ["a", "b", "c"]),
    ],
)
def test_the_links_of_actions(action, paths):
    link = f"<< /Subtype /Link /A << {action} >> >>"
    data = pdf("(Go) Tj", link, catalog="/URI << /Base (https://example.com/docs/) >>")
    found = [match.value for match in find(read_document(data))]
    assert found == [f"https://example.com/{path}" for path in paths]
