"""What the words and the layout around a run of digits say about it."""

import re
from enum import Enum, auto
from typing import NamedTuple

from linksift._find.chars import before, line_after, line_before
from linksift._structure.tables import Tables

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
_AMOUNT_BEFORE = re.compile(
    r"(?:[$€£¥₽₹]|\b(?:usd|eur|gbp|chf|nok|sek|dkk|pln|kr|ports?|pp|pages)\.?) ?\Z"
)
_AMOUNT_AFTER = re.compile(
    r"(?:,\d\d)? ?(?:[$€£¥₽₹%]"
    r"|(?i:usd|eur(?:os?)?|gbp|chf|nok|sek|dkk|pln|kr|zł|bytes|[kmg]i?b|[mnµu]s)\b)"
)
_POSTCODE = re.compile(r"\b[A-Z]{2},?[\s#*]{1,6}\d{5}-\d{4}\Z")
_CELL_END = re.compile(r'"? ?(?:[\t,;|\r\n]|\Z)')
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])|_")
_LEAD_BACKWARDS = re.compile(r"(?:[^\d。!?]++|\d(?![\d.]\d))+")
_LIST_JOINT = re.compile(r"(?: \(\w++\))?[ ,;/]{1,3}(?:(?:or|and|oder|und|ou|o) )?")


class Evidence(Enum):
    """What stands beside a run of digits."""

    PHONE_WORD = auto()  # or a phone column
    REFERENCE_WORD = auto()
    OWN_LINE = auto()
    OTHER_NUMBER = auto()  # an amount, a range or a postcode
    MACHINE_LINE = auto()
    NONE = auto()


class Previous(NamedTuple):
    """The last number that a word spoke for. It speaks for the rest of a list too."""

    end: int = -100
    evidence: Evidence = Evidence.NONE


def evidence(text: str, start: int, end: int, tables: Tables, previous: Previous) -> Evidence:
    """The strongest evidence about the digits at a span."""
    lead = _lead(text, start)
    postcode = end - start == 10 and _POSTCODE.search(text, max(0, start - 9), end)
    if postcode or _AMOUNT_AFTER.match(text, end) or _AMOUNT_BEFORE.search(lead[-8:]):
        return Evidence.OTHER_NUMBER
    rows = tables.rows(start) if _CELL_END.match(text, end) else []
    if row := next((row for row in rows if row.names), None):
        name = _words(row.column_name(start))
        if _PHONE_COLUMN.search(name) and not _NOT_ITS_NUMBER.search(name):
            return Evidence.PHONE_WORD
        if _REFERENCE_COLUMN.search(name):
            return Evidence.REFERENCE_WORD
        # The line above, and a number in the cell before, say nothing about this one.
        lead = lead.rpartition("\n")[2]
    elif start - previous.end < 20 and _LIST_JOINT.fullmatch(text, previous.end, start):
        return previous.evidence
    if any(map(str.isalpha, lead)) or not lead.isascii():
        if _PHONE_BEFORE.search(lead):
            return Evidence.PHONE_WORD
        if _REFERENCE_BEFORE.search(lead):
            return Evidence.REFERENCE_WORD
    if _PHONE_AFTER.match(text[end : end + 16].lower()):
        return Evidence.PHONE_WORD
    line, rest = line_before(text, start, 400), line_after(text, end)
    if not line.strip(" \t\ufeff\xa0*•\"'") and not rest.strip(" \t\xa0,;\"'"):
        return Evidence.OWN_LINE
    around = f"{line} {rest}"
    machine = _TIME.search(around) or _MACHINE_LINE.search(around)
    return Evidence.MACHINE_LINE if machine else Evidence.NONE


def follows_phone_word(text: str, start: int) -> bool:
    """Whether a word like "call" or "tel" leads up to a position."""
    return _PHONE_BEFORE.search(_lead(text, start)) is not None


def _lead(text: str, start: int) -> str:
    """The words that lead up to a position, since the last number or sentence."""
    found = _LEAD_BACKWARDS.match(before(text, start, 48)[::-1])
    return _words(before(text, start, found.end())) if found else ""


def _words(text: str) -> str:
    """Lower case, with ``homePhone`` and ``order_id`` parted into words."""
    return _WORD_BREAK.sub(" ", text).lower()
