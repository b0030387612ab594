"""A result as a row, and rows as CSV (RFC 4180)."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple


class Row(NamedTuple):
    """One match, or one unique value with the place where it first appears."""

    kind: str
    value: str
    count: int  # type: ignore[assignment]  # hides tuple.count, which nothing uses
    file: str
    line: int
    notes: tuple[str, ...]
    original: str
    suggestions: tuple[str, ...] = ()
    label: str = ""
    place: str = ""
    scope: str = ""
    spellings: tuple[str, ...] = ()


class UnreadRow(NamedTuple):
    """A near miss."""

    kind: str
    value: str
    reason: str
    file: str
    line: int
    suggestions: tuple[str, ...]
    place: str


CellValue = str | int
COLUMNS: tuple[str, ...] = (
    "value",
    "count",
    "file",
    "line",
    "notes",
    "kind",
    "original",
    "suggestions",
)
COLUMNS += ("label", "place", "scope", "spellings")

# Controls, line separators, marks that reorder a line, and what UTF-8 or XML cannot hold.
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# A spreadsheet would run these as a formula, or make a number of them and lose digits.
NOT_KEPT_AS_TEXT = re.compile(r"\s*+[-=+@＝＋－＠]|(?:0\d*+|\d{12,}+|\d++[.,]\d++)\Z")
# Where Excel separates cells by semicolons, it sees only the quotes around a line's first cell.
_FORMULA_AFTER_SEMICOLON = re.compile(r';(?=[\s"]*+[-=+@])')
_NEEDS_QUOTES = re.compile(r'[",;]')


def printable(text: str) -> str:
    r"""Spell as \u001b what a terminal would obey or a file could not hold."""
    if text.isprintable():
        return text
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def row_cells(row: Row) -> tuple[CellValue, ...]:
    """In the order of COLUMNS."""
    original = "" if row.original == row.value else row.original
    notes, suggestions = " ".join(row.notes), " | ".join(row.suggestions)
    first = row.value, row.count, row.file, row.line, notes, row.kind, original, suggestions
    return *first, row.label, row.place, row.scope, " | ".join(row.spellings)


class Verbatim(str):
    """A cell that holds no formula, and that must reach another program with no mark before it."""


def csv_lines(columns: Sequence[str], rows: Iterable[Sequence[CellValue]]) -> Iterator[str]:
    for first, *others in chain([columns], rows):
        rest = ",".join(["", *[_csv_cell(cell) if cell != "" else "" for cell in others]])
        if ";" in rest:
            rest = _FORMULA_AFTER_SEMICOLON.sub(";'", rest)
        yield f"{_csv_cell(first)}{rest}\r\n"


def _csv_cell(cell: CellValue) -> str:
    if isinstance(cell, int):
        return str(cell)
    text = printable(cell)
    if NOT_KEPT_AS_TEXT.match(text) and not isinstance(cell, Verbatim):
        text = "'" + text
    if _NEEDS_QUOTES.search(text):
        return '"' + text.replace('"', '""') + '"'
    return text
