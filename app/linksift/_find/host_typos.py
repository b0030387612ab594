"""The host that was probably meant, where a word is glued on or a key has slipped."""

import re
from functools import lru_cache

from linksift._find.hosts import has_tld, is_tld
from linksift._grammar import COMMONEST_TLD, COMMONEST_TLDS, words

# Only mailbox providers that are so large that a name one slip away is nearly always a slip.
_PROVIDERS = words("gmail googlemail hotmail outlook yahoo icloud protonmail comcast")
_PROVIDERS_ENDING = re.compile(r"com|net|(?:com?\.)?[a-z]{2}")
# A full stop with no space after it, and then a sentence.
_NEXT_SENTENCE = re.compile(r"(.*\.([a-z]{2,}+))\.[A-Z][a-z]*+")
_GLUED_ON = re.compile(
    rf"(.*\.([a-z]{{2,}}+))(?:[A-Z][A-Za-z]*+|[\d²³¹⁰-⁹][\d.-]*+)"
    rf"|(.*\.({COMMONEST_TLD}))[a-z]{{4,}}+"
)


def meant_host(host: str) -> str:
    """The host itself, unless its ending is unknown or is a sentence's first word."""
    if has_tld(host):
        return before_next_sentence(host)
    for pattern in _NEXT_SENTENCE, _GLUED_ON:
        if found := pattern.fullmatch(host[-300:]):
            name, ending = filter(None, found.groups())
            if is_tld(ending):
                return host[:-300] + name
    name, dot, ending = host.rpartition(".")
    meant = [each for each in COMMONEST_TLDS if _is_slip(ending.lower(), each)]
    return f"{name}.{meant[0]}" if dot and len(meant) == 1 and len(ending) > 2 else host


def before_next_sentence(host: str) -> str:
    """``example.com.Call`` has a real ending by chance."""
    found = None if host.islower() else _NEXT_SENTENCE.fullmatch(host[-300:])
    if found and found[2] in COMMONEST_TLDS and found[1].islower():
        return host[:-300] + found[1]
    return host


@lru_cache(maxsize=1024)
def meant_provider(host: str) -> str:
    """``gmial.com`` gives ``gmail.com``. Other providers differ in their first letter."""
    name, _, ending = host.lower().partition(".")
    if name in _PROVIDERS:
        return f"{name}.com" if _is_slip(ending, "com") else host
    for provider in _PROVIDERS:
        if provider[0] == name[:1] and _is_slip(name, provider):
            return f"{provider}.{ending}" if _PROVIDERS_ENDING.fullmatch(ending) else host
    return host


def _is_slip(typed: str, meant: str) -> bool:
    """Whether one key was dropped, added or mistaken, or two were swapped."""
    if typed == meant or abs(len(typed) - len(meant)) > 1:
        return False
    at = next((at for at, (a, b) in enumerate(zip(typed, meant, strict=False)) if a != b), None)
    if at is None:
        return True
    swapped = meant[at : at + 2][::-1] + meant[at + 2 :]
    rest = typed[at + 1 :]
    return typed[at:] in (meant[at + 1 :], swapped) or rest in (meant[at:], meant[at + 1 :])
