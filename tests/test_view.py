import pytest

import tallies
from linksift._export.rows import rows as export_rows
from linksift._results import view as views
from linksift._results.sources import Source

FIRST = "https://b.org/Z\rhttps://x.a.com/1\r\nhttps://nota.com/?utm_source=1\nhttps://x.a.com/1"
SECOND = "\nhttps://u:p@A.com/2 https://b.org/Z https://b.org/Z https://x.a.com/3 https://x.a.com/4"


def tally_of(**options):
    return tallies.tally_of(FIRST, "", SECOND, **options)


@pytest.mark.parametrize(
    ("view", "items"),
    [
        ({}, [0, 1, 2, 3, 4, 5]),
        ({"contains": "/z"}, [0]),
        ({"excludes": "X.A"}, [0, 2, 3]),
        ({"domain": "a.com"}, [1, 3, 4, 5]),
        ({"domain": "https://B.org/, *.nota.com"}, [0, 2]),
        ({"exclude_domain": "@a.com"}, [0, 2]),
        ({"flagged": "only"}, [3]),
        ({"flagged": "hide"}, [0, 1, 2, 4, 5]),
        ({"order": "az"}, [0, 2, 3, 1, 4, 5]),
        ({"order": "count", "excludes": "b.org"}, [1, 2, 3, 4, 5]),
        ({"group": True}, [1, 4, 5, 0, 2, 3]),
    ],
)
def test_select(view, items):
    assert views.select(tally_of(), **view) == items


@pytest.mark.parametrize(
    ("typed", "left", "unclear"),
    [
        ("a.com;b.org", "di", []),
        ("a.com，b.org", "di", []),
        ("  @a.com \t *@b.org, ", "di", []),
        ("https://a.com/x,y;z?to=a@b.org,b.org", "di", []),
        ("ANA@a.com", "bo cy di", []),
        ('"Lima, Ana" <ana@a.com>; Bo Berg <mailto:bo@x.a.com>', "cy di", []),
        ("di@xn--bcher-kva.example", "ana bo cy", []),
        ("https://ana@b.org/", "ana bo di", []),
        (".org com", "di", []),
        ("example", "ana bo cy", []),
        ("acme ana@ @ a..com b.org", "ana bo di", ["acme", "ana@", "@", "a..com"]),
    ],
)
def test_a_domain_filter_takes_what_people_type(typed, left, unclear):
    text = "ana@a.com bo@x.a.com cy@b.org di@bücher.example"
    tally = tallies.tally_of(text, kind="email")
    items = views.select(tally, exclude_domain=typed)
    assert [tally.values[item].partition("@")[0] for item in items] == left.split()
    assert sorted(items + views.select(tally, domain=typed)) == [0, 1, 2, 3]
    assert views.unclear_terms(tally, typed) == unclear


def test_top_hosts_count_repeats():
    assert views.top_hosts(tally_of(), range(6), 2) == [("x.a.com", 4), ("b.org", 3)]


def test_rows_know_their_file_line_and_original():
    rows = list(export_rows(tally_of(strip_tracking=True), [2, 3]))
    assert [(row.value, row.file, row.line, row.notes) for row in rows] == [
        ("https://nota.com/", "file 0", 3, ()),
        ("https://u:p@A.com/2", "file 2", 2, ("credentials",)),
    ]
    assert rows[0].original == "https://nota.com/?utm_source=1"


def test_spans_across_sources():
    tally = tally_of()
    spans = [(matches.source.id, *matches.span(row)) for matches, row in tally.matches_of(0)]
    assert spans == [(0, 0, 15), (2, 21, 36), (2, 37, 52)]
    assert [*tally.spans_in(Source("file 2", 2), 30, 38)] == [(0, 21, 36), (0, 37, 52)]
    assert [*tally.spans_in(Source("file 1", 1), 0, 100)] == []
