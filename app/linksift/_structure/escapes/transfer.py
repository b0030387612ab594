"""Escapes from the world of mail: folded cards, quoted-printable, and ``mailto:`` links."""

import re
from functools import lru_cache

from linksift._structure.working_copy import HEX, WorkingCopy, characters, split_within

_SOFT_BREAK_OR_BYTES = re.compile(
    r"(=(?:[ \t]{0,8}+\r?\n|\r|[0-7][0-9A-F]|[89A-F][0-9A-F]"
    r"(?>(?:(?:=\r?\n)?=[89AB][0-9A-F]){0,3})))"
)
_ENCODING_HEADER = re.compile(
    r"-(?<!\S .{7}-)(?i:transfer-encoding:[ \t]*+([a-z0-9-]++))[ \t;]*+(?![^\r\n])"
)
_ENCODING_WORD = re.compile("g:(?<=ncoding:)")  # searched for from its rarest letter
_BLANK_LINE = re.compile(r"\n\r?\n|\r\r")
_PART_END = re.compile(r"\n(?:--[!-~]{4,}+\r?\n(?:Content-|\r?\n|\Z)|From \S++ \w{3} \w{3} )")
# A body pasted without its headers still shows what it is: by an attribute, or by a line of the
# full length that ends in a soft break.
_HEADERLESS = re.compile(
    r'=3D(?:"(?<=[a-z]=3D")|(?:[^=\r\n]|=[0-9A-F]{2}){0,76}=(?<=[^\r\n]{70})\r?\n)'
)
_FOLD = re.compile(r"(\r\n[ \t]|\n[ \t]|\r[ \t])")
_CONTACT_LINK = re.compile(r"""(:(?:(?<=(?i:mailto):)|(?<=\b(?i:tel|sms):))[^\s"<>]++)""")
_PERCENT = re.compile(rf"(%(?:[0-7]{HEX}|{HEX}{{2}}(?>(?:%[89abAB]{HEX}){{0,3}})))")


class MailText:
    """Joins the lines of one text's pieces, in order."""

    def __init__(self) -> None:
        self._in_quoted_printable = False
        self._in_card = False

    def undo(self, copy: WorkingCopy) -> None:
        """Undo folding (RFC 6350, section 3.2) and quoted-printable (RFC 2045, section 6.7)."""
        self._in_card = self._in_card or "BEGIN:VC" in copy.text[:2000]
        if self._in_card:
            copy.undo(_FOLD.split(copy.text), lambda _: "")
        bodies = self._quoted_bodies(copy.text)
        copy.undo(split_within(copy.text, bodies, _SOFT_BREAK_OR_BYTES), _quoted_bytes)

    def _quoted_bodies(self, text: str) -> list[tuple[int, int]]:
        may_have_headers = _ENCODING_WORD.search(text) or ("G" in text and "ODING:" in text)
        headers = list(_ENCODING_HEADER.finditer(text)) if may_have_headers else []
        limits = [*(header.start() for header in headers), len(text)]
        if not headers and not self._in_quoted_printable:
            return [(0, len(text))] if _HEADERLESS.search(text) else []
        bodies = [(0, limits[0])] if self._in_quoted_printable else []
        for header, limit in zip(headers, limits[1:], strict=True):
            if header[1].lower() == "quoted-printable":
                blank = _BLANK_LINE.search(text, header.end(), limit)
                bodies.append((blank.end() if blank else header.end(), limit))
        bodies = [
            (start, found.start() if (found := _PART_END.search(text, start, end)) else end)
            for start, end in bodies
        ]
        self._in_quoted_printable = bool(bodies) and bodies[-1][1] == len(text)
        return bodies


def undo_contact_links(copy: WorkingCopy) -> None:
    """Undo percent escapes in ``mailto:``, ``tel:`` and ``sms:`` links."""
    if "%" in copy.text:
        links = (found.span() for found in _CONTACT_LINK.finditer(copy.text))
        copy.undo(split_within(copy.text, links, _PERCENT), _quoted_bytes)


@lru_cache(maxsize=1024)
def _quoted_bytes(escape: str) -> str:
    return characters(bytes.fromhex(escape.replace("=", "").replace("%", "")))
