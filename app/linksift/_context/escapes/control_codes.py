"""Control codes for terminals, and the ways that logs and pagers spell them."""

import re

from linksift._context.decoded_text import DecodedText, split_at
from linksift._context.rare import Rare

_TERMINAL_CODE = re.compile(r"(\x1b(?:\[[0-9;:?]{0,40}+[@-~]|\(B|\\|\]8;[^;\s]{0,80}+;))")
_CARET = Rare("^", r"(?:\[(?=\[[0-9;]*+[mK])|M(?![^\r\n]))")
_OCTAL = re.compile(r"#0(?:1[125]|33)")
_TIME = re.compile(r"\d\d:\d\d:\d\d|^[A-Z][a-z]{2} [ \d]?\d ")


def undo_spellings(decoded: DecodedText) -> None:
    """Undo a pager's ``^M``, and rsyslog's ``#012`` on a line with a time."""
    carets = (found.span() for found in _CARET.finditer(decoded.text))
    decoded.undo(split_at(decoded.text, carets), lambda escape: chr(ord(escape[1]) ^ 0x40))
    if "#" in (text := decoded.text):
        escapes = (
            found.span() for found in _OCTAL.finditer(text) if _is_logged(text, found.start())
        )
        decoded.undo(split_at(text, escapes), lambda escape: chr(int(escape[1:], 8)))


def _is_logged(text: str, position: int) -> bool:
    line = text[max(0, position - 2000) : position].rpartition("\n")[2]
    return _TIME.search(line, 0, 40) is not None


def undo_codes(decoded: DecodedText) -> None:
    """Colours take no room, and may change inside an address. Other codes separate words."""

    def decode(code: str) -> str:
        return "" if decoded.joining and (code[-1] in "mK" or code == "\x1b(B") else " "

    if "\x1b" in decoded.text:
        decoded.undo(_TERMINAL_CODE.split(decoded.text), decode)
