"""What digits are by their shape alone, in a region or with none. All text is folded to ASCII."""

import re
from enum import Enum, auto

from linksift._find.phone import american
from linksift._find.phone import numbering_plans as plans
from linksift._find.phone.american import has_nanp_punctuation, is_american, reads_american
from linksift._find.phone.digit_chains import digits_of, is_round_or_date
from linksift._find.phone.groupings import is_distinctive, is_printed
from linksift._find.phone.plan import plan_of

_CLAUSE = re.compile(r"\d{3}\.\d{3}-\d{4}")  # how regulations are cited
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+|[1-9]\d?(?: \d{3})+|[\d ]+ 000")
# Signed decimals side by side, as in an SVG path, or seconds with their fraction.
_FIGURES = re.compile(r"0(?: ?[-/](?!800)|[ .].*\.)|.*-\.|\d++ \d++\.\d++-\d++\.|0\d\.\d{6}\Z")
_RANGE = re.compile(r"\d++ ?[-/] ?\d++")
_LONE_DIGIT = re.compile(r"(?<!\d)\d(?!\d)")
_SIGNED_THOUSANDS = re.compile(r"\+\d{1,3}(?:\.\d{3}){2,}")
_SIGNED_DECIMAL = re.compile(r"\+\d+\.(\d+)")


class Shape(Enum):
    PHONE = auto()
    NEEDS_REGION = auto()
    ONE_DIGIT_OFF = auto()


def is_foreign_shape(number: str, region: str | None) -> bool:
    """Whether a number is grouped as another plan prints it, and not as the region does."""
    if region is None or number[:1] in "+":
        return False
    digits = digits_of(number)
    if not has_nanp_punctuation(number) or not american.DIGITS.fullmatch(digits):
        spellings = number, number + "0", number[:-1]
        return (
            is_distinctive(number)
            # With a last digit more or less it may be the region's, mistyped.
            and not any(is_printed(each, plan_of(region).code) for each in spellings)
            and not plans.is_valid(number, region)
            and not plans.dials_abroad(digits, region)
        )
    if reads_american(region):
        return False
    return not plans.is_valid(number, region) or digits != "".join(
        plans.usual_groups(number, region)
    )


def has_usual_groups(number: str, region: str) -> bool:
    """Whether a number is valid in a region, and grouped exactly as it is printed there."""
    valid = plans.is_valid(number, region)
    return valid and re.findall(r"\d+", number) == plans.usual_groups(number, region)


def shape_of(number: str, region: str | None, has_own_line: bool) -> Shape | None:
    """Of 7 to 15 digits. On a line of their own, plainer groups will do."""
    if "+" in number:
        return None if _is_signed_quantity(number) else Shape.PHONE
    digits = digits_of(number)
    if is_round_or_date(digits) if number == digits else _is_clause_or_figures(number):
        return None
    if region is None:
        return _with_no_region(number, digits, has_own_line)
    return _in_region(number, digits, has_own_line, region)


def _is_signed_quantity(number: str) -> bool:
    """``+51.5007292`` is a latitude, but registrars write numbers as ``+1.2025550143``."""
    if decimal := _SIGNED_DECIMAL.fullmatch(number):
        return len(decimal[1]) < 9 or not plans.is_valid(number)
    return bool(_SIGNED_THOUSANDS.fullmatch(number)) and not plans.is_valid(number)


def _is_clause_or_figures(number: str) -> bool:
    return bool(_CLAUSE.fullmatch(number) or _FIGURES.match(number))


def _with_no_region(number: str, digits: str, has_own_line: bool) -> Shape | None:
    if digits[0] == "0":
        if plans.dials_abroad(digits, None) and (number != digits or len(digits) > 11):
            return Shape.PHONE
    elif _is_listed_as_american(number, digits, has_own_line):
        return Shape.PHONE
    if american.is_one_digit_off(number):
        return Shape.ONE_DIGIT_OFF
    return Shape.NEEDS_REGION if _looks_national(number, digits) else None


def _is_listed_as_american(number: str, digits: str, has_own_line: bool) -> bool:
    if has_nanp_punctuation(number):
        return True
    if american.DIGITS.fullmatch(digits):
        grouped = american.GROUPED.fullmatch(number) or re.fullmatch(r"\d{3}-\d{7}", number)
        return bool(grouped) or (has_own_line and number == digits)
    local = american.LOCAL.fullmatch(number) and "-" in number
    return bool(local) and (has_own_line or digits[:3] == "555")


def _has_lone_digits(number: str) -> bool:
    """As a row of counts has. German numbers are paired from the right: ``0 18 88/6 81-0``."""
    return len(_LONE_DIGIT.findall(number)) > (3 if "/" in number or "(" in number else 1)


def _looks_national(number: str, digits: str) -> bool:
    """Whether some region would probably read a number. Asking them all would be too slow."""
    if digits[0] != "0":
        return is_american(number) or is_distinctive(number)
    if digits[1] == "0" or _has_lone_digits(number) or len(set(digits)) < 3:
        return False
    return 10 <= len(digits) <= 12 if number == digits else 9 <= len(digits) <= 13


def _in_region(number: str, digits: str, has_own_line: bool, region: str) -> Shape | None:
    """What has a shape with no region is never hidden by one."""
    if plans.is_national_form(digits, region) and _is_grouped_as_phone(
        number, has_own_line, region
    ):
        return Shape.PHONE
    # Chat programs and spreadsheets drop the "+".
    if len(digits) > 10 and digits.startswith(plan_of(region).code) and _has_lost_plus(number):
        return Shape.PHONE
    otherwise = _with_no_region(number, digits, has_own_line)
    if otherwise is Shape.PHONE and (reads_american(region) or is_foreign_shape(number, region)):
        return otherwise
    if plans.dials_abroad(digits, region) and (number != digits or len(digits) > 11):
        return Shape.PHONE
    if otherwise is Shape.NEEDS_REGION:
        is_typo = not plans.is_valid(number, region) and plans.is_one_digit_off(number, region)
        return Shape.ONE_DIGIT_OFF if is_typo else otherwise
    if otherwise:
        return Shape.NEEDS_REGION if otherwise is Shape.PHONE else otherwise
    if _THOUSANDS.fullmatch(number):
        return None
    if number != digits and has_usual_groups(number, region):
        return Shape.PHONE
    return Shape.ONE_DIGIT_OFF if _is_typo(number, digits, region) else None


def _has_lost_plus(number: str) -> bool:
    is_figures = _THOUSANDS.fullmatch(number) or _RANGE.fullmatch(number)
    return not is_figures and not _has_lone_digits(number) and plans.is_valid("+" + number)


def _is_typo(number: str, digits: str, region: str) -> bool:
    """Whether a last digit more or less would make a number that stands out by its shape."""
    if len(digits) < (9 if digits[0] == "0" else 8) or (number == digits and digits[0] != "0"):
        return False
    return any(
        plans.is_national_form(digits_of(corrected), region)
        and _is_grouped_as_phone(corrected, False, region)
        for corrected in (number + "1", number[:-1])
        if corrected[-1].isdigit()
    ) and not plans.is_valid(number, region)


def _is_grouped_as_phone(number: str, has_own_line: bool, region: str) -> bool:
    """Whether a valid number does not read better as a range, an amount or a row of figures."""
    if number.isdigit():
        return not plans.is_loose(region) or len(number) >= (9 if number[0] in "01" else 8)
    if has_own_line or "(" in number or number[0] == "0":
        is_grouped = not _has_lone_digits(number)
    else:
        is_figures = _THOUSANDS.fullmatch(number) or _RANGE.fullmatch(number)
        is_grouped = not is_figures and not _LONE_DIGIT.search(number, 1)
    return is_grouped or has_usual_groups(number, region)
