"""The country that a number's row states. It decides how a national number is read."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache

from linksift._context import Context
from linksift._context.column_names import folded_words
from linksift._context.tables import Record
from linksift._grammar import words

UNKNOWN = "ZZ"  # a row states a country, but not one that can be told

_COUNTRY = words(
    "country countrycode land lander landcode landercode laenderkennzeichen landerkennzeichen "
    "landesvorwahl landervorwahl pays pais paese nazione kraj страна 国家 国 國家"
)
# Where a person is from is not where their phone is, and a "land line" is no country.
_OTHER_MEANING = words(
    "birth origin citizenship nationality passport issue issuing naissance nacimiento line area id"
)
_CALLING_CODE = re.compile(r"'?(?:\+|00)?([1-9]\d{0,2})(?:\.0)?")
_NOTHING = words("na none null unknown")  # "NA" in capitals is Namibia, though seldom
_PARTS_OF_GB = words("england scotland wales northernireland")  # ISO 3166-1 has none of them
_HOST_TLD = re.compile(r"(?:@|//|www\.)(?>(?:[a-z0-9-]{1,63}+\.){1,5})([a-z]{2})(?![\w-])")
# Sold the world over, so they say nothing of a country.
_GENERIC_TLDS = frozenset(["AI", "CC", "CO", "FM", "GG", "IO", "LY", "ME", "SH", "TO", "TV"])


class Countries:
    """The country columns of one chunk."""

    def __init__(self, context: Context) -> None:
        self._tables = context.tables

    @cached_property
    def exist(self) -> bool:
        """Whether any table has one."""
        return any(_country_columns(tuple(names)) for names in self._tables.names())

    def at(self, position: int) -> str | None:
        """The region of the number here, UNKNOWN, or None if its row states none."""
        if not self.exist or not (record := self._tables.record(position)):
            return None
        return row_region(record, position)


def row_region(record: Record, position: int) -> str | None:
    """The region of the number at a position in a row, UNKNOWN, or None if it states none."""
    row, _, cells = record
    columns = _columns_for(tuple(row.names), row.column(position))
    regions = {region for at in columns if at < len(cells) and (region := named_region(cells[at]))}
    if len(regions) > 1:
        regions.discard(UNKNOWN)  # a name that is not known may have its code beside it
    return UNKNOWN if len(regions) > 1 else next(iter(regions), None)


def host_regions(text: str) -> Iterator[str]:
    """The country of each link and email address in a lower-case text, by its top-level domain."""
    tlds = map(str.upper, _HOST_TLD.findall(text))
    return ("GB" if each == "UK" else each for each in tlds if each not in _GENERIC_TLDS)


@lru_cache(maxsize=64)
def _country_columns(names: Sequence[str]) -> dict[int, set[str]]:
    """The other words in the name of each country column."""
    named = enumerate(set(folded_words(name)) for name in names)
    return {
        at: each - _COUNTRY for at, each in named if each & _COUNTRY and not each & _OTHER_MEANING
    }


@lru_cache(maxsize=256)
def _columns_for(names: Sequence[str], column: int) -> list[int]:
    """ "Home Phone" goes with "Home Country" where there is one, and else with any."""
    others = {at: rest for at, rest in _country_columns(names).items() if at != column}
    own = set(folded_words(names[column])) if column < len(names) else set()
    return [at for at, rest in others.items() if rest & own] or [*others]


@lru_cache(maxsize=1024)
def named_region(cell: str) -> str | None:
    """The region that a cell names, UNKNOWN, or None if it is empty."""
    from phonenumbers import SUPPORTED_REGIONS, region_code_for_country_code

    if code := _CALLING_CODE.fullmatch(cell):
        return region_code_for_country_code(int(code[1])).replace("001", UNKNOWN)
    name = "".join(folded_words(cell))
    if not name or (name in _NOTHING and cell != "NA"):
        return None
    # As in "Schweiz (CH)" or "CH - Switzerland".
    parts = ("".join(folded_words(part)) for part in re.split(r"[(/]| - ", cell))
    found = {_by_name().get(name)} if name in _by_name() else set(map(_by_name().get, parts))
    regions = found & SUPPORTED_REGIONS
    return regions.pop() if len(regions) == 1 else UNKNOWN


@cache
def _by_name() -> dict[str, str]:
    from linksift._data.countries import NAMES

    codes, code = dict.fromkeys(_PARTS_OF_GB, "GB"), ""
    for word in NAMES.split():
        if word.isupper():
            code = word
        else:
            codes[word] = code
    return codes
