"""Percent escapes. In a URL they stay, but in ``mailto:`` and ``tel:`` they hide an address."""

import re

from linksift._context.decoded_text import DecodedText, split_within
from linksift._context.escapes.escaped_bytes import HEX, unquoted
from linksift._grammar import CONTACT_SCHEMES

_AFTER_SCHEME = "|".join(rf"(?<=\b(?i:{scheme}):)" for scheme in CONTACT_SCHEMES)
_LAST_LETTER = f"(?i:[{''.join(sorted({scheme[-1] for scheme in CONTACT_SCHEMES}))}])"
_CONTACT_LINK = re.compile(rf""":(?<={_LAST_LETTER}:)(?![/ ])(?:{_AFTER_SCHEME})[^\s"<>]++""")
_PERCENT = re.compile(rf"%(?:[0-7]{HEX}|{HEX}{{2}}(?>(?:%[89abAB]{HEX}){{0,3}}))")


def undo_in_contact_links(decoded: DecodedText) -> None:
    """Undo the escapes. They are part of a target, so no reader has undone them."""
    if "%" in decoded.text:
        links = (found.span() for found in _CONTACT_LINK.finditer(decoded.text) if "%" in found[0])
        parts = split_within(decoded.text, links, _PERCENT)
        decoded.replace(parts, map(unquoted, parts[1::2]))
