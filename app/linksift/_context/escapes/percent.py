"""Percent escapes. In a URL they stay, but elsewhere they may hide an address."""

import re
from collections.abc import Iterator
from copy import copy

from linksift._context.decoded_text import DecodedText, Span, split_within
from linksift._context.escapes.escaped_bytes import HEX, unquoted
from linksift._context.lookbehind import Lookbehind
from linksift._context.rare import Rare
from linksift._grammar import CONTACT_SCHEMES

_AFTER_SCHEME = "|".join(rf"(?<=\b(?i:{scheme}):)" for scheme in CONTACT_SCHEMES)
_LAST_LETTER = f"(?i:[{''.join(sorted({scheme[-1] for scheme in CONTACT_SCHEMES}))}])"
_CONTACT_LINK = re.compile(rf""":(?<={_LAST_LETTER}:)(?![/ ])(?:{_AFTER_SCHEME})[^\s"<>]++""")
_PERCENT = re.compile(rf"%(?:[0-7]{HEX}|{HEX}{{2}}(?>(?:%[89abAB]{HEX}){{0,3}}))")
_ANY_PERCENT = re.compile(f"({_PERCENT.pattern})")
_MOST_NESTED = 3
_ESCAPED_ADDRESS = Rare("%", r"(?:40[A-Za-z0-9-]++\.|3[Aa]%2[Ff]%2[Ff])[\w.%+~-]*+")
# The start of a parameter's value, in a word that is no link.
_VALUE_SO_FAR = Lookbehind(r"=([\w.%+~-]++)", 200)
_IN_LINK = Lookbehind(r"""(?://|www\.)[^\s"<>]*|\A[^\s"<>]*+""", 2000)


def undo_in_contact_links(decoded: DecodedText) -> None:
    """Undo the escapes. They are part of a target, so no reader has undone them."""
    if "%" in decoded.text:
        links = (found.span() for found in _CONTACT_LINK.finditer(decoded.text) if "%" in found[0])
        parts = split_within(decoded.text, links, _PERCENT)
        decoded.replace(parts, map(unquoted, parts[1::2]))


def undo_in_parameters(decoded: DecodedText) -> None:
    """Undo those of an address in a form's data or a logged request: ``to=ana%40example.com``."""
    decoded.undo(split_within(decoded.text, _parameters(decoded.text), _PERCENT), unquoted)


def _parameters(text: str) -> Iterator[Span]:
    for found in _ESCAPED_ADDRESS.finditer(text):
        value = _VALUE_SO_FAR.match(text, found.start())
        if value and not _IN_LINK.is_at(text, value.start):
            yield value.start, found.end()


def without_percent_escapes(decoded: DecodedText) -> DecodedText:
    """A copy with all of them undone, also where a link inside a link has escaped them again."""
    (plain := copy(decoded)).apply(*[_undo_all] * _MOST_NESTED)
    return plain


def _undo_all(decoded: DecodedText) -> None:
    if "%" in decoded.text:
        parts = _ANY_PERCENT.split(decoded.text)
        decoded.replace(parts, map(unquoted, parts[1::2]))
