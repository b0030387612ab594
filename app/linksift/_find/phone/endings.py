"""Several numbers written as one: ``020 7946 0958/59``."""

import re

from linksift._find.phone.digit_chains import digits_of, fold

# A slash may also follow an area code, but then more than four digits come before the next.
_WITH_ENDINGS = re.compile(r"([^/]{6,30}?\d|[^/]{2,12}/[^/]{4,20}?\d)((?: ?/ ?\d{1,4}+){1,5})")
_FEWEST = 8  # digits before the first ending


def spelled_out(written: str) -> tuple[str, ...]:
    """Each number that a number with other endings stands for. Empty for any other text."""
    number = fold(written)
    found = _WITH_ENDINGS.fullmatch(number) if "/" in number else None
    if not found or number.endswith(" 24/7"):
        return ()
    if len(digits_of(found[1].replace("(0)", ""))) < _FEWEST:
        return ()
    if "+" in number:
        from linksift._find.phone import numbering_plans as plans

        if not plans.has_possible_length(found[1]):
            return ()
    first = written[: found.end(1)]
    endings = re.findall(r"\d+", written[found.end(1) :])
    return first, *(_with_ending(first, ending) for ending in endings)


def _with_ending(number: str, ending: str) -> str:
    characters = list(number)
    places = [at for at, character in enumerate(number) if character.isdecimal()]
    for at, digit in zip(reversed(places), reversed(ending), strict=False):
        characters[at] = digit
    return "".join(characters)
