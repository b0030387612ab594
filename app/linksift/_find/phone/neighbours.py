"""Doubts that show only beside the other numbers of a list."""

import re
from bisect import bisect_left

from linksift._find.chars import line_before
from linksift._find.hits import Hits
from linksift._find.phone import numbering_plans as plans
from linksift._find.phone.american import is_american, stands_out
from linksift._find.phone.digit_chains import digits_of, fold
from linksift._find.phone.e164 import split_extension

_NEAREST = 3  # numbers on each side
_REACH = 1000
_OTHER_SCRIPT = re.compile(r"[^\W\d\x00-\u024f]")
_ONE_OFF = re.compile(r"[2-9]\d{8}|[2-9]\d{10}")


def report_odd_lengths(hits: Hits, text: str, rejected: list[tuple[int, int]]) -> None:
    """Digits one longer or shorter than the number on the next or the last line are a typo."""
    for start, end in rejected if hits.starts else ():
        digits = digits_of(fold(text[start:end]))
        at = bisect_left(hits.starts, start)
        for other in range(max(0, at - 1), min(at + 1, len(hits.starts))):
            gap = (hits.ends[other], start) if other < at else (end, hits.starts[other])
            value = fold(hits.values[other])
            if (
                0 < gap[1] - gap[0] < 60
                and text.count("\n", *gap) == 1
                and value.isdigit()
                and abs(len(value) - len(digits)) == 1
            ):
                hits.add_near_miss(start, end, "bad_number")
                break


def flag_among_american(hits: Hits) -> None:
    """With no region any labelled digits may be right, but not nine among numbers of ten."""
    for at, value in enumerate(hits.values):
        if not _ONE_OFF.fullmatch(value):
            continue
        near = _near(hits, at)
        if 2 * sum(map(is_american, near)) > len(near):
            start = hits.starts[at]
            hits.notes[start] = (*hits.notes.get(start, ()), "invalid_number")


def without_guessed_american(hits: Hits, text: str) -> Hits:
    """Ten digits are many countries' numbers. Among foreign ones, "+1" would be a bad guess."""
    kept = Hits()
    kept.near_misses = hits.near_misses
    for at, (value, start, end) in enumerate(zip(hits.values, hits.starts, hits.ends, strict=True)):
        number = split_extension(value)[0]
        if (
            not stands_out(number)
            and is_american(number)
            and (
                _OTHER_SCRIPT.search(line_before(text, start, 8))
                or not value[0].isascii()
                or _is_among_foreign(digits_of(number), _near(hits, at))
            )
        ):
            kept.add_near_miss(start, end, "needs_region")
        else:
            kept.add(value, start, end, hits.notes.get(start, ()), hits.suggestions.get(start, ()))
    return kept


def _is_among_foreign(digits: str, near: list[str]) -> bool:
    alike = [each for each in near if each[0] not in "+0" and len(digits_of(each)) == len(digits)]
    if alike:
        return 2 * sum(map(is_american, alike)) <= len(alike)
    regions = {region for each in near if each[0] == "+" and (region := plans.region_of(each))}
    return "US" not in regions and any(plans.is_national_form(digits, each) for each in regions)


def _near(hits: Hits, at: int) -> list[str]:
    """The numbers around one."""
    return [
        split_extension(hits.values[other])[0]
        for other in range(max(0, at - _NEAREST), min(len(hits.values), at + _NEAREST + 1))
        if other != at and abs(hits.starts[other] - hits.starts[at]) < _REACH
    ]
