"""Find the lines of pasted text that are written as a table's header is."""

import re
from functools import cache

from linksift._structure.column_names import (
    DATA,
    LONGEST_NAME,
    LONGEST_QUOTED_NAME,
    NAME_CHARACTERS,
)

DELIMITERS = "\t,;|"

_BEFORE_NAME = DELIMITERS + " \n\ufeff"
_NAME = rf'(?:[ ]?"[^"]{{0,{LONGEST_QUOTED_NAME}}}+"|[{NAME_CHARACTERS}]{{0,{LONGEST_NAME}}}+)'
# A sentence has a space after each comma too, so such a header must have short names.
_SHORT_NAME = r'"?[^\s",;]{1,30}+(?:[ ][^\s",;]{1,30}+){0,2}"?'
HEADER = re.compile(
    rf"""\n\ufeff?(?=
        {_NAME}(?P<plain>[\t|]|[,;](?![ ]))(?>(?:{_NAME}(?P=plain))*){_NAME}\r?\n
      | {_SHORT_NAME}(?P<spaced>[,;])[ ](?>(?:{_SHORT_NAME}(?P=spaced)[ ])*){_SHORT_NAME}[ ]?\r?\n
    )(?![^\n]*?(?:{DATA}))""",
    re.VERBOSE,
)


class HeaderLines:
    """Those of a text that starts with a line end.

    A header has two names at least, so its last follows a delimiter. Few lines end that way, and
    a search for them is several times as fast as trying each line.
    """

    def __init__(self, text: str) -> None:
        self._text = text
        self._next_last_name = {each: -1 for each in DELIMITERS if each in text}

    def first_from(self, position: int) -> re.Match[str] | None:
        """The next header. Positions must not go back."""
        text = self._text
        while (last_name := self._last_name_from(position)) < len(text):
            start = self._record_start(position, last_name)
            position = text.find("\n", last_name)
            while 0 <= start < position:
                if found := HEADER.match(text, start):
                    return found
                start = text.find("\n", start + 1)
        return None

    def _last_name_from(self, position: int) -> int:
        places = self._next_last_name
        for delimiter, place in places.items():
            if place < position:
                found = _last_name(delimiter).search(self._text, position)
                places[delimiter] = found.start() if found else len(self._text)
        return min(places.values(), default=len(self._text))

    def _record_start(self, floor: int, position: int) -> int:
        """The line end before a position, or one further up if a quoted name may span it."""
        text = self._text
        start = text.rfind("\n", floor, position)
        while start > floor:
            quote = text.rfind('"', max(floor, start - LONGEST_QUOTED_NAME), start)
            above = text.rfind("\n", floor, quote) if quote > 0 else -1
            if above < 0 or text[quote - 1] not in _BEFORE_NAME:
                break
            start = above
        return start


@cache
def _last_name(delimiter: str) -> re.Pattern[str]:
    """Empty cells may follow it. The delimiter must not open the line."""
    spaced = rf"|[ ]{_SHORT_NAME}[ ]?" if delimiter in ",;" else ""
    return re.compile(
        rf"[{delimiter}](?=[^\r\n{delimiter}])(?<!\n.)(?:{_NAME}[{delimiter}]*+{spaced})\r?\n"
    )
