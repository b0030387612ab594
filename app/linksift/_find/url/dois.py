"""Printed DOIs, as links to their resolver."""

import re
from bisect import bisect_right

from linksift._context import Context
from linksift._context.lookbehind import Lookbehind
from linksift._find.url.boundary import Tail
from linksift._matches import MatchTable

RULE = "a printed DOI"

_PREFIX = re.compile(r"10\.(?<![\w.]10\.)\d{4,9}+(?:\.\d++)?(?=/\S)")
# A label, a key in BibTeX, JSON or RIS, a tag, or the resolver with no scheme.
_LABEL = Lookbehind(r"""(?<![^\W_])(?i:doi)(?:\.org/|["']?[\s:=>.#]{0,6}+[{"'\[]?)|\nDO  - """)
_DOI_COLUMN = re.compile(r"(?i)\bdoi\b")
_NOT_IN_PATH = str.maketrans({"#": "%23", "?": "%3F"})


def with_dois(links: MatchTable, context: Context) -> MatchTable:
    """The links, and the DOIs that are not inside any of them."""
    text, dois, done = context.text, MatchTable(), 0
    for prefix in _PREFIX.finditer(text):
        start = prefix.start()
        row = bisect_right(links.starts, start) - 1
        if start < done or (row >= 0 and start < links.ends[row]):
            continue
        if _LABEL.is_at(text, start) or _DOI_COLUMN.search(context.column_name(start) or ""):
            tail = Tail(text, start, context)
            end = tail.end(prefix.end())
            if end > prefix.end() + 1:
                link = "https://doi.org/" + text[start:end].translate(_NOT_IN_PATH)
                dois.add(link, start, done := end, tail.notes, rule=RULE)
    both = links.merged(dois)
    both.notes = links.notes | dois.notes
    return both
