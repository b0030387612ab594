"""The region that a text's national numbers are probably from."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from phonenumbers import SUPPORTED_REGIONS

from linksift._find.phone import numbering_plans as plans
from linksift._find.phone.american import LOCAL, is_american, is_one_digit_off, reads_american
from linksift._find.phone.digit_chains import digits_of
from linksift._find.phone.e164 import international, split_extension
from linksift._find.phone.national_numbers import has_usual_groups

_Item = TypeVar("_Item")
_MOST_SORTED = 400  # listed values that are checked for a country code
_MOST_TRIED = 24  # numbers that are tried in each plan
_WINDOWS, _WINDOW = 16, 8192  # of the texts, searched for hosts
# Loading every plan takes seconds in a browser. Others are tried when the text points at them.
_ALWAYS_TRIED = """
    US GB DE FR IT ES PT NL BE CH AT IE DK NO SE FI PL CZ HU RO GR RU UA TR IL SA AE EG
    MA NG KE ZA IR PK IN BD CN HK TW JP KR TH VN MY SG ID PH AU NZ BR MX AR CO CL PE
"""
_HOST_ENDING = re.compile(r"(?:@|//|www\.)(?>(?:[a-z0-9-]{1,63}+\.){1,5})([a-z]{2})(?![\w-])")
# Sold the world over, so they say nothing of a country.
_GENERIC_ENDINGS = frozenset(["AI", "CC", "CO", "FM", "GG", "IO", "LY", "ME", "SH", "TO", "TV"])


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
    sample = [split_extension(value)[0] for value in _spread(listed, _MOST_SORTED)]
    stranded = [number for number in sample if _lacks_country(number, region)]
    missed = [value for value, reason in unread if reason == "needs_region"]
    if not stranded and not missed:
        return RegionHint(0, None)
    missed_numbers = [split_extension(value)[0] for value in _spread(missed, _MOST_TRIED)]
    numbers = _spread(stranded + missed_numbers, _MOST_TRIED)
    signs = _signs(sample, texts)
    preferred = preferred and preferred.upper()
    tried = {*_ALWAYS_TRIED.split(), *signs, preferred} & SUPPORTED_REGIONS - {region}
    fitting = {each: [n for n in numbers if _fits(n, each)] for each in sorted(filter(None, tried))}
    # A listed number that no plan allows is a typo, which no region mends.
    readable = {number for each in fitting.values() for number in each}
    judged = [number for number in stranded if number in numbers]
    share = sum(number in readable for number in judged) / len(judged) if judged else 1
    count = len(missed) + round(share * len(stranded) * len(listed) / max(1, len(sample)))
    scores = {
        each: _fit(fits, each) / len(numbers) + signs.get(each, 0)
        for each, fits in fitting.items()
        if 2 * len(fits) >= len(numbers)
    }
    # A region that reads most of the text is not given up for one that reads the rest.
    if region and sum(number[:1] != "+" for number in sample) > 2 * len(stranded) + len(missed):
        return RegionHint(count, None)
    return RegionHint(count, _best(scores, preferred, len(numbers)) if count else None)


def _spread(items: Sequence[_Item], most: int) -> list[_Item]:
    count = min(most, len(items))
    return [items[at * len(items) // count] for at in range(count)]


def _lacks_country(number: str, region: str | None) -> bool:
    """Whether a listed number is national, and not one of the region's."""
    if number[:1] == "+" or len(digits_of(number)) < 8 or LOCAL.fullmatch(number):
        return False
    if reads_american(region) and (is_american(number) or is_one_digit_off(number)):
        return False
    if whole := international(number, region):
        return not plans.is_valid(whole) and not (region and plans.is_one_digit_off(number, region))
    return not (region and plans.is_one_digit_off(number, region))


def _fits(number: str, region: str) -> bool:
    return plans.is_national_form(digits_of(number), region)


def _fit(numbers: list[str], region: str) -> float:
    """Many plans allow the same digits. Fewer group them the same way."""
    grouped = (number for number in numbers if not number.isdigit())
    return len(numbers) + sum(has_usual_groups(number, region) for number in grouped) / 2


def _signs(numbers: list[str], texts: Sequence[str]) -> dict[str, float]:
    """How much the numbers with a "+" and the hosts speak for each region."""
    abroad = _spread([number for number in numbers if number[:1] == "+"], _MOST_TRIED)
    endings = (
        found[1].upper() for window in _windows(texts) for found in _HOST_ENDING.finditer(window)
    )
    hosts = ("GB" if each == "UK" else each for each in endings if each not in _GENERIC_ENDINGS)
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


def _best(scores: dict[str, float], preferred: str | None, numbers: int) -> str | None:
    top = max(scores.values(), default=0)
    tied = [region for region, score in scores.items() if score == top]
    if preferred in tied:
        return preferred
    if len(tied) > 1 and all(map(reads_american, tied)):
        return "US" if "US" in tied else tied[0]  # they share one plan
    if len(tied) > 1 and numbers >= 3:
        # A plan with few lengths is less likely to fit several numbers by chance.
        fewest = min(len(plans.lengths(region)) for region in tied)
        tied = [region for region in tied if len(plans.lengths(region)) == fewest]
    return tied[0] if len(tied) == 1 else None
