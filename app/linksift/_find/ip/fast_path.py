"""IPv4 addresses with no rule's trigger beside them, all taken in one step."""

import re
from itertools import accumulate, compress
from operator import not_, sub
from typing import NamedTuple

from linksift._context.decoded_text import Span
from linksift._context.lookbehind import REACH, mirrored
from linksift._context.signs import prefilter
from linksift._find.hosts import IPV4
from linksift._find.ip.candidates import LAST_THREE_PARTS
from linksift._find.ip.rules import RULES, WELL_FORMED
from linksift._matches import MatchTable

_WINDOW = len("255.255.255.255") + REACH
_TRIGGERS = prefilter(RULES.signs(*WELL_FORMED))
assert not _TRIGGERS.inside

# The second group is None unless a trigger follows.
_LAST_PARTS = re.compile(rf"({LAST_THREE_PARTS})(?:(?={_TRIGGERS.after})()|)")
_PLAIN_ADDRESS = re.compile(mirrored(rf"(?<!{_TRIGGERS.before})(?<![0-9%]){IPV4}"))


class Split(NamedTuple):
    """All that is spelled like IPv4."""

    plain: MatchTable
    others: list[Span]  # their last three parts


def split(text: str) -> Split:
    """Each step works on all of them at once, which spares a loop in Python."""
    parts = _LAST_PARTS.split(text)
    triggers = parts[2::3]
    del parts[2::3]
    edges = list(accumulate(map(len, parts)))
    dots, ends = edges[:-1:2], edges[1::2]
    behind = [
        text[end - 1 : end - 1 - _WINDOW : -1] if trigger is None and end > _WINDOW else ""
        for end, trigger in zip(ends, triggers, strict=True)
    ]
    found = list(map(_PLAIN_ADDRESS.match, behind))
    values = [each[0][::-1] for each in found if each]
    plain = MatchTable(values, (), compress(ends, found))
    plain.starts = list(map(sub, plain.ends, map(len, values)))
    return Split(plain, list(compress(zip(dots, ends, strict=True), map(not_, found))))
