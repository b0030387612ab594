"""Where a pipe pauses: which of its last lines go on, by their syntax, in a line yet to come."""

import re

from linksift._context.chunks import Chunk
from linksift._document import Mark, Wrapping

_REACH = 2000  # within a chunk's overlap
_UNCLOSED = re.compile(
    r"""(?:
        (?i:href|src|action)\s*+=\s*+(?:"[^"<>]*+|'[^'<>]*+)  # an attribute's value
      | <(?:\w++://|www\.)(?:[^\s<>]*+[ ]?\r?\n[ ]*+){1,3}    # a link in angle brackets
      | \bhttps?:/{0,2}\r?\n                                  # a scheme alone
    )\Z""",
    re.VERBOSE,
)
_FULL_LINE = range(71, 77)  # the lengths at which quoted-printable breaks a line


def finished_end(chunk: Chunk, regions: list[Mark]) -> int:
    """Where the finished text ends, given the chunk's wrapped regions. It ends in a line break."""
    text = chunk.text
    unclosed = _UNCLOSED.search(text, max(0, len(text) - _REACH))
    end = len(text)
    while end > chunk.start:
        start = text.rfind("\n", 0, end - 1) + 1
        wrappings = {mark.data for mark in regions if mark.start < end <= mark.end}
        if not _goes_on(text[start:end].rstrip("\r\n"), text[end : end + 1], wrappings):
            break
        end = start
    return min(end, unclosed.start()) if unclosed else end


def _goes_on(line: str, next_character: str, wrappings: set[Wrapping]) -> bool:
    if Wrapping.FOLDED in wrappings and next_character in ("", " ", "\t"):
        return True
    if wrappings & {Wrapping.FLOWED, Wrapping.FLOWED_INSIDE_WORDS} and line.endswith(" "):
        return True
    if wrappings & {Wrapping.QUOTED_PRINTABLE, Wrapping.GUESSED_QUOTED_PRINTABLE}:
        return line.rstrip(" \t").endswith("=")
    # With no header, only the next line can show that this is a soft break.
    return line.endswith("=") and len(line) in _FULL_LINE
