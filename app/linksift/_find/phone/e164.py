"""A listed number in E.164. A user may have typed the value, so it may be any text."""

import re

from linksift._find.phone import numbering_plans as plans
from linksift._find.phone.american import DIGITS, has_nanp_punctuation, is_american, reads_american
from linksift._find.phone.digit_chains import EXTENSION, digits_of, fold
from linksift._find.phone.endings import spelled_out
from linksift._find.phone.shapes import is_foreign_shape

_PLAIN = re.compile(r"[\d ()+./-]*+")  # spares most values a slow search
_LONGEST = 40  # characters


def split_extension(value: str) -> tuple[str, str]:
    """A listed value's number, folded to ASCII, and its extension."""
    value = fold(value)
    extension = None if _PLAIN.fullmatch(value) else EXTENSION.search(value, 1)
    number = value[: extension.start()] if extension else value
    if "+" in number and not spelled_out(number):
        number = "+" + digits_of(number)
    return number, extension[1] if extension else ""


def international(number: str, region: str | None) -> str | None:
    """A number with no extension in E.164, if that can be known."""
    digits = digits_of(number)
    if not digits or len(number) > _LONGEST or spelled_out(number):
        return None
    if reads_american(region) and is_american(number):
        return "+1" + digits[-10:]
    if number[0] == "+":
        return plans.e164(number, None) or number
    if abroad := plans.dials_abroad(digits, region):
        return plans.e164(abroad, None)
    if region is None or is_foreign_shape(number, region):
        return None
    if reads_american(region) and not plans.is_valid(number, region):
        return None
    return plans.e164(number, region)


def ordinary_parts(value: str, region: str | None) -> plans.Parts | None:
    """The fast path to E.164, for a value that is one number and plainly of one country."""
    if len(value) > _LONGEST or "/" in value:
        return None
    if value[:1] == "+":
        return plans.plain_parts(value, None)
    if not value.isascii():
        return None
    if reads_american(region):
        if len(value) == 10 and DIGITS.fullmatch(value):
            return ("1", value) if plans.is_allowed(("1", value)) else None
        is_plain = has_nanp_punctuation(value) and not value.startswith(("0", "(0"))
        return ("1", digits_of(value)[-10:]) if is_plain else None
    if has_nanp_punctuation(value) or digits_of(value)[:2] == "00":
        return None
    parts = plans.plain_parts(value, region)
    if not parts or not plans.is_whole(parts):
        return None
    return parts if plans.is_allowed(parts) or not is_foreign_shape(value, region) else None


def is_ordinary_and_valid(value: str, region: str | None) -> bool:
    """Such a value raises no doubt."""
    parts = ordinary_parts(value, region)
    return parts is not None and plans.is_allowed(parts)


def needs_region(value: str, region: str | None) -> bool:
    """Whether a value is unbroken digits that North America allows, as many other countries do."""
    if region is not None:
        return False
    number = split_extension(value)[0]
    return number.isdigit() and is_american(number)


def in_e164(value: str, region: str | None) -> str | None:
    """A listed value in E.164, with its extension as RFC 3966 writes it."""
    if parts := ordinary_parts(value, region):
        return f"+{parts[0]}{parts[1]}"
    number, extension = split_extension(value)
    whole = international(number, region)
    return whole and (f"{whole};ext={extension}" if extension else whole)
