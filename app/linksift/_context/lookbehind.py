"""Patterns of any width that end at a position, which ``re`` does not offer.

Such a pattern is written forwards, and runs mirrored on the reversed text. So it is read from its
end: a possessive quantifier takes all that it can to its left. ``\\A`` is the limit of its reach,
and the start of the text reads as a line end.
"""

import re
from functools import cached_property
from typing import NamedTuple

REACH = 64

_TOKEN = re.compile(
    r"(\((?:\?(?:[>=!]|<[=!]|[a-z]*:))?|\[(?:\\.|[^\]])+\]|\\(?:x..|u....|U.{8}|.)|.)"
    r"((?:[*+?]|\{[\d,]+\})[+?]?)?",
    re.DOTALL,
)
_MIRROR_IMAGES = {
    "(?=": "(?<=",
    "(?!": "(?<!",
    r"\A": r"\Z",
    "(?<=": "(?=",
    "(?<!": "(?!",
    r"\Z": r"\A",
}


def mirrored(pattern: str) -> str:
    """The pattern that matches the reverse of what this one matches.

    >>> mirrored(r"(?<!x)mailto:[ ]?(?:to|cc)")
    '(?:ot|cc)[ ]?:otliam(?!x)'
    """
    # Each open group has its opener and its branches, whose items are already in reverse.
    groups = [("", [""])]
    for token, quantifier in _TOKEN.findall(pattern):
        token = _MIRROR_IMAGES.get(token, token)
        if token[0] == "(":
            groups.append((token, [""]))
        elif token == "|":
            groups[-1][1].append("")
        else:
            if token == ")":
                opener, branches = groups.pop()
                token = f"{opener}{'|'.join(branches)})"
            branches = groups[-1][1]
            branches[-1] = token + quantifier + branches[-1]
    return "|".join(groups[0][1])


def reversed_before(text: str, position: int, reach: int = REACH) -> str:
    """The text that a mirrored pattern runs on."""
    if position > reach:
        return text[position - 1 : position - 1 - reach : -1]
    return text[:position][::-1] + "\n"


class Behind(NamedTuple):
    """A match of a `Lookbehind`."""

    start: int
    text: str  # of its one group, or else all of it


class Lookbehind:
    """A pattern that is compiled when it is first used."""

    def __init__(self, pattern: str, reach: int = REACH) -> None:
        self._pattern = pattern
        self._reach = reach

    def match(self, text: str, position: int) -> Behind | None:
        """The match that ends at a position."""
        if not (found := self._mirrored.match(reversed_before(text, position, self._reach))):
            return None
        return Behind(position - found.end(), found[found.lastindex or 0][::-1])

    def is_at(self, text: str, position: int) -> bool:
        """Whether a match ends at a position."""
        return self._mirrored.match(reversed_before(text, position, self._reach)) is not None

    @cached_property
    def _mirrored(self) -> re.Pattern[str]:
        return re.compile(mirrored(self._pattern))
