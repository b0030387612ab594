"""Reads groups of digits with no "+": as one number, else as several side by side."""

import re

from linksift._context.lines import line_before
from linksift._find.phone.american import has_nanp_punctuation, reads_american
from linksift._find.phone.digit_chains import (
    BRACKETS,
    FEWEST,
    MOST,
    Group,
    digits_of,
    fold,
)
from linksift._find.phone.endings import read_endings
from linksift._find.phone.listing import LONGEST_NEAR_MISS, Listing, PhoneRule
from linksift._find.phone.shapes import (
    has_usual_groups,
)

_MOST_GROUPS = 8
_FEWEST_WITH_TRUNK, _MOST_WITH_TRUNK = 9, 13  # digits, in nearly all plans
_SPACED = re.compile(r"[2-9]\d\d \d{3} \d{4}")
_SPACED_LIST = re.compile(rf"(?:{_SPACED.pattern} ?){{2,5}}")
_DAYS = re.compile(r"\d/\d\d \d\d/\d\d")
_AFTER_BRACKET = re.compile(r"[2-9]\d\d\) ?\d{3}[-. ]\d{4}|0[1-9]\d{0,3}\) ?[1-9][\d -]{5,9}")
_TRUNK = re.compile(r"0[1-9]")


def read_national(listing: Listing, groups: list[Group]) -> None:
    """Read groups among which is no date, decimal or the like."""
    if not groups or groups[-1].end - groups[0].start < FEWEST:
        return
    start, end = groups[0].start, groups[-1].end
    if used := read_endings(listing, start, groups):
        read_national(listing, groups[used:])
    elif end - start > MOST and (cut := _plain_cut(listing.text, groups)):
        read_national(listing, groups[:cut])
        read_national(listing, groups[cut:])
    else:
        _read_uncut(listing, groups)


def _plain_cut(text: str, groups: list[Group]) -> int:
    """Where too many digits for one number plainly start another: a slash or a trunk zero."""
    if len(groups) > 3 * _MOST_GROUPS:
        return 0
    start = groups[0].start
    counts = [len(digits_of(text[start : group.end])) for group in groups]
    if counts[-1] <= MOST or _DAYS.search(text, start, groups[-1].end):
        return 0
    cuts = [
        at
        for at, count in enumerate(counts[:-1], 1)
        if _FEWEST_WITH_TRUNK <= count <= min(_MOST_WITH_TRUNK, counts[-1] - _FEWEST_WITH_TRUNK)
    ]
    slashes = [at for at in cuts if "/" in text[groups[at - 1].end : groups[at].start]]
    if not slashes and (_has_trunk(text, groups[0]) or counts[0] >= _FEWEST_WITH_TRUNK):
        zeros = [at for at in cuts if _has_trunk(text, groups[at])]
        return zeros[0] if len(zeros) == 1 else 0
    return slashes[0] if slashes else 0


def _has_trunk(text: str, group: Group) -> bool:
    return _TRUNK.match(fold(text[group.start : group.start + 2])) is not None


def _read_uncut(listing: Listing, groups: list[Group]) -> None:
    whole = len(groups) <= _MOST_GROUPS and not _starts_american(listing, groups)
    rule = _try(listing, groups) if whole else None
    if not rule or rule.decision.reason:
        read_rest(listing, groups, rule)


def read_rest(listing: Listing, groups: list[Group], near_miss: PhoneRule | None) -> None:
    """Groups that were not listed as one number may be several, or a near miss."""
    start, end = groups[0].start, groups[-1].end
    # Eleven characters hold a number and something else.
    if len(groups) > 1 and end - start >= 11 and _split(listing, groups, wary=bool(near_miss)):
        return
    if near_miss:
        listing.add(listing.spelling(start, end)[0], end, near_miss)
    elif MOST < end - start < LONGEST_NEAR_MISS:
        start, number = listing.spelling(start, end)
        too_long = len(digits_of(number)) > MOST
        if too_long and listing.label(start, end):
            listing.report(start, end, "bad_number")
    elif (
        len(groups) == 1 and listing.text[end : end + 1] in "\r\n" and not listing.is_in_link(start)
    ):
        listing.rejected.append((start, end))


def _starts_american(listing: Listing, groups: list[Group]) -> bool:
    """``202-555-0143 24`` is a number and something else, whatever stands before it."""
    start = groups[0].start
    if groups[-1].end - start < 12 or listing.text[start] == "0":
        return False
    ends = (group.end for group in groups[:-1][:3])
    numbers = (listing.spelling(start, end)[1] for end in ends)
    spaced_too = reads_american(listing.region)
    return any(has_nanp_punctuation(n) or (spaced_too and _SPACED.fullmatch(n)) for n in numbers)


def _split(listing: Listing, groups: list[Group], *, wary: bool) -> bool:
    """List the numbers that stand out among other groups. Return whether there was one."""
    # With only spaces between them, groups in a table would pass for numbers.
    written = fold(listing.text[groups[0].start : groups[-1].end])
    in_table = wary or (len(groups) > 4 and not _SPACED_LIST.fullmatch(written))
    at = rest = 0
    while at < len(groups):
        if used := _take_from(listing, groups, at, in_table):
            _report_left_over(listing, groups[rest:at])
            rest = at + used
        at += used or 1
    if rest:
        _report_left_over(listing, groups[rest:])
    return rest > 0


def _report_left_over(listing: Listing, groups: list[Group]) -> None:
    """Beside a number, groups with a trunk zero may be one too."""
    if 0 < len(groups) <= _MOST_GROUPS and _has_trunk(listing.text, groups[0]):
        rule = _try(listing, groups)
        if rule and rule.decision.reason:
            listing.add(groups[0].start, groups[-1].end, rule)


def _take_from(listing: Listing, groups: list[Group], at: int, in_table: bool) -> int:
    """List the number that starts at a group among others. Return how many it used."""
    start = groups[at].start
    trunk = listing.region is not None and fold(listing.text[start]) == "0"
    for used in range(min(_MOST_GROUPS if trunk else 4, len(groups) - at), 0, -1):
        part = groups[at : at + used]
        if part[-1].end - start < 10 and not trunk:
            break
        number = listing.spelling(start, part[-1].end)[1]
        if _SPACED.fullmatch(number):
            distinct = not in_table or bool(listing.label(start, part[-1].end))
        else:
            usual = trunk and _is_usual(number, listing.region)
            distinct = usual or number.isdigit() or has_nanp_punctuation(number)
        rule = _try(listing, part) if distinct else None
        if rule and not rule.decision.reason:
            return used
        # With no region it would be listed, and a region hides nothing.
        if rule and listing.region and not number.isdigit():
            listing.add(listing.spelling(start, part[-1].end)[0], part[-1].end, rule)
            return used
    return 0


def _is_usual(number: str, region: str | None) -> bool:
    return (
        region is not None
        and len(number) <= 2 * MOST
        and FEWEST <= len(digits_of(number)) <= MOST
        and has_usual_groups(number, region)
    )


def _has_lost_bracket(text: str, start: int, number: str) -> bool:
    """A selection often misses the bracket before an area code. Here none is open before it."""
    lead = fold(line_before(text, start))
    return bool(_AFTER_BRACKET.fullmatch(number)) and lead.rfind("(") <= lead.rfind(")")


def _try(listing: Listing, groups: list[Group]) -> PhoneRule | None:
    """List groups if they are one number. A near miss is left for the caller to report."""
    end = groups[-1].end
    start, number = listing.spelling(groups[0].start, end)
    if not FEWEST <= len(digits_of(number)) <= MOST:
        return None
    if not BRACKETS.fullmatch(number) and not _has_lost_bracket(listing.text, start, number):
        return None
    rule = listing.decide(start, end, number)
    if rule and not rule.decision.reason:
        listing.add(start, end, rule)
    return rule
