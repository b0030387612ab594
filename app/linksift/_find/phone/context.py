"""What the words and the layout around a run of digits say about it."""

import re
from typing import NamedTuple

from linksift._find.chars import before, line_after, line_before
from linksift._structure import Structure

_PHONE_WORD = (
    r"(?:tele|cell|mobile|home|work)?phones?|tel|tel[eé]?f[oó]no?e?|t[ée]l[ée]phone|tél|telefoon|tlf"
    r"|telefonnummer|rufnummer|fax|telefax|mobile?|mob|m[oó]vil|cell?|cel+ular[e]?|handy|portable"
    r"|call(?:ed|ing|back|er)?|ring|dial|whats ?app|sms|hotline|helpline|landline|ph|msisdn"
    r"|ll[aá]m(?:ar?|e|anos)|appele[rz]|rufen|anrufen|chiama(?:re|ci)?|ligue|ligar|zadzwoń"
    r"|тел(?:ефон)?|هاتف|טלפון"
)
_UNSPACED_WORD = r"电话|電話|手机|手機|传真|致电|拨打|携帯|전화|โทร|[☎☏📞📱]\ufe0f?"
_FILLER = (
    r"us|me|him|her|them|now|today|is|was|at|on|to|our|my|the|number|no|nr|num|office|free|\d"
    r"|al|au|le|il|sie|uns|an|unter|para"
)
_MARKS = r"(?:</?\w{1,6}>|[\s\"'.:=#,_()\[\]*|>：-]|;[\w=,\"]{1,30}+){0,8}"
_PHONE_BEFORE = re.compile(
    # Only word starts are tried, which is most of this pattern's speed.
    rf"(?<![a-z])(?![\s,.])(?:(?<![^\W_])(?:{_PHONE_WORD}|text(?= )|contact(?= |:)|reach"
    r"|(?:home|work|office)(?=[:-])|(?:my|his|her|our|their) number)"
    rf"(?:{_MARKS}(?:{_FILLER})){{0,3}}"
    rf"|\b(?:call|ring|phone|reach(?:ed)?|text|contact) (?:[^\W\d]++ ){{0,3}}(?:at|on)"
    rf"|(?<![^\s|])[tmpf][:.]|(?:{_UNSPACED_WORD})[^\W\d]{{0,3}}){_MARKS}\Z"
)
_PHONE_AFTER = re.compile(rf"(?: ?\(|-)(?:{_PHONE_WORD}|home|work|office)(?![\w ]|-)")
_PHONE_COLUMN = re.compile(rf"(?<![^\W_])(?:{_PHONE_WORD})(?![^\W\d_])|{_UNSPACED_WORD}")
_NOT_ITS_NUMBER = re.compile(r"\b(?:id|time|date|duration|count|type|price|cost)\b")
_REFERENCE_WORD = (
    r"order|invoice|ref(?:erence)?|ticket|account|acct|tracking|serial|case|booking|receipt|id|sku"
    r"|isbn|part|policy|claim|confirmation|transaction|po|vat|ssn|item|model|licen[cs]e|patent"
    r"|rechnung(?:snummer)?|bestell(?:ung|nummer)|kundennummer|commande|facture|pedido|factura"
)
_REFERENCE_BEFORE = re.compile(
    rf"(?<![^\W_])(?:{_REFERENCE_WORD})s?"
    rf"(?:{_MARKS}(?:number|no|nr|num|id|code|is)){{0,2}}{_MARKS}\Z"
)
_REFERENCE_COLUMN = re.compile(rf"\b(?:{_REFERENCE_WORD})\b")
_TIME = re.compile(r":(?<=\d:)\d\d:\d\d")
_MACHINE_LINE = re.compile(
    r"HTTP/\d|^\[ *\d++\.\d++\]|^\d{10}\b|\b(?:INFO|WARN(?:ING)?|ERROR|DEBUG|TRACE)\b"
)
_CURRENCY = "usd|eur|gbp|chf|nok|sek|dkk|pln|kr"
_SIGN_BEFORE = tuple(sign + space for sign in "$€£¥₽₹" for space in ("", " "))
_SIGN_AFTER = re.compile(r"(?:,\d\d)? ?[$€£¥₽₹%]")
_UNIT_BEFORE = re.compile(rf"\b(?:{_CURRENCY}|ports?|pp|pages)\.? ?\Z")
_UNIT_AFTER = re.compile(rf"(?:,\d\d)? ?(?i:{_CURRENCY}|euros?|zł|bytes|[kmg]i?b|[mnµu]s)\b")
# A plain number, thousands, or a range.
_QUANTITY = re.compile(r"\+?(?:\d++(?:\.\d++)?|\d{1,3}(?:[\s.]\d{3})+)|\d++ ?[-–] ?\d++")
_POSTCODE = re.compile(r"\b[A-Z]{2},?[\s#*]{1,6}\d{5}-\d{4}\Z")
# Or the next of several numbers in one cell.
_CELL_END = re.compile(r'"? ?(?:[\t,;|\r\n\v]|\Z)| [+(]?\d')
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])|_")
_LEAD_BACKWARDS = re.compile(r"(?:[^\d。!?]++|\d(?![\d.]\d))+")
_LIST_JOINT = re.compile(r"(?: \(\w++\))?[ ,;/]{1,3}(?:(?:or|and|oder|und|ou|o) )?")
_LONGEST_JOINT = 20
_LONGEST_LEAD = 48  # a label and a few words


class Previous(NamedTuple):
    """The last number that a word spoke for. The word speaks for the rest of a list too."""

    end: int = -100
    is_reference: bool = False


class Context:
    """The digits at a span, and what stands beside them."""

    def __init__(self, structure: Structure, start: int, end: int, previous: Previous) -> None:
        self._text = text = structure.text
        self._start, self._end = start, end
        self._lead = _lead(text, start)
        name = structure.column_name(start) if _CELL_END.match(text, end) else None
        self._column = _words(name) if name else ""
        self.after_reference = previous.is_reference
        if name is None:
            self.continues_list = start - previous.end < _LONGEST_JOINT and bool(
                _LIST_JOINT.fullmatch(text, previous.end, start)
            )
        else:
            # The line above, and a number in the cell before, say nothing about this one.
            self._lead = self._lead.rpartition("\n")[2]
            self.continues_list = False
        self._has_words = any(map(str.isalpha, self._lead)) or not self._lead.isascii()

    def is_postcode(self) -> bool:
        start, end = self._start, self._end
        return end - start == 10 and bool(_POSTCODE.search(self._text, max(0, start - 9), end))

    def has_sign(self) -> bool:
        return self._lead.endswith(_SIGN_BEFORE) or bool(_SIGN_AFTER.match(self._text, self._end))

    def is_quantity(self) -> bool:
        """A unit's name is also a word, like "Ms", so the digits must read as a quantity too."""
        unit = _UNIT_AFTER.match(self._text, self._end) or _UNIT_BEFORE.search(self._lead[-8:])
        return bool(unit and _QUANTITY.fullmatch(self._text, self._start, self._end))

    def in_phone_column(self) -> bool:
        name = self._column
        return bool(name and _PHONE_COLUMN.search(name) and not _NOT_ITS_NUMBER.search(name))

    def in_reference_column(self) -> bool:
        return bool(self._column and _REFERENCE_COLUMN.search(self._column))

    def follows_phone_word(self) -> bool:
        return self._has_words and bool(_PHONE_BEFORE.search(self._lead))

    def follows_reference_word(self) -> bool:
        return self._has_words and bool(_REFERENCE_BEFORE.search(self._lead))

    def precedes_phone_word(self) -> bool:
        return bool(_PHONE_AFTER.match(self._text[self._end : self._end + 16].lower()))

    def has_own_line(self) -> bool:
        if line_after(self._text, self._end).strip(" \t\xa0,;\"'"):
            return False
        return not line_before(self._text, self._start).strip(" \t\ufeff\xa0*•\"'")

    def is_on_machine_line(self) -> bool:
        # A log's line has its time and level at its start, which may be far.
        line = f"{line_before(self._text, self._start, 400)} {line_after(self._text, self._end)}"
        return bool(_TIME.search(line) or _MACHINE_LINE.search(line))


def follows_phone_word(text: str, start: int) -> bool:
    """Whether a word like "call" or "tel" leads up to a position."""
    return _PHONE_BEFORE.search(_lead(text, start)) is not None


def _lead(text: str, start: int) -> str:
    """The words that lead up to a position, since the last number or sentence."""
    found = _LEAD_BACKWARDS.match(before(text, start, _LONGEST_LEAD)[::-1])
    return _words(before(text, start, found.end())) if found else ""


def _words(text: str) -> str:
    """Lower case, with ``homePhone`` and ``order_id`` split into words."""
    return _WORD_BREAK.sub(" ", text).lower()
