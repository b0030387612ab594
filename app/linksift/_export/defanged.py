"""A value as security reports write it, so that no program makes a link of it.

The format is for sharing, so it holds no password.
"""

import re

from linksift._find.hosts import host_span
from linksift._grammar import LISTED_SCHEME
from linksift._results.credentials import without_passwords

_SCHEME = re.compile(rf"\b{LISTED_SCHEME}(?=://)")
_INNER_HOST = re.compile(r"(?<=://)[^/?#]++|\bwww\.[\w.-]++")


def defanged(value: str) -> str:
    """
    >>> defanged("https://a.example.com/b.exe?to=http://example.org"), defanged("a.b@example.com")
    ('hxxps://a[.]example[.]com/b.exe?to=hxxp://example[.]org', 'a.b[@]example[.]com')
    """
    start, end = host_span(value := without_passwords(value))
    head = value[:start].replace("@", "[@]") + value[start:end].replace(".", "[.]")
    rest = _INNER_HOST.sub(lambda host: host[0].replace(".", "[.]"), value[end:])
    return _SCHEME.sub(lambda scheme: re.sub("[tT]", "x", scheme[0]), head + rest)
