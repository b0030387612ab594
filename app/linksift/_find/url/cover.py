"""Whether a position is inside a link. An "@" or digits there are no address of their own."""

import re

from linksift._context import Context
from linksift._context.decoded_text import Span, span_at
from linksift._context.evidence import Proof
from linksift._context.lines import before
from linksift._context.lookbehind import Lookbehind
from linksift._context.signs import Sign
from linksift._find.chars import COMMON_STOPS, Run
from linksift._find.url.fast_path import plain_end
from linksift._find.url.links import Schemes, find_links

# A path, a query or a fragment has begun since the last stop, or there is no stop in reach.
_IN_PATH = rf"(?:[/?#]|\A)[^/?#{COMMON_STOPS}]*+"
MAY_BE_IN_LINK = Sign(before=_IN_PATH)
_MAY_BE_IN_LINK = Lookbehind(_IN_PATH)
_UP_TO_PATH = re.compile(r"""(?<![^\s"(])https?://(?P<host>[^/\s]++)/(?!.*tel://)""")
_LONGEST_PLAIN_LINK = 200
_IN_LINK = Proof("a link")
_LONGEST_TARGET = 1000  # with spaces in it, as an attribute's may have
_WORD = Run(r'^\x00-\x20"<>', "")


class LinkCover:
    """The links of one chunk, found only around the positions that are asked about."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._text = context.text
        self._known = range(0)
        self._spans: list[Span] = []

    def proof(self, position: int) -> Proof | None:
        """That a link, or a near miss of one, starts before here and goes on."""
        if not _MAY_BE_IN_LINK.is_at(self._text, position):
            return None
        if position not in self._known:
            self._read_around(position)
        span = span_at(self._spans, position - 1)
        return _IN_LINK if span and position < span[1] else None

    def is_in_plain_link(self, start: int, end: int) -> bool:
        """A quick test for a span in the path of a link that the fast path takes."""
        text = self._text
        scheme = text.rfind("http", max(0, start - _LONGEST_PLAIN_LINK), start)
        found = _UP_TO_PATH.match(text, scheme, start) if scheme >= 0 else None
        return bool(found and end <= (plain_end(text, found.start("host")) or 0))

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
