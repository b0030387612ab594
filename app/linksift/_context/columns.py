"""The values above and below a value, in its table's column or in its list."""

import csv

from linksift._context.evidence import Proof
from linksift._context.lines import nearby_after, nearby_before
from linksift._context.tables import TableRow

_LINES = 8  # on each side
_FEWEST_FIGURES = 4
_FEWEST_LENGTHS = 3


def column_values(text: str, position: int, row: TableRow | None, reach: int) -> list[str]:
    """In order, with the position's own. Outside a table, each line is one value."""
    start = max(0, row.start) if row else text.rfind("\n", max(0, position - reach), position) + 1
    above, below = nearby_before(text, start, reach), nearby_after(text, start, reach)
    # The reach may have cut the outermost lines.
    earlier = above.splitlines()[len(above) == reach :]
    later = below.splitlines()[: -1 if len(below) == reach else None]
    lines = earlier[-_LINES:] + later[: _LINES + 1]
    if not row:
        return lines
    # Line by line, so that a stray quote spoils one row only.
    rows = (next(csv.reader([line], delimiter=row.delimiter), []) for line in lines)
    return [cells[row.column(position)] for cells in rows if len(cells) == len(row.cuts) + 1]


def figures(values: list[str]) -> Proof | None:
    """Whole numbers of many lengths are quantities: a list's phone numbers are about as long."""
    lengths = [len(value) for value in values if value.isdigit() and value[0] != "0"]
    varies = len(lengths) >= _FEWEST_FIGURES and len(set(lengths)) >= _FEWEST_LENGTHS
    return Proof("a column of figures") if varies else None
