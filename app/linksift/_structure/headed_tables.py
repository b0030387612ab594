"""Tables with a header in pasted text, read record by record as CSV (RFC 4180)."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from linksift._structure.headers import (
    DATA,
    LONGEST_NAME,
    LONGEST_QUOTED_NAME,
    NAME_CHARACTERS,
    are_names,
    with_second_row,
)

LONGEST_RECORD = 1 << 17  # as in Python's csv; a stray quote must not swallow a file
_MOST_ODD_LINES = 20  # between two rows of one table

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
    rows: list[tuple[int, int]]
    resumes: list[int]  # the starts of the records from which the table can be read on
    end: int


class _Record(NamedTuple):
    start: int
    end: int
    delimiters: int
    spaced: bool  # a space follows each delimiter


def headed_tables(text: str, *, is_last: bool) -> Iterator[Table]:
    """The tables in a text that starts with a line end. Unless ``is_last``, the text goes on."""
    position = 0
    while header := _HEADER.search(text, position):
        table = _read_table(text, header, is_last)
        position = table.end if table else header.end()
        if table:
            yield table


def cuts(text: str, start: int, end: int, delimiter: str) -> list[int]:
    """Where the delimiters of a record are. Those in a quoted cell are text."""
    found = _quoted_or_delimiter(delimiter).finditer(text, start, end)
    return [each.start() for each in found if each[0] == delimiter]


def _read_table(text: str, found: re.Match[str], is_last: bool) -> Table | None:
    delimiter = found["plain"] or found["spaced"]
    records = _records(text, found.end(), delimiter, is_last)
    header = next(records)
    names: Sequence[str] = _cells(text, header, delimiter)
    if not are_names(names):
        return None
    rows: list[tuple[int, int]] = []
    resumes: list[int] = []
    end = opening_end = header.end
    odd_lines = usual_gap = 0
    for record in records:
        unfinished = record.end == len(text) and not is_last
        fits = record.delimiters == header.delimiters and (record.spaced or not found["spaced"])
        if not rows and not (fits or unfinished):
            if odd_lines or text[record.start : record.end].strip():
                return None  # a row follows a header, across one empty line at most
        elif rows and (odd_lines > usual_gap or record.delimiters > header.delimiters):
            if _opens_table(text, record, delimiter if fits else None, is_last):
                break
        elif rows and not record.delimiters and _opens_table(text, record, None, is_last):
            break
        # Some programs leave out a row's last cells when they are empty.
        short = 1 < record.delimiters < header.delimiters and not record.spaced
        if fits or (unfinished and record.delimiters < header.delimiters):
            if not rows:
                names = with_second_row(names, _cells(text, record, delimiter))
                opening_end, usual_gap = record.end, odd_lines
            rows.append((record.start, record.end))
        elif not short:
            if (odd_lines := odd_lines + 1) > _MOST_ODD_LINES:
                break
            continue
        resumes.append(record.start)
        end, odd_lines = record.end, 0
    if not rows:
        return None
    return Table(delimiter, names, found.end(), opening_end, rows, resumes, end)


def _opens_table(text: str, record: _Record, same_shape: str | None, is_last: bool) -> bool:
    """Whether a record is the next table's header. A row with an empty cell is not."""
    found = _HEADER.match(text, record.start - 1)
    if not found or (same_shape and not all(_cells(text, record, same_shape))):
        return False
    delimiter = found["plain"] or found["spaced"]
    records = _records(text, found.end(), delimiter, is_last)
    header, first = next(records), next(records, None)
    return (
        first is not None
        and first.delimiters == header.delimiters
        and are_names(_cells(text, header, delimiter))
    )


def _records(text: str, start: int, delimiter: str, is_last: bool) -> Iterator[_Record]:
    while start < len(text):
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
        yield _Record(start, end, count, unquoted.count(f"{delimiter} ") == count)
        start = end + 1


def _cells(text: str, record: _Record, delimiter: str) -> list[str]:
    edges = [record.start - 1, *cuts(text, record.start, record.end, delimiter), record.end]
    return [text[before + 1 : after].strip(' "\r') for before, after in pairwise(edges)]


def _quoted_cell(delimiter: str) -> str:
    """A quote opens a cell only at its start, and closes it only at its end."""
    return (
        rf'"(?:(?<![^\n\ufeff{delimiter}]")|(?<=[{delimiter}] "))(?>(?:[^"]++|"")*)'
        rf'(?:"(?![ ]?[^ \r\n{delimiter}])|(?P<open>\Z))'
    )


@cache
def _quoted(delimiter: str) -> re.Pattern[str]:
    return re.compile(_quoted_cell(delimiter))


@cache
def _quoted_or_delimiter(delimiter: str) -> re.Pattern[str]:
    return re.compile(f"[{delimiter}]|{_quoted_cell(delimiter)}")


@cache
def _record(delimiter: str) -> re.Pattern[str]:
    return re.compile(rf'(?>(?:[^\n"]++|{_quoted_cell(delimiter)}|")*)')
