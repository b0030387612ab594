"""Links with a plain spelling and no rule's trigger beside them, each taken in one step."""

import re
from functools import cache
from itertools import accumulate

from linksift._context.delimited import NOT_CLOSED
from linksift._context.signs import either
from linksift._find.chars import ALNUM, COMMON_STOPS
from linksift._find.hosts import PLAIN_HOST
from linksift._find.url.candidates import End
from linksift._find.url.rules import RULES
from linksift._matches import MatchTable

_SIGNS = [
    sides
    for sign in dict.fromkeys([NOT_CLOSED, *RULES.signs(End.HOST, End.PATH)])
    for sides in sign.choices
]
_PLAIN = rf"[{ALNUM}/#=&%+@$~_-]"
# A trigger inside a link starts at a mark that is not plain, or is at its end.
_NO_TRIGGER = f"(?!{either(sign.inside for sign in _SIGNS)})"
_PATH = (
    rf"/{_PLAIN}*+(?:(?=[.!:?(]){_NO_TRIGGER}(?:(?:[.!]|:(?!//)){_PLAIN}++|\?{_PLAIN}*+"
    rf"|\([{ALNUM}_%]++\){_PLAIN}*+)){{0,40}}(?<![?_~=+$-])"
)
# Brackets and a colon may go on with "<", in a DOI.
_END = rf"(?=\)|(?!:<|<\d++:)[.,;:!?)\]']{{0,2}}+(?:[{COMMON_STOPS}]|\Z))"
# A host cannot go on after a delimiter, unless a comma was typed for its last dot.
_END_OF_HOST = r"(?=[;|]|,(?![a-z]{2,}+(?![\w@:])))"
_LINK = rf"{PLAIN_HOST}(?:(?>(?::[0-9]{{1,4}}+(?=/))?(?:{_PATH})?){_END}|{_END_OF_HOST})"


def _plain_link(read: str, rest: str, first_group: int) -> str:
    """A link, given the letters of its scheme that are read and a pattern for the rest of that.

    Each sign before a link sets an empty group, which says what must not follow the link.
    """
    opened = [sign for sign in _SIGNS if sign.before and sign.after]
    barred = [sign for sign in _SIGNS if sign.before and not sign.after]
    never = "".join(f"(?<!(?:{sign.before}){read})" for sign in barred)
    openers = [f"(?<=(?:{sign.before}){read})" for sign in opened]
    groups = "".join(f"{opener}()|" for opener in openers)
    after_opener = "".join(
        f"(?({group})(?!{sign.after}))" for group, sign in enumerate(opened, first_group)
    )
    after_any = either(sign.after for sign in _SIGNS if not sign.before)
    return f"{never}(?>{groups}){rest}{_LINK}{after_opener}(?!{after_any})"


_WITH_SCHEME = re.compile(f"(http{_plain_link('http', 's?://', 2)})")


@cache
def _without_scheme() -> re.Pattern[str]:
    return re.compile(rf"(?!(?i:www)\.[\w-]++(?!\.\w)){_plain_link('', '', 1)}")


def split_plain_links(text: str, shift: int) -> tuple[MatchTable, list[str]]:
    """The plain links that start with "http", and the texts before, between and after them."""
    found, step = _WITH_SCHEME.split(text), _WITH_SCHEME.groups + 1
    gaps, links = found[::step], found[1::step]
    parts = gaps + links
    parts[::2], parts[1::2] = gaps, links
    edges = list(accumulate(map(len, parts), initial=shift))
    return MatchTable(links, edges[1:-1:2], edges[2::2]), gaps


def plain_end(text: str, start: int) -> int | None:
    """Where a link with no scheme ends, if it is plain."""
    found = _without_scheme().match(text, start)
    return found.end() if found else None
