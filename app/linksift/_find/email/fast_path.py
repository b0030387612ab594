"""Addresses with a plain spelling and no rule's trigger beside them, all taken in one step."""

import re
from itertools import accumulate, compress
from operator import and_, lt, not_
from typing import NamedTuple

from linksift._context.lookbehind import REACH, mirrored
from linksift._context.signs import prefilter
from linksift._find.chars import ALNUM, COMMON_STOPS, HAN
from linksift._find.email.candidates import COMMA_IN_SUFFIX, RELEASE_TAG, VERSION, Form
from linksift._find.email.rules import RULES
from linksift._find.hosts import PLAIN_HOST
from linksift._grammar import TLDS
from linksift._matches import MatchTable

_LONGEST_LOCAL_PART = 64  # RFC 5321, section 4.5.3.1.1
_WINDOW = _LONGEST_LOCAL_PART + REACH

_TRIGGERS = prefilter(RULES.signs(Form.PLAIN, Form.BAD_HOST))

# An "@", with its host if that is ASCII and has plain punctuation after it. A handle, a decorator
# and a rule of CSS have no local part and no dot, and a picture has no host.
_AT_AND_PLAIN_HOST = re.compile(
    rf"""(@(?!(?:(?<=[\s(\[{{}};,>/`]@)|(?<=[\s{{,:=]"@))[{ALNUM}_-]++(?!\.\S|[^\x00-\x7f]))"""
    r"(?![1-4]x\.(?:png|jpg|webp)\b)"
    rf"(?:(?:(?!{VERSION.pattern}){PLAIN_HOST}(?!{COMMA_IN_SUFFIX.pattern})"
    rf"(?=\.?(?:[{COMMON_STOPS},;!?)\]|]|\Z)|(?<!www\....)(?<=\.com)[{HAN}])"
    rf"|(?!{RELEASE_TAG.pattern}\b)[a-z]{{3,63}}+(?=[>)\r\n]|[ ][\[(]))"
    rf"(?!{_TRIGGERS.after}))?)"
)
# A local part that starts with a letter or has no marks, after a separator or a key.
_PLAIN_LOCAL_PART = re.compile(
    mirrored(
        rf"""(?<=(?s:.{{{REACH}}}))(?<!{_TRIGGERS.before})(?<=[\s"<>,;:(\[，：{HAN}]|\s[a-z]++=)"""
        rf"(?:(?<![._+-])|(?=[A-Za-z])(?>(?:[{ALNUM}]++[._+-]){{1,9}}))[{ALNUM}]++"
    )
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
    behind = [text[at - 1 : at - 1 - _WINDOW : -1] if at > _WINDOW else "" for at in ats]
    found = zip(map(_PLAIN_LOCAL_PART.match, behind), ats, strict=True)
    starts = [at - local.end() if local else at for local, at in found]
    listed = list(map(and_, map(lt, starts, ats), map(is_real.__getitem__, hosts)))
    plain = MatchTable((), compress(starts, listed), compress(ends, listed))
    plain.values = [text[start:end] for start, end in zip(plain.starts, plain.ends, strict=True)]
    others, bad_host = [], RULES.last(Form.BAD_HOST)
    for start, at, end, host in compress(
        zip(starts, ats, ends, hosts, strict=True), map(not_, listed)
    ):
        if start < at and host[1:].isalpha():
            bad_host.add_to(plain, text, start, end)
        else:
            others.append(at)
    return Split(plain, others)
