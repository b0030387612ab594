"""The host that was probably meant, where a word is glued on or there is a typo."""

import re
from functools import lru_cache

from linksift._find.hosts import has_tld, host_span
from linksift._grammar import COMMONEST_TLD, COMMONEST_TLDS, words

# Only mailbox providers that are so large that a name one key away is nearly always a typo.
_PROVIDERS = words("gmail googlemail hotmail outlook yahoo icloud protonmail comcast")
_BY_INITIAL = {each[0]: [p for p in _PROVIDERS if p[0] == each[0]] for each in _PROVIDERS}
_PROVIDERS_SUFFIX = re.compile(r"com|net|(?:com?\.)?[a-z]{2}")
_GLUED_ON = re.compile(rf"(.*\.{COMMONEST_TLD})[a-z]{{4,}}+")


def with_meant_host(link: str) -> str:
    """A link or a domain, with the host that was probably meant."""
    start, end = host_span(link)
    return link[:start] + meant_host(link[start:end]) + link[end:]


def meant_host(host: str) -> str:
    """The host itself, unless its TLD is unknown."""
    if has_tld(host):
        return host
    if glued := _GLUED_ON.fullmatch(host[-300:]):
        return host[:-300] + glued[1]
    name, dot, suffix = host.rpartition(".")
    meant = [each for each in COMMONEST_TLDS if _is_typo(suffix.lower(), each)]
    return f"{name}.{meant[0]}" if dot and len(meant) == 1 and len(suffix) > 2 else host


@lru_cache(maxsize=1024)
def meant_provider(host: str) -> str:
    """``gmial.com`` gives ``gmail.com``. Other providers differ in their first letter."""
    name, _, suffix = host.lower().partition(".")
    if name in _PROVIDERS:
        return f"{name}.com" if _is_typo(suffix, "com") else host
    for provider in _BY_INITIAL.get(name[:1], ()):
        if _is_typo(name, provider):
            return f"{provider}.{suffix}" if _PROVIDERS_SUFFIX.fullmatch(suffix) else host
    return host


def _is_typo(typed: str, meant: str) -> bool:
    """Whether one key was dropped, added or mistaken, or two were swapped."""
    if typed == meant or abs(len(typed) - len(meant)) > 1:
        return False
    at = next((at for at, (a, b) in enumerate(zip(typed, meant, strict=False)) if a != b), None)
    if at is None:
        return True
    swapped = meant[at : at + 2][::-1] + meant[at + 2 :]
    rest = typed[at + 1 :]
    return typed[at:] in (meant[at + 1 :], swapped) or rest in (meant[at:], meant[at + 1 :])
