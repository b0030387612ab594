"""A text with escapes undone layer by layer, and the map back to it as written."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, repeat
from operator import add, sub

HEX = "[0-9A-Fa-f]"


class _Layer:
    """One kind of escape undone. Even parts are untouched text; odd parts are escapes."""

    def __init__(self, parts: list[str], decode: Callable[[str], str]) -> None:
        self._written = parts
        self._decoded = parts.copy()
        self._decoded[1::2] = map(decode, parts[1::2])
        self.text = "".join(self._decoded)

    def restore(self, starts: Sequence[int], ends: Sequence[int]) -> tuple[list[int], list[int]]:
        """Map spans to the text before this layer. A span takes in an escape at its edge."""
        old = accumulate(map(len, self._written), initial=0)
        edges = list(accumulate(map(len, self._decoded), initial=0))
        shifts = list(map(sub, old, edges))
        # A start moves as the edge before it does, and an end as the edge after it.
        before = map([0, *shifts].__getitem__, map(bisect_right, repeat(edges), starts))
        after = map(shifts.__getitem__, map(bisect_left, repeat(edges), ends))
        return list(map(add, starts, before)), list(map(add, ends, after))


class WorkingCopy:
    """A piece of text as its author meant it."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._layers: list[_Layer] = []

    def undo(self, parts: list[str], decode: Callable[[str], str]) -> None:
        """Decode the odd parts of the text."""
        if len(parts) > 1:
            self._layers.append(_Layer(parts, decode))
            self.text = self._layers[-1].text

    def restore(self, starts: list[int], ends: list[int]) -> tuple[list[int], list[int]]:
        """Map spans in the working copy to the piece as written."""
        for layer in reversed(self._layers if starts else ()):
            starts, ends = layer.restore(starts, ends)
        return starts, ends


def split_at(text: str, escapes: Iterable[re.Match[str]]) -> list[str]:
    """Like a pattern's ``split``, but at chosen matches."""
    parts: list[str] = []
    position = 0
    for found in escapes:
        parts += text[position : found.start()], found[0]
        position = found.end()
    return [*parts, text[position:]]


def split_within(text: str, spans: Iterable[tuple[int, int]], escape: re.Pattern[str]) -> list[str]:
    """Like ``escape.split(text)``, but only inside the spans."""
    return split_at(text, (found for span in spans for found in escape.finditer(text, *span)))


def characters(data: bytes) -> str:
    """What escaped bytes stand for, when nothing names their encoding."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
