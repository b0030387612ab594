"""Cut a text into pieces that can be scanned one at a time.

Every door scans the same pieces, however the text arrives, so they all get the same results.
"""

import re
from collections.abc import Iterable, Iterator

PIECE = 1 << 18
_REACH = 1 << 14  # how far to look for a good cut before taking a worse one

# From best to worst. None can fall inside an address. Each starts with a literal, for speed.
_CUTS = [
    re.compile(cut)
    for cut in (
        # A line end, unless the next line may carry on this one.
        r"\n(?<![=:-]\n)(?<![=:-]\r\n)(?=https?://|[^\s/=&%_.-]++[ \t\r\n]|\r?\n)",
        r"\n(?<!=\n)(?<!=\r\n)(?=[^ \t])",
        r"\r(?<!=\r)(?=[^ \t\n])",
        r"\. (?=[A-Z][a-z]{3})",
        "。",
        "，",
        r">(?=<(?:div|p|li|tr|td|a|br)\b)",
        r'",(?=")',
        r"\},(?=\{)",
        r"\t(?<![\r\n]\t)",
    )
]
# Between two words, as a last resort. Spaces are many, so this looks less far.
_WORD_CUT = re.compile(r" (?<=[a-z]{2} )(?=[a-z]{2})")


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
    found = _WORD_CUT.search(text, position, position + _REACH // 8)
    return found.end() if found else None
