import io

import pytest
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject, TextStringObject

from file_makers import PNG, aes_pdf, pdf, pdf_link
from file_text import text_of_file
from linksift import ReadError
from linksift._read import read_document
from marked import values

SHOP = "https://example.com/"
SHAPE_LINK = (
    r"{\sp{\sn pihlShape}{\sv {\*\hl{\hlfr words}{\hlsrc https://example.com/}{\hlloc top}}}}"
)


def rewritten(data, change):
    writer, buffer = PdfWriter(clone_from=io.BytesIO(data)), io.BytesIO()
    change(writer)
    writer.write(buffer)
    return buffer.getvalue()


def test_a_printed_link_with_its_annotation_counts_once():
    links = [pdf_link("https://example.com/"), pdf_link("https://example.org/café")]
    document = read_document(pdf("(See https://example.com. Shop) Tj", *links))
    assert document.text == "See https://example.com. Shop\nhttps://example.org/café"
    assert document.hidden_links == 1


def test_a_wrapped_link_is_made_whole_by_its_annotation():
    content = "(See https://example.com/lo) Tj 0 -20 Td (ng/path, then) Tj"
    link = pdf_link("https://example.com/long/path")
    assert text_of_file(pdf(content, link, link)) == "See https://example.com/long/path, then"


def test_a_footnote_number_is_no_part_of_a_link():
    content = "(https://example.com/a) Tj /F 7 Tf 4 Ts (1) Tj"
    assert text_of_file(pdf(content)) == "https://example.com/a 1"


def test_comments_and_form_values_are_read():
    notes = ["<< /Subtype /Text /Contents (one) >>", "<< /Subtype /Widget /V (two) >>"]
    assert text_of_file(pdf("", *notes)).split() == ["one", "two"]


def test_attachments_are_read_or_reported():
    def attach(writer):
        writer.add_attachment("a.txt", b"ann@example.com")
        writer.add_attachment("b.png", PNG)

    document = read_document(rewritten(pdf("(Text) Tj"), attach), "a.pdf")
    assert document.text.split() == ["Text", "ann@example.com"]
    assert document.warnings == ("a.pdf > b.png: an image, not text",)


def test_files_that_are_pinned_to_a_page_are_read_once_each():
    def attach(writer):
        listed = writer.add_attachment("a.txt", b"listed").pdf_object
        files = [listed, DictionaryObject({NameObject("/F"): TextStringObject("only named")})]
        for name, data in (("bad.docx", b"PK\x03\x04"), ("b.txt", b"pinned")):
            stream = DecodedStreamObject()
            stream.set_data(data)
            versions = DictionaryObject({NameObject("/F"): writer._add_object(stream)})
            entries = {NameObject("/F"): TextStringObject(name), NameObject("/EF"): versions}
            files.append(DictionaryObject(entries))
        for file in files:
            writer.add_annotation(0, {"/Subtype": "/FileAttachment"})[NameObject("/FS")] = file

    document = read_document(rewritten(pdf("(Text) Tj"), attach), "a.pdf")
    assert document.text.split() == ["Text", "listed", "pinned"]
    assert document.warnings == ("a.pdf > bad.docx: the file is damaged or incomplete",)


def test_a_pdf_with_no_text_is_an_error():
    with pytest.raises(ReadError, match="no text"):
        text_of_file(pdf(""))


def test_a_damaged_page_is_not_passed_over(capsys):
    data = pdf("(Some text on the page) Tj", pdf_link("https://example.com/"))
    at = data.index(b"stream\n") + 9
    document = read_document(data[:at] + b"\xff" * 8 + data[at + 8 :])
    assert document.text == "https://example.com/"
    assert "damaged" in document.warnings[0]
    assert capsys.readouterr().err == ""


def test_only_a_password_to_open_stops_reading():
    data = pdf("(Text) Tj")
    assert text_of_file(rewritten(data, lambda writer: writer.encrypt("", "owner"))) == "Text"
    with pytest.raises(ReadError, match="encrypted"):
        text_of_file(rewritten(data, lambda writer: writer.encrypt("secret")))


@pytest.mark.parametrize("algorithm", ["AES-128", "AES-256-R5"])
def test_only_a_password_to_open_stops_reading_aes(algorithm):
    data = pdf("(Text) Tj", pdf_link(SHOP))
    assert text_of_file(aes_pdf(data, algorithm)) == f"Text\n{SHOP}"
    with pytest.raises(ReadError, match="encrypted"):
        text_of_file(aes_pdf(data, algorithm, password="secret"))


def test_a_pdf_for_a_certificate_is_called_encrypted():
    data = rewritten(pdf("(Text) Tj"), lambda writer: writer.encrypt("", "owner"))
    with pytest.raises(ReadError, match="encrypted"):
        text_of_file(data.replace(b"/Standard", b"/A.PubSec"))


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"ann@{\b exa}" "\r\n" r"mple.com\par b", "ann@example.com\nb"),
        (r"j\'f6rg \u1048?\uc2\u1074\'3f\'3fa \uc0\u-10179\u-8704", "jörg Ивa 😀"),
        (r"{\fonttbl{\f1\fcharset204 Arial;}}\f1\'c8\'e2", "Ив"),
        (r"\ansicpg932\'93\'fa", "日"),
        (r"a\-b\_c", "ab-c"),
        (r"a{\deleted old}b", "ab"),
        (r"a\cell b\cell\row", "a\tb\t\n"),
        (r"{\*\xmlnstbl{\xmlns1 http://a.example}}{\pict\bin2 }}}a", "a"),
        (r"{\object{\*\objdata\bin3 {\{}{\result a}}", "a"),
        (r"a{\upr{?}{\*\ud{\u1078?}}}b{\info{\upr{\title ?}{\*\ud{\title c}}}}", "aжb"),
        (
            r'{\field{\*\fldinst HYPERLINK "http://a.example/{\upr{?}{\*\ud \u1078?}}b"}Go}',
            "Go http://a.example/жb",
        ),
        (rf"a{{\shp{{\*\shpinst{SHAPE_LINK}}}{{\shprslt{SHAPE_LINK}}}}}b", f"ab\n{SHOP}#top\n"),
        (rf'{{\field{{\*\fldinst HYPERLINK "{SHOP}#top"}}{{\pict{SHAPE_LINK}}}}}', f"{SHOP}#top"),
        (r"a{\footnote note}b{\header top}\par", "ab\nnote\ntop\n"),
        (r"{\shp{\*\shpinst{\sp{\sn a}}{\shptxt box}}{\shprslt box}}", "box\n"),
        (
            r'{\field{\*\fldinst{HYPERLINK "https://a.}{example/" \\l "x"}}{\fldrslt Go}}on',
            "Go https://a.example/#x on",
        ),
        (
            r'{\field{\*\fldinst HYPERLINK "https://a.example/"}{\fldrslt https://a.example}}',
            "https://a.example",
        ),
    ],
)
def test_rtf(source, text):
    assert text_of_file(rb"{\rtf1 %s}" % source.encode()) == text


def test_cut_rtf_is_an_error():
    with pytest.raises(ReadError, match="incomplete"):
        text_of_file(rb"{\rtf1 https://example.com/cu")


def test_rtf_that_lacks_only_closing_braces_is_read_with_a_warning():
    document = read_document(rb"{\rtf1{\pict\bin3 a}b}{{\footnote note}{text}")
    assert (document.text, document.warnings[0].code) == ("text\nnote\n", "partly_damaged")


@pytest.mark.parametrize(
    ("target", "domains"),
    [
        ("example.com/", ["example.com"]),
        ("example.co.uk", ["example.co.uk"]),
        ("example.de", ["example.de"]),
        ("ann@example.org", ["example.org"]),
        *((file, []) for file in ("report.docx", "notes.md", "run.py", "a.zip", "../a.com/b")),
    ],
)
def test_a_target_that_was_typed_with_no_scheme(target, domains):
    source = rb'{\rtf1{\field{\*\fldinst HYPERLINK "%s"}{\fldrslt Go}}}' % target.encode()
    assert values(read_document(source), "domain") == domains
