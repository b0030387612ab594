"""Tell a table's header from its rows."""

import re
import unicodedata
from collections.abc import Sequence

from linksift._grammar import COMMONEST_TLD

NAME_CHARACTERS = r"A-Za-z\w .\-/#()\[\]?%'’*:&+$€£°\x0b"  # a range is tested faster than \w
LONGEST_NAME = 120
LONGEST_QUOTED_NAME = 400  # a survey's question
# What rows hold and headers do not: a link, an email, a long number, a date, a time, a decimal
# or a host.
DATA = rf"//|\w@\w|\d(?:\d{{4}}|[-/]\d{{4}}|\d\d\d[-/]\d|\.\d|:\d\d:)|\.{COMMONEST_TLD}\b"

_DATA = re.compile(DATA)
_YEAR = re.compile(r"(?:19|20)\d\d")
_LETTER = re.compile(r"[^\W\d]")
_WORD = re.compile(r"\d++|[^\W\d_]++")
_CAPITAL_IN_WORD = re.compile(r"(?<=[a-z]{2})(?=[A-Z])")
_ACCENTS = re.compile("[\u0300-\u036f]")


def are_names(cells: Sequence[str]) -> bool:
    """Whether two or more cells are filled, and each could be the name of a column."""
    filled = [cell for cell in cells if cell]
    # Years name columns too. Other numbers do, but not most of them.
    worded = sum(_LETTER.search(cell) is not None for cell in filled)
    years = sum(_YEAR.fullmatch(cell) is not None for cell in filled)
    return (
        worded > 1
        and 2 * (worded + years) > len(filled)
        and all(len(cell) <= LONGEST_QUOTED_NAME and not _DATA.search(cell) for cell in filled)
    )


def with_second_row(names: Sequence[str], second: Sequence[str]) -> Sequence[str]:
    """Names with gaps may be titles above the header, or a header above a row. Keep both."""
    if all(names) or len(second) != len(names) or not all(second) or not are_names(second):
        return names
    return [f"{above} {below}".strip() for above, below in zip(names, second, strict=True)]


def folded_words(name: str) -> list[str]:
    """A name's words in lower case and without accents.

    >>> folded_words("Prénom (homePhone_2)")
    ['prenom', 'home', 'phone', '2']
    """
    plain = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", name)))
    return _WORD.findall(_CAPITAL_IN_WORD.sub(" ", plain).casefold())
