"""Hosts written with no scheme, told from file names and code by the evidence around them."""

import re

from linksift._context import Context
from linksift._find.bare.name import Name
from linksift._find.bare.name_rules import RULES
from linksift._find.bare.support_rules import DOUBTS, SUPPORT
from linksift._find.chars import INVISIBLE, after_unspaced, before
from linksift._find.hosts import HOST_RUN, TLDS, fits_dns, has_tld, host_end, is_well_formed
from linksift._find.rules import NOT_AN_ADDRESS, Outcome, first_fitting

# A dot before what could be a last label.
_LAST_DOT = re.compile(
    r"\.(?=[^\x00-@])(?<=[^\s.]\.)(?:([A-Za-z]{2,24}+)(?![0-9\xc0-\u024f]|\.[A-Za-z0-9])"
    r"|[A-Za-z]{0,24}+[\xc0-\u024f]|[^\x00-\x7f\W\d])"
)
_LABEL_STARTS = TLDS | {"xn"}


def last_dots(text: str) -> list[int]:
    """Where the dots are that may stand before a top-level domain."""
    return [
        found.start()
        for found in _LAST_DOT.finditer(text)
        if not (label := found[1]) or label.lower() in _LABEL_STARTS
    ]


def read_name(
    text: str, context: Context, dot: int, floor: int, *, after_at: bool
) -> tuple[int, int, Outcome]:
    """The start, end and outcome of the name around a dot. ``after_at`` allows "@" before it."""
    start = _name_start(text, HOST_RUN.start(text, dot, floor), dot)
    host = text[start : (end := host_end(text, start))]
    if end <= dot or not (has_tld(host) and is_well_formed(host) and fits_dns(host)):
        return start, end, NOT_AN_ADDRESS
    name = Name(text, context, start, end, after_at=after_at)
    outcome = first_fitting(RULES, name).outcome
    if outcome in DOUBTS and (raised := first_fitting(SUPPORT, name).outcome).is_listed:
        outcome = raised
    return start, end, outcome


def _name_start(text: str, run: int, dot: int) -> int:
    """Skip what is glued to the front: an ellipsis, a sentence, a dash or an emphasis mark."""
    word = text[run:dot].rpartition("...")[2]
    first_label = word.partition(".")[0] or word
    word = word[after_unspaced(first_label) :]
    word = word.lstrip("-·・" + INVISIBLE)
    marks = len(word) - len(word.lstrip("_"))
    if marks and text.startswith("_" * marks, host_end(text, dot - len(word))):
        word = word[marks:]
    if word.startswith(".") and before(text, dot - len(word)) in ("*", "@", " ", "=", '"', "\n"):
        word = word[1:]  # "*.example.com", and a cookie's ".example.com"
    return dot - len(word)
