import html
import random

import pytest

from linksift import decode_entities, encode_entities, remove_duplicate_lines

TEXT = "b\r\nA\n\n b \ra\nb\n\n"


@pytest.mark.parametrize(
    ("options", "lines"),
    [
        ({}, ["b", "A", "", " b ", "a"]),
        ({"ignore_case": True}, ["b", "A", "", " b "]),
        ({"trim": True}, ["b", "A", "", "a"]),
        ({"drop_empty": True}, ["b", "A", " b ", "a"]),
        ({"sort": True, "trim": True, "drop_empty": True}, ["A", "a", "b"]),
    ],
)
def test_duplicate_lines(options, lines):
    unique = remove_duplicate_lines(TEXT, **options)
    assert list(unique.lines) == lines
    assert unique.total == unique.found + unique.repeats + unique.empty == 7


def test_counts():
    unique = remove_duplicate_lines(TEXT, trim=True, drop_empty=True)
    assert (unique.text, unique.counts, unique.repeats, unique.empty) == (
        "b\nA\na",
        (3, 1, 1),
        2,
        2,
    )
    assert remove_duplicate_lines("").total == 0


def test_encoding():
    assert encode_entities("<é '😀'>") == "&lt;&eacute; &#39;&#128512;&#39;&gt;"
    assert encode_entities("<é>", numeric=True) == "&#60;&#233;&#62;"
    assert encode_entities("<é>", non_ascii=False) == "&lt;é&gt;"


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("&amp;lt;", "&lt;"),
        ("&eacute;&#233;&#xE9;&#XE9 &copy 1", "éééé © 1"),
        ("?a=1&copy=2&region=3&notit;", "?a=1&copy=2&region=3&notit;"),
        ("&#150;&#0;&#xD800;&#x110000;", "–\ufffd\ufffd\ufffd"),
        ("&#" + "9" * 5000 + ";&#" + "0" * 20 + "65;", "\ufffdA"),
        ("& &; &#; &#x;", "& &; &#; &#x;"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_decoding(source, text):
    assert decode_entities(source) == text


@pytest.mark.parametrize("options", [{}, {"numeric": True}, {"non_ascii": False}])
def test_round_trip(options):
    chance = random.Random(1)
    pieces = ["&", "amp", "#", "x", "41", ";", "=", "\0", "\x80", "\ud800", "\r\n", "\uffff"]
    texts = ["".join(chance.choices(pieces, k=8)) for _ in range(2000)]
    for text in [*texts, "".join(map(chr, range(0x11000)))]:
        assert decode_entities(encode_entities(text, **options)) == text


def test_another_decoder_reads_what_is_encoded():
    text = "".join(map(chr, range(0x20, 0x3000)))
    assert html.unescape(encode_entities(text)) == text
