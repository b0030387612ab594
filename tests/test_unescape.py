import pytest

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
