"""Addresses that a mail program or a page's margin has broken across lines."""

import re

from linksift._context.lines import before
from linksift._find.url.link_ends import BREAK, REST_IN_ANGLES, goes_on_in_next_line

_REACH = 2000  # within a chunk's overlap
_BREAK = re.compile(rf" ?{BREAK}[ \t]*+")
_NEXT_WORD = re.compile(rf"([.@-]?){BREAK}[ \t]*+([^\s<>\"]++)")
_WORD_BEFORE = re.compile(rf"[\w.+'-]*-(?={BREAK}\Z)")


def joined(text: str, start: int, end: int) -> str:
    """What is at a span, with its other lines. It is empty if there are none."""
    written = text[start:end]
    if before(text, start) == "<" and (rest := REST_IN_ANGLES.match(text, end)):
        return f"<{written}{_BREAK.sub('', rest[0])}"
    if _BREAK.search(written):
        return _BREAK.sub("", written)
    if "://" not in written and (first := _WORD_BEFORE.search(before(text, start, 80))):
        return first[0] + written
    if written.endswith("=") and ("=3D" in written or "?" not in written):
        return ""  # a soft break of quoted-printable, whose other escapes are not undone either
    parts = [written]
    while (rest := _NEXT_WORD.match(text, end, start + _REACH)) and (
        len(parts) == 1 or goes_on_in_next_line(text, end)
    ):
        parts += rest[1], rest[2]
        end = rest.end()
    return "".join(parts) if len(parts) > 1 else ""
