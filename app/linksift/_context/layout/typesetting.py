"""What typesetters and TeX put in the place of an address's plain characters."""

import re
import unicodedata
from collections.abc import Iterator

from linksift._context.decoded_text import DecodedText
from linksift._context.layout import Restoration, restore
from linksift._context.lines import beyond_ascii
from linksift._context.rare import Rare

_PLAIN = "[A-Za-z0-9/.@_=&?%~+-]"
_FULL_WIDTH = "[A-Za-z0-9._+Ａ-Ｚａ-ｚ０-９．＿－-]"
# Between digits, these separate the groups of a phone number.
_INSIDE = rf"(?<={_PLAIN}.)(?={_PLAIN})(?!(?<=\d.)\d|https?:|www\.)"
_HYPHEN = r"(?:(?<=[A-Za-z].)(?=[A-Za-z0-9\r\n])|(?<=[0-9].)(?=[A-Za-z]))"
_BEFORE_USER = r"(?:(?<=/.)|(?<=/\n.)) ?(?=[A-Za-z])"
# A character that must be in the text, its pattern, and what takes its place. None is NFKC.
_SPELLINGS: list[tuple[str, Rare | re.Pattern[str], str | None]] = [
    *(
        (sign, Rare(sign, rest), plain)
        for signs, rest, plain in (
            ("ﬀﬁﬂﬃﬄﬅﬆ", "", None),
            ("\xad\u200b\u2060", _INSIDE, ""),
            ("\u2010\u2011", _HYPHEN, "-"),
            ("∼˜", _BEFORE_USER, "~"),
            ("’", r"(?<=[A-Za-z].)(?=[A-Za-z][\w.-]{0,40}+@\w)", "'"),
        )
        for sign in signs
    ),
    ("\xad", re.compile("-\xad\u2010"), "-"),  # Word for Mac gives its one hyphen as these three
    ("＠", re.compile(f"(?<!{_FULL_WIDTH}){_FULL_WIDTH}++＠{_FULL_WIDTH}++"), None),
]
_TEX = re.compile(
    rf"""(?<={_PLAIN})(?:
        \{{\\(?P<mark>[_%&\#])\}}
      | (?P<low>\{{\\textunderscore\}}|\\textunderscore(?:\{{\}}|[ ])?)
      | (?<=/)(?:\{{\\textasciitilde\}}|\\textasciitilde(?:\{{\}}|[ ])?
                |\{{\\~\{{\}}\}}|\\~\{{\}}|\{{\$\\sim\$\}}|\$\\sim\$)
    )""",
    re.VERBOSE,
)
_TEX_SIGN = Rare("\\", r"(?:[_%&#]\}|text(?:asciitilde|underscore)|~\{|sim\$)")
_LONGEST_TEX = 24
_SPACE_AFTER_WWW = re.compile(r"www\.( )(?<=://www\. )[a-z0-9-]++\.[a-z]{2}")
_CDATA = re.compile(r"<!\[CDATA\[(?<=[\w/=&?]<!\[CDATA\[)(?=[&?/=])")


def undo_tex(decoded: DecodedText) -> None:
    """Undo TeX's spellings. This comes before the backslash escapes, for which they would pass."""
    text = decoded.text
    starts = (sign.start() for sign in _TEX_SIGN.finditer(text))
    found = (_TEX.search(text, max(0, at - 2), at + _LONGEST_TEX) for at in starts)
    restore(decoded, (_whole(each, _tex(each)) for each in found if each))


def undo(decoded: DecodedText) -> None:
    """Put the plain characters back."""
    restore(decoded, _restorations(decoded.text))


def _tex(found: re.Match[str]) -> str:
    return found["mark"] or ("_" if found["low"] else "~")


def _restorations(text: str) -> Iterator[Restoration]:
    rare = beyond_ascii(text)
    for sign, pattern, plain in _SPELLINGS:
        for found in pattern.finditer(text) if sign in rare else ():
            yield _whole(found, unicodedata.normalize("NFKC", found[0]) if plain is None else plain)
    for found in _SPACE_AFTER_WWW.finditer(text):
        yield Restoration(*found.span(), [(*found.span(1), "")])
    for found in _CDATA.finditer(text):
        yield _whole(found, "")


def _whole(found: re.Match[str], plain: str) -> Restoration:
    """What is only taken out needs a character on each side, to leave a mark."""
    start, end = found.span()
    return Restoration(start - (not plain), end + (not plain), [(start, end, plain)])
