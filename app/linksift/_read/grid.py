"""A table as text: a line for each row, with tabs between its cells."""

import re
from collections.abc import Iterable, Iterator, Sequence
from heapq import merge
from itertools import groupby, pairwise

from linksift._context.column_names import are_names, with_second_row
from linksift._document import Document, Mark, Role
from linksift._read.compose import Text, joined, lightest, sliced, stripped, text_of

_BREAK = re.compile(r"[\t\n\r]")
_TITLE_ROWS = 20  # how far down a header may stand


def one_line(cell: Text) -> Text:
    """A cell's text, fit for a row. Finders still read its line breaks, as vertical tabs."""
    if isinstance(cell, str) and not _BREAK.search(cell):
        return cell.strip()
    text, marks, *_ = stripped(cell)
    breaks = (Mark(*found.span(), Role.ALIAS, "\v") for found in _BREAK.finditer(text))
    # A table inside a cell has lost its rows.
    kept = (mark for mark in marks if mark.role is not Role.TABLE)
    return Document(_BREAK.sub(" ", text), list(merge(kept, breaks, key=lambda mark: mark.start)))


def row(cells: Iterable[Text]) -> Text:
    return lightest(joined(map(one_line, cells), "\t"))


def cells_of(line: Text) -> list[Text]:
    if isinstance(line, str):
        return list(line.split("\t"))
    return [sliced(line, *cell.span()) for cell in re.finditer(r"(?<![^\t])[^\t]*+", line.text)]


def table(rows: Sequence[Text]) -> Document:
    """The rows, marked with their column names. An empty row may start a table of its own."""
    return joined(_blocks(rows))


def _blocks(rows: Sequence[Text]) -> Iterator[Text]:
    names: Sequence[str] = ()
    for is_filled, group in groupby(rows, lambda line: bool(text_of(line))):
        lines = list(group)
        block = joined([*lines, ""], "\n")
        if not is_filled or "\t" not in block.text:
            yield block
            continue
        names = _header([text_of(line).split("\t") for line in lines[:_TITLE_ROWS]], names)
        yield block._replace(marks=[Mark(0, len(block.text), Role.TABLE, names), *block.marks])


def _header(rows: list[list[str]], earlier: Sequence[str]) -> Sequence[str]:
    """The first row of names. To replace an earlier header, it must fill as many columns."""
    for cells, second in pairwise(rows):
        filled = sum(map(bool, cells))
        if are_names(cells) and filled >= sum(map(bool, earlier)):
            return with_second_row(cells, second)
        if earlier and filled > 1:
            break
    return earlier
