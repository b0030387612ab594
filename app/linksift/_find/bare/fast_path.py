"""The commonest bare names, in one step. A test holds this to the full reading."""

import re
from functools import lru_cache
from itertools import repeat

from linksift import _grammar as grammar
from linksift._context.regions import Region, region_at
from linksift._find.bare import labels
from linksift._find.bare.name import CLAUSE, CODE_LINE
from linksift._find.chars import COMMON_STOPS, line_before
from linksift._find.hosts import TLDS
from linksift._matches import MatchTable

_LONGEST_NAME = 60  # below the longest label that DNS allows
# The countries' endings that are nothing else.
_COUNTRIES = {ending for ending in TLDS if len(ending) == 2}.difference(
    grammar.FILE_TLDS, grammar.AMBIGUOUS_TLDS, grammar.SOURCE_TLDS, grammar.WORD_TLDS
)
_DOUBTFUL_FIRST_LABELS = labels.PACKAGE_ROOTS | labels.RECEIVERS_OF_CLASSES | {"www"}

_ENDING = re.compile(rf'\.[a-z]{{2,3}}+(?=[.,!?)]?(?:[{COMMON_STOPS}]|\Z)|,[\w"])')
# After "=" or "return" it may be a variable's attribute, and after a bracket a part of a disguise.
# An attribute's quote or an angle bracket may own what follows it.
_NAME_BACKWARDS = re.compile(
    rf"""[a-z0-9]++(?>(?:[.-][a-z0-9]++){{0,9}})[A-Z]?
    (?=(?!<|"\s*+(?:=|\Z)|[ ][=\])}}"']|[ ]n(?:r|\Z))[{COMMON_STOPS}]. | ,[\w"\0] | \([ ])""",
    re.VERBOSE | re.DOTALL,
)
# Beside a name that could be code, only what prose and data have.
_LEAD_OF_DATA = re.compile(r"""(?!.*\(["'])(?:\s*+|.*(?:[\w,:] |[\s:,]"|\s\(|,))""")
_REST_OF_DATA = re.compile(r"""[.,)]?(?:[\r\n]\s*+| )[\w(\[]|\)?"|,[\w"]""")


def plain_names(text: str, dots: list[int]) -> MatchTable:
    """The names around some dots that have a plain spelling, and stand by themselves."""
    spans = [ending.span() for ending in map(_ENDING.match, repeat(text), dots) if ending]
    windows = (text[max(0, dot - _LONGEST_NAME) : dot][::-1] for dot, _ in spans)
    names = MatchTable()
    for (dot, end), name in zip(spans, map(_NAME_BACKWARDS.match, windows), strict=True):
        if (
            name
            and (is_sure := _is_sure(host := text[(start := dot - name.end()) : end])) is not None
        ):
            may_be_code = not is_sure or (text[start - 1] == "(" and host.endswith(("net", "org")))
            if not may_be_code or _is_in_prose_or_data(text, start, end):
                names.add(host, start, end)
    return names


@lru_cache(maxsize=1024)
def _is_sure(host: str) -> bool | None:
    """Whether its ending proves a domain. None unless its spelling raises no doubt."""
    first, *rest = host.lower().split(".")
    if first in _DOUBTFUL_FIRST_LABELS:
        return None
    if rest[-1] in grammar.SURE_TLDS:
        return True
    if len(rest) > 1 and rest[-2] in grammar.SECOND_LEVEL_SUFFIXES and rest[-1] in _COUNTRIES:
        return True
    is_word = len(first) > 2 and not (first.isdigit() or first in labels.USUAL_VARIABLES)
    return False if is_word and rest[-1] in _COUNTRIES and not labels.has_odd_label(host) else None


def _is_in_prose_or_data(text: str, start: int, end: int) -> bool:
    line = line_before(text, start, CLAUSE)
    if not (_REST_OF_DATA.match(text, end) and _LEAD_OF_DATA.fullmatch(line)):
        return False
    return not CODE_LINE.search(line) and region_at(text, start, end) is Region.TEXT
