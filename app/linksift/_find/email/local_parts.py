"""Where the part of an email address before its "@" starts.

RFC 5322 allows marks there that the text around an address uses too. The rule: a word is never
split, and a mark is left out only where the text shows that it is not the address's own.
"""

import re

from linksift._context.lines import before
from linksift._data import characters as table
from linksift._find.chars import (
    ALNUM,
    INVISIBLE,
    Run,
    after_unspaced,
)
from linksift._grammar import EMAIL_SCHEME, LONGEST_SCHEME

# UTS #58's Link_Email, less / ? ^ ` { | }, which separate an address from its neighbours.
LOCAL_RUN = Run(ALNUM + r"!#$%&'*+\-.=_~’", table.WORD)

# A phone number.
GLUED_PREFIX = re.compile(
    r"(?:\+\d{8,15}|\+?(?:\d{1,4}[.-]){0,3}\d{3,4}[.-]\d{4})(?=[A-Za-z]{2}[A-Za-z._]*+\d{0,4}\Z)"
)
# The last group of a phone number that is written with spaces.
PHONE_END = re.compile(r"\d{2,8}(?=[A-Za-z]{2}[A-Za-z._]*+\d{0,4}\Z)")
_LEADING_MARKS = "!#&'’*=~-·・" + INVISIBLE
_QUOTED = re.compile(r'(?<![\w"\\])"[^\W_](?:[^"\\\r\n]|\\.){0,62}(?<=[\w.])"\Z')
# Mail systems put "=" in the addresses that they make for bounces and forwarding.
_MACHINE_MADE = re.compile(r"(?i)srs[01][=+-]|(?:ms)?prvs\d?=|btv1=|[^=]*(?:bounce|\+|-return-)")
_KEY = re.compile(r"(?:[^=]*[&?])?[-.$]{0,2}[A-Za-z_][\w.-]*+=|=++")
_STRING_PREFIX = re.compile(r"(?:[bruf]|br|rb|[NE])'")
# A question mark or an accent in mid-word stands for a letter too: "j?rg", "o´brien".
_DAMAGE = re.compile(r"(?<=\ufffd)|(?<=[ÂÃÄÅÐÑ][^\x00-\x7f])|(?<=â€.)|(?<=[a-zA-Z][?´`‘¨^])()")
_AFTER_SCHEME = re.compile(rf"{EMAIL_SCHEME}:\Z")


def read_local_part(text: str, at: int, floor: int, end: int) -> tuple[int, bool]:
    """Where the local part before ``at`` starts, and whether it is whole and well formed."""
    if before(text, at) == '"':
        quoted = _QUOTED.search(text, max(floor, at - 66), at)
        return quoted.start() if quoted else at, True
    run = LOCAL_RUN.start(text, at, floor)
    local = text[run:at]
    if run == floor > 0:
        local = local.lstrip(".+_")  # what joins it to the address before
    local = local[after_unspaced(local) :]
    if "=" in local and not _is_marked_whole(text, at - len(local), end):
        local = _without_keys(local)
    local = local.rpartition("...")[2] or local
    if text.startswith("'", end) and (prefix := _STRING_PREFIX.match(local)):
        local = local[prefix.end() :]  # b'ann@example.com'
    masked = local.startswith("***") and not text.startswith("*", end)
    local = _without_opening_marks(local, text[end : end + 3])
    start = at - len(local)
    if local and _follows_damage(text, start):
        return LOCAL_RUN.start(text, start - 1, floor), False
    return start, not masked and _is_well_formed(local)


def _is_marked_whole(text: str, start: int, end: int) -> bool:
    """Whether angle brackets or ``mailto:`` show where the address starts."""
    lead = before(text, start, LONGEST_SCHEME + 1)
    return bool(_AFTER_SCHEME.search(lead)) or (lead.endswith("<") and text.startswith(">", end))


def _without_keys(local: str) -> str:
    """``user=ann`` gives ``ann``; ``list-bounces+ann=example.com`` stays whole."""
    position = 0
    while key := _KEY.match(local, position):
        if _MACHINE_MADE.match(local[position : key.end()]) and "&" not in key[0]:
            break
        position = key.end()
    return local[position:]


def _without_opening_marks(local: str, after: str) -> str:
    local = local.lstrip(_LEADING_MARKS)
    if local.startswith("_") and "_" in after:
        local = local.lstrip("_" + _LEADING_MARKS)  # emphasis
    # A diff's "+ann@…", but a phone gateway's "+12025550143@…".
    return local if local[1:2].isdigit() else local.lstrip("+")


def _is_well_formed(local: str) -> bool:
    """No stray dot (RFC 5322, section 3.2.3), mask (``a***``) or placeholder (``%s``, ``$me``)."""
    if local.startswith((".", "%", "$")) or local.endswith((".", "*", "=", "'", "’")):
        return False
    return ".." not in local and "**" not in local and any(map(str.isalnum, local))


def _follows_damage(text: str, start: int) -> bool:
    """``j�rg@…`` and ``jÃ¶rg@…`` were ``jörg@…``: what follows the damage is only a part."""
    found = _DAMAGE.match(text, start)
    return found is not None and (not found.lastindex or text[start].islower())
