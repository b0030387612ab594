"""Try a pattern only where it may start.

One that opens with a look around, or with a choice, is otherwise tried at every character.
"""

import re
from collections.abc import Iterable, Iterator


def matches_at(
    pattern: re.Pattern[str], text: str, starts: Iterable[int]
) -> Iterator[re.Match[str]]:
    """What ``finditer`` gives, if the start of each match is among these."""
    done = 0
    for start in sorted(starts):
        if start >= done and (found := pattern.match(text, start)):
            yield found
            done = found.end()


def starts_of(words: Iterable[str], text: str) -> Iterator[int]:
    for word in words:
        at = -1
        while (at := text.find(word, at + 1)) >= 0:
            yield at


def starts_before(sign: re.Pattern[str], text: str, distances: Iterable[int]) -> list[int]:
    signs = [found.start() for found in sign.finditer(text)]
    return [at - distance for distance in distances for at in signs]


def lowered(text: str) -> str:
    """With its length kept. Only one letter grows in lower case."""
    return text.replace("İ", "i").lower()
