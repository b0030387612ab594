"""A listed number in E.164."""

import re

from linksift._find.phone.digit_chains import digits_of, fold
from linksift._find.phone.national_numbers import is_foreign_shape
from linksift._find.phone.numbers import EXTENSION


def split_extension(value: str) -> tuple[str, str]:
    """A listed value's number, folded to ASCII, and its extension."""
    value = fold(value)
    extension = EXTENSION.search(value)
    number = value[: extension.start()] if extension else value
    return "+" + digits_of(number) if "+" in number else number, extension[1] if extension else ""


def international(number: str, region: str | None) -> str | None:
    """A number with no extension in E.164, if that can be known."""
    if number[0] != "+" and region is None and re.fullmatch(r"1?[1-9]\d{9}", digits_of(number)):
        return "+1" + digits_of(number)[-10:]
    from linksift._find.phone import numbering_plans as plans

    if number[0] == "+":
        return plans.e164(number, None) or number
    if is_foreign_shape(number, region):
        return None
    return plans.e164(plans.dials_abroad(digits_of(number), region) or number, region or "US")


def in_e164(value: str, region: str | None) -> str | None:
    """A listed value in E.164, with its extension as RFC 3966 writes it."""
    number, extension = split_extension(value)
    whole = international(number, region)
    return whole and (f"{whole};ext={extension}" if extension else whole)
