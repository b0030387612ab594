"""Where matches are, in the terms that the page needs: UTF-16 units, lines and nearby words."""

import re
from itertools import islice

from linksift._bridge.replies import Reply
from linksift._bridge.search import Search
from linksift._bridge.source import Source

_CONTEXT = 48  # characters on each side of a match
_EXCERPT = 1500
_LONGEST_MATCH_SHOWN = 200
_BLOCK = 1 << 20
_LINE_END = re.compile(r"[\r\n]")


def utf16_length(text: str, start: int, end: int) -> int:
    """How many UTF-16 units a part of a text has. Blocks keep the copies small."""
    if text.isascii():
        return end - start
    blocks = (text[at : min(at + _BLOCK, end)] for at in range(start, end, _BLOCK))
    return sum(len(block.encode("utf-16-le", "surrogatepass")) for block in blocks) // 2


def excerpt(search: Search, source: Source, start: int, end: int, chosen: int = -1) -> Reply:
    """A part of a source, with the matches of the ticked items and of the chosen one.

    Their offsets count from the part's start.
    """
    text = source.text
    start, end = max(start, 0), min(end, len(text))
    marks = []
    position, units = start, 0
    for item, first, last in search.tally.spans_in(source.identity, start, end):
        first, last = max(first, position), min(last, end)
        if first < last and (item == chosen or search.selection.is_ticked(item)):
            mark_start = units + utf16_length(text, position, first)
            position, units = last, mark_start + utf16_length(text, first, last)
            marks.append((item, mark_start, units))
    return {"text": text[start:end], "marks": marks, "partial": end - start < len(text)}


def context(text: str, start: int, end: int) -> tuple[str, str, str]:
    """The words before a match on its line, the match as written, and the words after it."""
    before = _LINE_END.split(text[max(start - _CONTEXT - 1, 0) : start])[-1]
    after = _LINE_END.split(text[end : end + _CONTEXT + 1])[0]
    match = text[start:end]
    return (
        f"…{before[1:]}" if len(before) > _CONTEXT else before,
        f"{match[:_LONGEST_MATCH_SHOWN]}…" if len(match) > _LONGEST_MATCH_SHOWN else match,
        f"{after[:-1]}…" if len(after) > _CONTEXT else after,
    )


def location(search: Search, item: int, nth: int = 0) -> tuple[Reply, Source, tuple[int, int]]:
    """The line and the nearby words of one of an item's matches, with its source and its span."""
    search.tally.location(item)  # reads a long text in order, where jumping would start it over
    matches, row = next(islice(search.tally.matches_of(item), nth, None))
    (file, line, within), span = matches.location(row), matches.span(row)
    matches.release()
    source = search.source_by_id[matches.source.id]
    reply = {"file": file, "line": line, "within": within, "context": context(source.text, *span)}
    return reply, source, span


def place(search: Search, item: int, nth: int) -> Reply:
    """All that the page needs to go to one of an item's matches."""
    reply, source, (start, end) = location(search, item, nth)
    units = utf16_length(source.text, 0, start)
    return reply | {
        "source": source.id,
        "start": units,
        "end": units + utf16_length(source.text, start, end),
        "excerpt": excerpt(search, source, start - _EXCERPT, start + _EXCERPT, item),
        "excerpt_start": utf16_length(source.text, max(start - _EXCERPT, 0), start),
    }
