"""Ordinary numbers, taken in a few steps. A test holds this to the full reading.

Such a number is all of its run of digits, with nothing glued on and no date or decimal in it, so
the run need not be trimmed or split. In a list, one look settles what its surroundings say.
"""

import re

from linksift._find.chars import before
from linksift._find.phone import american, labels
from linksift._find.phone import numbering_plans as plans
from linksift._find.phone.context_rules import Evidence, Verdict
from linksift._find.phone.digit_chains import (
    EXTENSION,
    FEWEST,
    MOST,
    NOT_A_NUMBER,
    chains,
    digits_of,
)
from linksift._find.phone.listing import Listing
from linksift._find.phone.plus_signs import is_quantity_or_sum
from linksift._find.phone.segments import judge_and_list, read_rest, verdict_for
from linksift._find.rules import LISTED
from linksift._find.url.fast_path import plain_end

_GROUP = rf"(?!(?=\d++[-.])(?:{NOT_A_NUMBER})(?![.-]?\d))\d++(?>(?:[-.]\d++){{0,5}})"
_NUMBER = re.compile(
    rf"""(?<![^\s"',;|>])(?<![+＋]\s)
    (?:\+(?!0|\d{{4}}\b)|(?=[\d(]))  # "+1000" may be a time zone
    (?:(?:\d{{1,3}}[ ]?|(?<!\+))\(\d{{1,5}}\)[ ]?)?
    (?>(?:{_GROUP}(?:[ ](?=\d))?){{1,6}})
    (?=[\t\r\n"'<|,;]|\.?\Z|\.[\r\n]|[ ]["(]
      # Before a word, a last group that may be a count or a postcode gets the full reading.
      | (?<=\d{{3}})(?<![ ]\d{{5}})(?<!\d{{6}}[ ]\d{{3}})(?<!\d{{6}}[ ]\d{{4}})\.?[ ]
    )(?!(?u-x:{EXTENSION.pattern}))""",
    re.VERBOSE | re.ASCII,
)
_UP_TO_PATH = re.compile(r"""(?<![^\s"(])https?://(?P<host>[^/]++)/(?!.*tel://)""")
_LONGEST_LINK = 200
_CELL_STARTS = ("", "\t", "\r", "\n", ",", ";", "|", '"')
_CELL_END = re.compile(r'"?(?:[\t\r\n;|]|,(?!\d\d\D)|\Z)')  # ",50 €" ends an amount
_LABEL = re.compile(r'[\s"]([A-Z]?[a-z]++)\.?"?: "?\Z')
_LONGEST_LABEL = 20
_LINE_IN_LIST = re.compile(r"(?a)[\d\s()+./-]*+(?<=\n)")
_LEAD = 48  # as far back as words count
_BY_WORD = Verdict(LISTED, Evidence.PHONE_WORD)
_BY_LINE = Verdict(LISTED, Evidence.OWN_LINE)


def read(listing: Listing, first_digit: int, end: int) -> bool:
    """Read a run of digits if it is ordinary. Return whether it was."""
    text = listing.text
    start = first_digit - (first_digit > 0 and text[first_digit - 1] in "+(")
    found = _NUMBER.match(text, start)
    if not found or found.end() != end or start < listing.done:
        return _is_in_plain_link(text, first_digit, end)
    number = found[0]
    digits = digits_of(number)
    if not FEWEST <= len(digits) <= MOST:
        return False
    if number[0] == "+":
        return _read_international(listing, start, end, number, digits)
    if len(digits) > 10 and american.GROUPED.match(number[:-1]):  # a number and something else
        return False
    beside = _verdict_in_list(listing, start, end) or verdict_for(listing, start, end, number)
    if beside is _BY_WORD:
        listing.add_ordinary(start, end, has_label=True)
    elif (outcome := judge_and_list(listing, start, end, number, beside)) is not LISTED:
        read_rest(listing, chains(text, first_digit, end)[0], outcome)
    return True


def _read_international(listing: Listing, start: int, end: int, number: str, digits: str) -> bool:
    if (len(digits) == FEWEST and "(0)" in number) or not _is_whole(number):
        return False
    if len(number) > len(digits) + 1 and "." not in number:  # its groups speak for it
        listing.add_ordinary(start, end, has_label=False)
    elif (beside := _verdict_in_list(listing, start, end)) is _BY_WORD:
        listing.add_ordinary(start, end, has_label=True)
    else:
        beside = beside or listing.verdict(start, end)
        if not is_quantity_or_sum(listing.text, start, end, beside, reads_as_other=False):
            listing.add(start, end, beside)
    return True


def _is_whole(number: str) -> bool:
    """Whether its country has that length, and it would not do better to end at a space."""
    parts = plans.plain_parts(number, None)
    if not parts or not plans.is_whole(parts):
        return False
    if " " not in number or plans.is_allowed(parts):
        return True
    shorter = (number[:at] for at in range(FEWEST, len(number)) if number[at] == " ")
    return not any(map(plans.has_possible_length, shorter))


def _is_in_plain_link(text: str, start: int, end: int) -> bool:
    """Links hold most of the long runs of digits in a page or a record."""
    scheme = text.rfind("http", max(0, start - _LONGEST_LINK), start)
    found = _UP_TO_PATH.match(text, scheme, start) if scheme >= 0 else None
    return bool(found and end <= (plain_end(text, found.start("host")) or 0))


def _verdict_in_list(listing: Listing, start: int, end: int) -> Verdict | None:
    """That of a phone column's cell, of a value after a key like "phone", or of a list's line."""
    text, context, previous = listing.text, listing.context, listing.previous
    may_be_postcode_or_issn = end - start <= 10 and text[end - 5] == "-"
    if may_be_postcode_or_issn or not _CELL_END.match(text, end):
        return None
    if (name := context.column_name(start)) is not None:
        is_cell = text[start - 1 : start] in _CELL_STARTS
        return _BY_WORD if is_cell and labels.names_phone_column(name) else None
    if previous.is_reference and start - previous.end < _LEAD:
        return None
    if text[start - 1 : start] != "\n":
        label = _LABEL.search(before(text, start, _LONGEST_LABEL))
        return _BY_WORD if label and labels.PHONE_NAME.fullmatch(label[1].lower()) else None
    if text[end : end + 1] not in "\r\n" or context.tables.is_in_table(start):
        return None
    if not _LINE_IN_LIST.fullmatch(text, max(0, start - _LEAD), start):
        return None
    if start - previous.end >= _LEAD:
        return _BY_LINE
    is_next = text[previous.end : start] in ("\n", "\r\n") and before(text, previous.start) == "\n"
    return _BY_WORD if is_next else None
