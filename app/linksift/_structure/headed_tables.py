"""Tables with a header in pasted text, read record by record as CSV (RFC 4180)."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from linksift._structure.column_names import (
    DATA,
    LONGEST_NAME,
    LONGEST_QUOTED_NAME,
    NAME_CHARACTERS,
    are_names,
    with_second_row,
)

LONGEST_RECORD = 1 << 17  # as in Python's csv; a stray quote must not swallow a file
_MOST_ODD_LINES = 20  # between two rows of one table
_MOST_LINES_UNDER_HEADER = 5  # up to the first row
_BATCH = 1 << 12  # characters of regular rows that are passed in one step

_NAME = rf'(?:[ ]?"[^"]{{0,{LONGEST_QUOTED_NAME}}}+"|[{NAME_CHARACTERS}]{{0,{LONGEST_NAME}}}+)'
# A sentence has a space after each comma too, so such a header must have short names.
_SHORT_NAME = r'"?[^\s",;]{1,30}+(?:[ ][^\s",;]{1,30}+){0,2}"?'
_HEADER = re.compile(
    rf"""\n\ufeff?(?=
        {_NAME}(?P<plain>[\t|]|[,;](?![ ]))(?>(?:{_NAME}(?P=plain))*){_NAME}\r?\n
      | {_SHORT_NAME}(?P<spaced>[,;])[ ](?>(?:{_SHORT_NAME}(?P=spaced)[ ])*){_SHORT_NAME}[ ]?\r?\n
    )(?![^\n]*?(?:{DATA}))""",
    re.VERBOSE,
)


class Table(NamedTuple):
    """A header and the rows under it."""

    delimiter: str
    names: Sequence[str]
    start: int  # of the header
    opening_end: int  # the text up to here is enough to recognise the table
    batches: list[tuple[int, int]]  # each holds one or more whole rows
    resumes: list[int]  # the starts of the records from which the table can be read on
    end: int


class _Record(NamedTuple):
    start: int
    end: int
    delimiters: int
    spaced: bool  # a space follows most of its delimiters


def headed_tables(text: str, *, is_last: bool) -> Iterator[Table]:
    """The tables in a text that starts with a line end. Unless ``is_last``, the text goes on."""
    position = 0
    while header := _HEADER.search(text, position):
        table = _read_table(text, header, is_last)
        position = table.end if table else header.end()
        if table:
            yield table


def has_header(text: str) -> bool:
    """Whether a line of a text that starts with a line end could be a header."""
    return _HEADER.search(text) is not None


def cuts(text: str, start: int, end: int, delimiter: str) -> list[int]:
    """Where the delimiters of a record are. Those in a quoted cell are text."""
    found = _quoted_or_delimiter(delimiter).finditer(text, start, end)
    return [each.start() for each in found if each[0] == delimiter]


def row_spans(text: str, batch: tuple[int, int], delimiter: str) -> list[tuple[int, int]]:
    """The rows of one batch."""
    start, end = batch
    spans = []
    while start < end:
        spans.append((start, _record_at(text, start, delimiter, is_last=end < len(text)).end))
        start = spans[-1][1] + 1
    return spans


def _read_table(text: str, found: re.Match[str], is_last: bool) -> Table | None:
    delimiter = found["plain"] or found["spaced"]
    header = _record_at(text, found.end(), delimiter, is_last=is_last)
    if not are_names(names := _cells(text, header, delimiter)):
        return None

    def fits(record: _Record) -> bool:
        if record.end == len(text) and not is_last:  # the rest of it is in the next piece
            return record.delimiters <= header.delimiters
        return record.delimiters == header.delimiters and (record.spaced or not found["spaced"])

    first, usual_gap = header, 0
    for _ in range(_MOST_LINES_UNDER_HEADER):
        first = _record_at(text, first.end + 1, delimiter, is_last=is_last)
        if fits(first):
            break
        # Rows with too few or too many cells may come first, but no sentence or other header.
        empty = not text[first.start : first.end].strip()
        ragged = first.delimiters and not first.spaced and not found["spaced"]
        if not (empty or ragged) or _opens_table(text, first.start, is_last, same_shape=False):
            return None
        usual_gap += empty
    else:
        return None
    batches, resumes = [(first.start, first.end)], [first.start]
    regular_rows = None if found["spaced"] else _regular_rows(delimiter, header.delimiters)
    end = position = first.end
    odd_lines = 0
    while (start := position + 1) < len(text) and odd_lines <= _MOST_ODD_LINES:
        if (
            not odd_lines
            and regular_rows
            and (run := regular_rows.match(text, start, start + _BATCH))
        ):
            batches.append((start, position := run.end() - 1))
        else:
            record = _record_at(text, start, delimiter, is_last=is_last)
            position = record.end
            # A row that only lacks cells must not pass for the next table's header.
            apart = odd_lines > usual_gap or not 0 < record.delimiters <= header.delimiters
            if apart and _opens_table(text, start, is_last, same_shape=fits(record)):
                break
            if fits(record):
                batches.append((start, position))
            # Some programs leave out a row's last cells when they are empty.
            elif record.spaced or not 1 < record.delimiters < header.delimiters:
                odd_lines += 1
                continue
        resumes.append(start)
        end, odd_lines = position, 0
    all_names = with_second_row(names, _cells(text, first, delimiter))
    return Table(delimiter, all_names, header.start, first.end, batches, resumes, end)


def _opens_table(text: str, start: int, is_last: bool, *, same_shape: bool) -> bool:
    """Whether a line is the next table's header. A row with an empty cell is not."""
    if not (found := _HEADER.match(text, start - 1)):
        return False
    delimiter = found["plain"] or found["spaced"]
    header = _record_at(text, found.end(), delimiter, is_last=is_last)
    names = _cells(text, header, delimiter)
    first = _record_at(text, header.end + 1, delimiter, is_last=is_last)
    return (
        first.delimiters == header.delimiters
        and are_names(names)
        and (all(names) or not same_shape)
    )


def _record_at(text: str, start: int, delimiter: str, *, is_last: bool) -> _Record:
    end = line_end if (line_end := text.find("\n", start)) >= 0 else len(text)
    unquoted = text[start:end]
    if '"' in unquoted:
        whole = _record(delimiter).match(text, start, start + LONGEST_RECORD)
        assert whole  # the pattern may match nothing
        # Only the end of a piece excuses a quote that is never closed.
        if whole["open"] is None or (whole.end() == len(text) and not is_last):
            end = max(end, whole.end())
            unquoted = _quoted(delimiter).sub("", text[start:end])
    count = unquoted.count(delimiter)
    return _Record(start, end, count, not count or 2 * unquoted.count(f"{delimiter} ") > count)


def _cells(text: str, record: _Record, delimiter: str) -> list[str]:
    edges = [record.start - 1, *cuts(text, record.start, record.end, delimiter), record.end]
    return [text[before + 1 : after].strip(' "\r') for before, after in pairwise(edges)]


def _quoted_cell(delimiter: str) -> str:
    """A quote opens a cell only at its start, and closes it only at its end."""
    return (
        rf'"(?:(?<![^\n\ufeff{delimiter}]")|(?<=[{delimiter}] "))(?>(?:[^"]++|"")*)'
        rf'(?:"(?![ ]?[^ \r\n{delimiter}])|(?P<open>\Z))'
    )


@lru_cache(maxsize=64)
def _regular_rows(delimiter: str, delimiters: int) -> re.Pattern[str]:
    cell = rf'(?>"[^"]*+"(?>(?:"[^"]*+")*)\r?|[^"\n{delimiter}]*+)'
    return re.compile(rf"(?>(?:(?:{cell}[{delimiter}]){{{delimiters}}}{cell}\n)+)")


@cache
def _quoted(delimiter: str) -> re.Pattern[str]:
    return re.compile(_quoted_cell(delimiter))


@cache
def _quoted_or_delimiter(delimiter: str) -> re.Pattern[str]:
    return re.compile(f"[{delimiter}]|{_quoted_cell(delimiter)}")


@cache
def _record(delimiter: str) -> re.Pattern[str]:
    return re.compile(rf'(?>(?:[^\n"]++|{_quoted_cell(delimiter)}|")*)')
