"""However a document is cut, it gives what it gives whole."""

import random

import pytest

import linksift
from file_makers import docx, run
from linksift import Document
from linksift._context import chunks

KINDS = ["url", "email", "domain", "phone"]
NOTE = '"' + "\n".join(["Met at the fair, twice", 'He said ""call, please""', "a,b,c"] * 2) + '"'


def number(rng):
    return f"202555{rng.randrange(10_000):04}"


def prose(rng):
    lines = [
        "See https://example.com/a_(b), write to jörg@example.de or call +44 20 7946 0958 today. ",
        f"Phone:\r\n{number(rng)} or {number(rng)}. Plain words about example.org go here.\r\n",
        '<p><a href="https://example.com/?a=&quot;1&quot;&amp;b=2 c!">ana&#64;example.com</a></p>',
        "请访问https://example.com/页面，或写信给ana@example.org。",
        "The report is at https://example.com/reports/first-qu\narter/summary, ana@example,com\n",
        "References: <1@example.com>\n <2@example.com>\n",
        '{"u":"https:\\/\\/example.com\\/j","tel":"2025550143"},',
    ]
    return "".join(rng.choices(lines, k=rng.randint(20, 200)))


def table(rng):
    delimiter, line_end = rng.choice(",;\t"), rng.choice(["\n", "\r\n"])
    notes = ["", "plain", NOTE, NOTE, '"' + "A long note.\n" * 700 + '"']
    columns = rng.sample(["note", "link", "phone", "account"], 4)
    rows = [columns]
    for row in range(rng.randint(2, 150)):
        note = rng.choices(notes, [20, 20, 20, 20, 1])[0]
        cells = {"note": note, "link": f"https://example.com/{row}"}
        rows.append([cells.get(column) or number(rng) * (column != "note") for column in columns])
    return "".join(delimiter.join(row) + line_end for row in rows)


def late_phones(rng):
    rows = "".join(f"Person {'x' * rng.randint(1, 40)},Berlin,\n" for _ in range(600))
    return f"name,city,phone\nAna,Rome,7\n{rows}Bo,Oslo,{number(rng)}\n"


def mail(rng):
    body = "See https://example.com/?a=3D=\n1 or an=\na@example.com now\n" * rng.randint(1, 300)
    flowed = "> https://exam \n> ple.com/flowed\n" * rng.randint(1, 300)
    return (
        f"--b-1\nContent-Type: text/plain\nContent-Transfer-Encoding: quoted-printable\n\n{body}"
        f"--b-1\nContent-Type: text/plain; format=flowed; delsp=yes\n\n{flowed}--b-1--\n"
        "https://example.com/?id=42&page=20 \nhttps://example.com/after\n"
    )


def headerless_mail(rng):
    line = "A line that is as long as a mail allows, with its link https://example.com/=\n?a=3D1\n"
    return line * rng.randint(1, 200)


def cards(rng):
    card = "BEGIN:VCARD\r\n" + "URL:https://exam\r\n ple.com/card\r\n" * rng.randint(1, 400)
    return f"{card}END:VCARD\r\nSee https://example.com/a\n and reply\n"


def long_links(rng):
    link = "https://example.com/" + "www.example.org/a@example.org/" * rng.randint(100, 900)
    return f"{link},{link}2"


@pytest.fixture
def whole_and_cut(monkeypatch):
    """The results of every kind with the document as one chunk, and then as tiny ones."""

    def results(document, size):
        monkeypatch.setattr(chunks, "CHUNK", size)
        return [linksift.extract(document, kind) for kind in KINDS]

    return lambda document, size: (results(document, 1 << 30), results(document, size))


@pytest.mark.parametrize("seed", range(6))
def test_tiny_chunks_give_what_the_whole_gives(seed, whole_and_cut):
    rng = random.Random(seed)
    makers = [prose, table, table, late_phones, mail, headerless_mail, cards, long_links]
    text = "\n\n".join(make(rng) for make in rng.sample(makers, len(makers)))
    whole, cut = whole_and_cut(text, rng.randint(900, 3000))
    assert len(list(chunks.chunks([Document(text)]))) > 20
    assert all(result.total > 10 for result in whole)
    assert cut == whole


def test_a_readers_marks_hold_in_every_chunk(whole_and_cut):
    cell = "<w:tc><w:p>{}</w:p></w:tc>".format
    link = f'<w:hyperlink r:id="l">{run("Site")}</w:hyperlink>'
    rows = [cell(run("Link")) + cell(run("Phone"))]
    rows += [cell(link) + cell(run(f"202555{row:04}")) for row in range(800)]
    body = "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in rows) + "</w:tbl>"
    document = linksift.read_document(docx(body, ("l", "hyperlink", "https://example.com/a b!")))
    whole, cut = whole_and_cut(document, 700)
    assert [(item.value, item.count) for item in whole[0].items] == [
        ("https://example.com/a b!", 800)
    ]
    assert whole[3].found == 800
    assert cut == whole


def test_quoted_notes_before_a_phone_column_lose_no_row():
    rows = (f"Person {row},{NOTE},202555{row:04}\n" for row in range(4000))
    text = "name,notes,phone\n" + "".join(rows)
    assert len(text) > chunks.CHUNK
    assert linksift.extract(text, "phone").found == 4000


def test_chunks_do_not_depend_on_how_the_text_arrives(monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK", 500)
    rng = random.Random(7)
    text = prose(rng) + long_links(rng) + " " + "a" * 40_000
    whole = list(chunks.chunks([Document(text)]))
    assert "".join(chunk.text[chunk.start : chunk.end] for chunk in whole) == text
    for size in (7, 129, 10_000):
        parts = (Document(text[at : at + size]) for at in range(0, len(text), size))
        assert list(chunks.chunks(parts)) == whole


@pytest.mark.parametrize(
    "unit",
    [
        '{"id":1,"u":"https:\\/\\/example.com\\/a","n":[1,2]},',
        "<r><u>https://example.com/a</u><v>1</v></r>",
        "https://example.com/a,",
        "[1.5,2.5],",
        "QUJD",
    ],
)
def test_one_long_line_is_never_held_whole(unit):
    parts = [Document(unit * (100_000 // len(unit)))] * 30
    assert max(len(chunk.text) for chunk in chunks.chunks(parts)) < 2 * chunks.CHUNK
