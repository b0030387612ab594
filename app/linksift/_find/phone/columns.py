"""What a table's column holds, judged by the values above and below a cell."""

import re
from enum import Enum, auto
from typing import NamedTuple

from linksift._context import Context
from linksift._context.chunks import OVERLAP
from linksift._context.columns import column_values, figures
from linksift._context.evidence import Proof
from linksift._context.lines import before, paragraph_end
from linksift._find.phone import numbering_plans as plans
from linksift._find.phone.american import is_american
from linksift._find.phone.digit_chains import FEWEST, digits_of, fold, is_round_or_date

_REACH = OVERLAP * 7 // 8
_CELL_START = re.compile(r'[\t,;|\r\n\ufeff] ?"?\Z|\A"?\Z')
_NUMBER = re.compile(r"(\+?\(?\d[\d ()./-]{3,24}?)(?:\.00?)?")


class Holds(Enum):
    PHONES = auto()
    SERIALS = auto()
    OTHER_NUMBERS = auto()
    UNKNOWN = auto()


class Column(NamedTuple):
    holds: Holds
    figures: Proof | None = None


UNKNOWN_COLUMN = Column(Holds.UNKNOWN)


class Columns:
    """The columns of one chunk. One sample serves the next rows of its paragraph."""

    def __init__(self, context: Context, region: str | None) -> None:
        self._context = context
        self._text = context.text
        self._region = region
        self._known: dict[tuple[str, int, int], tuple[int, Column]] = {}

    def at(self, start: int) -> Column:
        """The column whose cell starts here."""
        text = self._text
        if not (_CELL_START.search(before(text, start, 3)) and (rows := self._context.rows(start))):
            return UNKNOWN_COLUMN
        row = rows[0]
        key = row.delimiter, len(row.cuts), row.column(start)
        if key not in self._known or start > self._known[key][0]:
            cells = (fold(cell).strip(' "') for cell in column_values(text, start, row, _REACH))
            numbers = [*dict.fromkeys(each[1] for each in map(_NUMBER.fullmatch, cells) if each)]
            holds = self._judge(numbers, is_first=key[2] == 0)
            column = Column(holds, figures(numbers) if holds is Holds.OTHER_NUMBERS else None)
            self._known[key] = paragraph_end(text, start, _REACH), column
        return self._known[key][1]

    def _judge(self, numbers: list[str], *, is_first: bool) -> Holds:
        if is_first and _are_serials(numbers):
            return Holds.SERIALS
        phones, count = sum(map(self._is_phone, numbers)), len(numbers)
        # A third of all ten-digit numbers are North American, so a few prove little.
        if phones >= (2 if self._region else 3) and count - phones <= max(1, count // 4):
            return Holds.PHONES
        if 2 * sum(number[0] in "0(+" for number in numbers) > max(2, count):
            return Holds.UNKNOWN  # perhaps another region's phones
        others = sum(n.isdigit() and n[0] != "0" and not self._is_phone(n) for n in numbers)
        many = others >= 4 or (count >= 4 and 2 * phones <= count)
        return Holds.OTHER_NUMBERS if many else Holds.UNKNOWN

    def _is_phone(self, number: str) -> bool:
        digits = digits_of(number)
        if len(digits) < FEWEST or number.count(".") == 1:
            return False
        if is_american(number):
            return True
        if self._region is None and number[0] != "+":
            return False
        if number[0] == "+" or self._region is None:
            return plans.is_valid(number)
        if is_round_or_date(digits):
            return False
        # A spreadsheet drops a leading zero or "+". But Unix times start with 1.
        if len(digits) >= 10 and digits[0] > "1" and not plans.is_loose(self._region):
            return plans.is_valid(digits, self._region)
        return plans.is_national_form(digits, self._region)


def _are_serials(numbers: list[str]) -> bool:
    """Close together and in order, as a table's row numbers are."""
    return (
        len(numbers) >= 4
        and all(number.isdigit() and number[0] != "0" for number in numbers)
        and numbers[0][3:6] != "555"  # the exchange of examples
        and len({number[:3] for number in numbers}) == 1
        and sorted(numbers) in (numbers, numbers[::-1])
    )
