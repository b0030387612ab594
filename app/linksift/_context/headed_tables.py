"""Tables with a header in pasted text, read record by record as CSV (RFC 4180)."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise, repeat, takewhile
from operator import mul
from typing import NamedTuple

from linksift._context.column_names import (
    DATA,
    LONGEST_NAME,
    LONGEST_QUOTED_NAME,
    NAME_CHARACTERS,
    are_names,
    with_second_row,
)

LONGEST_CARRIED_CELL = 1000  # into the next chunk, which needs only a row's names and marks
_MOST_ODD_LINES = 20  # between two rows of one table
_WIDEST_GAP = 2  # empty lines that may stand under each row; a longer run counts as one more
_LONG_RECORD = 1 << 17  # a quote that closes later than this may be a stray one
_MOST_LINES_UNDER_HEADER = 5  # up to the first row
_MOST_WORDS_IN_SHORT_CELL = 3
_NEAR = 1 << 14  # characters
_BATCH = 1 << 12  # characters of regular rows that are passed in one step

_NAME = rf'(?:[ ]?"[^"]{{0,{LONGEST_QUOTED_NAME}}}+"|[{NAME_CHARACTERS}]{{0,{LONGEST_NAME}}}+)'
# A sentence has a space after each comma too, so such a header must have short names.
_SHORT_NAME = r'"?[^\s",;<=>@]{1,30}+(?:[ ][^\s",;]{1,30}+){0,2}"?'
# These two only turn lines away sooner: the first is quick, and the second spares a reading.
_MAY_HAVE_CELLS = (
    rf'(?![ ]{{2,}}+["<])(?=[^\n<>])(?=[^\n\t,;|"<=>@]{{0,{LONGEST_NAME}}}+'
    r'(?:[\t,;|][^\n]|"(?:(?<![^\n\ufeff]")|(?<=[\n\ufeff][ ]")|[,;])))(?!.*:(?<=\d:)\d\d:)'
)
_TWO_WORDED = r'(?=[^\n"]*+"|(?>[^\n]*?[^\W\d])[^\n\t,;|]*+[^\n]*?[^\W\d])'
_HEADER = re.compile(
    rf"""\n\ufeff?{_MAY_HAVE_CELLS}(?=
        {_NAME}(?P<plain>[\t|]|[,;](?![ ]))(?>(?:{_NAME}(?P=plain))*){_NAME}\r?\n
      | {_SHORT_NAME}(?P<spaced>[,;])[ ](?>(?:{_SHORT_NAME}(?P=spaced)[ ])*){_SHORT_NAME}[ ]?\r?\n
    ){_TWO_WORDED}(?![^\n]*?(?:{DATA}))""",
    re.VERBOSE,
)
# Prose has many lines that could be headers, and these pass the lines under them unread.
_ABOVE_ONE_CELL = {each: re.compile(rf'[^\n"]*+\n\s*+[^\n"{each}]++\n') for each in ",;"}
_LINES_OF_ONE_CELL = re.compile(r'(?>(?:[ ]*+[^\s",;|][^\n"\t,;|]*+\n)+)')
_EMPTY_LINES = re.compile(r"(?>(?:[ \r]*+\n)+)")
_COMMAS_OF_NUMBERS_ONLY = re.compile(r"(?>(?:[^\n,]++|(?<=\d),\d{3}\b)*)\n")  # "25,000 users"
# Between empty lines, and with no line that could be a row. It ends any table.
_PLAIN_PARAGRAPH = re.compile(r'\n\r?\n(?>(?:[^\s\d+(,;|"@][^\n\t,;|"@]*+\n){1,20})(?=\r?\n)')
_MAY_OPEN_CELL = re.compile(r'(?<![^\n\ufeff\t,;|"])"|(?<=[\t,;|] )"')
_MAY_HOLD_RESULT = re.compile(r"@|\w\.\w|\d(?:\D{0,2}\d){5}")
_EMAIL = re.compile(r"[^\s@/<]++@[^\s@/]++")
_NUMBER = re.compile(r"\+?[\d(][\d ()./-]{6,}+")


class Table(NamedTuple):
    """A header and the rows under it."""

    delimiter: str
    names: Sequence[str]
    start: int  # of the header
    opening_end: int  # the text up to here is enough to recognise the table
    batches: list[tuple[int, int]]  # each holds one or more whole rows
    resumes: list[int]  # the starts of the records from which the table can be read on
    end: int
    usual_gap: int  # empty lines between two rows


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


def table_free_span(text: str, position: int, *, is_last: bool) -> range:
    """Up to the end of a position's line, if the text nearby shows that no table is open there."""
    end = text.find("\n", position) + 1 or len(text)
    paragraphs = _PLAIN_PARAGRAPH.finditer(text, max(0, position - _NEAR), position)
    starts = reversed([paragraph.end() for paragraph in paragraphs])
    if not (start := next((at for at in starts if _is_outside_quotes(text, at)), None)):
        return range(0)
    limit = end if _is_outside_quotes(text, end) else len(text)  # a quoted name may hold line ends
    found = _HEADER.finditer(text, start, limit)
    headers = takewhile(lambda header: header.start() < end, found)
    has_table = any(_read_table(text, header, is_last) for header in headers)
    return range(0) if has_table else range(start, end)


def _is_outside_quotes(text: str, position: int) -> bool:
    """A quoted cell may hold paragraphs. With no quote before here, one may have carried over."""
    quote = text.rfind('"', 0, position)
    return quote >= 0 and not _MAY_OPEN_CELL.match(text, quote)


def has_header(text: str) -> bool:
    """Whether a line of a text that starts with a line end could be a header."""
    return _HEADER.search(text) is not None


def masked(records: str, delimiter: str) -> str:
    """Records with their quoted cells blanked, since delimiters and line ends there are text."""
    if '"' not in records:
        return records
    parts = _quoted(delimiter).split(records)
    del parts[2::3]  # the group for an open quote
    parts[1::2] = map(mul, repeat("_"), map(len, parts[1::2]))
    return "".join(parts)


def without_long_cells(records: str, delimiter: str) -> str:
    """Records with a stand-in for each long cell. If the last one's quote is open, it stays so."""
    parts: list[str] = []
    done = 0
    long_cell = rf"(?<![^\n{delimiter}])[^\n{delimiter}]{{{LONGEST_CARRIED_CELL},}}+"
    for found in re.finditer(long_cell, masked(records, delimiter)):
        cell = records[found.start() : found.end()]
        is_quoted = cell.startswith(('"', ' "'))
        stand_in = '"…' + '"' * (cell.count('"') % 2 == 0) if is_quoted else "…"
        parts += records[done : found.start()], stand_in
        done = found.end()
    return "".join([*parts, records[done:]])


def cuts(line: str, delimiter: str, start: int) -> list[int]:
    """Where the delimiters are in a masked line, which has that start."""
    cut = start - 1
    return [cut := cut + len(cell) + 1 for cell in line.split(delimiter)[:-1]]


def _read_table(text: str, found: re.Match[str], is_last: bool) -> Table | None:
    if found["spaced"] and _ABOVE_ONE_CELL[found["spaced"]].match(text, found.end()):
        return None
    if found["plain"] == "," and _COMMAS_OF_NUMBERS_ONLY.match(text, found.end()):
        return None
    reader = _TableReader(text, found, is_last)
    if not are_names(reader.names) or not (first := reader.first_row()):
        return None
    return reader.read_from(first)


class _TableReader:
    """Reads the records under one line that may be a header."""

    def __init__(self, text: str, found: re.Match[str], is_last: bool) -> None:
        self._text = text
        self._is_last = is_last
        self._delimiter = found["plain"] or found["spaced"]
        self._spaced = bool(found["spaced"])
        self._header = self._record(found.end())
        self._usual_gap = 0  # empty lines between two rows
        self.names = _cells(text, self._header, self._delimiter)

    def first_row(self) -> _Record | None:
        """Empty lines and lines that are nearly rows may come first, but no other header."""
        record, gaps = self._header, 0
        for _ in range(_MOST_LINES_UNDER_HEADER):
            empty = _EMPTY_LINES.match(self._text, record.end + 1)
            if (gaps := gaps + bool(empty)) > 1:
                break
            self._usual_gap = min(empty[0].count("\n"), _WIDEST_GAP) if empty else 0
            record = self._record(empty.end() if empty else record.end + 1)
            if self._is_row(record):
                return record
            if ragged := not (record.spaced or self._spaced):
                gaps = 0
            wordy = record.delimiters == self._header.delimiters and self._is_sentence(record)
            is_empty = not self._text[record.start : record.end].strip()
            if not (is_empty or ragged or wordy) or self._opens_table(record):
                break
        return None

    def read_from(self, first: _Record) -> Table:
        text, width = self._text, self._header.delimiters
        batches, resumes = [(first.start, first.end)], [first.start]
        regular_rows = _regular_rows(self._delimiter, width)
        end = position = first.end
        odd_lines = gaps = 0
        # A whole paragraph of other text ends a table, so the second gap since a row does.
        while (start := position + 1) < len(text) and odd_lines <= _MOST_ODD_LINES and gaps < 2:
            run = not (odd_lines or self._spaced) and regular_rows.match(
                text, start, start + _BATCH
            )
            if run:
                batches.append((start, position := run.end() - 1))
            elif passed := _EMPTY_LINES.match(text, start):
                position = passed.end() - 1
                odd_lines += min(passed[0].count("\n"), self._usual_gap + 1)
                gaps += 1
                continue
            elif odd_lines > self._usual_gap and (
                passed := _LINES_OF_ONE_CELL.match(text, start, start + _BATCH)
            ):
                position = passed.end() - 1
                odd_lines += passed[0].count("\n")
                continue
            else:
                position = (record := self._record(start)).end
                # A row that only lacks cells must not pass for the next table's header.
                apart = odd_lines > self._usual_gap or not 0 < record.delimiters <= width
                if apart and self._opens_table(record):
                    break
                is_next = odd_lines <= self._usual_gap
                if self._is_row(record) or (is_next and self._is_short_contact(record)):
                    batches.append((start, position))
                # A row with no address that lacks its last cells does not end the table.
                elif record.spaced or not (0 if is_next else 1) < record.delimiters < width:
                    odd_lines += 1
                    gaps *= record.spaced  # a row with a cell too many is no other text
                    continue
            resumes.append(start)
            end, odd_lines, gaps = position, 0, 0
        names = with_second_row(self.names, _cells(text, first, self._delimiter))
        opening = self._header.start, first.end
        return Table(self._delimiter, names, *opening, batches, resumes, end, self._usual_gap)

    def _record(self, start: int) -> _Record:
        """A stray quote must not swallow the rows under it, which a long cell's lines are not."""
        text, delimiter = self._text, self._delimiter
        record = _record_at(text, start, delimiter, is_last=self._is_last)
        may_be_open = record.end == len(text) and not self._is_last
        if may_be_open or record.end - start > _LONG_RECORD:
            line = _line_at(text, start, delimiter)
            below = _line_at(text, line.end + 1, delimiter)
            lines = below, _line_at(text, below.end + 1, delimiter)
            if line.end < record.end and not any(
                each.spaced or not _MAY_HOLD_RESULT.search(text, each.start, each.end)
                for each in lines
            ):
                return line
        return record

    def _is_row(self, record: _Record) -> bool:
        """Of prose-like lines and lines of one cell, only the next after a row may be short."""
        return self._fits(record) or (not record.spaced and self._is_short_contact(record))

    def _fits(self, record: _Record) -> bool:
        if record.end == len(self._text) and not self._is_last:  # the next chunk has the rest
            return record.delimiters <= self._header.delimiters
        if record.delimiters != self._header.delimiters:
            return False
        return not self._is_sentence(record) if record.spaced else not self._spaced

    def _is_short_contact(self, record: _Record) -> bool:
        """Some programs leave out a row's last cells when they are empty.

        Prose has fewer cells too, so one cell must be an email address or a long number.
        """
        if record.delimiters >= self._header.delimiters:
            return False
        if record.delimiters and record.spaced != self._spaced:
            return False
        cells = _cells(self._text, record, self._delimiter)
        before_links = takewhile(lambda cell: "//" not in cell, cells)  # a link may have commas
        return any(map(_EMAIL.fullmatch, cells)) or any(map(_NUMBER.fullmatch, before_links))

    def _is_sentence(self, record: _Record) -> bool:
        """Prose may have as many commas as a header. A line that may hold a result stays a row."""
        if not record.spaced or self._delimiter not in ",;":
            return False
        line = self._text[record.start : record.end]
        return not _MAY_HOLD_RESULT.search(line) and any(
            len(cell.split()) > _MOST_WORDS_IN_SHORT_CELL for cell in line.split(self._delimiter)
        )

    def _opens_table(self, record: _Record) -> bool:
        """Whether a record is the next table's header. A row with an empty cell is not."""
        if not (found := _HEADER.match(self._text, record.start - 1)):
            return False
        other = _TableReader(self._text, found, self._is_last)
        if not are_names(other.names) or (self._fits(record) and not all(other.names)):
            return False
        first = other._record(other._header.end + 1)
        return other._fits(first) or (other._is_row(first) and not self._fits(first))


def _record_at(text: str, start: int, delimiter: str, *, is_last: bool) -> _Record:
    line = _line_at(text, start, delimiter)
    if text.find('"', start, line.end) < 0:
        return line
    whole = _record(delimiter).match(text, start)
    assert whole  # the pattern may match nothing
    # Only the end of a chunk excuses a quote that is never closed.
    if whole["open"] is not None and is_last:
        return line
    return _counted(start, whole.end(), _quoted(delimiter).sub("", whole[0]), delimiter)


def _line_at(text: str, start: int, delimiter: str) -> _Record:
    """A line as a record in which no quote counts."""
    end = line_end if (line_end := text.find("\n", start)) >= 0 else len(text)
    return _counted(start, end, text[start:end], delimiter)


def _counted(start: int, end: int, unquoted: str, delimiter: str) -> _Record:
    count = unquoted.count(delimiter)
    return _Record(start, end, count, not count or 2 * unquoted.count(f"{delimiter} ") > count)


def _cells(text: str, record: _Record, delimiter: str) -> list[str]:
    line = masked(text[record.start : record.end], delimiter)
    edges = [record.start - 1, *cuts(line, delimiter, record.start), record.end]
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
    return re.compile(f"({_quoted_cell(delimiter)})")


@cache
def _record(delimiter: str) -> re.Pattern[str]:
    return re.compile(rf'(?>(?:[^\n"]++|{_quoted_cell(delimiter)}|")*)')
