"""Ordinary links, taken in one step. A test holds this to the full reading."""

import re
from functools import cache
from itertools import accumulate

from linksift._find.chars import ALNUM, COMMON_STOPS, HAN
from linksift._find.hosts import PLAIN_HOST
from linksift._find.url.link_notes import NEXT_LINE_GOES_ON
from linksift._matches import MatchTable

_HOST_AND_PORT = rf"{PLAIN_HOST}(?::[0-9]{{1,4}}+(?=/))?"
_PLAIN_CHARACTERS = rf"{ALNUM}/\#=&%+@$~_\-"
_PLAIN = f"[{_PLAIN_CHARACTERS}]"
_SENTENCE = rf"[A-Z][a-z]++(?!\.?[{_PLAIN_CHARACTERS}?])"  # a last ".Word" or "?Word" may be one
# Most links are ASCII, and hold one pair of brackets at most.
_LINK = rf"""
    (?>{_HOST_AND_PORT}(?:
      /{_PLAIN}*+
      (?: (?:[.!](?!{_SENTENCE})|:(?!//)){_PLAIN}++
        | \?(?!{_SENTENCE}){_PLAIN}*+
        | \([{ALNUM}_%]++\){_PLAIN}*+
        | (?<=[/=])[{HAN}]{{1,6}}+{_PLAIN}*+
      ){{0,40}}
      (?<![?_~=+$-])
    )?)
"""
# What an attribute or Markdown delimits is whole, whatever it holds.
_IN_TARGET = r"[!\#-&*-;=?-\[\]-~]"
_PLAIN_END = rf"""
    (?=(?!:<|<\d++:|[.!?]++\])[.,;:!?)\]]{{0,2}}+(?:[{COMMON_STOPS}]|\Z))(?!{NEXT_LINE_GOES_ON})
"""
# A host cannot go on after a delimiter, unless a comma was typed for its last dot.
_CELL_END = r"(?=[;|]|,(?![a-z]{2,}+(?![\w@:])))"


def _in_context(read: str, rest: str) -> str:
    """A link, given the letters of its scheme that are read and a pattern for the rest of that.

    Markup may own what follows a link that it opens, unless it closes the link at once. "f=" and
    "c=" end href and src.
    """
    return rf"""(?:
        (?<!["'<{{]{read})(?<!\]\({read})(?<!["'][ ]{read})(?<![fcFC]={read})
        {rest}{_LINK}{_PLAIN_END}
      | (?: (?<=\]\({read})(?={_IN_TARGET}*+\))
          | (?:(?<=(?i:href)="{read})|(?<=(?i:src)="{read}))(?={_IN_TARGET}*+")
          | (?<=<{read})(?=[{_PLAIN_CHARACTERS}?.:]*+>)
        ){rest}{_HOST_AND_PORT}(?:/{_IN_TARGET}*+)?(?=[)">])
      | (?:(?<="{read})(?=[^"']*+")|(?<='{read})(?=[^"']*+'(?!\w))){rest}{_LINK}(?=["'])
      | (?<=[\n\t,;|]{read}){rest}{PLAIN_HOST}{_CELL_END}
    )"""


_WITH_SCHEME = re.compile(f"(http{_in_context('http', 's?://')})", re.VERBOSE)


@cache
def _without_scheme() -> re.Pattern[str]:
    return re.compile(rf"(?!(?i:www)\.[\w-]++(?!\.\w)){_in_context('', '')}", re.VERBOSE)


def split_plain_links(text: str, shift: int) -> tuple[MatchTable, list[str]]:
    """The plain links that start with "http", and the texts before, between and after them."""
    parts = _WITH_SCHEME.split(text)
    edges = list(accumulate(map(len, parts), initial=shift))
    return MatchTable(parts[1::2], edges[1:-1:2], edges[2::2]), parts[::2]


def plain_end(text: str, start: int) -> int | None:
    """Where a link with no scheme ends, if it is plain."""
    found = _without_scheme().match(text, start)
    return found.end() if found else None
