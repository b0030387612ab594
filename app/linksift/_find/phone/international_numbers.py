"""Reads a number that starts with "+". Its country's lengths say where it ends."""

import re
from typing import NamedTuple

from linksift._context.lines import before
from linksift._find.chars import is_word
from linksift._find.phone import numbering_plans as plans
from linksift._find.phone.american import is_american
from linksift._find.phone.candidates import Form
from linksift._find.phone.digit_chains import (
    BRACKETS,
    FEWEST,
    MOST,
    Group,
    digits_of,
    fold,
    follows_word,
)
from linksift._find.phone.labels import follows_phone_word
from linksift._find.phone.listing import Listing

_COUNT = re.compile(r" (?:\(|\d{1,5}+ [^\W\d])")
_ANOTHER_NUMBER = re.compile(r" ?/| ?-? ?\(?0[1-9]")


class _Choice(NamedTuple):
    """One way to end a number."""

    used: int  # groups
    start: int
    number: str  # folded


def form_of(number: str) -> Form:
    """Of a number that is as long as its country's. Groups speak for it, but dots do not."""
    return Form.INTERNATIONAL if number[1:].isdigit() or "." in number else Form.WHOLE_INTERNATIONAL


def read_international(listing: Listing, start: int, chain: list[Group]) -> int:
    """Read the number whose "+" is at ``start``. Return how many groups it used up."""
    text = listing.text
    glued = is_word(before(text, start)) or before(text, start) in ("+", "/")
    glued &= len(chain) == 1 or not follows_word(text, start)
    if glued and start - listing.done not in (0, 1) and not follows_phone_word(text, start):
        return len(chain)
    choices = _choices(listing, start, chain)
    has_code = fold(text[chain[0].start]) != "0"
    if not choices and (has_code or len(chain) == 1):
        _report_too_long(listing, start, chain)
    if not choices or not has_code:
        return len(chain)
    fitting = _fitting(choices, chain)
    used, start, number = (fitting or choices)[-1]
    end = chain[used - 1].end
    if chain[0].other and not plans.is_valid(number):  # a date or a decimal with a sign
        form = Form.OTHER
    else:
        form = form_of(number) if fitting and not chain[0].other else Form.INTERNATIONAL
    if not (rule := listing.decide(start, end, number, form)):
        return used
    goes_on = used < len(chain) and not chain[used].other and not _COUNT.match(text, end)
    loose = goes_on and _may_own(number, fold(text[end : min(end + 40, chain[-1].end)]))
    listing.add(start, end, rule, ("partial",) if loose else ())
    return used


def _choices(listing: Listing, start: int, chain: list[Group]) -> list[_Choice]:
    """Each way to end a number of 7 to 15 digits."""
    choices = []
    for used, group in enumerate(chain[:MOST], 1):
        first, number = listing.spelling(start, group.end)
        count = len(digits_of(number.replace("(0)", "")))
        if count > MOST:
            break
        if count >= FEWEST and BRACKETS.fullmatch(number):
            choices.append(_Choice(used, first, number))
    return choices


def _fitting(choices: list[_Choice], chain: list[Group]) -> list[_Choice]:
    """The choices of a length that the country has, and of several the valid ones."""
    fitting = [choice for choice in choices if plans.has_possible_length(choice.number)]
    if fitting:
        # A date or a decimal after a whole number is no part of it.
        limit = next((at for at in range(fitting[0].used, len(chain)) if chain[at].other), 99)
        fitting = [choice for choice in fitting if choice.used <= limit]
    if len(fitting) > 1:
        return [choice for choice in fitting if plans.is_valid(choice.number)] or fitting
    return fitting


def _may_own(number: str, more: str) -> bool:
    """Whether the digits after a number may be its own, and not another's."""
    if len(digits_of(more)) < FEWEST:
        return True
    another = _ANOTHER_NUMBER.match(more) or is_american(more.lstrip(" -"))
    return not another and plans.has_possible_length(number + "0")


def _report_too_long(listing: Listing, start: int, chain: list[Group]) -> None:
    for group in chain[:MOST]:
        if len(digits_of(listing.text[start : group.end])) > MOST:
            listing.report(listing.spelling(start, group.end)[0], group.end, "bad_number")
            return
