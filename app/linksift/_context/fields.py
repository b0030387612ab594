"""The key that a value stands under and the values beside it, in lists, settings and data."""

import re
from functools import lru_cache

from linksift._context.chunks import OVERLAP
from linksift._context.lines import line_after, line_before
from linksift._context.lookbehind import Lookbehind

REACH = OVERLAP // 8  # an escape is several times as long as the character that it stands for
_MOST_BESIDE = 6  # on each side
_LONGEST_KEY = 48

_QUOTE = "[\"'`]?"
_DOTTED = r"[\w*:/-]*+\.[\w.*:/-]++"
_DOTTED_BEHIND = r"[\w.*:/-]++\.[\w*:/-]*+"
_EARLIER_VALUES = rf"(?>(?:{_QUOTE}{_DOTTED_BEHIND}{_QUOTE}\s*+[,;]?\s*+)*)"
_LIST_OPENER = r"(?:(?:\[\]string|%w)?[\[({]\s*+)?"
_KEY = Lookbehind(
    rf"((?:[^\W\d]{{1,{_LONGEST_KEY}}}+ )?[\w-]{{1,{_LONGEST_KEY}}}+)"
    rf"(?:{_QUOTE}[ \t]*+(?:=>|:?=|:)[ \t]*+{_LIST_OPENER}{_EARLIER_VALUES}|>){_QUOTE}(?:\*?\.)?",
    REACH,
)
_BULLET = r"[ \t]*+(?:[-*•]|\d++[.)])?[ \t]*+"
# A key, a heading or a column's name, and a list with a value on each line.
_HEADING = Lookbehind(
    rf"(?<!\w\.)([\w -]{{1,{_LONGEST_KEY}}}+){_QUOTE}(?: ?[:=])?(?: ?[\[(])?\s++"
    rf"(?>(?:{_BULLET}{_QUOTE}{_DOTTED_BEHIND}{_QUOTE},?\r?\n)*){_BULLET}{_QUOTE}",
    OVERLAP,
)
_LINE_WITHOUT_DOT = re.compile(r"\n[^.\n]++\n")
_SEPARATOR = rf"{_QUOTE}(?: ?[,;|] ?| )(?:(?:and|or) )?{_QUOTE}"
_NEXT_VALUE = re.compile(rf"{_SEPARATOR}({_DOTTED})")
_LAST_VALUE = Lookbehind(rf"({_DOTTED_BEHIND}){_SEPARATOR}", REACH // _MOST_BESIDE)

# An indented line with several values, or one with an open call, is no row.
_BEFORE_VALUE = re.compile(rf"(?:{_BULLET}|(?![ ]{{2}}|.*\w\([^)]*+\Z).*[,;|\t\r][ ]?){_QUOTE}")
_VALUE_END = re.compile(rf"/?{_QUOTE}[ ]*+(?:[,;|\t\r\n\]]|\Z)")
_DELIMITER = re.compile(r"[,;|\t]")
# A cell's value may have a bullet, a number, a hosts file's address or a key before it.
_CELL = re.compile(
    rf"""\s*+(?:(?:[-*•]|[\d.]++\)?|"?\w++"?:)\s++|<\w++>)?{_QUOTE}(?:\*\.)?({_DOTTED})"""
    rf"{_QUOTE}(?:</\w++>)?[,;]?\s*+"
)


def key_before(text: str, start: int) -> str:
    """The key or tag of the value that starts here, or of the list that it is in."""
    found = _KEY.match(text, start)
    return found.text if found else ""


def is_whole_value(text: str, start: int, end: int) -> bool:
    """Whether it fills a line or a cell. Only then is its column or heading worth finding."""
    line = line_before(text, start, REACH)
    return bool(_VALUE_END.match(text, end) and _BEFORE_VALUE.fullmatch(line))


def is_cell_value(text: str, start: int, end: int) -> bool:
    """The same for a dotted value, which may have a bullet, a key or a tag around it."""
    left = _DELIMITER.split(line_before(text, start, REACH))[-1]
    right = _DELIMITER.split(line_after(text, end, REACH), 1)[0]
    return bool(dotted_value(left + text[start:end] + right))


@lru_cache(maxsize=64)  # each cell is read for every one of its neighbours
def dotted_value(cell: str) -> str:
    """The dotted value that a cell or a list's line holds, if it holds nothing else."""
    found = _CELL.fullmatch(cell)
    return found[1] if found else ""


def is_indented(text: str, start: int) -> bool:
    """Whether a line is indented, as a list's lines are and a table's rows are not."""
    return line_before(text, start, REACH).startswith("  ")


def heading_above(above: str) -> str:
    """The words over a list with a value on each line, given the text up to one of its values."""
    # Deep in a long list there is no heading in reach, and a search tells that sooner.
    found = _LINE_WITHOUT_DOT.search("\n" + above) and _HEADING.match(above, len(above))
    heading = found.text.strip() if found and "\n" in above[max(0, found.start) :] else ""
    # "Allowed domains" names a list. "Deploy the site" is a sentence.
    return heading if heading.count(" ") < 2 or heading.endswith("s") else ""


def values_on_line(text: str, start: int, end: int) -> list[str]:
    """The nearest dotted values in the same run of a line, as in ``a.com, b.de and c.md``."""
    earlier: list[str] = []
    while len(earlier) < _MOST_BESIDE and (last := _LAST_VALUE.match(text, start)):
        earlier.append(last.text)
        start = last.start
    later: list[str] = []
    limit = end + REACH
    while len(later) < _MOST_BESIDE and (following := _NEXT_VALUE.match(text, end, limit)):
        later.append(following[1])
        end = following.end()
    return [value.rstrip(".:") for value in earlier + later]
