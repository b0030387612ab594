"""What the lines around a national number hold: more numbers like it, or a table's figures."""

import re
from functools import lru_cache

from linksift._context.lines import line_after, line_before
from linksift._find.phone import labels
from linksift._find.phone import numbering_plans as plans
from linksift._find.phone.american import is_american
from linksift._find.phone.candidates import Number
from linksift._find.phone.digit_chains import digits_of, fold
from linksift._find.phone.groupings import is_distinctive, is_printed, layout_of
from linksift._find.phone.plan import main_plan

_LONG = 7  # characters
_DIGITS = re.compile(r"(?<![\w.+-])[+(]?\d(?>(?:[ ()./-]{0,3}\d)*)")
_FIGURES = re.compile(r"\d %?[-+(]?\d")
_EMAIL = re.compile(r"@(?<=\w@)[\w-]++\.\w")
_CELL_BREAK = re.compile(r"[\t,;|]")


def is_among_figures(number: Number) -> bool:
    """Whether a line near it has figures side by side that no plan would print."""
    return any(map(_has_figures, number.lines_around))


def is_in_list(number: Number) -> bool:
    """Whether a line near it has a distinctive number that is like it, and in its column."""
    digits = digits_of(number.number)
    column = len(_CELL_BREAK.findall(line_before(number.text, number.start)))
    return any(
        at == column
        and abs(len(other) - len(digits)) <= 1
        and (other[0] == "0") == number.has_trunk
        for line in number.lines_around
        for at, other in _distinctive_numbers(line)
    )


def is_in_even_list(number: Number) -> bool:
    """Whether two lines near it, and all with a long number, have one that is printed as it is."""
    lines = map(fold, number.lines_around)
    others = [each for line in lines for each in _DIGITS.findall(line) if len(each) >= _LONG]
    layout = layout_of(number.number)
    return len(others) > 1 and all(layout_of(n) == layout and is_printed(n) for n in others)


def is_beside_email(number: Number) -> bool:
    """A row with an address is a contact's, and this is its only long number."""
    rest = f"{line_before(number.text, number.start)} {line_after(number.text, number.end)}"
    return bool(_EMAIL.search(rest)) and all(len(each) < _LONG for each in _DIGITS.findall(rest))


@lru_cache(maxsize=64)  # each line is asked about by its neighbours
def _has_figures(line: str) -> bool:
    return any(
        _FIGURES.search(each) and each[0] not in "+(" and not is_printed(each)
        for each in _DIGITS.findall(fold(line))
    )


@lru_cache(maxsize=64)
def _distinctive_numbers(line: str) -> list[tuple[int, str]]:
    """Their columns and digits. One with a label is a field of a record, and no list's item."""
    line = fold(line)
    return [
        (len(_CELL_BREAK.findall(line, 0, found.start())), digits)
        for found in _DIGITS.finditer(line)
        if (digits := _national_digits(found[0]))
        and not labels.follows_phone_word(line, found.start())
    ]


def _national_digits(number: str) -> str | None:
    if number[0] != "+":
        return digits_of(number) if is_distinctive(number) and not is_american(number) else None
    parts = plans.plain_parts(number, None)
    if not parts or parts[0] == "1" or not plans.is_allowed(parts):
        return None
    return main_plan(parts[0]).trunk + parts[1]
