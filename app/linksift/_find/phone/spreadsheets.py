"""What a spreadsheet makes of a phone number that it takes for a quantity."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from linksift._find.chars import before

WHOLE_DECIMAL = re.compile(r"(\d{7,15}+)\.00?")
# Two patterns, since each is searched for fast only while it starts with a literal.
_EXPONENTS = (
    re.compile(r"E(?<=\dE)\+?(0?[6-9]|1[0-4])(?![\w.])"),
    re.compile(r"e\+(?<=\de\+)(0?[6-9]|1[0-4])(?![\w.])"),
)
_MANTISSA = re.compile(r"(?<![\w.])([1-9])(?:[.,](\d{1,15}))?\Z")


class Scientific(NamedTuple):
    """A number such as ``2.02556E+09``."""

    start: int
    end: int
    suggestions: tuple[str, ...]  # its digits, if none was rounded away


def scientific(text: str) -> Iterator[Scientific]:
    """The numbers in scientific notation that have as many digits as a phone number."""
    for pattern in _EXPONENTS:
        for exponent in pattern.finditer(text):
            if mantissa := _MANTISSA.search(before(text, exponent.start(), 19)):
                digits = mantissa[1] + (mantissa[2] or "")
                whole = (digits,) if len(digits) == int(exponent[1]) + 1 else ()
                yield Scientific(exponent.start() - len(mantissa[0]), exponent.end(), whole)
