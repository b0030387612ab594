"""Numbers not to call. Such a list seldom writes a number as the contact's own row does."""

from linksift._find.phone import numbering_plans as plans
from linksift._find.phone.digit_chains import digits_of
from linksift._find.phone.e164 import split_extension

_ANY_COUNTRY = ""


class NumberList:
    """A number that is written with no country code is the same as that number in any country.

    >>> numbers = NumberList()
    >>> numbers.add("02079460958", "020 7946 0958")
    >>> numbers.has("+442079460958;ext=7", "+44 20 7946 0958 x7")
    True
    """

    def __init__(self) -> None:
        self._codes: dict[tuple[str, str], set[str]] = {}  # by national number and extension

    def add(self, key: str, written: str) -> None:
        extension, readings = _readings(key, written)
        for code, national in readings:
            self._codes.setdefault((national, extension), set()).add(code)

    def has(self, key: str, written: str) -> bool:
        """A listed number with no extension stands for all its extensions."""
        extension, readings = _readings(key, written)
        return any(
            code == _ANY_COUNTRY or code in codes or _ANY_COUNTRY in codes
            for code, national in readings
            for each in {extension, ""}
            if (codes := self._codes.get((national, each)))
        )


def _readings(key: str, written: str) -> tuple[str, list[tuple[str, str]]]:
    """The extension, and each country code and national number that the rest may be."""
    number, extension = split_extension(written)
    digits = digits_of(number).lstrip("0")
    if not digits:
        return extension, []
    parts = plans.plain_parts(key.partition(";")[0], None)
    if not parts:
        return extension, [(_ANY_COUNTRY, digits)]
    code, national = parts
    stated = code if "+" in number else _ANY_COUNTRY
    # A spreadsheet drops the "+", and leaves the code among the digits.
    return extension, [(stated, national.lstrip("0")), (_ANY_COUNTRY, digits)]
