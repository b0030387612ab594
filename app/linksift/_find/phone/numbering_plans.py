"""Questions for libphonenumber's data, which judges our candidates and never finds them."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from linksift._find.phone.digit_chains import digits_of
from linksift._find.phone.plan import main_plan, plan_by_start, plan_of, regions_by_code

if TYPE_CHECKING:
    from phonenumbers import PhoneNumber

# Ofcom keeps these for drama, as North America keeps 555. They are read, and flagged as invalid.
_BRITISH_FICTION = re.compile(r"0(?:7700900|1632960)\d{3}")
_NO_REGION = "001"  # that of +800 and the like
_SHORTEST, _LONGEST = 5, 17  # digits that the library's parser never refuses for their count

Parts = tuple[str, str]  # the calling code, and the national significant number


def _parts(number: str, region: str | None) -> Parts | None:
    if parts := plain_parts(number, region):
        return parts
    from phonenumbers import national_significant_number

    parsed = _parse(number, region)
    return (str(parsed.country_code), national_significant_number(parsed)) if parsed else None


@lru_cache(maxsize=1 << 13)  # a chunk's numbers are asked about again, for their keys
def plain_parts(number: str, region: str | None) -> Parts | None:
    """What the library's parser would give, where digits only need their prefix taken off."""
    if not number.isascii():
        return None
    has_plus = number[:1] == "+"
    digits = number[has_plus:].encode().translate(None, b" ()./-").decode()
    if not digits.isdigit() or not _SHORTEST <= len(digits) <= _LONGEST:
        return None
    if has_plus:
        main = plan_by_start(digits[:3])
        if main and (national := main.significant(digits[len(main.code) :])):
            return main.code, national
    elif region and not (plan := plan_of(region)).exit_code.match(digits):
        # Digits that start with the country's own code may have lost their "+".
        is_whole = len(digits) in plan.lengths
        if not digits.startswith(plan.code) or (is_whole and plan.may_allow(digits)):
            national = plan.significant(digits)
            return (plan.code, national) if national else None
    return None


@lru_cache(maxsize=256)
def _parse(number: str, region: str | None) -> "PhoneNumber | None":
    from phonenumbers import NumberParseException, parse

    try:
        return parse(number, region)
    except NumberParseException:
        return None


def is_allowed(parts: Parts) -> bool:
    """Whether a plan allows a number. Of regions with one code, the first to claim it decides."""
    code, national = parts
    regions = regions_by_code()[code]
    if len(regions) == 1:
        return main_plan(code).valid.fullmatch(national) is not None
    for region in regions:
        plan = plan_of(region)
        if plan.leading_digits:
            if plan.leading_digits.match(national):
                return plan.valid.fullmatch(national) is not None
        elif plan.valid.fullmatch(national):
            return True
    return False


def is_valid(number: str, region: str | None = None) -> bool:
    """Whether some numbering plan allows a number."""
    parts = _parts(number, region)
    return parts is not None and is_allowed(parts)


def e164(number: str, region: str | None) -> str | None:
    """A number in E.164, if its country and area code are known."""
    if not (parts := _parts(number, region)):
        return None
    return "+" + "".join(parts) if number[0] == "+" or is_whole(parts) else None


def national_number(digits: str) -> str | None:
    """Digits less the country code that they start with, if their length fits that."""
    parts = plain_parts(f"+{digits}", None)
    return parts[1] if parts and is_whole(parts) else None


def is_whole(parts: Parts) -> bool:
    """Whether a number has as many digits as its country's numbers."""
    return len(parts[1]) in main_plan(parts[0]).lengths


def has_possible_length(international: str) -> bool:
    """The same of a number that is written with its country code."""
    parts = _parts("+" + digits_of(international), None)
    return parts is not None and is_whole(parts)


def dials_abroad(digits: str, region: str | None) -> str | None:
    """A number that starts with the region's exit code, or the usual "00", written with "+"."""
    found = plan_of(region or "US").exit_code.match(digits)
    if found and is_valid(number := "+" + digits[found.end() :]):
        return number
    return "+" + digits[2:] if digits[:2] == "00" and is_valid("+" + digits[2:]) else None


def lengths(region: str) -> frozenset[int]:
    """How many digits a region's numbers may have, with no trunk prefix."""
    return plan_of(region).lengths


def is_loose(region: str) -> bool:
    """Whether a plan has so many lengths that it allows nearly any digits, as Germany's does."""
    return len(lengths(region)) > 6


def is_national_form(digits: str, region: str) -> bool:
    """Whether digits are a valid number as dialled at home, with any trunk prefix it needs."""
    plan = plan_of(region)
    if not (plan.trunk and digits.startswith(plan.trunk)) and len(digits) not in plan.lengths:
        return False
    parts = _parts(digits, region)
    if not parts or not is_allowed(parts):
        return region == "GB" and bool(_BRITISH_FICTION.fullmatch(digits))
    if digits == plan.trunk + parts[1]:
        return True
    if digits == parts[1] and len(digits) >= 10 and plan.may_omit_trunk:
        return True
    return digits == "".join(usual_groups(digits, region))


def is_one_digit_off(number: str, region: str) -> bool:
    """Whether an invalid number would be valid with a last digit more or less."""
    digits = digits_of(number)
    return is_national_form(digits + "0", region) or is_national_form(digits[:-1], region)


def region_of(international: str) -> str | None:
    """The main region of a number's country code, if it has one."""
    parts = _parts(international, None)
    region = regions_by_code()[parts[0]][0] if parts else None
    return None if region == _NO_REGION else region


def usual_groups(number: str, region: str) -> list[str]:
    """How a valid number's digits are grouped at home."""
    from phonenumbers import PhoneNumberFormat, format_number

    parsed = _parse(number, region)
    assert parsed
    return re.findall(r"\d+", format_number(parsed, PhoneNumberFormat.NATIONAL))
