"""The grammar of hosts that are written with no scheme."""

import re

from linksift._context import Context
from linksift._context.lines import before, line_after, line_before
from linksift._context.lookbehind import REACH, mirrored, reversed_before
from linksift._find.chars import ALNUM, COMMON_STOPS, INVISIBLE, after_unspaced
from linksift._find.domain.candidates import Name
from linksift._find.domain.rules import RULES
from linksift._find.domain.spelling import Form, form_of
from linksift._find.hosts import HOST_RUN, host_end
from linksift._find.rules import Rule
from linksift._grammar import TLDS

# A dot before what could be a last label.
_LAST_DOT = re.compile(
    r"\.(?=[^\x00-@])(?<=[^\s.]\.)(?:([A-Za-z]{2,24}+)(?![0-9\xc0-\u024f]|\.[A-Za-z0-9])"
    r"|[A-Za-z]{0,24}+[\xc0-\u024f]|[^\x00-\x7f\W\d])"
)
_LABEL_STARTS = TLDS | {"xn"}
# Most names are ASCII, with nothing glued to either end.
_PLAIN_TLD = re.compile(rf"\.[A-Za-z]++(?=\.?(?:[{COMMON_STOPS},;:!?/()\[\]']|\Z))")
_PLAIN_LABELS = re.compile(
    mirrored(rf"(?<=[{COMMON_STOPS},;:=/(\[{{'|])(?>(?:[{ALNUM}]++[.-]){{0,9}})[{ALNUM}]++")
)
_FOOTNOTE = re.compile(r"\d\d?(?=https?://|www\.|[a-z][\w.-]*+/\w)")


def last_dots(text: str) -> list[int]:
    """Where the dots are that may stand before a TLD."""
    return [
        found.start()
        for found in _LAST_DOT.finditer(text)
        if not (label := found[1]) or label.lower() in _LABEL_STARTS
    ]


def read_name(
    text: str, context: Context, dot: int, floor: int, wants_hosts: bool
) -> tuple[int, int, Rule[Name, Form] | None]:
    """The span of the name around a dot, and the rule that lists it or makes it a near miss."""
    tld = _PLAIN_TLD.match(text, dot)
    labels = tld and _PLAIN_LABELS.match(reversed_before(text, dot, REACH))
    if tld and labels and (start := dot - labels.end()) >= floor:
        end = tld.end()
    else:
        start = _name_start(text, HOST_RUN.start(text, dot, floor), dot)
        end = host_end(text, start)
        if end <= dot or (before(text, start) == "@" and not wants_hosts):
            return start, end, None
    if text[start].isdigit():
        start += _footnote_digits(text, start)
    if not (form := form_of(text[start:end])):
        return start, end, None
    name = Name(text, start, end)
    name.context, name.form, name.wants_hosts = context, form, wants_hosts
    rule = RULES.decide(name, form)
    return start, end, rule if isinstance(rule, Rule) else None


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


def _footnote_digits(text: str, start: int) -> int:
    """How many digits number a footnote, as the link on the line above or below shows."""
    if before(text, start) != "\n" or not (own := _FOOTNOTE.match(text, start)):
        return 0
    above = _FOOTNOTE.match(line_before(text, start - 1))
    below = _FOOTNOTE.match(text, start + len(line_after(text, start)) + 1)
    number = int(own[0])
    is_next = (above and int(above[0]) == number - 1) or (below and int(below[0]) == number + 1)
    return len(own[0]) if is_next else 0
