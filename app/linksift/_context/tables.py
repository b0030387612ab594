"""Rows and cells, worked out only when a finder asks about a position."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice, pairwise
from operator import attrgetter, itemgetter
from typing import NamedTuple

from linksift._context.chunks import OVERLAP
from linksift._context.decoded_text import span_at
from linksift._context.evidence import Evidence, Guess, Proof
from linksift._context.headed_tables import (
    LONGEST_CARRIED_CELL,
    Table,
    cuts,
    has_header,
    headed_tables,
    masked,
    table_free_span,
    without_long_cells,
)
from linksift._document import Mark

_DELIMITERS = "\t,;|"
_LONGEST_GUESSED_ROW = OVERLAP // 4  # so that the lines beside it are in the overlap too
_LONGEST_COUNTED = 1 << 13  # a longer row is split once, and not counted through for each cell
_MOST_LOOKS = 24  # around a position, before all of a chunk's tables are read instead
_MOST_WAITING = 4  # chunks
_CELL_EDGE = re.compile(r"[\t|]|[,;][^ \r\n]")
_LONG_CELL = re.compile(rf"(?<![^\t])[^\t]{{{LONGEST_CARRIED_CELL},}}+")
_QUOTED = re.compile(r'"[^"]*+"')
_PLAIN_CELL = re.compile(r"\d++|\S++ .*|")  # a number, words or nothing
_LINK_COLUMN = re.compile(r"(?i)ur[li]|link|href|site|page|address|source|domain")


class TableRow(NamedTuple):
    """A line that is, or may be, a row of a table."""

    delimiter: str
    start: int
    cuts: list[int]  # where its delimiters are in the text
    names: Sequence[str] = ()
    sure: bool = True  # a mark says so, or a header and the rows beside it
    has_two_alike: bool = True  # two other lines have as many cells
    has_plain_cells: bool = False  # with no header: it and the next have a number or words

    def is_cut(self, position: int) -> bool:
        """Whether a cell ends here."""
        at = bisect_left(self.cuts, position)
        return self.cuts[at : at + 1] == [position]

    def column(self, position: int) -> int:
        """The index of the cell that holds a position."""
        return bisect_left(self.cuts, position)


class Record(NamedTuple):
    """A row, and the text of each of its cells."""

    row: TableRow
    end: int
    cells: list[str]


class _Batch(NamedTuple):
    """Whole rows of a table with a header."""

    start: int
    end: int
    rows: str  # masked
    table: Table


_Line = tuple[tuple[int, int], list[TableRow]]  # its span, and the ways to read it as a row


class Tables:
    """The tables in one chunk, whose text the next chunk takes over from ``next_start``."""

    def __init__(
        self, text: str, marks: list[Mark], previous: "Tables | None", next_start: int | None
    ) -> None:
        self._written = text
        self._marks = marks
        self._previous = previous
        self._next_start = next_start
        self._span = (0, -1)
        self._rows: list[TableRow] = []
        self._record: Record | None = None
        self._batch: _Batch | None = None
        self._table_free = range(0)
        self._looks_left = _MOST_LOOKS

    def rows(self, position: int) -> list[TableRow]:
        """The ways to read the line at a position as a row."""
        start, end = self._span
        if not start <= position <= end:
            self._span, self._rows = self._sure_row(position) or self._guessed_rows(position)
        return self._rows

    def cell_end(self, start: int, at: int) -> Evidence:
        """Whether the delimiter at a position ends the cell of the value that starts before it."""
        if not (row := self.row_cut_at(at)):
            return None
        if row.is_cut(start - 1):
            return Proof("a cell between delimiters")
        # Words before a link and after its comma may as well be a sentence under the table.
        is_last = not self.is_in_table(self._span[1] + 1)
        may_be_sentence = is_last and row.start < start <= row.cuts[0]
        if row.sure and not may_be_sentence and (row.has_two_alike or row.start == start):
            return Proof("a cell under a header")
        # Two lines of prose may have as many commas.
        is_in_cell = row.names or row.start == start or (row.has_two_alike and row.cuts[0] < start)
        return Guess("a cell") if is_in_cell else None

    def plain_cell_end(self, start: int, at: int) -> Proof | None:
        """With no header, rows of three cells show by a cell that no link would go on with."""
        row = self.row_cut_at(at)
        is_plain = row and row.has_plain_cells and len(row.cuts) > 1 and self.cell_end(start, at)
        return Proof("a cell of like rows") if is_plain else None

    def row_cut_at(self, at: int) -> TableRow | None:
        """The reading of a line in which a cell ends at a position."""
        return next((row for row in self.rows(at) if row.is_cut(at)), None)

    def column_name(self, position: int) -> str | None:
        """The header of the cell that holds a position."""
        is_marked = self._marks and span_at(self._marks, position)
        batch = None if is_marked else self._batch_at(position)
        if batch and len(batch.rows) <= _LONGEST_COUNTED:
            start, _, rows, table = batch
            row_start = rows.rfind("\n", 0, position - start) + 1
            names, column = table.names, rows.count(table.delimiter, row_start, position - start)
        elif (batch or is_marked) and (found := self.rows(position)):
            names, column = found[0].names, found[0].column(position)
        else:
            return None
        return names[column] if column < len(names) else None

    def is_in_table(self, position: int) -> bool:
        """Whether a mark or a header says that a position is in a row."""
        return bool((self._marks and span_at(self._marks, position)) or self._batch_at(position))

    def names(self) -> Iterator[Sequence[str]]:
        """The column names of each table that has a header."""
        yield from (mark.data for mark in self._marks)
        yield from (table.names for table in self._headed)

    def record(self, position: int) -> Record | None:
        """The likeliest row at a position, with its cells."""
        if not (rows := self.rows(position)):
            return None
        row, end = rows[0], self._span[1]
        if self._record is None or self._record.row is not row:
            text, shift = self._text, self._shift
            edges = pairwise([row.start - 1, *row.cuts, end])
            cells = [text[before + 1 + shift : after + shift].strip() for before, after in edges]
            self._record = Record(
                row, end, [*map(_unquoted, cells)] if '"' in "".join(cells) else cells
            )
        return self._record

    def records(self, part: range) -> Iterator[Record]:
        """The rows that touch a part of the chunk."""
        position = part.start
        while position < min(part.stop, len(self._written)):
            if record := self.record(position):
                yield record
            position = max(position, self._span[1]) + 1

    def release(self) -> None:
        """Earlier chunks wait in case a header is needed from them, but not without limit."""
        waiting = [*islice(self._waiting(), _MOST_WAITING + 1)]
        if len(waiting) > _MOST_WAITING:
            oldest_kept, dropped = waiting[-2:]
            if dropped._may_end_in_table():
                oldest_kept._lead = dropped.lead_for_next()
            oldest_kept._previous = None

    def take(self, lead: str) -> None:
        """Start with this lead, and let go of the earlier chunks."""
        self._lead, self._previous = lead, None

    def _waiting(self) -> Iterator["Tables"]:
        """The earlier chunks from which a lead has yet to be taken, the nearest first."""
        chunk = self
        while chunk._previous:
            yield (chunk := chunk._previous)

    def _may_end_in_table(self) -> bool:
        """By what carried over, by a header at its start, or by delimiters at its end."""
        if self._lead or self._marks or has_header("\n" + self._written[:OVERLAP]):
            return True
        return _CELL_EDGE.search(self._written, self._next_start or 0) is not None

    @cached_property
    def _lead(self) -> str:
        """The text that opens the table, or the marked row, in which this chunk starts."""
        lead = ""
        # From the oldest on, since a long text has more chunks than calls may be nested.
        for chunk, following in pairwise([*reversed([*self._waiting()]), self]):
            following._lead = lead = chunk.lead_for_next()
            following._previous = None
        return lead

    @cached_property
    def _shift(self) -> int:
        """Of positions in ``_text``."""
        return 1 + len(self._lead)

    def lead_for_next(self) -> str:
        """The text that opens the table in which the next chunk starts."""
        if not self._marks and self._is_clear_of_tables(self._next_start or 0):
            return ""
        position = (self._next_start or 0) + self._shift
        text = self._text
        if self._marks and span_at(self._marks, position - self._shift):
            return _LONG_CELL.sub("…", text[text.rfind("\n", 0, position) + 1 : position])
        if not (table := self._table_at(position)):
            return ""
        if position > table.end + OVERLAP:
            if text[table.end : position].strip():
                return ""
            position = table.end + 1  # empty lines do not end a table
        resume = table.resumes[max(0, bisect_right(table.resumes, position) - 1)]
        if resume <= table.opening_end:
            lead = text[table.start : position]
        else:
            lead = text[table.start : table.opening_end + 1] + text[resume:position]
        return without_long_cells(lead, table.delimiter)

    @cached_property
    def _text(self) -> str:
        text = self._lead + self._written
        return "\n" + (text if "\n" in self._written else text.replace("\r", "\n"))

    @cached_property
    def _headed(self) -> list[Table]:
        return list(headed_tables(self._text, is_last=self._next_start is None))

    def _table_at(self, position: int) -> Table | None:
        at = bisect_right(self._headed, position, key=attrgetter("start"))
        return self._headed[at - 1] if at else None

    def _sure_row(self, position: int) -> _Line | None:
        return self._marked_row(position) or self._headed_row(position)

    def _marked_row(self, position: int) -> _Line | None:
        if mark := span_at(self._marks, position):
            text, shift = self._text, self._shift
            start, end = text.rfind("\n", 0, position + shift) + 1, self._line_at(position)[1]
            tabs, names = cuts(text[start : end + shift], "\t", start - shift), mark.data
            goes_on = end == len(self._written) and self._next_start is not None
            # Where cells are merged, a row's columns are not the header's.
            fits = len(tabs) < len(names) if goes_on else len(tabs) + 1 == len(names)
            return (start - shift, end), [
                TableRow("\t", start - shift, tabs, names if fits else ())
            ]
        return None

    def _headed_row(self, position: int) -> _Line | None:
        if not (batch := self._batch_at(position)):
            return None
        first, _, rows, table = batch
        start = rows.rfind("\n", 0, position - first) + 1
        line = rows[start : rows.index("\n", start)]
        start += first
        end, several = start + len(line), len(table.batches) > 1
        if several:
            step = table.usual_gap + 1
            sure = len(line) + 1 < len(rows) or self._has_row_beside(table, start, step)
        else:  # any two lines may have one comma each
            sure = len(table.names) > 2 or any(map(_LINK_COLUMN.search, table.names))
        row_cuts = cuts(line, table.delimiter, start)
        return (start, end), [
            TableRow(table.delimiter, start, row_cuts, table.names, sure, several)
        ]

    def _has_row_beside(self, table: Table, start: int, lines: int) -> bool:
        """Whether the row that starts here opens its table, or has another within so many lines."""
        at = bisect_left(table.batches, start + self._shift, key=itemgetter(0))
        beside = pairwise(table.batches[max(0, at - 1) : at + 2])
        return not at or any(
            self._text.count("\n", above[1], below[0]) <= lines for above, below in beside
        )

    def _batch_at(self, position: int) -> _Batch | None:
        if self._batch and self._batch.start <= position <= self._batch.end:
            return self._batch
        if self._is_clear_of_tables(position):
            return None
        shift = self._shift
        if not self._headed or not (table := self._table_at(position + shift)):
            return None
        at = bisect_right(table.batches, position + shift, key=itemgetter(0)) - 1
        if at < 0 or position + shift > table.batches[at][1]:
            return None
        start, end = table.batches[at]
        rows = masked(self._text[start:end], table.delimiter) + "\n"
        self._batch = _Batch(start - shift, end - shift, rows, table)
        return self._batch

    def _is_clear_of_tables(self, position: int) -> bool:
        """Prose is asked about here and there, and is spared a search of each line."""
        if position not in self._table_free and self._looks_left and "_headed" not in vars(self):
            self._looks_left -= 1
            is_last = self._next_start is None
            self._table_free = table_free_span(self._written, position, is_last=is_last)
        return position in self._table_free

    def _guessed_rows(self, position: int) -> _Line:
        """With no header, a line may be a row if the one beside it has as many cells."""
        start, end = self._line_at(position)
        if end - start > _LONGEST_GUESSED_ROW:
            return (start, end), []
        line = _masked(self._written[start:end].rstrip("\r"))
        rows = []
        for delimiter in _DELIMITERS:
            if not (count := _cell_count(line, delimiter)):
                continue
            alike = self._alike(start, -1, delimiter, count) + self._alike(end, 1, delimiter, count)
            if alike:
                columns = zip(*(each.split(delimiter) for each in (line, *alike)), strict=True)
                is_plain = any(all(map(_PLAIN_CELL.fullmatch, cells)) for cells in columns)
                found = cuts(line, delimiter, start)
                rows.append(TableRow(delimiter, start, found, (), False, len(alike) > 1, is_plain))
        return (start, end), rows

    def _alike(self, edge: int, step: int, delimiter: str, count: int) -> list[str]:
        """Those of the two lines before or after an edge that have that many cells, in a row."""
        alike: list[str] = []
        for _ in range(4):  # an empty line may follow each
            if len(alike) == 2 or not 0 <= edge + step <= len(self._written):
                break
            start, end = self._line_at(edge + step)
            if end - start > _LONGEST_GUESSED_ROW:
                break
            if line := self._written[start:end].strip("\r"):
                if _cell_count(line := _masked(line), delimiter) != count:
                    break
                alike.append(line)
            edge = start if step < 0 else end
        return alike

    def _line_at(self, position: int) -> tuple[int, int]:
        text, shift = self._text, self._shift
        end = text.find("\n", position + shift)
        start = max(0, text.rfind("\n", 0, position + shift) + 1 - shift)
        return start, (end if end >= 0 else len(text)) - shift


def _cell_count(line: str, delimiter: str) -> int:
    """0 for a line with one cell, or with a comma and a space, which is how sentences have it."""
    if delimiter not in line or (delimiter in ",;" and f"{delimiter} " in line):
        return 0
    return line.count(delimiter) + 1


def _masked(line: str) -> str:
    """The line with what is in double quotes blanked, since delimiters there are text."""
    return _QUOTED.sub(lambda found: "_" * len(found[0]), line) if '"' in line else line


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"').strip() if cell[:1] == '"' == cell[1:][-1:] else cell
