"""Whether a position is inside a link. An "@" or digits there are no address of their own."""

import re

from linksift._context import Context
from linksift._context.decoded_text import Span, span_at
from linksift._find.chars import COMMON_STOPS, Run, before
from linksift._find.url.links import Schemes, find_links

# Read backwards from a position: no path, query or fragment has begun since the last stop.
NO_PATH_BACKWARDS = rf"[^/?#{COMMON_STOPS}]*+[{COMMON_STOPS}]"
_NO_PATH_BACKWARDS = re.compile(NO_PATH_BACKWARDS)
_QUICK_LOOK = 200  # a longer word is settled by finding the links
_LONGEST_TARGET = 1000  # with spaces in it, as an attribute's may have
_WORD = Run(r'^\x00-\x20"<>', "")


class LinkCover:
    """The links of one chunk, found only around the positions that are asked about."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._text = context.text
        self._known = range(0)
        self._spans: list[Span] = []

    def covers(self, position: int) -> bool:
        """Whether a link, or a near miss of one, starts before here and goes on."""
        edge = "\n" if position <= _QUICK_LOOK else ""  # the start of the text is a stop too
        if _NO_PATH_BACKWARDS.match(before(self._text, position, _QUICK_LOOK)[::-1] + edge):
            return False
        if position not in self._known:
            self._read_around(position)
        span = span_at(self._spans, position - 1)
        return span is not None and position < span[1]

    def _read_around(self, position: int) -> None:
        text = self._text
        start = _WORD.start(text, max(0, position - _LONGEST_TARGET))
        # Where many positions are asked about, the reach grows, and little is read twice.
        is_next = position < self._known.stop + _LONGEST_TARGET
        stop = _WORD.end(text, min(len(text), position + 2 * len(self._known) * is_next))
        links = find_links(
            text,
            self._context,
            www=True,
            bare=True,
            schemes=Schemes.ANY_WITH_HOST,
            part=slice(start, stop + 1),
        )
        spans = [*zip(links.starts, links.ends, strict=True)]
        spans += ((miss.start, miss.end) for miss in links.near_misses)
        # A host after "@" belongs to an email, whatever follows it.
        self._spans = sorted(span for span in spans if before(text, span[0]) != "@")
        self._known = range(position, stop + 1)
