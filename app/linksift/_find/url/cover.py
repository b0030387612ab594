"""Whether a position is inside a link. An "@" or digits there are no address of their own."""

import re
from bisect import bisect_right
from functools import cached_property

from linksift._find.chars import COMMON_STOPS, before
from linksift._find.url.links import Schemes, find_links
from linksift._structure import Structure

# Read backwards from a position: no path, query or fragment has begun since the last stop.
NO_PATH_BACKWARDS = rf"[^/?#{COMMON_STOPS}]*+[{COMMON_STOPS}]"
_NO_PATH_BACKWARDS = re.compile(NO_PATH_BACKWARDS)
_QUICK_LOOK = 200  # a longer word is settled by finding the links


class LinkCover:
    """The links of one piece, found on the first need."""

    def __init__(self, structure: Structure) -> None:
        self._structure = structure
        self._text = structure.text

    def covers(self, position: int) -> bool:
        """Whether a link, or a near miss of one, starts before here and goes on."""
        edge = "\n" if position <= _QUICK_LOOK else ""  # the start of the text is a stop too
        if _NO_PATH_BACKWARDS.match(before(self._text, position, _QUICK_LOOK)[::-1] + edge):
            return False
        at = bisect_right(self._spans, (position, 0)) - 1
        return at >= 0 and position < self._spans[at][1]

    @cached_property
    def _spans(self) -> list[tuple[int, int]]:
        links = find_links(
            self._text, self._structure, www=True, bare=True, schemes=Schemes.ANY_WITH_HOST
        )
        spans = [*zip(links.starts, links.ends, strict=True)]
        spans += ((miss.start, miss.end) for miss in links.near_misses)
        # A host after "@" belongs to an email, whatever follows it.
        return sorted(span for span in spans if before(self._text, span[0]) != "@")
