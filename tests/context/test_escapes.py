import pytest

from linksift import read_document
from marked import check, unmarked, values

MAIL = "Content-Transfer-Encoding: quoted-printable\r\n\r\n"


@pytest.mark.parametrize(
    ("example", "value"),
    [
        ("&lt;⟦https://example.com/?a=1&amp;b=&#x32;⟧&gt;", "https://example.com/?a=1&b=2"),
        ("&quot;⟦https&#58;//example.com/caf&eacute;⟧&quot;", "https://example.com/café"),
        ("⟦https://example.com/?a&copy=1&notes;b=1⟧", "https://example.com/?a&copy=1&notes;b=1"),
        ("⟦https://example.com/a%20b%26c⟧", "https://example.com/a%20b%26c"),
        (r'"⟦https:\/\/example.com\/caf\u00e9⟧\r\n"', "https://example.com/café"),
        (r'"{\"a\":\"⟦https:\\\/\\\/example.com\\\/a⟧\\nb\"}"', "https://example.com/a"),
        (r"\u003ca href=\"⟦https://example.com/?a\u0026amp;b⟧\"", "https://example.com/?a&b"),
        (r'"⟦https://example.com/\ud842\udfb7⟧"', "https://example.com/𠮷"),
        (r"b'⟦https://example.com/caf\xc3\xa9⟧'", "https://example.com/café"),
        (r"url=⟦https\://example.com/a\?b\=1⟧", "https://example.com/a?b=1"),
        (r"\033[4m⟦https://example.com/a⟧\033[0m", "https://example.com/a"),
        ("⟦https://\x1b[01;31m\x1b[Kexample\x1b[m.com/a⟧\x1b[0m", "https://example.com/a"),
        (
            MAIL + "⟦https://example.com/caf=C3=\r\n=A9?a=3D1⟧=20\r\n",
            "https://example.com/café?a=1",
        ),
        ('<a href=3D"⟦https://exam=\nple.com/?a=3D1⟧">', "https://example.com/?a=1"),
        ("⟦https://example.com/?a=41&b=3D⟧", "https://example.com/?a=41&b=3D"),
        (
            MAIL + "a\r\n--part-1\r\nContent-Type: text/plain\r\n\r\n⟦https://example.com/?a=41⟧",
            "https://example.com/?a=41",
        ),
        (
            "The Content-Transfer-Encoding: quoted-printable header\n\n⟦https://example.com/?a=41⟧",
            "https://example.com/?a=41",
        ),
        (
            "⟦https://example.com/?cat=3D-print&a=⟧\nAnd so on",
            "https://example.com/?cat=3D-print&a=",
        ),
        ("^[[36m⟦https://example.com/a⟧^[[0m^M\n", "https://example.com/a"),
        (
            "⟦https://example.com/<mark>docs</mark>/a<wbr>b⟧<b>New</b>",
            "https://example.com/docs/ab",
        ),
        ("BEGIN:VCARD\r\nURL:⟦https://exam\r\n ple.com/a⟧\r\nEND:VCARD", "https://example.com/a"),
    ],
)
def test_escapes_are_undone_and_spans_point_into_the_original(example, value):
    check(example, "url")
    assert values(unmarked(example)) == [value]


def test_with_decode_off_the_same_links_are_listed_as_written():
    text = r'"https:\/\/example.com\/a\n" https://example.com/?a&amp;b&nbsp;c'
    assert values(text, decode=False) == [
        r"https:\/\/example.com\/a",
        "https://example.com/?a&amp;b",
    ]


def test_percent_escapes_are_undone_in_mailto_links_only():
    text = "mailto:j%C3%B6rg%40example.com and a%2Bb@example.com"
    assert values(text, "email") == ["jörg@example.com", "a%2Bb@example.com"]


QUERY = "https://example.com/?id=42&page=20"
SOFT_BREAK = "A line that is as long as a mail allows, with its link https://example.com/=\n?a=3D1"
PART = "--b1\nContent-Type: text/plain\n" + MAIL


@pytest.mark.parametrize(
    "before",
    [
        '<a href=3D"x"> ',
        '<a href=3D"x">\n',
        '<a href=3D"x">\n\n',
        SOFT_BREAK + "\n",
        MAIL + "A body.\n\nAnd a note that someone added: ",
        PART + "A body.\n--b1--\n",
        "BEGIN:VCARD\nNOTE;ENCODING=QUOTED-PRINTABLE:=C3=A9\nEND:VCARD\n",
    ],
)
def test_quoted_printable_stays_inside_its_region(before):
    assert values(f"{before}{QUERY}")[-1] == QUERY
    assert values(f"{QUERY}\n\n{before}")[0] == QUERY


def test_an_attribute_speaks_only_for_its_paragraph():
    link = "https://example.com/?colour=3D3D3D"
    assert values(f'{link}\n\nIt shows <a href=3D"x">.\n\n{link}') == [link, link]


@pytest.mark.parametrize(
    "line", ["-----------\n", "-----Original Message-----", "Content-Type: a/b"]
)
def test_only_its_boundary_ends_a_part(line):
    assert values(f"{PART}Hello\n{line}\nhttps://example.com/?a=3D1") == [
        "https://example.com/?a=1"
    ]


@pytest.mark.parametrize("end", ["END:VCARD\n", "\n"])
def test_lines_are_folded_only_inside_a_card(end):
    card = f"BEGIN:VCARD\nURL:⟦https://exam\n ple.com/card⟧\n{end}"
    prose = "See ⟦https://example.com/a⟧\n and reply\n"
    check(prose * 100 + card + prose, "url")


def test_a_pasted_card_may_have_quoted_printable_values():
    card = "BEGIN:VCARD\nEMAIL;ENCODING=QUOTED-PRINTABLE:j=C3=B6rg@exa=\nmple.com\nEND:VCARD"
    assert values(card, "email") == ["jörg@example.com"]


@pytest.mark.parametrize("encoding", ["7bit", "quoted-printable"])
@pytest.mark.parametrize(
    ("parameters", "body", "kind", "found"),
    [
        ("; delsp=yes", "https://exam \nple.com/a  \nb", "url", ["https://example.com/a"]),
        ("; DelSp=Yes", ">> https://exam \n>> ple.com/a \n> b", "url", ["https://example.com/a"]),
        ("; delsp=yes", "https://example.com/a \n-- \nAnn", "url", ["https://example.com/a"]),
        ("", "https://example.com/a \nb", "url", ["https://example.com/a"]),
        ("", "> Call +44 20 7946 \n> 0958 today", "phone", ["+44 20 7946 0958"]),
    ],
)
def test_pasted_flowed_mail_reads_like_its_file(encoding, parameters, body, kind, found):
    source = (
        f"From: Ann\nContent-Type: text/plain; charset=utf-8;\n format=flowed{parameters}\n"
        f"Content-Transfer-Encoding: {encoding}\n\n"
        + (body if encoding == "7bit" else body.replace(" \n", "=20\n"))
    )
    assert values(source, kind) == found
    assert values(source.replace("\n", "\r\n"), kind) == found
    assert values(read_document(source.encode(), "a.eml"), kind) == found


def test_a_link_typed_with_backslashes_has_no_escapes():
    assert values(r"At https:\\news.example.com\today", "domain") == ["news.example.com"]
