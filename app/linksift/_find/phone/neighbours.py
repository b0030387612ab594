"""Notes that show only beside the other numbers of a list."""

import re
from bisect import bisect_left

from linksift._context.evidence import proof_of
from linksift._context.lines import nearby_after, nearby_before
from linksift._context.logs import log_line
from linksift._find.phone.american import is_american
from linksift._find.phone.countries import Countries
from linksift._find.phone.digit_chains import digits_of, fold
from linksift._find.phone.e164 import split_extension
from linksift._matches import MatchTable

_NEAREST = 3  # numbers on each side
_REACH = 1000
_ONE_OFF = re.compile(r"[2-9]\d{8}|[2-9]\d{10}")


def report_odd_lengths(matches: MatchTable, text: str, rejected: list[tuple[int, int]]) -> None:
    """Digits one longer or shorter than the number on the next or the last line are a typo."""
    for start, end in rejected if matches.starts else ():
        digits = digits_of(fold(text[start:end]))
        at = bisect_left(matches.starts, start)
        for other in range(max(0, at - 1), min(at + 1, len(matches.starts))):
            gap = (matches.ends[other], start) if other < at else (end, matches.starts[other])
            value = fold(matches.values[other])
            if (
                0 < gap[1] - gap[0] < 60
                and text.count("\n", *gap) == 1
                and value.isdigit()
                and abs(len(value) - len(digits)) == 1
                and not proof_of(log_line(text, start, end))
            ):
                matches.add_near_miss(start, end, "bad_number")
                break


def note_among_american(matches: MatchTable, text: str, countries: Countries) -> None:
    """With no region any labelled digits may be right, but not nine among numbers of ten."""
    for at, value in enumerate(matches.values):
        if not _ONE_OFF.fullmatch(value) or countries.at(matches.starts[at]):
            continue
        near = numbers_near(matches, at, text)
        if 2 * sum(map(is_american, near)) > len(near):
            start = matches.starts[at]
            matches.notes[start] = (*matches.notes.get(start, ()), "invalid_number")


def numbers_near(matches: MatchTable, at: int, text: str) -> list[str]:
    """The numbers around one, in its paragraph and those beside it."""
    start = matches.starts[at]
    reach = range(
        start - len(nearby_before(text, start, _REACH)),
        start + len(nearby_after(text, start, _REACH)),
    )
    return [
        split_extension(matches.values[other])[0]
        for other in range(max(0, at - _NEAREST), min(len(matches.values), at + _NEAREST + 1))
        if other != at and matches.starts[other] in reach
    ]
