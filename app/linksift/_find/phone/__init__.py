"""The kind "phone"."""

import re
from functools import cache

from linksift._context import Context
from linksift._context.tables import Record
from linksift._find.host_notes import character_notes
from linksift._find.phone import fast_path, log_lines, neighbours
from linksift._find.phone import numbering_plans as plans
from linksift._find.phone.american import is_one_digit_off
from linksift._find.phone.countries import UNKNOWN, Countries, row_region
from linksift._find.phone.digit_chains import chains, digits_of, fold, runs, text_shape
from linksift._find.phone.e164 import (
    in_e164,
    international,
    is_ordinary_and_valid,
    needs_region,
    split_extension,
)
from linksift._find.phone.endings import spelled_out
from linksift._find.phone.listing import Listing
from linksift._find.phone.numbers import read_chain
from linksift._find.phone.shapes import is_foreign_shape
from linksift._find.phone.spreadsheets import read_scientific, scientific
from linksift._kinds import Options
from linksift._matches import MatchTable

# Too short or long for any plan, or a placeholder.
_IN_NO_PLAN = re.compile(r"\d{0,6}|[1-9]\d{13,}|\d{16,}|0?(\d)\1+|12345678(?:90?)?|000\d*")


def find(context: Context, options: Options) -> MatchTable:
    """The phone numbers in a text."""
    text = context.text
    plans.plain_parts.cache_clear()
    listing = Listing(context, options.region)
    rounded = sorted(scientific(text), reverse=True)
    shape = text_shape(text)
    parts = log_lines.parts_to_read(listing, shape, (number.start for number in rounded))
    for start, end, count in runs(text, shape, parts):
        if (rounded and rounded[-1].start <= end) or not fast_path.read(listing, start, end, count):
            for chain in chains(text, start, end):
                while rounded and rounded[-1].start <= chain[0].start:
                    read_scientific(listing, rounded.pop())
                read_chain(listing, chain)
    for number in reversed(rounded):
        read_scientific(listing, number)
    matches = listing.matches
    neighbours.report_odd_lengths(matches, text, listing.rejected)
    if options.region is None:
        neighbours.note_among_american(matches, text, listing.countries)
    return matches


def read_by_rows(context: Context, matches: MatchTable, options: Options) -> dict[int, Options]:
    """The options for each national number whose row states another country, by its index.

    A number gets no country code if it does not fit its country, if that is not known, or if only
    its shape speaks for North America and its surroundings speak against that.
    """
    countries, changed = Countries(context), cache(options.changed)
    would_guess = options.e164 and options.region is None
    if not (countries.exist or would_guess):
        return {}
    from linksift._find.phone.elsewhere import points_elsewhere

    read_as = {}
    for at, (value, start) in enumerate(zip(matches.values, matches.starts, strict=True)):
        if "+" in value:
            continue
        region = countries.at(start)
        if region is None and would_guess and points_elsewhere(context, matches, at):
            region = UNKNOWN
        if region is None or region == options.region:
            continue
        if region != UNKNOWN:
            read_as[at] = changed(region=region, e164=options.e164 and _fits(value, region))
        elif not plans.dials_abroad(digits_of(split_extension(value)[0]), None):
            read_as[at] = changed(region=None, e164=False)
            if options.e164:
                matches.notes[start] = (*matches.notes.get(start, ()), "no_country_code")
    return read_as


def with_country_code(value: str, row: Record, position: int) -> str | None:
    """A national number in E.164, if it is a valid one in its row's country."""
    region = None if "+" in value else row_region(row, position)
    if not region or region == UNKNOWN or not _fits(value, region):
        return None
    return in_e164(value, region)


def _fits(value: str, region: str) -> bool:
    if is_ordinary_and_valid(value, region):
        return True
    whole = international(split_extension(value)[0], region)
    return bool(whole and plans.is_valid(whole))


def keys(values: list[str], options: Options) -> list[str]:
    """Numbers are repeats with the same E.164 number and extension, else the same digits."""
    region = options.region
    known = {each: in_e164(each, region) or digits_of(fold(each)) or each for each in set(values)}
    return [known[value] for value in values]


def notes(value: str, options: Options) -> list[str]:
    """The notes on a number."""
    if options.e164 and needs_region(value, options.region):
        return [*character_notes(value), "no_country_code"]
    if is_ordinary_and_valid(value, options.region):
        return []
    number = split_extension(value)[0]
    if several := spelled_out(number):
        number = split_extension(several[0])[0]
    note = _note(number, options)
    return [*character_notes(value), *([note] if note else [])]


def _note(number: str, options: Options) -> str | None:
    if is_foreign_shape(number, options.region):
        return "other_region"
    if whole := international(number, options.region):
        return None if plans.is_valid(whole) else "invalid_number"
    digits = digits_of(number)
    if options.region is not None:
        return "no_area_code" if 6 < len(digits) <= 8 else "invalid_number"
    if _IN_NO_PLAN.fullmatch(digits) or is_one_digit_off(number):
        return "invalid_number"
    if len(digits) == 7 and digits[0] != "0":
        return "no_area_code"
    # It may be right in its own country, so it is a doubt only where E.164 was asked for.
    return "no_country_code" if options.e164 else None
