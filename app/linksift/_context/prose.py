"""Amounts, times and abbreviations, which have digits or dots as addresses do."""

import re

from linksift._context.evidence import Proof
from linksift._context.lookbehind import Lookbehind
from linksift._context.signs import Candidate, Sign, Syntax

_CURRENCY = "usd|eur|gbp|chf|nok|sek|dkk|pln|kr"
_CURRENCY_SIGN = "[$€£¥₽₹]"
# A sign between two numbers belongs to the one that it touches.
PRICE = Syntax("a price", before=rf"(?<!\d){_CURRENCY_SIGN}|(?<!\d)(?<!\d ){_CURRENCY_SIGN} ")
# "Ms" is a title, and "ms" a unit.
UNIT = Sign(before=rf"\b(?i:{_CURRENCY}|ports?|pp|pages)(?<=[A-Za-z])\.? ?") | Sign(
    after=rf"(?:,\d\d)? ?(?:{_CURRENCY_SIGN}(?!\d)|%"
    rf"|(?=[A-Za-zµ])(?:(?i:{_CURRENCY}|euros?|zł|bytes|[kmg]i?b)|[mnµu]s)\b)"
)
# A plain number, thousands, or a range.
_QUANTITY = re.compile(r"\+?(?:\d++(?:\.\d++)?|\d{1,3}(?:[\s.]\d{3})+)|\d++ ?[-–] ?\d++")

VERSION = Syntax("a decimal or a version", inside=r"(?<![\w.-])\d++(?>(?:\.\d++)+)\.[A-Za-z]++\Z")
ABBREVIATION = Syntax(
    "a dot that ends no sentence",
    inside=r"(?<![\w.-])[^\W\d]\.\w++\Z",
    after=r"\.(?:[,:;]| [a-zß-öø-ÿąćęłńśźżčšž])",
) | Syntax(
    "an initial or a list's number", inside=r"(?<![\w.-])(?:[A-Z][a-z]?|\d\d?)\.[A-Z][a-z]++\Z"
)
ELLIPSIS = r"…|\.\.\."

_OFFSET = re.compile(r"(?:0\d|1[0-4])[034][05]\b")
_TIME_AND_SIGN = Lookbehind(
    r"(?i:\d:\d\d(?:[.,]\d++)?(?:\s?[ap]\.?m\.?)?|\d\s?[ap]m|GMT|UTC),?\s{0,2}\(?[+-]"
)


def quantity(candidate: Candidate) -> Proof | None:
    """A unit's name is also a word, so the digits must read as a quantity too."""
    is_figure = _QUANTITY.fullmatch(candidate.text, candidate.start, candidate.end)
    return Proof("a quantity") if is_figure and UNIT.is_at(candidate) else None


def is_time_zone(text: str, start: int) -> bool:
    """Whether the digits after a sign are a time's offset from UTC."""
    return bool(_OFFSET.match(text, start) and _TIME_AND_SIGN.match(text, start))
