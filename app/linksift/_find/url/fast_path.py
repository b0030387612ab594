"""Ordinary links, taken in one step. A test holds this to the full reading."""

import re
from itertools import accumulate

from linksift._find.chars import ALNUM, COMMON_STOPS, HAN
from linksift._find.hits import Hits
from linksift._find.hosts import PLAIN_HOST
from linksift._find.url.link_notes import NEXT_LINE_GOES_ON

_PLAIN = rf"[{ALNUM}/?\#=&%+@$~_-]"
# Most links are ASCII, and hold one pair of brackets at most.
_LINK = rf"""
    {PLAIN_HOST}
    (?>(?:
      /{_PLAIN}*+
      (?: \.(?![A-Z]){_PLAIN}++
        | \([{ALNUM}_%]++\){_PLAIN}*+
        | (?<=[/=])[{HAN}]{{1,6}}+{_PLAIN}*+
      ){{0,20}}
      (?<![?_~=+$-])
    )?)
"""
_PLAIN_END = rf"""
    (?=(?!:<|<\d++:|[.!?]++\])[.,;:!?)\]]{{0,2}}+(?:[{COMMON_STOPS}]|\Z))(?!{NEXT_LINE_GOES_ON})
"""
# Markup may own what follows a link that it opens, unless it closes the link at once. "f=" and "c="
# end href and src.
_OPENER = r"""["'(<{]"""
_WITH_SCHEME = re.compile(
    rf"""(http(?:
        (?<!{_OPENER}http)(?<!["'][ ]http)(?<![fcFC]=http)s?://{_LINK}{_PLAIN_END}
      | (?<="http)s?://{_LINK}(?=")
      | (?<=\(http)s?://{_LINK}(?=\))
      | (?<=<http)(?<!\(<http)s?://{_LINK}(?=>)
    ))""",
    re.VERBOSE,
)
_WITHOUT_SCHEME = re.compile(
    rf"""(?<!{_OPENER})(?<!["'][ ])(?<![fcFC]=) (?!(?i:www)\.[\w-]++(?!\.\w))
    {_LINK}{_PLAIN_END}""",
    re.VERBOSE,
)


def split_plain_links(text: str) -> tuple[Hits, list[str]]:
    """The plain links that start with "http", and the texts before, between and after them."""
    parts = _WITH_SCHEME.split(text)
    edges = list(accumulate(map(len, parts)))
    return Hits(parts[1::2], edges[:-1:2], edges[1::2]), parts[::2]


def plain_end(text: str, start: int) -> int | None:
    """Where a link with no scheme ends, if it is plain."""
    found = _WITHOUT_SCHEME.match(text, start)
    return found.end() if found else None
