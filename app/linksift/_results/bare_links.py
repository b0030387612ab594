"""Links with a path and no scheme, like github.com/org/tool. They are counted for a hint."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from linksift._find.hosts import host_span, is_tld
from linksift._find.url.links import Schemes, find_links
from linksift._kinds import KINDS
from linksift._results.matches import Matches

_BEFORE_PATH = re.compile(r"\.([^\W\d_]{2,24}+)/\w")
_WORD = re.compile(r"\S*+")
_LONGEST_HOST = 253


def bare_links(matches: Matches) -> list[str]:
    """Those that the option `bare` would add with no note, unless they are listed with a scheme."""
    options = matches.options
    if not KINDS[options.kind].is_link or options.bare:
        return []
    context = matches.context
    found: dict[str, None] = {}
    for part in _words_with_a_path(matches):
        links = find_links(
            context.text, context, www=False, bare=True, schemes=Schemes.LISTED, part=part
        )
        for link, start in zip(links.values, links.starts, strict=True):
            host_start, host_end = host_span(link)
            has_path = link.startswith("/", host_end) and host_end + 1 < len(link)
            if has_path and not host_start and start in matches.own and not links.notes.get(start):
                found[link] = None
    listed = set(matches.values) if found else ()
    starts = ("", "https://", "http://", "https://www.", "http://www.")
    return [link for link in found if not any(start + link in listed for start in starts)]


def _words_with_a_path(matches: Matches) -> Iterator[slice]:
    """Outside the links that are listed. The rules for names are too slow for a whole text."""
    text, table = matches.context.text, matches.table
    starts, ends = [0, *table.ends], [*table.starts, len(text)]
    gaps = [text[start:end] for start, end in zip(starts, ends, strict=True)]
    rest, done = " ".join(gaps), 0
    offsets: list[int] = []  # of the gaps in the rest
    for found in _BEFORE_PATH.finditer(rest):
        if found.start() < done or not is_tld(found[1]):
            continue
        offsets = offsets or [*accumulate((len(gap) + 1 for gap in gaps), initial=0)]
        gap = bisect_right(offsets, dot := found.start()) - 1
        lead = rest[max(done, dot - _LONGEST_HOST) : dot + 1].split()[-1]
        word = _WORD.match(rest, dot)
        assert word  # it may be empty
        done, shift = word.end(), starts[gap] - offsets[gap]
        yield slice(dot + 1 - len(lead) + shift, done + shift)
