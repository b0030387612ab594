"""What a spreadsheet makes of a phone number that it takes for a quantity."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from linksift._context.lines import before
from linksift._context.rare import Rare
from linksift._find.phone.american import is_american
from linksift._find.phone.digit_chains import Group
from linksift._find.phone.listing import Listing

WHOLE_DECIMAL = re.compile(r"(\d{7,15}+)\.00?")
# Two patterns, since each is searched for fast only while it starts with a rare literal.
_EXPONENTS = (
    Rare("E", r"(?=\d)(?<=\d(E))(0?[6-9]|1[0-4])(?![\w.])"),
    Rare("+", r"(?<=[Ee]\+)(?<=\d([Ee])\+)(0?[6-9]|1[0-4])(?![\w.])"),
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
            if mantissa := _MANTISSA.search(before(text, exponent.start(1), 19)):
                digits = mantissa[1] + (mantissa[2] or "")
                whole = (digits,) if len(digits) == int(exponent[2]) + 1 else ()
                yield Scientific(exponent.start(1) - len(mantissa[0]), exponent.end(), whole)


def read_scientific(listing: Listing, number: Scientific) -> None:
    """Report a rounded number that stands where a phone number should."""
    start, end, suggestions = number
    is_under_phone = listing.done >= max(1, start - 2) and _has_own_line(listing, start, end)
    if is_under_phone or listing.label(start, end):
        listing.report(start, end, "rounded", suggestions)
        listing.done, listing.previous = end, (start, end, False)


def read_whole_decimal(listing: Listing, group: Group) -> None:
    """``2025550143.0`` is a quantity, unless it stands where a phone number should."""
    start, end, _ = group
    if not (found := WHOLE_DECIMAL.fullmatch(listing.text, start, end)):
        return
    if rule := listing.label(start, end):
        listing.add(start, found.end(1), rule)
        listing.previous = (start, end, False)
    elif _has_own_line(listing, start, end) and is_american(found[1]):
        listing.report(start, end, "rounded", (found[1],))


def _has_own_line(listing: Listing, start: int, end: int) -> bool:
    return listing.candidate(start, end, listing.text[start:end]).has_own_line
