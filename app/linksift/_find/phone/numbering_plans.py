"""Questions for libphonenumber's data, which judges our candidates and never finds them."""

import re
from functools import cache, lru_cache

import phonenumbers
from phonenumbers import PhoneMetadata, PhoneNumber, PhoneNumberFormat

from linksift._find.phone.digit_chains import digits_of

# Ofcom keeps these for drama, as North America keeps 555. They are read, and flagged as invalid.
_BRITISH_FICTION = re.compile(r"0(?:7700900|1632960)\d{3}")


@lru_cache(maxsize=4096)
def _parse(number: str, region: str | None) -> PhoneNumber | None:
    try:
        return phonenumbers.parse(number, region)
    except phonenumbers.NumberParseException:
        return None


@lru_cache(maxsize=4096)
def is_valid(number: str, region: str | None = None) -> bool:
    """Whether some numbering plan allows a number."""
    parsed = _parse(number, region)
    return parsed is not None and phonenumbers.is_valid_number(parsed)


def e164(number: str, region: str | None) -> str | None:
    """A number in E.164, if its country and area code are known."""
    if number.startswith("+") and _plain_international(digits := digits_of(number)):
        return "+" + digits
    parsed = _parse(number, region)
    if parsed is None:
        return None
    lengths = phonenumbers.is_possible_number_with_reason(parsed)
    if lengths != phonenumbers.ValidationResult.IS_POSSIBLE and not number.startswith("+"):
        return None
    return phonenumbers.format_number(parsed, PhoneNumberFormat.E164)


def has_possible_length(international: str) -> bool:
    """Whether a number with a country code has as many digits as that country's numbers."""
    digits = digits_of(international)
    if plain := _plain_international(digits):
        plan, national = plain
        return len(national) in _lengths(plan)
    parsed = _parse("+" + digits, None)
    return parsed is not None and (
        phonenumbers.is_possible_number_with_reason(parsed)
        == phonenumbers.ValidationResult.IS_POSSIBLE
    )


def _plain_international(digits: str) -> tuple[PhoneMetadata, str] | None:
    """The plan and the national digits, when those need no rewriting. This skips a slow parse."""
    for length in (1, 2, 3):
        if plan := _plan_of_code(digits[:length]):
            national, prefix = digits[length:], plan.national_prefix_for_parsing
            return None if prefix and re.match(prefix, national) else (plan, national)
    return None


@cache
def _plan_of_code(code: str) -> PhoneMetadata | None:
    regions = phonenumbers.COUNTRY_CODE_TO_REGION_CODE.get(int(code or 0))
    if not regions:
        return None
    return PhoneMetadata.metadata_for_region_or_calling_code(int(code), regions[0])


def _lengths(plan: PhoneMetadata) -> list[int]:
    return list(plan.general_desc.possible_length) if plan.general_desc else []


def dials_abroad(digits: str, region: str | None) -> str | None:
    """A number that starts with the region's exit code, or the usual "00", written with "+"."""
    plan = PhoneMetadata.metadata_for_region(region or "US")
    for prefix in (plan.international_prefix if plan else None, "00"):
        found = re.match(prefix or "00", digits)
        if found and is_valid(number := "+" + digits[found.end() :]):
            return number
    return None


def trunk_prefix(region: str) -> str:
    """What a region dials before a national number, such as "0"."""
    plan = PhoneMetadata.metadata_for_region(region)
    return (plan.national_prefix if plan else None) or ""


@cache
def lengths(region: str) -> frozenset[int]:
    """How many digits a region's numbers may have, with no trunk prefix."""
    plan = PhoneMetadata.metadata_for_region(region)
    return frozenset(_lengths(plan) if plan else ())


def is_loose(region: str) -> bool:
    """Whether a plan has so many lengths that it allows nearly any digits, as Germany's does."""
    return len(lengths(region)) > 6


@cache
def _may_omit_trunk(region: str) -> bool:
    """As India and Russia do."""
    plan = PhoneMetadata.metadata_for_region(region)
    return bool(
        plan and any(f.national_prefix_optional_when_formatting for f in plan.number_format)
    )


@lru_cache(maxsize=4096)
def is_national_form(digits: str, region: str) -> bool:
    """Whether digits are a valid number as dialled at home, with any trunk prefix it needs."""
    trunk, allowed = trunk_prefix(region), lengths(region)
    with_trunk = trunk and digits.startswith(trunk)
    if not with_trunk and len(digits) not in allowed:  # this spares most numbers a slow parse
        return False
    if not is_valid(digits, region):
        return region == "GB" and bool(_BRITISH_FICTION.fullmatch(digits))
    at_home, abroad = map("".join, usual_groups(digits, region))
    if digits in (at_home, trunk + abroad):
        return True
    return digits == abroad and len(digits) >= 10 and _may_omit_trunk(region)


def is_one_digit_off(number: str, region: str) -> bool:
    """Whether an invalid number would be valid with a last digit more or less."""
    digits = digits_of(number)
    return is_national_form(digits + "0", region) or is_national_form(digits[:-1], region)


def region_of(international: str) -> str:
    """The main region of a number's country code, or "ZZ"."""
    parsed = _parse(international, None)
    return phonenumbers.region_code_for_country_code((parsed and parsed.country_code) or 0)


def usual_groups(number: str, region: str) -> list[list[str]]:
    """How a valid number's digits are grouped at home, and abroad after its country code."""
    parsed = _parse(number, region)
    assert parsed
    national = phonenumbers.format_number(parsed, PhoneNumberFormat.NATIONAL)
    abroad = phonenumbers.format_number(parsed, PhoneNumberFormat.INTERNATIONAL)
    return [re.findall(r"\d+", national), re.findall(r"\d+", abroad)[1:]]
