"""A "+" before digits that is no country code's: a time zone, a sum or a quantity's sign."""

import re

from linksift._find.chars import before, line_before
from linksift._find.phone import numbering_plans as plans
from linksift._find.phone.context_rules import Evidence, Verdict
from linksift._find.phone.digit_chains import fold

_OFFSET = re.compile(r"(?:0\d|1[0-4])[034][05]\b")
_TIME_BEFORE = re.compile(
    r"(?i)(?:\d:\d\d(?:[.,]\d++)?(?:\s?[ap]\.?m\.?)?|\d\s?[ap]m|GMT|UTC),?\s{0,2}\(?[+-]\Z"
)
_THOUSANDS = re.compile(r"\+\d{1,3}(?:\.\d{3}){2,}")
_DECIMAL = re.compile(r"\+\d+\.\d+")
_ADDEND = re.compile(r"\+ ?\d++")
_OPERAND_BEFORE = re.compile(r"[\w)\]'\"] ?\Z")
_EXPRESSION = re.compile(r"[=^*~]|<<|>>|\w[(\[]|\w[&|]\w|\breturn\b")
_OPERATOR_AFTER = re.compile(r" ?(?:[;)\]}|&^*+=%]|<<|>>)")


def is_time_zone(text: str, start: int) -> bool:
    """Whether the digits after a sign are a time's offset from UTC."""
    return bool(_OFFSET.match(text, start) and _TIME_BEFORE.search(before(text, start, 24)))


def is_quantity_or_sum(
    text: str, start: int, end: int, beside: Verdict, *, reads_as_other: bool
) -> bool:
    """``reads_as_other`` says that its first digits are written as a date or a decimal is."""
    if beside.evidence is Evidence.PHONE_WORD:
        return False
    number = fold(text[start:end])
    return _is_signed_quantity(number, beside, reads_as_other) or _is_sum(text, start, end)


def _is_sum(text: str, start: int, end: int) -> bool:
    """Whether a "+" and unbroken digits are added to what stands before them."""
    if not _ADDEND.fullmatch(text, start, end):
        return False
    lead = line_before(text, start, 40)
    if not _OPERAND_BEFORE.search(lead[-2:]):
        return False
    # "a +12025550143" is spaced as a phone number is, and as sums are not.
    if lead[-1] in "'\"" and text.startswith(lead[-1], end):  # the quotes are its own
        return False
    if lead[-1] == " " and text[start + 1] != " " and lead[-2] not in ")]":
        return False
    signs = bool(_EXPRESSION.search(lead)) + bool(_OPERATOR_AFTER.match(text, end))
    return signs >= (2 if plans.is_valid(text[start:end]) else 1)


def _is_signed_quantity(number: str, beside: Verdict, reads_as_other: bool) -> bool:
    """``+51.5007292`` is a latitude, but registrars write numbers as ``+1.2025550143``."""
    if not beside.outcome.is_listed:
        return True
    if _THOUSANDS.fullmatch(number):
        return not plans.is_valid(number)
    if _DECIMAL.fullmatch(number):
        return len(number.partition(".")[2]) < 9 or not plans.is_valid(number)
    return (beside.evidence is Evidence.MACHINE_LINE or reads_as_other) and not plans.is_valid(
        number
    )
