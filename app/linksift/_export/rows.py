"""Results as the rows of an export."""

from collections.abc import Iterable, Iterator, Sequence

from linksift._export.table import Row, UnreadRow
from linksift._results.columns import Results
from linksift._results.matches import NearMissRow, as_reported
from linksift._results.places import in_english
from linksift._results.tally import Tally
from linksift._results.view import scope_of


def rows(results: Results, items: Iterable[int], *, labelled: bool = True) -> Iterator[Row]:
    for item in items:
        file, line, place = results.location(item)
        notes = results.notes(item)
        yield Row(
            results.options.kind,
            results.values[item],
            results.count(item),
            file,
            line,
            notes,
            results.original(item),
            results.suggestions(item) if notes else (),
            results.label(item) if labelled else "",
            in_english(place) if place else "",
            scope_of(results, item),
            results.spellings(item),
        )


def bare_rows(results: Results, items: Iterable[int]) -> Iterator[Row]:
    """For the formats that hold values alone. Notes and places are most of a row's cost."""
    return (Row(results.options.kind, results.values[item], 0, "", 0, (), "") for item in items)


def unread_row(kind: str, miss: NearMissRow) -> UnreadRow:
    *start, place = miss
    return UnreadRow._make([kind, *start, in_english(place)])


def unread_rows(tallies: Sequence[Tally]) -> Iterator[UnreadRow]:
    for tally in tallies:
        for miss in as_reported(tally.near_misses, (each.options for each in tallies)):
            yield unread_row(tally.options.kind, miss)
