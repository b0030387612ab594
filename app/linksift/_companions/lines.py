"""Remove duplicate lines."""

import re
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class UniqueLines:
    """The lines that stay. `total == found + repeats + empty`."""

    lines: Sequence[str]
    counts: Sequence[int]  # how often each of the lines occurred
    empty: int  # empty lines dropped

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    @property
    def found(self) -> int:
        return len(self.lines)

    @property
    def repeats(self) -> int:
        return sum(self.counts) - self.found

    @property
    def total(self) -> int:
        return sum(self.counts) + self.empty


def remove_duplicate_lines(
    text: str,
    *,
    sort: bool = False,
    ignore_case: bool = False,
    trim: bool = False,
    drop_empty: bool = False,
) -> UniqueLines:
    """Keep the first of each line, in order or sorted from A to Z.

    >>> remove_duplicate_lines("b\\nA\\nb\\na", ignore_case=True).lines
    ('b', 'A')
    """
    lines = re.split(r"\r\n?|\n", text)
    if not lines[-1]:  # a final line end starts no line
        lines.pop()
    first: dict[str, str] = {}
    counts: dict[str, int] = {}
    for line in lines:
        if drop_empty and not line.strip():
            continue
        if trim:
            line = line.strip()
        key = line.casefold() if ignore_case else line
        first.setdefault(key, line)
        counts[key] = counts.get(key, 0) + 1
    keys = sorted(first, key=lambda key: (key.casefold(), key)) if sort else list(first)
    empty = len(lines) - sum(counts.values())
    return UniqueLines(tuple(map(first.__getitem__, keys)), tuple(counts[k] for k in keys), empty)
