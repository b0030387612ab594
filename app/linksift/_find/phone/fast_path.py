"""Numbers with a plain spelling, which go to the rules in a few steps.

Such a number is all of its run of digits, with nothing glued on and no date or decimal in it, so
the run need not be trimmed or split. Nor need a run that plainly holds no number.
"""

import re

from linksift._context.lookbehind import mirrored, reversed_before
from linksift._context.signs import prefilter
from linksift._find.chars import HAN
from linksift._find.phone import american
from linksift._find.phone import numbering_plans as plans
from linksift._find.phone.candidates import Form, Number
from linksift._find.phone.digit_chains import (
    EXTENSION,
    FEWEST,
    GLUED_AFTER,
    MOST,
    NOT_A_NUMBER,
    Group,
    chains,
)
from linksift._find.phone.international_numbers import form_of
from linksift._find.phone.labels import names_phone_column
from linksift._find.phone.listing import Listing
from linksift._find.phone.numbers import AMBIGUOUS
from linksift._find.phone.rules import IN_PHONE_COLUMN, RULES
from linksift._find.phone.segments import read_rest
from linksift._find.phone.spreadsheets import WHOLE_DECIMAL
from linksift._find.rules import Rule

# Digits with no dash or dot come first, which spares them the slow pattern.
_GROUP = (
    rf"(?:\d++(?![-.])|(?!(?=\d++\.|(?:\d\d?|\d{{4}})-)(?:{NOT_A_NUMBER})(?![.-]?\d))"
    r"\d++(?>(?:[-.]\d++){0,5}))"
)
_NUMBER = re.compile(
    rf"""(?<![^\s"',;|>，：{HAN}])(?<![+＋]\s)
    (?:\+(?!0|\d{{4}}\b)|(?=[\d(]))  # "+1000" may be a time zone
    (?:(?:\d{{1,3}}[ ]?|(?<!\+))\(\d{{1,5}}\)[ ]?)?
    (?>(?:{_GROUP}(?:[ ](?=\d))?){{1,6}})
    (?=[\t\r\n"'<|,;，。{HAN}]|\.?\Z|\.[\r\n]|[ ]["(]
      # Before a word, a last group that may be a count or a postcode gets the full reading.
      | (?<=\d{{3}})(?<![ ]\d{{5}})(?<!\d{{6}}[ ]\d{{3}})(?<!\d{{6}}[ ]\d{{4}})\.?[ ]
    )(?!(?u-x:{EXTENSION.pattern}))""",
    re.VERBOSE | re.ASCII,
)

_GLUED_GROUP = re.compile(
    rf"[0-9]++(?>(?:[.-][0-9]++){{0,20}})(?={GLUED_AFTER})(?!{EXTENSION.pattern})"
)
# Dates, decimals and versions. Between them may stand one group that is too short for a number.
_OTHER_GROUPS = re.compile(
    rf"""(?<![+＋])(?<![+＋].)(?<![+＋]..)(?>(?:(?>
        (?=\d++[-/. ])(?!{AMBIGUOUS.pattern}|{WHOLE_DECIMAL.pattern}(?!\d))
        (?-x:{NOT_A_NUMBER})(?![.-]?\d)
      | \d{{1,{FEWEST - 1}}}+(?:\Z|[ ](?=\d++[-.]))
    )[ ()./-]*+)+)""",
    re.VERBOSE | re.ASCII,
)

# Only signs before it can speak against a country code and its groups.
_WHOLE = Form.WHOLE_INTERNATIONAL
_PLAIN_WHOLE = RULES.last(_WHOLE)
_may_have_sign = re.compile(mirrored(prefilter(RULES.signs(_WHOLE)).before)).match
# And only these against a number in a contact list's own column.
_SIGNS = prefilter(
    RULES.signs(Form.GROUPED, Form.UNBROKEN, Form.INTERNATIONAL, before=IN_PHONE_COLUMN)
)
assert not _SIGNS.after
_sign_before = re.compile(mirrored(_SIGNS.before)).match
_sign_inside = re.compile(_SIGNS.inside).search


def read(listing: Listing, first_digit: int, end: int, count: int) -> bool:
    """Read a run of so many digits if it is plain. Return whether it was."""
    text = listing.text
    start = first_digit - (first_digit > 0 and text[first_digit - 1] in "+(")
    found = _NUMBER.match(text, start)
    if not found or found.end() != end or start < listing.done:
        return _holds_nothing(listing, first_digit, end)
    number = found[0]
    if count > MOST:
        return False
    if number[0] == "+":
        if (count == FEWEST and "(0)" in number) or not _is_whole(number):
            return False
        form = form_of(number)
        if form is _WHOLE and not _may_have_sign(reversed_before(text, start)):
            listing.add_whole(start, end, _PLAIN_WHOLE)
            return True
    elif count > 10 and american.GROUPED.match(number[:-1]):  # a number and something else
        return False
    else:
        form = Form.UNBROKEN if count == len(number) else Form.GROUPED
    has_sign = _sign_before(reversed_before(text, start)) or _sign_inside(text, start, end)
    if not has_sign and names_phone_column(listing.context.column_name(start)):
        listing.add_whole(start, end, IN_PHONE_COLUMN)
        return True
    decided = RULES.decide(Number(listing, start, end, number), form)
    rule = decided if isinstance(decided, Rule) else None
    if rule and not rule.decision.reason:
        listing.add_whole(start, end, rule)
    elif number[0] != "+":
        is_unbroken = form is Form.UNBROKEN
        groups = [Group(start, end, False)] if is_unbroken else chains(text, first_digit, end)[0]
        read_rest(listing, groups, rule)
    elif rule:
        listing.add(start, end, rule)
    return True


def _holds_nothing(listing: Listing, start: int, end: int) -> bool:
    """Whether a run is the start of something longer, only dates and decimals, or in a link."""
    glued = _GLUED_GROUP.match(listing.text, start)
    if (glued and glued.end() == end) or _OTHER_GROUPS.fullmatch(listing.text, start, end):
        return True
    return listing.links.is_in_plain_link(start, end)


def _is_whole(number: str) -> bool:
    """Whether its country has that length, and it would not do better to end at a space."""
    parts = plans.plain_parts(number, None)
    if not parts or not plans.is_whole(parts):
        return False
    if " " not in number or plans.is_allowed(parts):
        return True
    shorter = (number[:at] for at in range(FEWEST, len(number)) if number[at] == " ")
    return not any(map(plans.has_possible_length, shorter))
