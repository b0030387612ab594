"""The region that a text's national numbers are probably from."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from phonenumbers import SUPPORTED_REGIONS

from linksift._find.phone import numbering_plans as plans
from linksift._find.phone.american import (
    LOCAL,
    has_nanp_punctuation,
    is_american,
    is_one_digit_off,
    reads_american,
)
from linksift._find.phone.countries import host_regions
from linksift._find.phone.digit_chains import digits_of
from linksift._find.phone.e164 import international, split_extension
from linksift._find.phone.endings import spelled_out
from linksift._find.phone.plan import plan_of
from linksift._find.phone.shapes import has_usual_groups, is_foreign_shape

_Item = TypeVar("_Item")
_MOST_SORTED = 400  # listed values that are checked for a country code
_MOST_TRIED = 24  # numbers that are tried in each plan
_LONGEST = 40  # characters
_WINDOWS, _WINDOW = 16, 8192  # of the texts, searched for hosts
# Loading every plan takes seconds in a browser. Others are tried when the text points at them.
_ALWAYS_TRIED = """
    US GB DE FR IT ES PT NL BE CH AT IE DK NO SE FI PL CZ HU RO GR RU UA TR IL SA AE EG
    MA NG KE ZA IR PK IN BD CN HK TW JP KR TH VN MY SG ID PH AU NZ BR MX AR CO CL PE
"""


class RegionHint(NamedTuple):
    """How many numbers wait for another region, and the one that the text supports."""

    count: int  # type: ignore[assignment]  # it hides tuple.count
    region: str | None


def region_hint(
    listed: Sequence[str],
    unread: Sequence[tuple[str, str]],
    texts: Sequence[str],
    region: str | None,
    preferred: str | None,
) -> RegionHint:
    """The hint for these results. Above a few hundred listed values, its count is an estimate."""
    sample = _numbers(listed, _MOST_SORTED)
    stranded = [number for number in sample if _lacks_country(number, region)]
    missed = [value for value, reason in unread if reason == "needs_region"]
    # What is a digit short in one region may be whole in another.
    odd = [value for value, reason in unread if region and reason == "bad_number"]
    if not (stranded or missed or odd):
        return RegionHint(0, None)
    waiting = stranded + _numbers(missed, _MOST_SORTED) + _numbers(odd, _MOST_TRIED)
    read = [number for number in sample if number[:1] != "+" and number not in stranded]
    if region:  # with e164 on, what it has read is listed with a "+"
        abroad = _spread([number for number in sample if number[:1] == "+"], _MOST_TRIED)
        own = (number for number in abroad if plans.region_of(number) == region)
        read += ("".join(plans.usual_groups(n, region)) for n in own if plans.is_valid(n))
    # North American shapes are read in any region, so they speak for none.
    numbers = _spread(waiting + [number for number in read if not is_american(number)], _MOST_TRIED)
    signs = _signs(sample, texts)
    preferred = preferred and preferred.upper()
    tried = _tried(*signs, preferred, region)
    best = _best(numbers, tried, signs, [region, preferred])
    if best == region:
        best = None
    count = len(missed)
    # A few listed numbers that fit no one region are typos, which no region corrects.
    if best or len(stranded) > len(read):
        readers = [best] if best else [each for each in tried if each != region]
        count += round(_share(stranded, readers) * len(stranded) * len(listed) / (len(sample) or 1))
    if best and len(odd) > len(read):
        count += round(_share(_numbers(odd, _MOST_TRIED), [best]) * len(odd))
    return RegionHint(count, best if count else None)


def supports(region: str, written: Sequence[str], texts: Sequence[str]) -> bool:
    """Whether the texts themselves speak for a region, given their numbers as written.

    It must be the one that they would suggest, since many plans allow the same digits.
    """
    sample = _numbers(written, _MOST_SORTED)
    national = [n for n in sample if n[:1] != "+" and not plans.dials_abroad(digits_of(n), None)]
    # North American shapes are read in any region, so they decide only where there is no other.
    numbers = _spread(
        [n for n in national if not (has_nanp_punctuation(n) or LOCAL.fullmatch(n))], _MOST_TRIED
    )
    if not numbers:
        return reads_american(region) or not national
    signs = _signs(sample, texts)
    best = _best(numbers, _tried(*signs, region), signs, [])
    return best is not None and plan_of(best).code == plan_of(region).code


def _tried(*named: str | None) -> list[str]:
    return sorted(SUPPORTED_REGIONS & {*_ALWAYS_TRIED.split(), *named})


def _numbers(values: Sequence[str], most: int) -> list[str]:
    numbers = (split_extension(value)[0] for value in _spread(values, most))
    return [(*spelled_out(number), number)[0] for number in numbers]


def _share(numbers: list[str], regions: list[str]) -> float:
    """How many of the numbers one of the regions reads, as a fraction."""
    sample = _spread(numbers, _MOST_TRIED)
    return sum(any(_fits(n, each) for each in regions) for n in sample) / (len(sample) or 1)


def _spread(items: Sequence[_Item], most: int) -> list[_Item]:
    count = min(most, len(items))
    return [items[at * len(items) // count] for at in range(count)]


def _lacks_country(number: str, region: str | None) -> bool:
    """Whether a listed number is national, and not one of the region's."""
    if number[:1] == "+" or len(digits_of(number)) < 8 or LOCAL.fullmatch(number):
        return False
    if reads_american(region) and (is_american(number) or is_one_digit_off(number)):
        return False
    if region and _fits(number, region) and not is_foreign_shape(number, region):
        return False
    whole = international(number, region)
    return not (whole and plans.is_valid(whole))


def _fits(number: str, region: str) -> bool:
    return len(number) < _LONGEST and plans.is_national_form(digits_of(number), region)


def _is_as_printed(number: str, region: str) -> bool:
    return not number.isdigit() and has_usual_groups(number, region)


def _signs(numbers: list[str], texts: Sequence[str]) -> dict[str, float]:
    """How much the numbers with a "+" and the hosts speak for each region."""
    abroad = _spread([number for number in numbers if number[:1] == "+"], _MOST_TRIED)
    hosts = (region for window in _windows(texts) for region in host_regions(window))
    signs: dict[str, float] = {}
    for weight, votes in (0.7, Counter(map(plans.region_of, abroad))), (0.6, Counter(hosts)):
        for each, count in votes.items():
            if each in SUPPORTED_REGIONS:
                signs[each] = signs.get(each, 0) + weight * count / votes.total()
    return signs


def _windows(texts: Sequence[str]) -> Iterator[str]:
    sample = _spread(texts, _WINDOWS)
    for text in sample:
        for start in _spread(range(0, len(text), _WINDOW), _WINDOWS // len(sample)):
            yield text[start : start + _WINDOW].lower()


def _best(
    numbers: list[str], tried: list[str], signs: dict[str, float], favoured: list[str | None]
) -> str | None:
    """The region that fits at least half of the numbers, and better than any other."""
    scores = {}
    for region in tried:
        fitting = [number for number in numbers if _fits(number, region)]
        if 2 * len(fitting) >= len(numbers):
            # Many plans allow the same digits. Fewer group them the same way.
            points = len(fitting) + sum(_is_as_printed(n, region) for n in fitting) / 2
            scores[region] = points / len(numbers) + signs.get(region, 0)
    top = max(scores.values(), default=0)
    tied = [region for region, score in scores.items() if score == top]
    if favourite := next((region for region in favoured if region in tied), None):
        return favourite
    if "US" in tied and all(map(reads_american, tied)):
        return "US"  # they share one plan
    if len(tied) > 1 and (top > 1 or (len(numbers) >= 3 and all(map(str.isdigit, numbers)))):
        # A plan with few lengths is less likely to fit so well by chance.
        fewest = min(len(plans.lengths(region)) for region in tied)
        tied = [region for region in tied if len(plans.lengths(region)) == fewest]
    return tied[0] if len(tied) == 1 else None
