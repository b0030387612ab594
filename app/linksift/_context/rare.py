"""Search for what few texts have."""

import re
from collections.abc import Iterator
from functools import cached_property

_MOST_PASSED = 500  # in one step, since the engine keeps a record of each


class Rare:
    """A pattern that opens with one character, its sign, and seldom matches.

    In WebAssembly, ``re`` runs through ``[^x]*`` four times as fast as it searches for ``x``.
    """

    def __init__(self, sign: str, rest: str, flags: int = 0) -> None:
        self._sign = sign
        self._pattern = re.escape(sign) + rest
        self._flags = flags

    def finditer(self, text: str) -> Iterator[re.Match[str]]:
        """As that of a compiled pattern."""
        position = 0
        while found := self.search(text, position):
            yield found
            position = found.end()

    def search(self, text: str, position: int = 0) -> re.Match[str] | None:
        """As that of a compiled pattern."""
        while (position := text.find(self._sign, position)) >= 0:
            whole, others = self._compiled
            if found := whole.match(text, position):
                return found
            passed = others.match(text, position + 1)
            assert passed  # the pattern may match nothing
            position = passed.end()
        return None

    @cached_property
    def _compiled(self) -> tuple[re.Pattern[str], re.Pattern[str]]:
        sign = re.escape(self._sign)
        others = f"[^{sign}]*+(?>(?:(?!{self._pattern}){sign}[^{sign}]*+){{0,{_MOST_PASSED}}})"
        return re.compile(self._pattern, self._flags), re.compile(others, self._flags)
