"""Cut a text into pieces that can be scanned one at a time.

Every door scans the same pieces, however the text arrives, so they all get the same results.
"""

import re
from collections.abc import Iterable, Iterator

PIECE = 1 << 18
_REACH = 1 << 14  # how far to look for a good cut before taking a worse one

# From best to worst. None can fall inside an address.
_CUTS = (
    # A line end, unless the next line may carry on this one.
    re.compile(r"\n(?<![=:]\n)(?<![=:]\r\n)(?=https?://|[^\s/=&%_-]++[ \t\r\n]|\r?\n)"),
    re.compile(r"(?:\n(?<!=\n)(?<!=\r\n)|\r(?<!=\r)(?!\n))(?=[^ \t])"),
    re.compile(r"\. (?=[A-Z][a-z]{3})|[。，]|>(?=<)"),
    re.compile(r'(?<=[a-z]{2}) (?=[a-z]{2})|(?<="),(?=")|(?<=\}),(?=\{)|\t(?<![\r\n]\t)'),
)


def pieces(chunks: Iterable[str]) -> Iterator[str]:
    """The text of ``chunks``, cut at places that depend on the text alone."""
    held: list[str] = []  # text with no safe cut in it yet
    rest = ""
    for chunk in chunks:
        text = rest + chunk
        start = 0
        while len(text) - start >= PIECE + _REACH:
            cut = _cut(text, start + PIECE)
            held.append(text[start : cut or start + PIECE])
            start = cut or start + PIECE
            if cut:
                yield "".join(held)
                held.clear()
        rest = text[start:]
    if held or rest:
        yield "".join([*held, rest])


def _cut(text: str, position: int) -> int | None:
    for pattern in _CUTS:
        if found := pattern.search(text, position, position + _REACH):
            return found.end()
    return None
