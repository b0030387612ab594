"""A number that the grammar has found, and what the rules ask about it."""

import re
from enum import IntEnum, auto
from functools import cached_property

from linksift._context import Context, code, logs
from linksift._context.evidence import Evidence, Proof
from linksift._context.lines import before, nearby_after, nearby_before
from linksift._context.signs import Candidate, Sign
from linksift._find.phone import labels
from linksift._find.phone.american import has_nanp_punctuation
from linksift._find.phone.columns import UNKNOWN_COLUMN, Column, Columns, Holds
from linksift._find.phone.countries import UNKNOWN, Countries
from linksift._find.phone.shapes import Shape, shape_of
from linksift._find.url.cover import LinkCover

# Or the next of several numbers in one cell.
_CELL_END = re.compile(r'(?:\.00?)?"? ?(?:[\t,;|\r\n\v]|\Z)| [+(]?\d')
_OWN_LINE = Sign(before=r"""[\r\n][ \t\ufeff\xa0*•"']*+""", after=r"""[ \t\xa0,;"']*+(?![^\r\n])""")
_LIST_JOINT = re.compile(r"(?: \(\w++\))?[ ,;/]{1,3}(?:(?:or|and|oder|und|ou|o) )?")
_NEXT_LINE = re.compile(r" ?(?:\r\n?|\n)")
_LONGEST_JOINT = 20
_REACH, _LINES = 400, 3  # on each side


class Form(IntEnum):
    """How a candidate is written."""

    WHOLE_INTERNATIONAL = auto()  # with a "+", in groups, and as long as its country's numbers
    INTERNATIONAL = auto()
    GROUPED = auto()
    UNBROKEN = auto()
    OTHER = auto()  # too long, or like a decimal: only a label makes it a candidate


class Surroundings:
    """What all numbers of one chunk share."""

    def __init__(self, context: Context, region: str | None) -> None:
        self.context = context
        self.text = context.text
        self.region = region
        self.links = LinkCover(context)
        self.columns = Columns(context, region)
        self.countries = Countries(context)
        # The span of the last number that a word spoke for, and if it called it a reference.
        self.previous = 0, -_LONGEST_JOINT, False


class Number(Candidate):
    """Its span takes in any extension. ``number`` is the rest, folded to ASCII."""

    def __init__(self, around: Surroundings, start: int, end: int, number: str) -> None:
        Candidate.__init__(self, around.text, start, end)
        self.around, self.number = around, number

    @property
    def region(self) -> str | None:
        """That of its row, or else of the options."""
        stated = self.around.countries.at(self.start)
        return self.around.region if stated in (None, UNKNOWN) else stated

    @cached_property
    def shape(self) -> Shape | None:
        return shape_of(self.number, self.region, self.has_own_line)

    @property
    def has_trunk(self) -> bool:
        """Quantities, ids and a program's numbers have no leading zero."""
        return self.number.lstrip("(")[0] == "0"

    @cached_property
    def has_own_line(self) -> bool:
        return _OWN_LINE.is_at(self) and not self.is_reference

    @cached_property
    def lines_around(self) -> list[str]:
        """The nearest lines above and below its own."""
        above = f"{nearby_before(self.text, self.start, _REACH)}0".splitlines()
        below = f"0{nearby_after(self.text, self.end, _REACH)}".splitlines()
        return above[-_LINES - 1 : -1] + below[1 : _LINES + 1]

    @property
    def in_link(self) -> Proof | None:
        is_own_link = self.text.endswith("tel://", 0, self.start)
        return None if is_own_link else self.around.links.proof(self.start)

    @cached_property
    def log_line(self) -> Evidence:
        return logs.log_line(self.text, self.start, self.end)

    @cached_property
    def in_code(self) -> Evidence:
        if self.number[0] == "+":
            return code.addition(self)
        is_unbroken = self.text[self.start : self.end].isdigit()
        return code.number_in_code(self) if is_unbroken and not self.has_own_line else None

    @cached_property
    def column_name(self) -> str | None:
        return self.around.context.column_name(self.start)

    @cached_property
    def column(self) -> Column:
        """What the values above and below it show. A North American shape needs no such help."""
        if not _CELL_END.match(self.text, self.end) or has_nanp_punctuation(self.number):
            return UNKNOWN_COLUMN
        return self.around.columns.at(self.start)

    @cached_property
    def lead(self) -> str:
        """The words before it. In a table, the line above says nothing about it."""
        lead = labels.lead_before(self)
        return lead if self.column_name is None else lead.rpartition("\n")[2]

    @property
    def follows_phone_word(self) -> bool:
        return labels.ends_in_phone_word(self.lead)

    @property
    def continues_list(self) -> bool:
        """Whether it follows the last number that a word spoke for, on its line or under it."""
        text, (start, end, _) = self.text, self.around.previous
        if self.start - end >= _LONGEST_JOINT or self.column_name is not None:
            return False
        if _LIST_JOINT.fullmatch(text, end, self.start):
            return True
        is_under = _NEXT_LINE.fullmatch(text, end, self.start) and _OWN_LINE.is_at(self)
        return bool(is_under) and before(text, start) in "\r\n"

    @property
    def follows_reference(self) -> bool:
        return self.around.previous[2]

    @cached_property
    def is_reference(self) -> bool:
        """Whether its column, its list or a word before it calls it an order, an id or the like."""
        name = self.column_name
        if name and _CELL_END.match(self.text, self.end) and labels.names_reference_column(name):
            return True
        if self.column.holds is Holds.SERIALS or labels.ends_in_reference_word(self.lead):
            return True
        return self.follows_reference and self.continues_list
