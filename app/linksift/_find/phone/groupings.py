"""Whether digits are grouped as some numbering plan prints them. All text is folded.

A table answers, since loading every plan takes seconds in a browser.
"""

import re
from functools import cache, lru_cache
from itertools import pairwise

from linksift._find.phone.digit_chains import digits_of

_ALL_ZEROS = str.maketrans("123456789", "0" * 9)
_SEPARATORS = re.compile(r"\D++")
# Amounts, ranges and two figures.
_COMMON_LAYOUT = re.compile(r"0{1,3}(?:[ .]000)+|0++[-. /]0++")
_HALVES = re.compile(r"[6-9]\d{4} \d{5}")  # but India's mobile numbers are two figures
_SOMETHING_ELSE = re.compile(
    r"""\((?:19|20)\d\d\)[ ]?\d++-\d++  # a year and its pages
    | (?:(?:19|20)\d\d|[0-3]\d\D[0-3]\d)\D(?:19|20)\d\d  # two years, or a date
    | [1-9]\d*00\D\d+00 | [1-9]\d?(?:[ .]\d{3})+ | [1-9]\d\d[ .]\d{3}[ .]000  # amounts
    | \d{5}-\d{4} | \d{3}-\d\d-\d{4}  # the US's postcodes and social security numbers
    """,
    re.VERBOSE,
)
_PAGES = re.compile(r"(?:\([1-9]\d*+\) ?)?([1-9]\d*+)-(\d++)")
_MOST_PAGES = 60
_OWN_SEPARATORS = re.compile(r"\(|0(?:.*/|(?:\D*+\d){9})|8[ (-]++\d{3}|(?:\d[ -]?){11}")
_HIGHEST_DRAWN = 69
_TIMES = re.compile(r"(?:(?:[01]\d|2[0-3])[0-5][05]\W*+){2,}")


def layout_of(number: str) -> str:
    """A number with "0" for each digit."""
    return number.translate(_ALL_ZEROS)


@lru_cache(maxsize=256)
def is_printed(number: str, code: str | None = None) -> bool:
    """Whether any plan groups a number so, or that of one calling code.

    In a long number, or one with a bracket or a slash, people choose their own separators.
    """
    is_free = _OWN_SEPARATORS.match(number) is not None
    starts = _starts(layout_of(number), is_free, code)
    return starts is not None and starts.match(digits_of(number)) is not None


@lru_cache(maxsize=256)  # a number is asked about by several rules, and by its neighbours
def is_distinctive(number: str) -> bool:
    """Whether a plan prints a number so, and little else is written that way."""
    digits = digits_of(number)
    if len(digits) < 9 or digits == number or digits[:2] == "00" or len(set(digits)) < 3:
        return False
    if digits[0] != "0" and _COMMON_LAYOUT.fullmatch(layout_of(number)):
        return bool(_HALVES.fullmatch(number)) and is_printed(number)
    return is_printed(number) and not is_something_else(number)


def is_something_else(number: str) -> bool:
    """Whether groups read as times of day, a count in even steps, a lottery's draw or the like."""
    if _TIMES.fullmatch(number) or _SOMETHING_ELSE.fullmatch(number):
        return True
    if pages := _PAGES.fullmatch(number):
        return 0 < int(pages[2]) - int(pages[1]) <= _MOST_PAGES
    groups = [int(group) for group in _SEPARATORS.split(number) if group]
    steps = {after - before for before, after in pairwise(groups)}
    if len(groups) < 3:
        return False
    is_drawn = min(steps) > 0 and groups[-1] <= _HIGHEST_DRAWN
    return is_drawn or (len(steps) == 1 and 0 < abs(steps.pop()) <= 10)


@lru_cache(maxsize=512)
def _starts(layout: str, is_free: bool, code: str | None) -> re.Pattern[str] | None:
    rows = _table().get(_groups(layout), ())
    plans = (plan for each, row in rows if is_free or each == layout for plan in row.split())
    pairs = (plan.split(">") for plan in plans)
    starts = dict.fromkeys(start for each, start in pairs if code in (None, each))
    return re.compile("|".join(starts)) if starts else None


def _groups(layout: str) -> str:
    return _SEPARATORS.sub(" ", layout).strip()


@cache
def _table() -> dict[str, list[tuple[str, str]]]:
    from linksift._data.groupings import LAYOUTS

    table: dict[str, list[tuple[str, str]]] = {}
    for line in LAYOUTS.strip().split("\n"):
        layout, _, plans = line.partition("=")
        table.setdefault(_groups(layout), []).append((layout, plans))
    return table
