"""Runs of digits and separators, split into the groups that could be part of a phone number."""

import codecs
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

# One byte for each character, with every digit as "0", lets the search start at a literal.
_ALPHABET = ("".join(map(chr, range(128))) + "".join(_FOLDS)).ljust(256, "\ufffe")
_TO_BYTES = codecs.charmap_build(_ALPHABET)
_SHAPES = re.sub("[0-9]", "0", _ALPHABET.translate(_FOLD)).encode("ascii", "replace")
_CHAIN = re.compile(rb"0[0 ()./-]{5,}0")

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
_GROUP = re.compile(rf"({_NOT_A_NUMBER})(?![.-]?\d)|\d++(?>(?:[().-]{{1,2}}\d++){{0,20}})")
_IPV4 = re.compile(IPV4)
_GAP = re.compile(r"[).]? ?[-/]? ?\(?")
_GLUED_BEFORE = re.compile(r"(?:\d:|[_&%$€£¥\\]|[^\W\d]-|/[\w.-]{0,20}/|\d[A-Za-z]{1,2}\.)\Z")
_GLUED_AFTER = re.compile(r"[_@%€$£°]|:\d|[-.][a-z]|-[A-Z](?![a-z])|-\d")


class Group(NamedTuple):
    """Digits with no space or slash between them, from the first digit to the last."""

    start: int
    end: int
    other: bool  # reads as a date, a decimal, an IP address or a version


def fold(text: str) -> str:
    """The text with its digits and separators in ASCII. Its length stays the same."""
    return text if text.isascii() else text.translate(_FOLD)


def chains(text: str) -> Iterator[list[Group]]:
    """Each run of groups that single separators join, with seven digits or more in all."""
    if text.isascii():
        shape = text.encode().translate(_SHAPES)
    else:
        shape = codecs.charmap_encode(text, "replace", _TO_BYTES)[0].translate(_SHAPES)
    for found in _CHAIN.finditer(shape):
        if found[0].count(b"0") < 7:
            continue
        offset = found.start()
        digits = fold(text[offset : found.end()])
        if _IPV4.fullmatch(digits) and fold(before(text, offset)) != "+":
            continue
        chain: list[Group] = []
        for group in _GROUP.finditer(digits):
            start, end = group.span()
            if chain and not _GAP.fullmatch(digits, chain[-1].end - offset, start):
                yield chain
                chain = []
            chain.append(Group(offset + start, offset + end, group[1] is not None))
        yield chain


def is_glued_before(text: str, start: int) -> bool:
    """Whether digits are the end of something longer, such as a code, a time or an amount."""
    lead = before(text, start, 22)
    return is_word(lead[-1:]) or _GLUED_BEFORE.search(lead) is not None


def is_glued_after(text: str, end: int) -> bool:
    """Whether digits are the start of something longer."""
    return is_word(text[end : end + 1]) or _GLUED_AFTER.match(text, end) is not None
