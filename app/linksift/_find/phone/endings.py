"""Several numbers written as one: ``020 7946 0958/59``."""

import re

from linksift._find.phone import numbering_plans as plans
from linksift._find.phone.candidates import Form
from linksift._find.phone.digit_chains import MOST, Group, digits_of, fold
from linksift._find.phone.listing import Listing

# A slash may also follow an area code, so the first number may have one.
_WITH_ENDINGS = re.compile(
    r"([^/]{6,30}?\d|[^/]{2,12}/[^/]{4,20}?\d)((?: ?/ ?(?:\d{1,4}|[1-9]\d{2,3}[ -]?\d{2,4})){1,5})"
)
_NEXT_NUMBER = re.compile(r" \(?0\d[\d ()-]{8}")
_FEWEST = 8  # digits before the first ending


def read_endings(listing: Listing, start: int, groups: list[Group]) -> int:
    """Read a number with other endings, if groups start with one. Return how many it used."""
    text, last = listing.text, groups[-1].end
    if not 1 < len(groups) <= MOST or "/" not in fold(text[start:last]):
        return 0
    for used in range(len(groups), 1, -1):
        end = groups[used - 1].end
        first = listing.spelling(start, end)[0]
        ends_here = end == last or _NEXT_NUMBER.match(text, end)
        if ends_here and (numbers := spelled_out(text[first:end])):
            return used if _add(listing, first, end, numbers) else 0
    return 0


def _add(listing: Listing, start: int, end: int, numbers: tuple[str, ...]) -> bool:
    first = fold(numbers[0])
    if len(digits_of(first)) > MOST:
        return False
    if not (
        rule := listing.decide(start, end, first, Form.INTERNATIONAL if "+" in first else None)
    ):
        return False
    extension = listing.text[end : listing.extended(end)]
    listing.add(start, end, rule, ("run_on",), (*numbers[:-1], numbers[-1] + extension))
    return True


def spelled_out(written: str) -> tuple[str, ...]:
    """Each number that a number with other endings stands for. Empty for any other text."""
    number = fold(written)
    found = _WITH_ENDINGS.fullmatch(number) if "/" in number else None
    if not found or number.endswith(" 24/7"):
        return ()
    count = len(digits_of(found[1].replace("(0)", "")))
    endings = [digits_of(ending) for ending in re.split("[/／]", written[found.end(1) :])[1:]]
    # A long ending is a number less its area code. Any longer, it is a number of its own.
    if count < _FEWEST or max(map(len, endings)) > max(4, count - 3):
        return ()
    if "+" in number and not plans.has_possible_length(found[1]):
        return ()
    first = written[: found.end(1)]
    return first, *(_with_ending(first, ending) for ending in endings)


def _with_ending(number: str, ending: str) -> str:
    characters = list(number)
    places = [at for at, character in enumerate(number) if character.isdecimal()]
    for at, digit in zip(reversed(places), reversed(ending), strict=False):
        characters[at] = digit
    return "".join(characters)
