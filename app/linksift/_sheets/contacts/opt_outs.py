"""The mark by which a table says that a row's person asked not to be written to."""

import re
from collections.abc import Sequence
from functools import lru_cache

from linksift._context.column_names import folded_words
from linksift._context.tables import Record
from linksift._grammar import words
from linksift._results.labels.opt_out_columns import OPT_OUT, names_opt_out

# As `folded_words` spells them, joined. Any other value, such as a date or a reason, is a mark.
_NO = words(
    "no n false f off none never null nil nan na unchecked allow allowed subscribed active "
    "in optin optedin unknown nein falsch non faux falso nao nee onwaar 否"
)
_SAYS_OPTED_OUT = re.compile(rf"(?!unsubscribe\Z)(?:e ?mail )?(?:{OPT_OUT})")  # not a link's word
_SAYS_NOT = re.compile(
    r"(?:no|not|never) (?:been )?(?:unsub|opt|on |listed|set|specified).*|[0 ]*+"
)
_TICKS = frozenset("✓✔✅☑☒✗✘×*+")
_AS_SPACES = str.maketrans("_-'.!", "     ")
_LONGEST_STATUS = 40


def opt_out_column(record: Record) -> str:
    """The name of the column that marks a row, if one does.

    Either it is named for that, or it holds a status such as "unsubscribed".
    """
    named = _named_columns(tuple(names := record.row.names))
    for at, (name, cell) in enumerate(zip(names, record.cells, strict=False)):
        if _is_mark(cell) if at in named else len(cell) <= _LONGEST_STATUS and _is_status(cell):
            return name or cell
    return ""


@lru_cache(maxsize=64)
def _named_columns(names: Sequence[str]) -> set[int]:
    return {at for at, name in enumerate(names) if names_opt_out(name)}


def _is_mark(cell: str) -> bool:
    said = folded_words(cell)
    if "://" in cell or "".join(said) in _NO:
        return False
    return not _TICKS.isdisjoint(cell) or not _SAYS_NOT.fullmatch(" ".join(said))


def _is_status(cell: str) -> bool:
    """Every cell is tried, so plain ones are spared the folding."""
    said = cell.lower().translate(_AS_SPACES) if cell.isascii() else " ".join(folded_words(cell))
    return _SAYS_OPTED_OUT.fullmatch(said.strip()) is not None
