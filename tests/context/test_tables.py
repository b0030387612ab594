import gc
import random
import sys
import weakref

import pytest

import linksift
from linksift._context import chunks, tables
from linksift._context.recognition import contexts
from linksift._document import Document

HEADER = "name,city,phone\n"
ROW = "Ana,Rome,none\n"


def test_a_header_reaches_over_more_kept_chunks_than_calls_may_be_nested(monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK", 4200)
    kept = list(contexts([Document(HEADER + ROW * 150_000)], joining=True, kept=True))
    assert len(kept) > sys.getrecursionlimit() // 3
    assert kept[-1].column_name(kept[-1].text.rindex("none")) == "phone"


def test_kept_chunks_are_not_searched_for_tables_until_one_is_asked_about(monkeypatch):
    searched, search = [], tables.headed_tables
    monkeypatch.setattr(chunks, "CHUNK", 5000)
    monkeypatch.setattr(
        tables, "headed_tables", lambda text, **more: searched.append(text) or search(text, **more)
    )
    kept = list(contexts([Document(HEADER + ROW * 5000)], joining=True, kept=True))
    assert not searched
    assert kept[-1].column_name(kept[-1].text.rindex("Rome")) == "city"
    assert len(searched) == len(kept) > 10


def test_a_look_around_a_position_agrees_with_the_search_of_every_line(monkeypatch):
    headers = ["name,city", "Name, Mail", "name\tcity", '"first\n\nold\n\nname",city']
    rows = ["Ana,Rome", "a\tb", 'Bo,"one', 'two"', "a@example.com", "555 0143 22", "a,b,c"]
    prose = ["Ana, a@example.com", 'He said, "no," and left', 'A "word"', "words", "", ""]
    lines = [*headers, *rows, *prose, "\nPlain words\n", "\nPlain\nwords\n"]
    monkeypatch.setattr(tables, "_MOST_LOOKS", 0)
    chance, answers = random.Random(1), []
    for _ in range(400):
        text = "\n".join(chance.choices(lines, k=25)).replace("\n", chance.choice(["\n", "\r\n"]))
        whole = tables.Tables(text, [], None, None)
        for position in range(0, len(text), 7):
            is_clear = position in tables.table_free_span(text, position, is_last=True)
            answers.append((is_clear, whole.is_in_table(position)))
    assert set(answers) == {(True, False), (False, True), (False, False)}


def test_a_stream_holds_few_chunks_and_keeps_its_header(monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK", 5000)
    seen = []
    for last in contexts([Document(HEADER + ROW * 10_000)], joining=True):
        seen.append(weakref.ref(last.tables))
    gc.collect()
    assert len(seen) > 20
    assert sum(each() is not None for each in seen) < 8
    assert last.column_name(last.text.rindex("none")) == "phone"


def test_a_table_goes_on_after_twenty_other_lines_and_no_more():
    def found(lines):
        text = HEADER + ROW + "A remark\n" * lines + "Bo,Oslo,55501234\n"
        return linksift.extract(text, "phone").found

    assert [found(20), found(21)] == [1, 0]


@pytest.mark.parametrize(
    "prose",
    [
        "Sadly,the shop has moved again\nand so, as I said on the phone\n\nthe map is here\n",
        "The shop now has 25,000 customers\n",
        "Hello,Ana\nThanks,Bo\n" + "We moved.\nWell, that is a long story\n" * 11,
    ],
)
def test_prose_is_no_table_that_cuts_a_link_at_its_comma(prose):
    link = "https://example.com/story/0,3604.html"
    assert [item.value for item in linksift.extract(f"{prose}{link}\n", "url").items] == [link]


def test_prose_is_no_table_that_names_an_address():
    text = "Name, please\nAs for the order, we should talk\nsoon\nWrite to me, ana@example.com\n"
    assert [item.label for item in linksift.extract(text, "email").items] == [""]


@pytest.mark.parametrize("first", ["Ana, has not told us yet", "Ana, write to ana@example.com now"])
def test_a_typed_table_may_open_with_a_wordy_row(first):
    text = f"name, email\n{first}\nBo, bo@example.com\n"
    assert linksift.extract(text, "email").items[-1].label == "Bo"
