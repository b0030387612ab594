"""The text beside a position. Every look is bounded, which keeps time linear."""

import re

_PARAGRAPH_BREAK = re.compile(r"\n[ \t\r]*+\n\s*+")
_ASCII = bytes(range(128))


def beyond_ascii(text: str) -> str:
    """The text less its ASCII. Searching that for rare characters is many times as fast."""
    return "" if text.isascii() else text.encode(errors="ignore").translate(None, _ASCII).decode()


def before(text: str, position: int, length: int = 1) -> str:
    """Up to ``length`` characters that end at ``position``."""
    return text[position - length if position > length else 0 : position]


def line_before(text: str, position: int, length: int = 200) -> str:
    """The part of the line that ends at ``position``."""
    return before(text, position, length).rpartition("\n")[2].rpartition("\r")[2]


def line_after(text: str, position: int, length: int = 200) -> str:
    """The part of the line that starts at ``position``."""
    return text[position : position + length].partition("\n")[0].partition("\r")[0]


def nearby_before(text: str, position: int, length: int) -> str:
    """Like `before`, but only from the same paragraph and the one above it."""
    return _two_paragraphs(before(text, position, length)[::-1])[::-1]


def nearby_after(text: str, position: int, length: int) -> str:
    """The text from ``position`` on, but only from the same paragraph and the one below it."""
    return _two_paragraphs(text[position : position + length])


def paragraph_end(text: str, position: int, length: int) -> int:
    """Where the paragraph ends, or ``position + length`` if it goes on that far."""
    found = _PARAGRAPH_BREAK.search(text, position, position + length)
    return found.start() if found else position + length


def _two_paragraphs(text: str) -> str:
    first = _PARAGRAPH_BREAK.search(text)
    second = first and _PARAGRAPH_BREAK.search(text, first.end())
    return text[: second.start() + 1] if second else text
