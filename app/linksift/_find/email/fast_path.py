"""Ordinary addresses, taken in one step. A test holds this to the full reading."""

import re
from collections.abc import Callable

from linksift._find.chars import ALNUM, COMMON_STOPS, HAN
from linksift._find.hits import Hits
from linksift._find.hosts import PLAIN_HOST, TLDS
from linksift._find.url.cover import NO_PATH_BACKWARDS

_LONGEST_LOCAL_PART = 64  # RFC 5321, section 4.5.3.1.1

# An "@", with its host if that is ASCII and has plain punctuation after it.
_AT_AND_PLAIN_HOST = re.compile(
    rf"@(?![1-4]x\.(?:png|jpg|webp)\b)(?:(?=[A-Za-z][A-Za-z-]){PLAIN_HOST}"
    rf"(?=[.,;!?)]{{0,2}}+(?:[{COMMON_STOPS}]|\Z)|[,;][\w\"]|(?<!www\....)(?<=\.com)[{HAN}]))?"
)
# Patterns only read forwards, so this reads reversed text: "hss" is "ssh".
_LOCAL_PART_BACKWARDS = re.compile(
    rf"""((?>[{ALNUM}]++(?:[._+-][{ALNUM}]++){{0,9}}))
    (?: \n(?!\r?-) | [\t"] | >(?![> ]*+\n\r?-)
      | (?!(?<=\d)[ ]\d)[ ](?![\])}}]|hss|ptfs|hsom|(?:\S++[ ])?\w++-[ ]|>[> ]*+\n\r?-)
      | =[a-z]++[ ] | :otliam["'(<] | <[ ](?!egasse|elcitr)[a-z"] | <=(?:ot|morf)[ ]
      | (?=[,;(\[，：{HAN}]){NO_PATH_BACKWARDS}
    )""",
    re.VERBOSE,
)


def read_all(text: str, hits: Hits, read_in_full: Callable[[int, int], int]) -> None:
    """Add the plain addresses, and hand every other "@" to the full reading.

    That is given the "@" and the end of the last address, and returns the new end.
    """
    done = 0
    for found in _AT_AND_PLAIN_HOST.finditer(text):
        at, end = found.span()
        if at > _LONGEST_LOCAL_PART and found[0].rpartition(".")[2] in TLDS:
            local = _LOCAL_PART_BACKWARDS.match(text[at - 1 : at - 1 - _LONGEST_LOCAL_PART : -1])
            if local and (start := at - local.end(1)) > done:
                hits.add(text[start:end], start, done := end)
                continue
        if at >= done:
            done = read_in_full(at, done)
