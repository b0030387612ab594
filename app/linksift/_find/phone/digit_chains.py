"""Runs of digits and separators, split into the groups that could be part of a phone number."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from linksift._find.chars import before, is_word
from linksift._find.hosts import IPV4

# Full-width, Arabic-Indic, Persian, Devanagari, Bengali and Thai digits, and typeset separators.
_ZEROS = "０٠۰०০๐"
_FOLDS = {chr(ord(zero) + digit): str(digit) for zero in _ZEROS for digit in range(10)}
_FOLDS |= dict.fromkeys("‐‑‒–−－ー\xad\u200b\u2060", "-")
_FOLDS |= dict.fromkeys("\xa0\u2002\u2007\u2009\u200a\u202f\u3000", " ")
_FOLDS |= {"（": "(", "）": ")", "＋": "+", "．": ".", "／": "/", "·": "."}
_FOLD = str.maketrans(_FOLDS)

_OTHER_DIGIT = re.compile("[" + "".join(f"{zero}-{chr(ord(zero) + 9)}" for zero in _ZEROS) + "]")
_OTHER_DIGIT_LEADS = {zero.encode()[:1] for zero in _ZEROS}
_ALL_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)
_CHAIN = re.compile(rb"0[0 ()./?-]{5,}0")

_DAY, _MONTH, _YEAR = r"(?:[0-2]?\d|3[01])", r"(?:0?\d|1[0-2])", r"(?:19|20)\d\d"
_NOT_A_NUMBER = "|".join(
    [
        rf"{_YEAR}([-/.]){_MONTH}\2{_DAY}(?:-\d{{1,6}})?",
        rf"{_DAY}([-/.]){_DAY}\3(?:{_YEAR}|\d\d)",
        rf"{_DAY}\.{_MONTH}\.?-{_DAY}\.{_MONTH}\.\d++|{_DAY}\. {_MONTH}\. {_YEAR}",
        rf"(?:{_MONTH}[/.])?{_YEAR} ?[-/] ?(?:{_MONTH}[/.])?{_YEAR}|{_MONTH}/{_YEAR}",
        rf"{IPV4}(?:/\d\d?|\.\d++|-{IPV4})?",
        r"[012]?\d\.[0-5]\d ?- ?[012]?\d\.[0-5]\d",  # opening hours
        r"(?<!\) )(?<!\))(?:0|[1-9]\d*+)\.\d++",  # a decimal
        r"(?!1\.\d{3}\.\d{3}\.\d{4})\d(?:\.\d++){2,}|\d++(?:\.\d++)*\.\d(?:\.\d++)*",  # a version
    ]
)
_DIGITS = r"\d++(?>(?:(?!(?<=\d{4})\()[().-]{1,2}\d++){0,20})"
_GROUP = re.compile(rf"({_NOT_A_NUMBER})(?![.-]?\d)|{_DIGITS}", re.ASCII)
_NOT_DIGITS = re.compile(r"\D++")
_IPV4 = re.compile(IPV4)
_GAP = re.compile(r"[).]? ?[-/]? ?\(?")
_GLUED_BEFORE = re.compile(r"(?:\d:|\w_|[&%$€£¥\\]|[^\W\d]-|/[\w.-]{0,20}/|\d[A-Za-z]{1,2}\.)\Z")
_NAME_AND_DASH = re.compile(r"(?:^|\s)[A-Z][a-z]{2,}+-\Z")
_NEXT_LABEL = re.compile(r"[A-Z][a-z-]{2,12}+:")  # a line break was lost in copying
_GLUED_AFTER = re.compile(
    r"[@%€$£°]|_\w|:\d|\.[a-z]|-(?!cell|home|work|fax)[a-z]|-[A-Z](?![a-z])|-\d"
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
    return _NOT_DIGITS.sub("", number)


def chains(text: str) -> Iterator[list[Group]]:
    """Each run of groups that single separators join, with seven digits or more in all."""
    shape = _shape(text)
    for found in _CHAIN.finditer(shape):
        offset, limit = found.span()
        # In an access log, a status and a size follow each request.
        if found[0].count(b"0") < 7 or shape.endswith(b'HTTP/0.0" ', 0, offset):
            continue
        digits = fold(text[offset:limit])
        if _IPV4.fullmatch(digits) and not text.endswith(("+", "＋"), 0, offset):
            continue
        chain: list[Group] = []
        for group in _GROUP.finditer(digits):
            start, end = group.span()
            if chain and not _GAP.fullmatch(digits, chain[-1].end - offset, start):
                yield chain
                chain = []
            chain.append(Group(offset + start, offset + end, group[1] is not None))
        yield chain


def _shape(text: str) -> bytes:
    """A byte for each character: "0" for any digit, "?" for the rest above ASCII.

    A pattern that starts with a literal is searched for far faster than one with a class.
    """
    if not text.isascii():
        data = text.encode(errors="replace")
        if any(lead in data for lead in _OTHER_DIGIT_LEADS):
            text = _OTHER_DIGIT.sub("0", text)
    return text.encode("ascii", "replace").translate(_ALL_ZEROS)


def is_glued_before(text: str, start: int) -> bool:
    """Whether digits are the end of something longer, such as a code, a time or an amount."""
    if text.endswith((" ", "\n"), 0, start):
        return False
    lead = before(text, start, 22)
    if _NAME_AND_DASH.search(lead):
        return False
    return is_word(lead[-1:]) or _GLUED_BEFORE.search(lead) is not None


def is_glued_after(text: str, end: int) -> bool:
    """Whether digits are the start of something longer."""
    if text.startswith((" ", "\n"), end) or _NEXT_LABEL.match(text, end):
        return False
    return is_word(text[end : end + 1]) or _GLUED_AFTER.match(text, end) is not None
