"""One numbering plan of libphonenumber's, with its patterns compiled.

The library's parser takes any text, and is ten times as slow as the few tests that plain digits
need. An oracle test holds these to the library, which loads when a plan is first asked for.
"""

import re
from collections.abc import Iterable
from functools import cache, cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from phonenumbers import PhoneMetadata

_NOTHING = "(?!)"


class Plan:
    """A region's, or that of a calling code with no region, like +800."""

    def __init__(self, data: "PhoneMetadata") -> None:
        assert data.general_desc
        self._data = data
        self.code = str(data.country_code)
        self.trunk = data.national_prefix or ""  # what is dialled before a national number
        self.lengths = frozenset(data.general_desc.possible_length)  # with no trunk prefix
        self.may_omit_trunk = any(  # as India and Russia do
            each.national_prefix_optional_when_formatting for each in data.number_format
        )
        self.exit_code = re.compile(data.international_prefix or _NOTHING)
        self.leading_digits = re.compile(data.leading_digits) if data.leading_digits else None
        self._prefix = re.compile(data.national_prefix_for_parsing or _NOTHING)

    def significant(self, digits: str) -> str | None:
        """A national number less its trunk prefix. None if it takes more to rewrite it."""
        if not (prefix := self._prefix.match(digits)):
            return digits
        if prefix.lastindex:  # a carrier's code, or a local number that gets its area code
            return None
        rest = digits[prefix.end() :]
        if len(rest) not in self.lengths and len(rest) < max(self.lengths):
            return digits
        return rest if self._general.fullmatch(rest) or not self.may_allow(digits) else digits

    def may_allow(self, significant: str) -> bool:
        """By the pattern that all of the plan's numbers have in common."""
        return self._general.fullmatch(significant) is not None

    @cached_property
    def valid(self) -> re.Pattern[str]:
        """Matches all of a fixed line's number, a mobile's, or one of any other sort."""
        data = self._data
        mobile = None if data.same_mobile_and_fixed_line_pattern else data.mobile
        sorts = (
            *(data.fixed_line, mobile, data.toll_free, data.premium_rate, data.shared_cost),
            *(data.voip, data.personal_number, data.pager, data.uan, data.voicemail),
        )
        choices = "|".join(
            f"(?:{sort.national_number_pattern}){_ends_after(sort.possible_length or self.lengths)}"
            for sort in sorts
            if sort and sort.national_number_pattern
        )
        return re.compile(rf"(?=(?:{self._general.pattern})\Z)(?:{choices})", re.ASCII)

    @cached_property
    def _general(self) -> re.Pattern[str]:
        assert self._data.general_desc
        return re.compile(self._data.general_desc.national_number_pattern or _NOTHING, re.ASCII)


def _ends_after(lengths: Iterable[int]) -> str:
    return "(?:" + "|".join(rf"(?<=\A.{{{length}}})" for length in lengths) + ")"


@cache
def plan_of(region: str) -> Plan:
    """The plan of a supported region."""
    from phonenumbers import PhoneMetadata

    data = PhoneMetadata.metadata_for_region(region)
    assert data
    return Plan(data)


@cache
def regions_by_code() -> dict[str, tuple[str, ...]]:
    """The regions that share each calling code, the main one first."""
    from phonenumbers import COUNTRY_CODE_TO_REGION_CODE

    return {str(code): regions for code, regions in COUNTRY_CODE_TO_REGION_CODE.items()}


@cache
def main_plan(code: str) -> Plan:
    """The plan that gives the lengths and the trunk prefix for a known calling code."""
    from phonenumbers import PhoneMetadata

    data = PhoneMetadata.metadata_for_nongeo_region(int(code))
    return Plan(data) if data else plan_of(regions_by_code()[code][0])


@cache
def plan_by_start(first_three: str) -> Plan | None:
    """The main plan of the calling code that three digits start with."""
    starts = first_three[0], first_three[:2], first_three
    return next((main_plan(code) for code in starts if code in regions_by_code()), None)
