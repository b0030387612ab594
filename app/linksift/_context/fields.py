"""The key that a value stands under and the values beside it, in lists, settings and data."""

import re
from functools import lru_cache

from linksift._context.chunks import OVERLAP

_REACH = OVERLAP // 8  # an escape is several times as long as the character that it stands for
_MOST_BESIDE = 6  # on each side
_LONGEST_KEY = 48

# Patterns that read backwards from a value, so "=>", "[]string" and "and" are spelled backwards.
_QUOTE = "[\"'`]?"
_DOTTED = r"[\w*:/-]*+\.[\w.*:/-]++"
_EARLIER_VALUES = rf"(?>(?:\s*+[,;]?\s*+{_QUOTE}{_DOTTED}{_QUOTE})*)"
_KEY_BACKWARDS = re.compile(
    rf"""(?:\.\*?)?{_QUOTE}(?:
        {_EARLIER_VALUES}(?:\s*+[\[({{](?:gnirts\]\[|w%)?)?[ \t]*+(?:>=|=:?|:)[ \t]*+{_QUOTE}
      | >
    )(?P<key>[\w-]{{1,{_LONGEST_KEY}}}+(?:[ ][^\W\d]{{1,{_LONGEST_KEY}}}+)?)""",
    re.VERBOSE,
)
# A list with a value on each line, up to its key, its heading or its column's name.
_BULLET = r"[ \t]*+(?:[-*•]|[.)]\d++)?[ \t]*+"
_HEADING_BACKWARDS = re.compile(
    rf"""{_QUOTE}{_BULLET}(?>(?:\n\r?,?{_QUOTE}{_DOTTED}{_QUOTE}{_BULLET})*)
    \s++(?:[\[(][ ]?)?(?:[:=][ ]?)?{_QUOTE}(?P<key>[\w -]{{1,{_LONGEST_KEY}}}+)(?!\.\w)""",
    re.VERBOSE,
)
_LINE_WITHOUT_DOT = re.compile(r"\n[^.\n]++(?!\.)")
_SEPARATOR = r"""["'`]?(?:[ ]?[,;|][ ]?|[ ])(?:(?:and|or|dna|ro)[ ])?["'`]?"""
_NEXT_VALUE = re.compile(rf"{_SEPARATOR}({_DOTTED})")

# An indented line with several values, or one with an open call, is no row.
_BEFORE_VALUE = re.compile(
    rf"(?:[ \t]*+(?:[-*•]|\d++[.)])?[ \t]*+|(?![ ]{{2}}|.*\w\([^)]*+\Z).*[,;|\t\r][ ]?){_QUOTE}"
)
_VALUE_END = re.compile(rf"/?{_QUOTE}[ ]*+(?:[,;|\t\r\n\]]|\Z)")
_DELIMITER = re.compile(r"[,;|\t]")
# A cell's value may have a bullet, a number, a hosts file's address or a key before it.
_CELL = re.compile(
    rf"""\s*+(?:(?:[-*•]|[\d.]++\)?|"?\w++"?:)\s++|<\w++>)?{_QUOTE}(?:\*\.)?({_DOTTED})"""
    rf"{_QUOTE}(?:</\w++>)?\s*+"
)


def key_before(text: str, start: int) -> str:
    """The key or tag of the value that starts here, or of the list that it is in."""
    found = _KEY_BACKWARDS.match(text[max(0, start - _REACH) : start][::-1])
    return found["key"][::-1] if found else ""


def is_whole_value(text: str, start: int, end: int) -> bool:
    """Whether it fills a line or a cell. Only then is its column or heading worth finding."""
    line = text[max(0, start - _REACH) : start].rpartition("\n")[2]
    return bool(_VALUE_END.match(text, end) and _BEFORE_VALUE.fullmatch(line))


def is_indented(text: str, start: int) -> bool:
    """As a program's lines and a list's are, and a table's rows are not."""
    return text[max(0, start - _REACH) : start].rpartition("\n")[2].startswith("  ")


def heading_above(above: str) -> str:
    """The words over a list with a value on each line, given the text up to one of its values."""
    backwards = above[::-1]
    # Deep in a long list there is no heading in reach, and a search tells that sooner.
    found = _LINE_WITHOUT_DOT.search(backwards) and _HEADING_BACKWARDS.match(backwards)
    heading = found["key"][::-1].strip() if found and "\n" in found[0] else ""
    # "Allowed domains" names a list. "Deploy the site" is a sentence.
    return heading if heading.count(" ") < 2 or heading.endswith("s") else ""


def values_beside(text: str, start: int, end: int) -> list[str]:
    """The nearest dotted values in the same list: in its column, or else on its line."""
    above, below = text[max(0, start - _REACH) : start], text[end : end + _REACH]
    if in_column := _in_column(above, text[start:end], below):
        return in_column
    earlier = [value[::-1] for value in _next_values(above[::-1])]
    return [value.rstrip(".:") for value in earlier + _next_values(below)]


def _next_values(text: str) -> list[str]:
    values: list[str] = []
    position = 0
    while len(values) < _MOST_BESIDE and (found := _NEXT_VALUE.match(text, position)):
        values.append(found[1])
        position = found.end()
    return values


def _in_column(above: str, value: str, below: str) -> list[str]:
    *earlier, left = above.rsplit("\n", _MOST_BESIDE + 1)
    right, *later = below.split("\n", _MOST_BESIDE + 1)
    column = len(_DELIMITER.findall(left))
    if not _cell(left + value + right, column):
        return []
    # The outermost parts are the rest of the reach, or a line that it may have cut.
    lines = earlier[len(above) == _REACH :] + later[: -1 if len(below) == _REACH else None]
    return [cell for line in lines if (cell := _cell(line, column))]


@lru_cache(maxsize=64)  # each line is read for every one of its neighbours
def _cell(line: str, column: int) -> str:
    cells = _DELIMITER.split(line, column + 1)
    found = _CELL.fullmatch(cells[column]) if column < len(cells) else None
    return found[1] if found else ""
