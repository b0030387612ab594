"""Runs of digits and separators, split into the groups that could be part of a phone number."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from linksift._context.decoded_text import Span
from linksift._context.lines import before, beyond_ascii
from linksift._context.lookbehind import Lookbehind
from linksift._find.chars import is_word
from linksift._find.hosts import IPV4

# The zero of each script's digits in the basic plane, and typeset separators.
_ZEROS = (
    "\u0660\u06f0\u07c0\u0966\u09e6\u0a66\u0ae6\u0b66\u0be6\u0c66\u0ce6\u0d66\u0de6\u0e50\u0ed0"
    "\u0f20\u1040\u1090\u17e0\u1810\u1946\u19d0\u1a80\u1a90\u1b50\u1bb0\u1c40\u1c50\ua620\ua8d0"
    "\ua900\ua9d0\ua9f0\uaa50\uabf0\uff10"
)
_FOLDS = {chr(ord(zero) + digit): str(digit) for zero in _ZEROS for digit in range(10)}
_FOLDS |= dict.fromkeys("‐‑‒–−－ー\xad\u200b\u2060", "-")
_FOLDS |= dict.fromkeys("\xa0\u2002\u2007\u2009\u200a\u202f\u3000", " ")
_FOLDS |= {"（": "(", "）": ")", "＋": "+", "．": ".", "／": "/", "·": "."}
_FOLD = str.maketrans(_FOLDS)

_OTHER_DIGIT = re.compile("[" + "".join(f"{zero}-{chr(ord(zero) + 9)}" for zero in _ZEROS) + "]")
_ASCII = bytes(range(128))
_ASCII_NOT_DIGITS = _ASCII.translate(None, b"0123456789")
_ALL_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)
_ZERO = ord("0")
SEPARATOR, IN_RUN = "[ ()./?-]", "[0 ()./?-]"  # in a text's shape
_RUN = re.compile(f"0{IN_RUN}{{5,}}0".encode())

_DAY, _MONTH, _YEAR = r"(?:[0-2]?\d|3[01])", r"(?:0?\d|1[0-2])", r"(?:19|20)\d\d"
NOT_A_NUMBER = "|".join(
    [
        rf"{_YEAR}(?P<ymd>[-/.]){_MONTH}(?P=ymd){_DAY}(?:-\d{{1,6}})?",
        rf"{_DAY}(?P<dmy>[-/.]){_DAY}(?P=dmy)(?:{_YEAR}|\d\d)",
        rf"{_DAY}\.{_MONTH}\.?-{_DAY}\.{_MONTH}\.\d++|{_DAY}\. {_MONTH}\. {_YEAR}",
        rf"(?:{_MONTH}[/.])?{_YEAR} ?[-/] ?(?:{_MONTH}[/.])?{_YEAR}|{_MONTH}/{_YEAR}",
        rf"{IPV4}(?:/\d\d?|\.\d++|-{IPV4})?",
        r"[012]?\d\.[0-5]\d ?- ?[012]?\d\.[0-5]\d",  # opening hours
        r"(?<!\) )(?<!\))(?:0|[1-9]\d*+)\.\d++",  # a decimal
        r"(?!1\.\d{3}\.\d{3}\.\d{4})\d(?:\.\d++){2,}|\d++(?:\.\d++)*\.\d(?:\.\d++)*",  # a version
    ]
)
_DIGITS = r"\d++(?>(?:(?!(?<=\d{4})\()[().-]{1,2}\d++){0,20})"
# The first branch only spares plain digits the slow second one.
_GROUP = re.compile(rf"\d++(?![-/.()]| [-/])|(?=\d)({NOT_A_NUMBER})(?![.-]?\d)|{_DIGITS}", re.ASCII)
_NOT_DIGITS = re.compile(r"\D++")
_DATE_OR_IP = re.compile(
    rf"""(?=\d{{1,4}}+[-/.]\d\d?+[-/]|\d++\.)(?<![+＋])(?:
        (?<![+＋].)(?<![+＋]..)
        (?:{_YEAR}(?:-{_MONTH}-|/{_MONTH}/){_DAY} | {_DAY}(?:/{_DAY}/|\.{_DAY}\.){_YEAR})
      | (?!\d\d(?:\.\d\d){{3}}\Z){IPV4}  # Danish and Norwegian numbers may be four pairs
    )""",
    re.VERBOSE | re.ASCII,
)
_GAP = re.compile(r"[).]? ?[-/]? ?\(?")
# Hebrew and Arabic join a preposition to a number with a hyphen.
_GLUED_BEFORE = Lookbehind(
    r"\d:|[-,]\.|\w_|[&%$€£¥\\]|[^\W\d\u0590-\u06ff]-|/[\w.-]{0,20}/|\d[A-Za-z]{1,2}\."
)
_NAME_AND_DASH = re.compile(r"(?:^|\s)[A-Z][a-z]++-\Z")
# Letters that no hash or unit is made of, and that no code or address goes on from.
_WORD = r"(?![a-fA-F]++\b)[^\W\d_][a-zß-ÿа-я]{2,20}+"
_WORD_AFTER = re.compile(
    rf"(?:(?<=\d{{3}})(?:{_WORD}|o[rnu]|at|to|i[fs])|(?<=\d\d)(?:E-?[Mm]ail|[A-Z][a-z]{{3,20}}+))"
    r"(?![\w@=/-]|\.\w)"
)
_NEXT_LABEL = r"[A-Z][a-z-]{2,12}+:"  # a line break was lost in copying
GLUED_AFTER = (
    rf"(?=[A-Za-z0-9])(?!{_NEXT_LABEL}|{_WORD_AFTER.pattern})"
    r"|[@%€$£°]|_\w|:\d|\.[a-z]|-(?!cell|home|work|fax)[a-z]|-[A-Z](?![a-z])|-\d"
)
_GLUED_AFTER = re.compile(GLUED_AFTER)
_WORD_BEFORE = re.compile(rf"(?:^|\s){_WORD}\Z")
_ROUND_OR_DATE = re.compile(
    rf"[1-9]\d*00000|{_YEAR}(?:0[1-9]|1[0-2])(?:[0-2]\d|3[01])(?:[0-2]\d(?:[0-5]\d){{1,2}})?"
    rf"|(?:[0-2]\d|3[01]){{2}}{_YEAR}|214748364\d|429496729\d"
)

FEWEST, MOST = 7, 15  # digits; ITU-T E.164 sets the upper bound
BRACKETS = re.compile(r"[^()]*+(?:\([+ ]{0,2}\d[\d -]{0,10}\)[^()]*+){0,2}")
EXTENSION = re.compile(
    r"(?=[, \xa0(-]{0,6}+(?i:[;adeiprx]|[^\x00-\x7f]))"  # turns away what follows most numbers
    r"(?i:(?:,| -)?[ \xa0]{0,3}\(?(?:ext(?:ension|ensión|n)?|durchwahl|dw|poste|interno"
    r"|ramal|anexo|доб|内線|分机|分機|转)\.?[:：]?[ \xa0]{0,2}#?"
    r"|,?[ \xa0]{0,3}\(?x\.?[ \xa0]?|;ext=)"
    r"(\d{1,6}+)(?![^\W_]|[-.:]\d)\)?"
)


class Group(NamedTuple):
    """Digits with no space or slash between them, from the first digit to the last."""

    start: int
    end: int
    other: bool  # reads as a date, a decimal, an IP address or a version


def fold(text: str) -> str:
    """The text with its digits and separators in ASCII. Its length stays the same."""
    return text if text.isascii() else text.translate(_FOLD)


def digits_of(number: str) -> str:
    """A number's digits alone."""
    if number.isascii():  # several times as fast as a pattern
        return number.encode().translate(None, _ASCII_NOT_DIGITS).decode()
    return _NOT_DIGITS.sub("", number)


def is_round_or_date(digits: str) -> bool:
    """Whether unbroken digits read as ``20000000``, ``20261225`` or an integer's limit."""
    return _ROUND_OR_DATE.fullmatch(digits) is not None


def runs(text: str, shape: bytes, parts: Iterable[Span]) -> list[tuple[int, int, int]]:
    """The span and the digit count of each run of seven digits or more, but a lone date or IP."""
    is_date_or_ip = _DATE_OR_IP.fullmatch
    return [
        (start, end, count)
        for part in parts
        for start, end in map(re.Match.span, _RUN.finditer(shape, *part))
        if not is_date_or_ip(text, start, end)
        and (count := shape.count(_ZERO, start, end)) >= FEWEST
    ]


def chains(text: str, offset: int, limit: int) -> list[list[Group]]:
    """A run's groups, in chains that single separators join."""
    digits = fold(text[offset:limit])
    found: list[list[Group]] = []
    last_close, last_end = digits.rfind(")"), 0
    for group in _GROUP.finditer(digits):
        start, end = group.span()
        # A bracket that stays open after a whole number starts a remark: "(9-17 Uhr)".
        remark = start > max(last_close, 10) and digits[start - 1] == "("
        if not found or remark or not _GAP.fullmatch(digits, last_end, start):
            found.append([])
        found[-1].append(Group(offset + start, offset + end, group[1] is not None))
        last_end = end
    return found


def text_shape(text: str) -> bytes:
    """A byte for each character: "0" for any digit, "?" for the rest above ASCII.

    A pattern that starts with a literal is searched for far faster than one with a class.
    """
    if _OTHER_DIGIT.search(beyond_ascii(text)):
        text = _OTHER_DIGIT.sub("0", text)
    return text.encode("ascii", "replace").translate(_ALL_ZEROS)


def follows_word(text: str, start: int) -> bool:
    """Whether a plain word is glued on in front, as when a space was lost in copying."""
    return before(text, start).islower() and bool(_WORD_BEFORE.search(before(text, start, 24)))


def precedes_word(text: str, end: int) -> bool:
    """Whether a plain word is glued on behind."""
    return _WORD_AFTER.match(text, end) is not None


def is_glued_before(text: str, start: int) -> bool:
    """Whether digits are the end of something longer, such as a code, a time or an amount."""
    if text.endswith((" ", "\n"), 0, start):
        return False
    lead = before(text, start, 22)
    if is_word(lead[-1:]):
        return not follows_word(text, start)
    return _GLUED_BEFORE.is_at(text, start) and not (
        lead[-1] == "-" and _NAME_AND_DASH.search(lead)
    )


def is_glued_after(text: str, end: int) -> bool:
    """Whether digits are the start of something longer."""
    following = text[end : end + 1]
    if following > "\x7f" and is_word(following):
        return not precedes_word(text, end)
    return _GLUED_AFTER.match(text, end) is not None
