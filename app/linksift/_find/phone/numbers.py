"""Trims a chain of digits to what could be phone numbers, and hands each part to its reader."""

import re

from linksift._context.lines import before
from linksift._context.prose import is_time_zone
from linksift._find.phone.digit_chains import (
    Group,
    digits_of,
    fold,
    is_glued_after,
    is_glued_before,
)
from linksift._find.phone.endings import read_endings
from linksift._find.phone.international_numbers import read_international
from linksift._find.phone.labels import (
    COUNTED,
    NEXT_LABEL,
    PHONE_NAME,
    as_words,
    follows_phone_word,
)
from linksift._find.phone.listing import Listing
from linksift._find.phone.segments import read_national
from linksift._find.phone.spreadsheets import read_whole_decimal

_PLUS = re.compile(r"\(?\+ ?\(?\Z")
_TIME = re.compile(r"\d\d?(?::\d|[ap]m\b|h)|\d{4}-\d\d-\d\dT")
_IBAN = re.compile(r"[A-Z]{2}\d\d(?: \d{4}){2}")
# Where lengths vary, a plan cannot tell where a number ends. But six digits in a row end one,
# when what follows reads as something else: "+49 30 901820 10115 Berlin". Three do before a unit.
_COUNT_OR_POSTCODE = re.compile(
    rf"(?<=\d{{3}}) (?:24/7|\d\d?(?:[-–]\d\d?)? (?={COUNTED}))"
    r"|(?<=\d{6}) (?:- )?\d{1,5}+\.? (?=[^\W\d]{2})"
)
_POSTCODE_AND_TOWN = re.compile(r" \d{5} (?=[A-ZÄÖÜ][a-zäöü]{2})")
_WHOLE = 10  # digits before a postcode
_LIST_MARKER = re.compile(r"(?<![^\s])[1-9]\d{0,2}\. (?!\d++\. )|(?<![^\r\n])[1-9]\d?\) ")
# These read as a decimal, a range of years or an IP address, unless they are named a phone.
AMBIGUOUS = re.compile(r"\d{2,4}\.\d{6,8}|\d{4}-\d{4}|\d\d(?:\.\d\d){3}")


def read_chain(listing: Listing, chain: list[Group]) -> None:
    """Read the numbers in one chain."""
    text = listing.text
    if not (chain := _trimmed(listing, chain)):
        return
    start = chain[0].start
    lead = fold(before(text, start, 4))
    plus = _PLUS.search(lead) if "+" in lead else None
    if (plus or lead.endswith("-")) and is_time_zone(text, start):
        chain = chain[1:]
    elif plus:
        start -= len(plus[0])
        used = read_endings(listing, start, chain) or read_international(listing, start, chain)
        chain = chain[used:]
    elif is_glued_before(text, start) and not follows_phone_word(text, start):
        if _IBAN.match(text, max(0, start - 2)):
            return
        chain = chain[1:]
    segment: list[Group] = []
    for group in chain:
        if group.other and not _is_named_phone(listing, group):
            read_national(listing, segment)
            read_whole_decimal(listing, group)
            segment = []
        else:
            segment.append(group)
    read_national(listing, segment)


def _trimmed(listing: Listing, chain: list[Group]) -> list[Group]:
    """A chain less the groups at its ends that belong to something else."""
    text = listing.text
    # An extension's digits may open the next chain.
    chain = [group for group in chain if group.start >= listing.done]
    if chain and is_glued_after(text, listing.extended(chain[-1].end)):
        glued = chain.pop()
        if chain and not _TIME.match(text, glued.start):
            listing.before_glued = chain[-1].end
    for at in range(max(2, len(chain) - 2), len(chain)):
        end = chain[at - 1].end
        count = _COUNT_OR_POSTCODE.match(text, end)
        if not count and len(digits_of(text[chain[0].start : end])) >= _WHOLE:
            count = _POSTCODE_AND_TOWN.match(text, end)
        if count and not NEXT_LABEL.match(text, count.end(), count.end() + 24):
            chain, listing.before_glued = chain[:at], end
            break
    return chain[1:] if len(chain) > 1 and _LIST_MARKER.match(text, chain[0].start) else chain


def _is_named_phone(listing: Listing, group: Group) -> bool:
    if not AMBIGUOUS.fullmatch(listing.text, group.start, group.end):
        return False
    number = listing.candidate(group.start, group.end, listing.text[group.start : group.end])
    label = number.lead[-12:] if number.follows_phone_word else as_words(number.column_name or "")
    return bool(PHONE_NAME.search(label) and listing.label(group.start, group.end))
