"""Leave out what a document loads, so that only links to follow remain."""

import re

from linksift._context import Context
from linksift._context.decoded_text import span_at
from linksift._document import Role
from linksift._matches import MatchTable

_IN_STYLE = re.compile(r"""(?:(?<![\w.])url\(|@import) ?["']?\Z""")
# Lazy loaders and galleries keep their files in attributes and data with names of their own.
_QUOTED_FILE = re.compile(
    r"""(?<=["'])[^\s"'?#]*?\.(?i:png|jpe?g|gif|svg|webp|avif|ico|css|m?js|woff2?|ttf)(?=["'?#])"""
)
_LONGEST = 2000


def without_assets(table: MatchTable, context: Context) -> MatchTable:
    marked = [
        (start, end)
        for start, end, role, link in context.decoded.marks
        if role is Role.LINK and link.asset
    ]

    def is_asset(start: int) -> bool:
        if span_at(marked, start) or context.markup.is_loaded(start):
            return True
        return context.markup.target_at(start) is None and bool(
            _IN_STYLE.search(context.text, max(0, start - 12), start)
            or _QUOTED_FILE.match(context.text, start, start + _LONGEST)
        )

    starts = sorted([*table.starts, *(miss.start for miss in table.near_misses)])
    return table.without((start, start + 1) for start in starts if is_asset(start))
