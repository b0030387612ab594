"""An address as security reports write it, so that no program makes a link of it."""

import re

from linksift._find.hosts import host_span
from linksift._grammar import LISTED_SCHEME

_SCHEME = re.compile(rf"\b{LISTED_SCHEME}(?=://)")
_INNER_HOST = re.compile(r"(?<=://)[^/?#]++|\bwww\.[\w.-]++")
_IS_DEFANGED = re.compile(r"hxxp|fxp:|(?:[\w+.-]++://)?[^/]*?\[[.@]\]|[0-9A-Fa-f]*+\[:\]")
_IPV6 = re.compile(r"(?:[0-9A-Fa-f]{0,4}+:){2,8}[0-9A-Fa-f.]*+")
_STAND_IN = re.compile(r"\[([.@:])\]|\b(?:hxxps?|fxp)(?=://)")


def defanged(value: str) -> str:
    """
    >>> defanged("https://a.example.com/b.exe?to=http://example.org"), defanged("a.b@example.com")
    ('hxxps://a[.]example[.]com/b.exe?to=hxxp://example[.]org', 'a.b[@]example[.]com')
    """
    if _IPV6.fullmatch(value):
        return value.replace(":", "[:]").replace(".", "[.]")
    start, end = host_span(value)
    head = value[:start].replace("@", "[@]") + value[start:end].replace(".", "[.]")
    rest = _INNER_HOST.sub(lambda host: host[0].replace(".", "[.]"), value[end:])
    return _SCHEME.sub(lambda scheme: scheme[0].lower().replace("t", "x"), head + rest)


def is_defanged(value: str) -> bool:
    """Whether `defanged` has spelled a value."""
    return ("[" in value or "xp" in value[:4]) and _IS_DEFANGED.match(value) is not None


def live(value: str) -> str:
    """The reverse of `defanged`. Any other value stays as it is."""
    if not is_defanged(value):
        return value
    return _STAND_IN.sub(lambda found: found[1] or found[0].replace("x", "t"), value)
