import gzip
import io
import random

import pytest

from file_makers import PNG, docx, one_of_each, packed, run
from file_text import text_of_file
from linksift import ReadError, extract
from linksift._read import MAX_DEPTH, MAX_TEXT, read_document, read_parts
from linksift._read.compose import joined
from marked import values

TEXT = "Grüße an jörg@example.com – “https://example.com/menü”\nsecond line\n"


class Trickle(io.BytesIO):
    """Gives short reads, as a pipe does."""

    def read(self, size):
        return super().read(min(size, 4099))

    def seekable(self):
        return False


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_encodings_give_the_same_text(codec, mark, line_end):
    document = read_document((mark + TEXT.replace("\n", line_end)).encode(codec))
    assert (document.text, document.encoding, document.guessed) == (TEXT, codec, False)


@pytest.mark.parametrize(
    "text", ["请访问我们的网站了解更多信息" * 9 + "a@b.cn", "Пишите: a@b.ru", "a@b.cn"]
)
@pytest.mark.parametrize("codec", ["utf-16-le", "utf-16-be"])
def test_utf16_with_little_ascii_needs_no_mark(text, codec):
    assert text_of_file(text.encode(codec)) == text


@pytest.mark.parametrize("text", [TEXT, "“https://example.com/fuß” für"])
def test_windows_1252_is_a_guess(text):
    document = read_document(text.encode("cp1252"))
    assert (document.text, document.encoding, document.guessed) == (text, "windows-1252", True)


def test_a_guess_can_be_overridden_but_a_mark_cannot():
    document = read_document("Иван".encode("cp1251"), encoding="Windows-1251")
    assert (document.text, document.guessed) == ("Иван", False)
    assert text_of_file("Иван".encode("utf-16"), encoding="windows-1251") == "Иван"


def test_a_wrong_override_is_reported():
    assert "not valid utf-8" in read_document(b"j\xf6rg", "a.txt", encoding="utf-8").warnings[0]


@pytest.mark.parametrize("label", ["nonsense", "hex", "rot13", "idna", "a\0"])
def test_unknown_encodings_are_refused(label):
    with pytest.raises(ValueError, match="unknown encoding"):
        text_of_file(b"text", encoding=label)


@pytest.mark.parametrize(
    ("text", "codec"),
    [
        ("Пишите нам: иван@example.com", "koi8-r"),
        ("Пишите нам: иван@example.com", "windows-1251"),
        ("Proszę pisać na adres paweł@example.com", "windows-1250"),
        ("Γράψτε στο νίκος@example.gr", "windows-1253"),
        ("请联系 https://example.com/页面 了解，3楼,", "gb18030"),
        ("お問い合わせは https://example.com/ページ まで", "shift_jis"),
        *((f"{name}@example.com", "cp1252") for name in ("jörg", "peña", "søren")),
        ("Hélène Lefèvre;hélène@example.com;Besançon", "cp1252"),
        ("jörg@example.de", "cp850"),
        ("Jörg Müller;jörg@example.de;Köln", "cp850"),
        ("Jörg Müller;jörg@example.de;Köln", "mac-roman"),
        ("Paweł Wiśniewski;paweł@example.pl;Łódź", "cp852"),
        ("Иван Петров;иван@example.ru", "cp866"),
        ("a" + "请访问我们的网站了解更多信息，" * 40, "gb18030"),
        ("\x1b[32mjosé@example.com\x1b[0m\x07", "cp1252"),
    ],
)
def test_an_undeclared_encoding_is_guessed(text, codec):
    document = read_document(text.encode(codec))
    assert (document.text, document.guessed, document.warnings) == (text, True, ())


@pytest.mark.parametrize("codec", ["utf-8", "cp1252"])
@pytest.mark.parametrize("separator", ["\n", " "])
def test_an_accent_deep_in_a_large_file_is_read(codec, separator):
    text = f"an ordinary line of a log{separator}" * 50_000 + "renée@example.com"
    assert text_of_file(text.encode(codec)) == text


@pytest.mark.parametrize("line", ["Ann,{}\xa0", "Email:\xa0{}", "‘{}’", "“{}”", "{}…", "Ann—{}"])
def test_the_punctuation_of_windows_is_not_taken_for_letters(line):
    data = line.format("ann@example.com").encode("cp1252")
    assert values(read_document(data), "email") == ["ann@example.com"]


def emails_and_near_misses(data, name="a.log"):
    document = read_document(data, name)
    assert document.losses == (f"{name}: some characters are not valid {document.encoding}",)
    result = extract(document, "email")
    assert {miss.reason for miss in result.unread} <= {"damaged"}
    return [item.value for item in result.items], [miss.value for miss in result.unread]


@pytest.mark.parametrize("start", [TEXT.encode(), b"\xef\xbb\xbf"])
def test_an_address_with_an_undecodable_character_is_a_near_miss(start):
    data = start + "ann@example.com renée@example.org éva@bücher.example".encode("cp1252")
    listed, near_misses = emails_and_near_misses(data)
    assert [each for each in listed if each not in TEXT] == ["ann@example.com"]
    assert near_misses == ["ren\ufffde@example.org", "\ufffdva@b\ufffdcher.example"]


def test_a_declared_utf8_is_obeyed_and_its_own_replacement_character_is_no_loss():
    start = b"From: a\nMIME-Version: 1.0\nContent-Type: text/plain; charset=utf-8\n\n"
    found = emails_and_near_misses(start + b"j\xf6rg@example.com", "a.eml")
    assert found == ([], ["j\ufffdrg@example.com"])
    assert read_document(start + "what\ufffd".encode()).warnings == ()


def test_a_wrong_guess_cuts_no_address():
    western = "Grüße aus Köln, schöne Tage für Müller\n".encode("cp1252") * 9
    data = western + "jörg@example.de åsa@example.se ann@example.com".encode("cp850")
    assert emails_and_near_misses(data) == (
        ["ann@example.com"],
        ["j\ufffdrg@example.de", "\ufffdsa@example.se"],
    )


@pytest.mark.parametrize(
    ("kind", "address"),
    [("url", "https://example.com/café"), ("url", "www.bücher.de"), ("domain", "bücher.de")],
)
def test_no_part_of_a_damaged_link_is_listed(kind, address):
    result = extract(read_document("schön grün\n".encode() + address.encode("cp1252")), kind)
    assert (result.found, len(result.unread)) == (0, 1)
    assert result.unread[0].value == address.encode("cp1252").decode(errors="replace")


def test_bad_bytes_in_a_log_do_not_spoil_the_rest():
    assert emails_and_near_misses(b"\xff\xfd\xe9\xe9 x\n" + TEXT.encode()) == (
        ["jörg@example.com"],
        [],
    )


def test_a_guess_early_in_a_stream_does_not_spoil_later_utf8():
    data = TEXT.encode("cp1252") + b"an ordinary line\n" * 20_000 + TEXT.encode()
    assert text_of_file(data).count(TEXT) == 2


@pytest.mark.parametrize(("lines", "codec"), [(1, "utf-8"), (20, "cp1251")])
def test_a_nul_does_not_make_a_text_utf16(lines, codec):
    text = "иван@example.com\n" * lines
    assert text_of_file(text.encode(codec) + bytes(2)) == f"{text}  "


def test_short_fields_that_nuls_separate_are_not_glued():
    for fields in ("123", "abcdefghijkl"):
        data = "\0".join(["https://example.com/a", *fields, "https://example.org/b"]).encode()
        assert values(read_document(data)) == ["https://example.com/a", "https://example.org/b"]


def test_a_declared_utf7_is_not_obeyed():
    text = '<html><meta charset="utf-7">ann+AEA-example.com a+b@example.com'
    assert text_of_file(text.encode()) == text
    mail = b"MIME-Version: 1.0\nContent-Type: text/plain; charset=utf-7\n\na+b@example.com"
    assert text_of_file(b"From: a\n" + mail).split()[-1] == "a+b@example.com"
    assert text_of_file(b"ann+AEA-example.com", encoding="utf-7") == "ann@example.com"


@pytest.mark.parametrize("zeros", [1, 4096, 200_000])
def test_nuls_in_a_log_separate_words(zeros):
    data = bytes(zeros) + b"a@example.com" + bytes(zeros) + b"b@example.com\n"
    assert text_of_file(data).split() == ["a@example.com", "b@example.com"]


@pytest.mark.parametrize(
    ("start", "codec"),
    [
        ('<html><meta charset="windows-1251">', "cp1251"),
        ('<meta http-equiv="Content-Type" content="text/html; charset=koi8-r">', "koi8-r"),
        ("<?xml version='1.0' encoding='Shift_JIS'?>", "cp932"),
        ('<html><meta charset="windows-1251">', "utf-8"),
        ('<html><meta charset="utf-16">', "utf-8"),
    ],
)
def test_declared_charsets(start, codec):
    assert text_of_file(f"{start}Иван".encode(codec)) == f"{start}Иван"


def test_markup_loses_only_its_own_addresses_and_keeps_its_lines():
    text = text_of_file(
        b'<!DOCTYPE svg PUBLIC "-//W3C//DTD"\n "http://www.w3.org/svg.dtd">\n'
        b"<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:x='http://a.example/'\n"
        b' xsi:schemaLocation="http://b.example/\n http://b.example/s.xsd">\n'
        b'<a href="https://example.com/">https://example.com/lo<wbr>ng</a>'
    )
    assert text.count("http") == 2
    assert text.split("\n")[5] == '<a href="https://example.com/">https://example.com/long</a>'


def test_content_comes_before_the_name():
    assert text_of_file(docx(run("Word")), "letter.txt") == "Word"
    assert (
        text_of_file(b"name,site\nAnn,a.example\n", "export.xlsx") == "name,site\nAnn,a.example\n"
    )
    assert "named .pdf but holds html" in read_document(b"<html>Not found", "a.pdf").warnings[0]


@pytest.mark.parametrize(
    "text",
    ["BMW: a.example", "MZ", "ID3 tags", "PK", "From here on\nNote: 1", "8=FIX\x019=1\x0135=A\x01"],
)
def test_text_that_resembles_another_format_is_text(text):
    assert text_of_file(text.encode()) == text


OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (PNG, "an image"),
        (b"\xff\xd8\xff\xe0", "an image"),
        (b"ID3\x03\0", "sound or video"),
        (random.Random(1).randbytes(2000), "not text"),
        (bytes(100), "only zero bytes"),
        (b"7z\xbc\xaf\x27\x1c", "archive"),
        (packed({"a.txt": "a"})[:-9], "damaged"),
        (b"a.txt".ljust(257, b"\0") + b"ustar\0", "damaged"),
        (packed({"_rels/.rels": "", "visio/document.xml": ""}), "export it as PDF"),
        (OLE + bytes(2000), "damaged"),
        (gzip.compress(TEXT.encode())[:20], "damaged"),
        (gzip.compress(PNG), "an image"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_errors_name_the_file_and_the_cause(data, cause):
    for read in (text_of_file, lambda data, name: list(read_parts(io.BytesIO(data), name))):
        with pytest.raises(ReadError, match=rf"^my\.file: .*{cause}"):
            read(data, "my.file")


def test_an_empty_office_file_is_damaged_and_an_empty_text_is_not():
    assert text_of_file(b"", "a.txt") == ""
    with pytest.raises(ReadError, match="damaged"):
        text_of_file(b"", "a.docx")


def test_gzip_members_follow_each_other():
    assert text_of_file(gzip.compress(b"one ") + bytes(9) + gzip.compress(b"two")) == "one two"


def test_gzip_nesting_is_limited():
    data = b"text"
    for _ in range(MAX_DEPTH):
        data = gzip.compress(data)
    assert text_of_file(data) == "text"
    with pytest.raises(ReadError, match="nested too deeply"):
        text_of_file(gzip.compress(data))


def test_only_a_stream_goes_past_the_size_limit():
    bomb = gzip.compress(b"a" * (1 << 20)) * 101
    with pytest.raises(ReadError, match=r"too large.*100 MB"):
        text_of_file(bomb)
    sizes = [len(part.text) for part in read_parts(io.BytesIO(bomb), "")]
    assert sum(sizes) > MAX_TEXT
    assert max(sizes) < 1 << 20


LARGE = {
    "crlf.txt": ("é\r\n" * 300_000).encode("utf-16"),
    "one-line.txt": ("é😀€" * 100_000).encode(),
    "mixed.log": TEXT.encode() * 9000 + TEXT.encode("cp1252") * 9000,
    "big.xml": b'<a\n xmlns="http://www.w3.org/a">b</a>' * 30_000,
}


@pytest.mark.parametrize("name", [*LARGE, *one_of_each()])
def test_a_stream_gives_the_same_as_the_whole(name):
    data = LARGE.get(name) or one_of_each()[name]
    for version in (data, gzip.compress(data)):
        parts = list(read_parts(Trickle(version), name))
        text, marks, *_ = joined(parts)
        assert parts[-1]._replace(text=text, marks=marks) == read_document(data, name)
        assert "w3.org" not in text
        assert "Ã" not in text
