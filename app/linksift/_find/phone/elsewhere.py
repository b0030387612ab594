"""Signs that a number of North American shape, in a text with no region, is another country's."""

import re

from phonenumbers import SUPPORTED_REGIONS

from linksift._context import Context
from linksift._context.lines import line_before
from linksift._find.phone import numbering_plans as plans
from linksift._find.phone.american import has_nanp_punctuation, is_american, reads_american
from linksift._find.phone.countries import host_regions, named_region
from linksift._find.phone.digit_chains import digits_of
from linksift._find.phone.e164 import split_extension
from linksift._find.phone.neighbours import numbers_near
from linksift._matches import MatchTable

_OTHER_SCRIPT = re.compile(r"[^\W\d\x00-\u024f]")
_WITH_COUNTRY_CODE = re.compile(r"(?<![\w+])\+\d[\d ()./-]{6,20}+")
_COUNTRY_NAME = re.compile(r"(?:\A|, )([^\W\d][^\d,@/]{3,40}+)\Z")  # "IN" is a state too
_LONGEST_CELL = 200


def points_elsewhere(context: Context, matches: MatchTable, at: int) -> bool:
    """Whether "+1" would be a bad guess for the match with this index."""
    value, start = matches.values[at], matches.starts[at]
    number = split_extension(value)[0]
    if not is_american(number):
        return False
    record = context.tables.record(start)
    if record and _is_foreign_row(record.cells, digits_of(number)):
        return True
    return not has_nanp_punctuation(number) and bool(
        _OTHER_SCRIPT.search(line_before(context.text, start, 8))
        or not value[0].isascii()
        or _is_among_foreign(digits_of(number), numbers_near(matches, at, context.text))
    )


def _is_foreign_row(cells: list[str], digits: str) -> bool:
    """By its hosts, its other numbers, or a country in a cell that no header names."""
    regions: set[str | None] = set()
    for cell in (cell for cell in cells if len(cell) <= _LONGEST_CELL):
        regions.update(host_regions(cell.lower()))
        regions.update(map(plans.region_of, _WITH_COUNTRY_CODE.findall(cell)))
        name = _COUNTRY_NAME.search(cell)
        region = name and named_region(name[1])
        # Jordan and Georgia are also people and places, so the number must fit too.
        if region and region in SUPPORTED_REGIONS and plans.is_valid(digits, region):
            regions.add(region)
    regions &= SUPPORTED_REGIONS
    return bool(regions) and not any(map(reads_american, regions))


def _is_among_foreign(digits: str, near: list[str]) -> bool:
    alike = [each for each in near if each[0] not in "+0" and len(digits_of(each)) == len(digits)]
    if alike:
        return 2 * sum(map(is_american, alike)) <= len(alike)
    regions = {region for each in near if each[0] == "+" and (region := plans.region_of(each))}
    return "US" not in regions and any(plans.is_national_form(digits, each) for each in regions)
