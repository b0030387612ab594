"""Whether digits with no "+" are a phone number, given their shape and the evidence beside them.

The less a shape stands out from other numbers, the more evidence it needs.
"""

import re

from linksift._find.phone import american
from linksift._find.phone import numbering_plans as plans
from linksift._find.phone.american import has_nanp_punctuation, is_american, reads_american
from linksift._find.phone.context_rules import Evidence
from linksift._find.phone.digit_chains import digits_of, is_round_or_date
from linksift._find.rules import LISTED, NOT_AN_ADDRESS, Outcome, near_miss

_CLAUSE = re.compile(r"\d{3}\.\d{3}-\d{4}")  # how regulations are cited
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+|[1-9]\d?(?: \d{3})+|[\d ]+ 000")
# Signed decimals side by side, as in an SVG path, or seconds with their fraction.
_FIGURES = re.compile(r"0(?: ?[-/](?!800)|[ .].*\.)|.*-\.|\d++ \d++\.\d++-\d++\.|0\d\.\d{6}\Z")
_ZIP_CODE = re.compile(r"\d{5}-\d{4}")
_RANGE = re.compile(r"\d++ ?[-/] ?\d++")
# Groupings with no leading zero that little else has.
_GROUPED_AS_PHONE = re.compile(
    r"(?:8 ?)?\([1-9]\d{1,3}\) ?(?:\d{4,5}[- ]\d{4}|\d{3}[- ]\d\d[- ]\d\d)"  # Brazil, Russia
    r"|8[- ]\d{3}[- ]\d{3}[- ]\d\d[- ]\d\d"  # Russia
    r"|1[3-9]\d[- ]\d{4}[- ]\d{4}"  # China
    r"|[6-9]\d{4} \d{5}"  # India
    r"|[6-9]\d\d(?: \d\d){3}"  # Spain
)
_LONE_DIGIT = re.compile(r"(?<!\d)\d(?!\d)")
_NEEDS_REGION = near_miss("needs_region")
_BAD_NUMBER = near_miss("bad_number")
_REFERENCE = near_miss("reference")


def is_foreign_shape(number: str, region: str | None) -> bool:
    """Whether a number looks North American, and is not how the region writes its own."""
    if region is None or reads_american(region) or not has_nanp_punctuation(number):
        return False
    digits = digits_of(number)
    if not american.DIGITS.fullmatch(digits):
        return False
    return not plans.is_valid(number, region) or digits != "".join(
        plans.usual_groups(number, region)
    )


def has_usual_groups(number: str, region: str) -> bool:
    """Whether a number is valid in a region, and grouped exactly as it is printed there."""
    valid = plans.is_valid(number, region)
    return valid and re.findall(r"\d+", number) == plans.usual_groups(number, region)


def is_in_no_american_plan(number: str) -> bool:
    """Whether a number that only its North American shape speaks for does not exist there."""
    if has_nanp_punctuation(number):
        return False
    return bool(american.DIGITS.fullmatch(digits_of(number))) and not is_american(number)


def judge(number: str, digits: str, evidence: Evidence, region: str | None) -> Outcome:
    """Judge a candidate of 7 to 15 digits, folded to ASCII."""
    if evidence is Evidence.PHONE_WORD:
        return LISTED
    if evidence in (Evidence.MACHINE_LINE, Evidence.WORD_OF_LOG):
        return _on_machine_line(number, digits, evidence, region)
    if is_round_or_date(digits) if number == digits else _is_clause_or_figures(number):
        return NOT_AN_ADDRESS
    if evidence is Evidence.CODE and digits[0] != "0":  # a program's numbers have no leading zero
        return NOT_AN_ADDRESS
    if region is None:
        outcome = _with_no_region(number, digits, evidence)
    else:
        outcome = _in_region(number, digits, evidence, region)
    if number == digits and outcome is LISTED and _may_be_id(evidence, region):
        return _REFERENCE
    return outcome


def needs_label(number: str, region: str | None) -> bool:
    """Whether a candidate is nothing even on a line of its own, which is the next best sign."""
    if number[0] == "0" or number[0] == "(":  # a log's line has rules of its own for these
        return False
    return judge(number, digits_of(number), Evidence.OWN_LINE, region) is NOT_AN_ADDRESS


def _may_be_id(evidence: Evidence, region: str | None) -> bool:
    if evidence is not Evidence.CODE or region is None:
        return evidence is Evidence.REFERENCE
    return plans.is_loose(region)


def _is_clause_or_figures(number: str) -> bool:
    return bool(_CLAUSE.fullmatch(number) or _FIGURES.match(number))


def _on_machine_line(number: str, digits: str, evidence: Evidence, region: str | None) -> Outcome:
    """The first tests need no numbering plan, and turn away most of a log's numbers."""
    if has_nanp_punctuation(number) and digits[0] != "0" and not _CLAUSE.fullmatch(number):
        return LISTED
    if evidence is Evidence.WORD_OF_LOG:
        if is_american(number):
            return LISTED
        return judge(number, digits, Evidence.NONE, region) if digits[0] == "0" else NOT_AN_ADDRESS
    if region is None or number == digits or number[0] not in "0(":
        return NOT_AN_ADDRESS
    return LISTED if len(digits) > 8 and has_usual_groups(number, region) else NOT_AN_ADDRESS


def _with_no_region(number: str, digits: str, evidence: Evidence) -> Outcome:
    if digits[0] == "0":
        if plans.dials_abroad(digits, None) and (number != digits or len(digits) > 11):
            return LISTED
    elif _is_listed_as_american(number, digits, evidence):
        return LISTED
    if evidence is Evidence.CODE:
        return NOT_AN_ADDRESS
    # "Bookings: 020 7946 0958" is a phone all the same.
    if evidence is Evidence.REFERENCE and (digits[0] != "0" or _ZIP_CODE.fullmatch(number)):
        return NOT_AN_ADDRESS
    if american.is_one_digit_off(number):
        return _BAD_NUMBER
    return _NEEDS_REGION if _looks_national(number, digits) else NOT_AN_ADDRESS


def _is_listed_as_american(number: str, digits: str, evidence: Evidence) -> bool:
    own_line = evidence is Evidence.OWN_LINE
    if has_nanp_punctuation(number):
        return True
    if american.DIGITS.fullmatch(digits):
        grouped = american.GROUPED.fullmatch(number) or re.fullmatch(r"\d{3}-\d{7}", number)
        return bool(grouped) or (own_line and number == digits)
    local = american.LOCAL.fullmatch(number) and "-" in number
    return bool(local) and (own_line or digits[:3] == "555")


def _has_lone_digits(number: str) -> bool:
    """As a row of counts has. German numbers are paired from the right: ``0 18 88/6 81-0``."""
    return len(_LONE_DIGIT.findall(number)) > (3 if "/" in number or "(" in number else 1)


def _looks_national(number: str, digits: str) -> bool:
    """Whether some region would probably read a number. Asking them all would be too slow."""
    if digits[0] != "0":
        return bool(_GROUPED_AS_PHONE.fullmatch(number)) or is_american(number)
    if digits[1] == "0" or _has_lone_digits(number) or len(set(digits)) < 3:
        return False
    return 10 <= len(digits) <= 12 if number == digits else 9 <= len(digits) <= 13


def _in_region(number: str, digits: str, evidence: Evidence, region: str) -> Outcome:
    """What is listed or reported with no region is never hidden by one."""
    if plans.is_national_form(digits, region) and _is_grouped_as_phone(number, evidence, region):
        return LISTED
    otherwise = _with_no_region(number, digits, evidence)
    if otherwise is LISTED and (reads_american(region) or is_foreign_shape(number, region)):
        return LISTED
    if plans.dials_abroad(digits, region) and (number != digits or len(digits) > 11):
        return LISTED
    if otherwise is _BAD_NUMBER:
        return otherwise
    if otherwise is not NOT_AN_ADDRESS:
        typo = not plans.is_valid(number, region) and plans.is_one_digit_off(number, region)
        return _BAD_NUMBER if typo and otherwise is not LISTED else _NEEDS_REGION
    if evidence in (Evidence.REFERENCE, Evidence.CODE) or _THOUSANDS.fullmatch(number):
        return NOT_AN_ADDRESS
    if number != digits and has_usual_groups(number, region):
        return LISTED
    return _BAD_NUMBER if _is_typo(number, digits, region) else NOT_AN_ADDRESS


def _is_typo(number: str, digits: str, region: str) -> bool:
    """Whether a last digit more or less would make a number that stands out by its shape."""
    if len(digits) < (9 if digits[0] == "0" else 8) or (number == digits and digits[0] != "0"):
        return False
    return any(
        plans.is_national_form(digits_of(mended), region)
        and _is_grouped_as_phone(mended, Evidence.NONE, region)
        for mended in (number + "1", number[:-1])
        if mended[-1].isdigit()
    ) and not plans.is_valid(number, region)


def _is_grouped_as_phone(number: str, evidence: Evidence, region: str) -> bool:
    """Whether a valid number does not read better as a range, an amount or a row of figures."""
    if number.isdigit():
        short_will_do = evidence is not Evidence.CODE and not plans.is_loose(region)
        return short_will_do or len(number) >= (9 if number[0] in "01" else 8)
    if evidence is Evidence.OWN_LINE or "(" in number or number[0] == "0":
        is_grouped = not _has_lone_digits(number)
    else:
        is_figures = _THOUSANDS.fullmatch(number) or _RANGE.fullmatch(number)
        is_grouped = not is_figures and not _LONE_DIGIT.search(number, 1)
    return is_grouped or has_usual_groups(number, region)
