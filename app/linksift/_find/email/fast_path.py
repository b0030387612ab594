"""Ordinary addresses, taken all in one step. A test holds this to the full reading."""

import re
from itertools import accumulate, compress
from operator import not_, sub
from typing import NamedTuple

from linksift._find.chars import ALNUM, COMMON_STOPS, HAN
from linksift._find.email.message_ids import FIELD_BACKWARDS
from linksift._find.email.not_hosts import RELEASE_TAG, VERSION
from linksift._find.hosts import PLAIN_HOST, TLDS
from linksift._find.url.cover import NO_PATH_BACKWARDS
from linksift._matches import MatchTable

_LONGEST_LOCAL_PART = 64  # RFC 5321, section 4.5.3.1.1

# An "@", with its host if that is ASCII and has plain punctuation after it. A handle, a decorator
# and a rule of CSS have no local part and no dot, and a picture has no host.
_AT_AND_PLAIN_HOST = re.compile(
    rf"""(@
    (?!(?:(?<=[\s(\[{{}};,>/`]@)|(?<=[\s{{,:=]"@))[{ALNUM}_-]++(?!\.\S|[^\x00-\x7f]))
    (?![1-4]x\.(?:png|jpg|webp)\b)
    (?:(?!{VERSION.pattern}){PLAIN_HOST}
        (?=\.?(?:[{COMMON_STOPS},;!?)\]|]|\Z)|(?<!www\....)(?<=\.com)[{HAN}])
      | (?!{RELEASE_TAG.pattern}\b)[a-z]{{3,63}}+(?=[>)\r\n]|[ ][\[(])
    )?)""",
    re.VERBOSE,
)
# Patterns only read forwards, so this reads reversed text: "hss" is "ssh".
_LOCAL_PART_BACKWARDS = re.compile(
    rf"""(?>[{ALNUM}]++(?:[._+-][{ALNUM}]++){{0,9}})
    (?![^\s<>]*+<{FIELD_BACKWARDS})
    (?=\n(?!\r?-) | [\t"] | >(?![> ]*+\n\r?-)
      | (?!(?<=\d)[ ]\d)[ ](?![\])}}]|hss|ptfs|hsom|(?:\S++[ ])?\w++-[ ]|>[> ]*+\n\r?-)
      | <(?![ ](?:egasse|elcitr))(?=.{{20}})
      | =[a-z]++[ ] | :otliam(?:["<]|['(]{NO_PATH_BACKWARDS})
      | (?=[,;(\[，：{HAN}]){NO_PATH_BACKWARDS}
    )""",
    re.VERBOSE | re.DOTALL,
)


class Split(NamedTuple):
    """Each "@" of a text that may be an address's."""

    plain: MatchTable  # the addresses, and as near misses those with a host like "localhost"
    others: list[int]  # where the rest are


def split(text: str) -> Split:
    """Each step works on all of them at once, which spares a loop in Python."""
    parts = _AT_AND_PLAIN_HOST.split(text)
    edges = list(accumulate(map(len, parts)))
    ats, ends, hosts = edges[:-1:2], edges[1::2], parts[1::2]
    is_real = {host: host.rpartition(".")[2].lower() in TLDS and "." in host for host in {*hosts}}
    is_word = {host: host[1:].isalpha() for host in is_real}
    backwards = (
        text[at - 1 : at - 1 - _LONGEST_LOCAL_PART : -1] if at > _LONGEST_LOCAL_PART else ""
        for at in ats
    )
    lengths = [local.end() if local else 0 for local in map(_LOCAL_PART_BACKWARDS.match, backwards)]
    starts = list(map(sub, ats, lengths))
    listed = [length and is_real[host] for length, host in zip(lengths, hosts, strict=True)]
    plain = MatchTable((), compress(starts, listed), compress(ends, listed))
    plain.values = [text[start:end] for start, end in zip(plain.starts, plain.ends, strict=True)]
    others = []
    for start, at, end, host in compress(
        zip(starts, ats, ends, hosts, strict=True), map(not_, listed)
    ):
        if start < at and is_word[host]:
            plain.add_near_miss(start, end, "bad_host")
        else:
            others.append(at)
    return Split(plain, others)
