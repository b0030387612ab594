"""What the words and the layout around a run of digits say about it."""

import re
from functools import cached_property
from typing import NamedTuple

from linksift._context import Context
from linksift._find.chars import before, line_after, line_before
from linksift._find.phone import labels
from linksift._find.phone.american import has_nanp_punctuation
from linksift._find.phone.columns import Columns, Holds
from linksift._find.phone.digit_chains import is_round_or_date

_TIME = re.compile(r":(?<=\d:)\d\d:\d\d")
_MACHINE_START = re.compile(r"\[ *\d++\.\d++\]|\d{10}\b|[-dl][-r][-w][-xs][-rwxst]{6}")
# Each opens with a literal, which Python finds many times as fast as a choice.
_MACHINE_SIGNS = tuple(
    map(
        re.compile,
        (
            r"HTTP/\d",
            r"\[(?:(?:error|warn|notice|info|debug)\]|(?<=\w\[)\d++\]:)",
            r"=(?:(?<=\b[pu]id=)|(?<=\blevel=)|(?<=\bts=))",
            r"\.(?<=\d\.)\d++\.\d++\.\d++:\d",
            *(
                rf"{word}(?<=\b{word})\b"
                for word in ("INFO", "WARN", "WARNING", "ERROR", "DEBUG", "TRACE")
            ),
            *(rf"{word}(?<=\b{word}) /" for word in ("GET", "POST", "PUT", "HEAD", "DELETE")),
        ),
    )
)
_UNIX_TIME = re.compile(r"1(?<![\w+.-]1)(?![38]00)\d{9}(?:\d{3})?\b")  # 1800… is a free call
_DIGIT = re.compile(r"\d")
# An exported chat has times with seconds too.
_CHAT_LINE = re.compile(
    r"\W{0,2}\d\d?[./]\d\d?[./]\d{2,4},? [\d:]{7,8}(?:\s[AP]M)?(?:\]| -)"
    r" (?!Info|Warn|Error|Debug)[A-Z][a-z]++(?: \w++){0,2}: "
)
_CARD_PROPERTY = re.compile(r"(?i)(?:[\w-]++\.)?TEL(?:;[^:\n]*+)?:")
# An assignment, a key's value, an operand, an argument, or a part of a longer figure.
_CODE_BEFORE = re.compile(
    r"""(?:(?:[=#^~{\[+&]|\w ?\*|["']:|\w\(|\breturn|_id:|SMTP id) ?["']?-?"""
    r"""|: ["']|\b[a-z]++:|\s-|["'\]}],["']?|[^\w\s]-|\D/|\.)\Z"""
)
_CODE_AFTER = re.compile(r"""[\]}=^(]|\);|:["{\[]|,\d\d(?![\d,])| ?(?:[*=]|<<|>>) ?[\w(]|/\D""")
_CAMEL_CASE = re.compile(r"[a-z][A-Z][a-z]++\Z")
_ROUND_THOUSANDS = re.compile(r"[1-9]\d?(?:[ .]\d{3})*[ .]000|[1-9]\d\d(?:[ .]000){2,}")
_LETTER_KEY = re.compile(r"(?<![^\W_])[a-z]: ?\Z")
_PAGES = re.compile(r"[1-9]\d{2,4} ?[-–] ?\d{3,5}")
_CALL = re.compile(r"[a-z]\(")
_ISSN = re.compile(r"\d{4}-\d{4}")
_CURRENCY = "usd|eur|gbp|chf|nok|sek|dkk|pln|kr"
_SIGN_BEFORE = tuple(sign + space for sign in "$€£¥₽₹" for space in ("", " "))
_SIGN_AFTER = re.compile(r"(?:,\d\d)? ?[$€£¥₽₹%]")
_UNIT_BEFORE = re.compile(rf"\b(?:{_CURRENCY}|ports?|pp|pages)\.? ?\Z")
_UNIT_AFTER = re.compile(rf"(?:,\d\d)? ?(?i:{_CURRENCY}|euros?|zł|bytes|[kmg]i?b|[mnµu]s)\b")
# A plain number, thousands, or a range.
_QUANTITY = re.compile(r"\+?(?:\d++(?:\.\d++)?|\d{1,3}(?:[\s.]\d{3})+)|\d++ ?[-–] ?\d++")
_POSTCODE = re.compile(r"\b[A-Z]{2},?[\s#*]{1,6}\d{5}-\d{4}\Z")
# Or the next of several numbers in one cell.
_CELL_END = re.compile(r'(?:\.00?)?"? ?(?:[\t,;|\r\n\v]|\Z)| [+(]?\d')
_LEAD_BACKWARDS = re.compile(r"(?:[^\d。!?]++|\d(?![\d.]\d))+")
_LIST_JOINT = re.compile(r"(?: \(\w++\))?[ ,;/]{1,3}(?:(?:or|and|oder|und|ou|o) )?")
_NEXT_LINE = re.compile(r" ?(?:\r\n?|\n)")
_LONGEST_JOINT = 20
_LONGEST_LEAD = 48  # a label and a few words


class Previous(NamedTuple):
    """The last number that a word spoke for. The word speaks for the rest of a list too."""

    end: int = -100
    is_reference: bool = False
    start: int = 0


class Surroundings:
    """The digits at a span, and what stands beside them."""

    def __init__(
        self, context: Context, columns: Columns, start: int, end: int, previous: Previous
    ) -> None:
        self._text = text = context.text
        self._start, self._end = start, end
        self._lead = _lead(text, start)
        self._columns = columns if _CELL_END.match(text, end) else None
        name = context.column_name(start) if self._columns else None
        self._column = labels.as_words(name) if name else ""
        self._in_phone_column = bool(name and labels.names_phone_column(name))
        self.after_reference = previous.is_reference
        if name is None:
            self.continues_list = start - previous.end < _LONGEST_JOINT and bool(
                _LIST_JOINT.fullmatch(text, previous.end, start) or self._is_under(previous)
            )
        else:
            # The line above, and a number in the cell before, say nothing about this one.
            self._lead = self._lead.rpartition("\n")[2]
            self.continues_list = False
        self._has_words = any(map(str.isalpha, self._lead)) or not self._lead.isascii()
        self.follows_phone_word = self._has_words and labels.ends_in_phone_word(self._lead)

    def is_postcode(self) -> bool:
        start, end = self._start, self._end
        return end - start == 10 and bool(_POSTCODE.search(self._text, max(0, start - 9), end))

    def is_issn(self) -> bool:
        """By its name and its check digit (ISO 3297)."""
        if "issn" not in self._lead or not _ISSN.fullmatch(self._text, self._start, self._end):
            return False
        digits = self._text[self._start : self._end].replace("-", "")
        return sum((8 - at) * int(digit) for at, digit in enumerate(digits)) % 11 == 0

    def has_sign(self) -> bool:
        return self._lead.endswith(_SIGN_BEFORE) or bool(_SIGN_AFTER.match(self._text, self._end))

    def is_quantity(self) -> bool:
        """A unit's name is also a word, like "Ms", so the digits must read as a quantity too."""
        unit = _UNIT_AFTER.match(self._text, self._end) or _UNIT_BEFORE.search(self._lead[-8:])
        return bool(unit and _QUANTITY.fullmatch(self._text, self._start, self._end))

    def is_card_property(self) -> bool:
        return _is_card_property(self._text, self._start)

    def in_phone_column(self) -> bool:
        return self._in_phone_column

    def in_column_named_phone(self) -> bool:
        return bool(labels.PHONE_NAME.search(self._column)) and self.in_phone_column()

    def in_reference_column(self) -> bool:
        if self._column and labels.REFERENCE_COLUMN.search(self._column):
            return not self.among_other_numbers()
        return self._holds is Holds.SERIALS

    def among_phones(self) -> bool:
        if not self._columns or self._holds is not Holds.PHONES:
            return False
        # A log's columns hold ids, and where numbers are short most ids are valid.
        line = self._line()
        short = self._end - self._start < 10
        return not (_is_machine_made(line) or (short and _TIME.search(line)))

    def among_leading_zeros(self) -> bool:
        return self._holds is Holds.LEADING_ZEROS and not _is_machine_made(self._line())

    def among_other_numbers(self) -> bool:
        return self._is_unbroken() and self._holds is Holds.OTHER_NUMBERS

    def follows_word_of_log(self) -> bool:
        """Programs call, dial and ring too."""
        return self.follows_phone_word and self.is_on_machine_line() and self._is_everyday_word()

    def is_figure_after_word(self) -> bool:
        """A word like "call", or "p." for a phone or a page, does not make a figure a number."""
        if not self.follows_phone_word:
            return False
        number = self._text[self._start : self._end]
        figure = (
            _ROUND_THOUSANDS.fullmatch(number)
            or (_UNIX_TIME.fullmatch(number) and _LETTER_KEY.search(self._lead))
            or is_round_or_date(number)
            or (self._lead.endswith(("p. ", "p.")) and _PAGES.fullmatch(number))
            or (number.isdigit() and _CALL.search(self._lead[-2:]))
        )
        return bool(figure) and self._is_everyday_word()

    def follows_phone_name(self) -> bool:
        return self.follows_phone_word and bool(labels.PHONE_NAME.search(self._lead[-12:]))

    def follows_qualified_label(self) -> bool:
        return ":" in self._lead[-5:] and bool(labels.QUALIFIED_LABEL.search(self._lead))

    def follows_reference_word(self) -> bool:
        if not self._has_words or not labels.REFERENCE_BEFORE.search(self._lead):
            return False
        return not self._is_unbroken() or not (self.is_in_code() or self.is_on_machine_line())

    def precedes_phone_word(self) -> bool:
        return bool(labels.PHONE_AFTER.match(self._text[self._end : self._end + 16].lower()))

    def is_in_code(self) -> bool:
        if not self._is_unbroken():
            return False
        lead = line_before(self._text, self._start, 10)
        return bool(_CODE_BEFORE.search(lead) or _CODE_AFTER.match(self._text, self._end))

    def has_own_line(self) -> bool:
        if line_after(self._text, self._end).strip(" \t\xa0,;\"'"):
            return False
        return not line_before(self._text, self._start).strip(" \t\ufeff\xa0*•\"'")

    def is_on_machine_line(self) -> bool:
        line = self._line()
        if _TIME.search(line) or _is_machine_made(line):
            return not _CHAT_LINE.match(line)
        if _UNIX_TIME.fullmatch(self._text, self._start, self._end):
            return bool(_DIGIT.search(line))
        return bool(_UNIX_TIME.search(line))

    def _is_everyday_word(self) -> bool:
        return self._lead.isascii() and not labels.PHONE_NAME.search(self._lead)

    def _is_under(self, previous: Previous) -> bool:
        """Whether this and the last number are lines of one column, as under a header."""
        return (
            bool(_NEXT_LINE.fullmatch(self._text, previous.end, self._start))
            and before(self._text, previous.start) in "\r\n"
            and self.has_own_line()
        )

    @cached_property
    def _holds(self) -> Holds:
        if not self._columns or has_nanp_punctuation(self._text[self._start : self._end]):
            return Holds.UNKNOWN  # such a shape needs no column to speak for it
        return self._columns.holds(self._start)

    def _line(self) -> str:
        """Less the number. A log's line has its time and level at its start, which may be far."""
        return f"{line_before(self._text, self._start, 400)} {line_after(self._text, self._end)}"

    def _is_unbroken(self) -> bool:
        return self._text[self._start : self._end].isdigit()


def follows_phone_word(text: str, start: int) -> bool:
    """Whether a word like "call" or "tel" leads up to a position."""
    if _CAMEL_CASE.search(before(text, start, 12)):  # the digits end a name in a program
        return False
    return _is_card_property(text, start) or labels.ends_in_phone_word(_lead(text, start))


def _is_machine_made(line: str) -> bool:
    return bool(_MACHINE_START.match(line)) or any(sign.search(line) for sign in _MACHINE_SIGNS)


def _is_card_property(text: str, start: int) -> bool:
    return before(text, start) == ":" and bool(_CARD_PROPERTY.fullmatch(line_before(text, start)))


def _lead(text: str, start: int) -> str:
    """The words that lead up to a position, since the last number or sentence."""
    found = _LEAD_BACKWARDS.match(before(text, start, _LONGEST_LEAD)[::-1])
    return labels.as_words(before(text, start, found.end())) if found else ""
