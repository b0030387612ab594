"""The servers that a message has passed, from its trace headers (RFC 5321, section 4.4)."""

import re
from functools import lru_cache
from itertools import chain

from linksift._grammar import RESERVED_TLDS, TLDS

TRACE_HEADER = re.compile("received|return-path", re.I)
_AFTER_PROGRAM = "|".join(
    f"(?<={word}{gap})"
    for word in ("SMTPSVC", "Server", "Service", "version")
    for gap in ("[ (=]", "[ (=]{2}")
)
# An id may look like any address, and so may the version of a server's program. With these and the
# date gone, most of a mailbox's headers repeat.
_NO_SERVER = re.compile(
    r"[ \t(=;](?:(?<=\s)(?i:id|for)\s++(?:<[^<>]*+>|[^\s;]++)"
    r"|(?<=;)\s*+(?:\w{3},\s++)?\d\d?\s++\w{3}\s++\d{4}\s++\d\d:\d\d:\d\d\s[-+\w]++(?!\S)"
    rf"|[ (=]?+(?=[0-9.])(?i:{_AFTER_PROGRAM})[0-9.]++)"
)
_LOCAL_PART = re.compile(r"(?<![^<(\[=])[^<>()\[\]@]{1,256}+@")
_WORD = re.compile(r"[\w.:/-]++")
_IP = re.compile(r"(?:[0-9]{1,3}\.){3}[0-9]{1,3}(?::[0-9]+)?|(?i:IPv6:)?[0-9A-Fa-f:.]++")
_TIME = re.compile(r"[0-9]{1,2}:[0-9]{2}:[0-9]{2}")
_HOST = re.compile(r"(?:[\w-]++\.)+([A-Za-z][\w-]++)\.?")
_CLAUSES = ("from", "by")


def servers(header: str) -> str:
    """Its names and IP addresses alone, so that no id, date or bounce address becomes a result.

    >>> servers("from a.example.com ([192.0.2.1]) by mx.example.org id <1@b.example>; 1 May 2024")
    'from a.example.com [192.0.2.1] by mx.example.org'
    """
    return _route(_NO_SERVER.sub(" ", f" {header}"))


@lru_cache(maxsize=1024)
def _route(header: str) -> str:
    kept, clause = [], ""
    for word in chain.from_iterable(map(_kept_words, header.split())):
        if word.lower() not in _CLAUSES:
            kept.append(clause + word)
            clause = ""
        elif not clause or word.lower() == "by":
            clause = f"{word} "
    return " ".join(kept)


@lru_cache(maxsize=4096)  # a mailbox's messages pass the same servers
def _kept_words(token: str) -> tuple[str, ...]:
    words = _WORD.findall(_LOCAL_PART.sub(" ", token) if "@" in token else token)
    return tuple(filter(None, map(_as_kept, words)))


def _as_kept(word: str) -> str:
    if word.lower() in _CLAUSES:
        return word
    if host := _HOST.fullmatch(word):
        tld = host[1].lower()
        return word if tld in TLDS or tld in RESERVED_TLDS else ""
    has_parts = word.count(".") == 3 or word.count(":") > 1
    return f"[{word}]" if has_parts and _IP.fullmatch(word) and not _TIME.fullmatch(word) else ""
