"""The shapes of North American numbers, which are read with no region. All text is folded."""

import re

from linksift._find.phone import numbering_plans as plans
from linksift._find.phone.digit_chains import digits_of
from linksift._find.phone.plan import plan_of

GROUPED = re.compile(
    r"(?:1[-. ]?(?=\()|1[-. ])?(?:\(?\d{3}\) ?[-.]? ?\d{3}(?: ?[-.] ?| )?|\d{3}(?: ?[-./] ?| )\d{3}"
    r"(?: ?[-.] ?| ))\d{4}"
)
_PUNCTUATED = re.compile(rf"(?![\d ]++\Z){GROUPED.pattern}")
DIGITS = re.compile(r"1?(?:[2-9]\d\d[2-9]\d{6}|\d{3}555\d{4}|555\d{7})")
LOCAL = re.compile(r"[2-9]\d\d[-. ]\d{4}")
_LOOSELY_GROUPED = re.compile(r"(?:1[-. ]?)?(?:\(?\d{3}[-./ )]{1,3}\d{3}[-./ ]{0,3}|\d{6}-?)\d{4}")
_FICTIONAL = re.compile(r"1?(?:[2-9]\d\d555\d{4}|555\d{7})")
_ONE_DIGIT_OFF = re.compile(
    r"(?:1[-. ])?(?:\([2-9]\d\d\) ?|[2-9]\d\d-)(?:[2-9]\d\d-(?:\d{3}|\d{5})|[2-9]\d{3}-\d{4})"
    r"|\([2-9]\d\d\) ?[2-9]\d-\d{4}|[2-9]\d\d\.[2-9]\d\d\.\d{5}"
)


def has_nanp_punctuation(number: str) -> bool:
    """Whether a number has a North American shape with more than spaces in it."""
    return _PUNCTUATED.fullmatch(number) is not None


def reads_american(region: str | None) -> bool:
    """Whether numbers with no "+" are read as North American."""
    return region is None or plan_of(region).code == "1"


def is_american(number: str) -> bool:
    """Whether a number with no "+" is North American, when nothing else says where it is from."""
    if has_nanp_punctuation(number):
        return number.lstrip("(")[0] != "0"
    digits = digits_of(number)
    if not _LOOSELY_GROUPED.fullmatch(number) or not DIGITS.fullmatch(digits):
        return False
    return bool(_FICTIONAL.fullmatch(digits)) or plans.is_valid("+1" + digits[-10:])


def is_one_digit_off(number: str) -> bool:
    """Whether a number is punctuated the North American way, with a digit too few or too many."""
    if not _ONE_DIGIT_OFF.fullmatch(number):
        return False
    area = digits_of(number).removeprefix("1")[:3]
    # Poland writes 601-234-567.
    return (area == "555" or plans.is_valid(f"+1{area}2345678")) and not (
        number[0] != "(" and "555" not in number and plans.is_valid(number, "PL")
    )
