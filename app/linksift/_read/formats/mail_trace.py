"""The servers that a message has passed, from its trace headers (RFC 5321, section 4.4)."""

import re

from linksift._grammar import RESERVED_TLDS, TLDS

TRACE_HEADER = re.compile("received|return-path", re.I)
# An id may look like any address, and so may the version of a server's program.
_NO_SERVER = re.compile(
    r"(?<!\S)(?:id|for)\s++(?:<[^<>]*+>|[^\s;]++)"
    r"|(?:SMTPSVC|Server|Service|version)[ (=]{1,2}[0-9.]++"
    r"|(?<![^\s<(\[=])[^\s<>()\[\]@]{1,256}+@",
    re.I,
)
_WORD = re.compile(r"[\w.:/-]++")
_IP = re.compile(r"(?:[0-9]{1,3}\.){3}[0-9]{1,3}(?::[0-9]+)?|(?i:IPv6:)?[0-9A-Fa-f:.]++")
_TIME = re.compile(r"[0-9]{1,2}:[0-9]{2}:[0-9]{2}")
_HOST = re.compile(r"(?:[\w-]++\.)+([A-Za-z][\w-]++)\.?")


def servers(header: str) -> str:
    """Its names and IP addresses alone, so that no id, date or bounce address becomes a result.

    >>> servers("from a.example.com ([192.0.2.1]) by mx.example.org id <1@b.example>; 1 May 2024")
    'from a.example.com [192.0.2.1] by mx.example.org'
    """
    kept, clause = [], ""
    for word in _WORD.findall(_NO_SERVER.sub(" ", header)):
        if word.lower() in ("from", "by"):
            clause = clause if clause and word.lower() == "from" else f"{word} "
        elif server := _server(word):
            kept.append(clause + server)
            clause = ""
    return " ".join(kept)


def _server(word: str) -> str:
    if host := _HOST.fullmatch(word):
        tld = host[1].lower()
        return word if tld in TLDS or tld in RESERVED_TLDS else ""
    has_parts = word.count(".") == 3 or word.count(":") > 1
    return f"[{word}]" if has_parts and _IP.fullmatch(word) and not _TIME.fullmatch(word) else ""
