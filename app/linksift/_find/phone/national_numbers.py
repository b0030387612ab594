"""Whether digits with no "+" are a phone number, given their shape and the evidence beside them.

The less a shape stands out from other numbers, the more evidence it needs.
"""

import re

from linksift._find.phone.context_rules import Evidence
from linksift._find.phone.digit_chains import digits_of
from linksift._find.rules import LISTED, NOT_AN_ADDRESS, Outcome, near_miss

_AMERICAN = re.compile(
    r"(?:1[-. ]?(?=\()|1[-. ])?(?:\(\d{3}\) ?[-.]? ?\d{3}(?: ?[-.] ?| )?|\d{3}(?: ?[-./] ?| )\d{3}"
    r"(?: ?[-.] ?| ))\d{4}"
)
_AMERICAN_DIGITS = re.compile(r"1?(?:[2-9]\d\d[2-9]\d{6}|\d{3}555\d{4}|555\d{7})")
_CLAUSE = re.compile(r"\d{3}\.\d{3}-\d{4}")  # how regulations are cited
_LOCAL = re.compile(r"[2-9]\d\d[-. ]\d{4}")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[ .]\d{3})+")
_STATED = (Evidence.PHONE_WORD, Evidence.OWN_LINE)
NEEDS_REGION = near_miss("needs_region")


def stands_out(number: str) -> bool:
    """Whether a number has a North American shape with more than spaces in it."""
    return _AMERICAN.fullmatch(number) is not None and not number.replace(" ", "").isdigit()


def reads_american(region: str | None) -> bool:
    """Whether numbers with no "+" are read as North American."""
    if region is None:
        return True
    from phonenumbers import is_nanpa_country

    return is_nanpa_country(region)


def is_foreign_shape(number: str, region: str | None) -> bool:
    """Whether a number looks North American, and is not how the region writes its own."""
    from linksift._find.phone import numbering_plans as plans

    if region is None or reads_american(region) or not stands_out(number):
        return False
    digits = digits_of(number)
    if not _AMERICAN_DIGITS.fullmatch(digits):
        return False
    return not plans.is_valid(number, region) or digits != "".join(
        plans.usual_groups(number, region)[0]
    )


def has_usual_groups(number: str, region: str) -> bool:
    """Whether a number is valid in a region, and grouped exactly as it is printed there."""
    from linksift._find.phone import numbering_plans as plans

    valid = plans.is_valid(number, region)
    return valid and re.findall(r"\d+", number) == plans.usual_groups(number, region)[0]


def _could_be_number(number: str, digits: str, evidence: Evidence) -> bool:
    """A first test that needs no numbering plan, and turns away most of a log's numbers."""
    if evidence in _STATED:
        return True
    if number == digits or _CLAUSE.fullmatch(number):
        return False
    return evidence is not Evidence.MACHINE_LINE or number[0] in "0(" or stands_out(number)


def judge(number: str, digits: str, evidence: Evidence, region: str | None) -> Outcome:
    """Judge a candidate of 7 to 15 digits, folded to ASCII."""
    if not _could_be_number(number, digits, evidence):
        return NOT_AN_ADDRESS
    if region is None and digits[0] != "0":
        return _north_american(number, digits, evidence, hint=True)
    from linksift._find.phone import numbering_plans as plans

    if evidence is not Evidence.MACHINE_LINE and plans.dials_abroad(digits, region):
        return LISTED
    if region is None:
        national = 9 <= len(digits) <= 12 and evidence is not Evidence.MACHINE_LINE
        hint = evidence is Evidence.PHONE_WORD or (national and digits[1] != "0")
        return NEEDS_REGION if hint else NOT_AN_ADDRESS
    if reads_american(region):
        outcome = _north_american(number, digits, evidence, hint=False)
    elif evidence is Evidence.PHONE_WORD or is_foreign_shape(number, region):
        outcome = LISTED
    else:
        outcome = NOT_AN_ADDRESS
    if outcome is NOT_AN_ADDRESS and _is_written_as_usual(number, digits, evidence, region):
        return LISTED
    return outcome


def _north_american(number: str, digits: str, evidence: Evidence, *, hint: bool) -> Outcome:
    if stands_out(number):
        return LISTED
    if _AMERICAN_DIGITS.fullmatch(digits):
        grouped = _AMERICAN.fullmatch(number) or re.fullmatch(r"\d{3}-\d{7}", number)
        if grouped or evidence is Evidence.PHONE_WORD or number == digits:
            return LISTED
    if _LOCAL.fullmatch(number) and "-" in number and (evidence in _STATED or digits[:3] == "555"):
        return LISTED
    if evidence is not Evidence.PHONE_WORD:
        return NOT_AN_ADDRESS
    unbroken = number == digits and len(digits) in (7, 10) and digits[0] > "1"
    if unbroken or _LOCAL.fullmatch(number) or _AMERICAN.fullmatch(number) or not hint:
        return LISTED
    return NEEDS_REGION


def _is_written_as_usual(number: str, digits: str, evidence: Evidence, region: str) -> bool:
    from linksift._find.phone import numbering_plans as plans

    if not plans.is_valid(number, region):
        return False
    at_home, abroad = plans.usual_groups(number, region)
    groups = re.findall(r"\d+", number)
    if groups == at_home:
        return True
    trunk = plans.trunk_prefix(region)
    complete = digits == "".join(at_home) or (trunk and digits == trunk + "".join(abroad))
    if evidence is Evidence.MACHINE_LINE:
        return False
    if not complete:
        # India and Russia often leave the trunk prefix out.
        return groups == abroad and len(digits) >= 10
    if evidence is Evidence.OWN_LINE or "(" in number:
        return True
    if digits[0] == "0":
        return len(groups[0]) > 1
    if reads_american(region) or _THOUSANDS.fullmatch(number):
        return False
    return len(groups) > 2 and min(map(len, groups[1:])) > 1
