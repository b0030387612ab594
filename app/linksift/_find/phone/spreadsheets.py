"""What a spreadsheet makes of a phone number that it takes for a quantity."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from linksift._find.chars import before
from linksift._find.phone.american import is_american
from linksift._find.phone.context import Previous
from linksift._find.phone.context_rules import Evidence
from linksift._find.phone.digit_chains import Group
from linksift._find.phone.listing import Listing

_WHOLE_DECIMAL = re.compile(r"(\d{7,15}+)\.00?")
# Two patterns, since each is searched for fast only while it starts with a rare literal.
_EXPONENTS = (
    re.compile(r"E(?<=\d(E))(0?[6-9]|1[0-4])(?![\w.])"),
    re.compile(r"\+(?<=\d([Ee])\+)(0?[6-9]|1[0-4])(?![\w.])"),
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
    evidence = listing.verdict(start, end).evidence
    under_phone = evidence is Evidence.OWN_LINE and listing.done >= max(1, start - 2)
    if evidence is Evidence.PHONE_WORD or under_phone:
        listing.report(start, end, "rounded", suggestions)
        listing.done, listing.previous = end, Previous(end, start=start)


def read_whole_decimal(listing: Listing, group: Group) -> None:
    """``2025550143.0`` is a quantity, unless it stands where a phone number should."""
    if found := _WHOLE_DECIMAL.fullmatch(listing.text, group.start, group.end):
        beside = listing.verdict(group.start, group.end)
        if beside.evidence is Evidence.PHONE_WORD:
            listing.add(group.start, found.end(1), beside)
            listing.previous = Previous(group.end, start=group.start)
        elif beside.evidence is Evidence.OWN_LINE and is_american(found[1]):
            listing.report(group.start, group.end, "rounded", (found[1],))
