"""HTML entities, both ways."""

import re

_MARKUP = re.compile("[&<>\"']")
# HTML reads &#128; to &#159; as Windows-1252 and has no reference to a surrogate, so those stay.
_MARKUP_OR_NON_ASCII = re.compile("[&<>\"'\xa0-\ud7ff\ue000-\U0010ffff]")
_REFERENCE = re.compile(r"&(?:#([0-9]++);?|#[xX]([0-9a-fA-F]++);?|([A-Za-z][A-Za-z0-9]*+)([;=]?))")


def encode_entities(text: str, *, numeric: bool = False, non_ascii: bool = True) -> str:
    """Write & < > " ' and, unless `non_ascii` is off, characters beyond ASCII as entities.

    >>> encode_entities("<café>"), encode_entities("<café>", numeric=True)
    ('&lt;caf&eacute;&gt;', '&#60;caf&#233;&#62;')
    """
    from html.entities import codepoint2name, html5

    def entity(found: re.Match[str]) -> str:
        code = ord(found[0])
        name = None if numeric else codepoint2name.get(code)
        # HTML5 gave two of the old names, lang and rang, to other characters.
        return f"&{name};" if name and html5[f"{name};"] == found[0] else f"&#{code};"

    return (_MARKUP_OR_NON_ASCII if non_ascii else _MARKUP).sub(entity, text)


def decode_entities(text: str) -> str:
    """Undo named and numeric entities, once, as a browser does in an attribute.

    >>> decode_entities("caf&eacute; &#x26; ?a=1&copy=2")
    'café & ?a=1&copy=2'
    """
    if "&" not in text:
        return text
    from html.entities import html5

    def character(found: re.Match[str]) -> str:
        decimal, hexadecimal, name, end = found.groups()
        if name:
            return html5.get(name + end, found[0])
        digits = (decimal or hexadecimal).lstrip("0")[:8] or "0"  # eight are past Unicode's end
        return _numbered(int(digits, 10 if decimal else 16))

    return _REFERENCE.sub(character, text)


def _numbered(code: int) -> str:
    """HTML, section 13.2.5.80."""
    if code == 0 or code > 0x10FFFF or 0xD800 <= code <= 0xDFFF:
        return "\ufffd"
    if 0x80 <= code <= 0x9F:
        return bytes([code]).decode("cp1252", "ignore") or chr(code)
    return chr(code)
