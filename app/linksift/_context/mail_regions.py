"""Where the bodies of pasted mail are, and how each is wrapped."""

import re
from collections.abc import Iterator

from linksift._context.chunks import OVERLAP, Chunk
from linksift._document import Mark, Role, Wrapping

# Searched for from the hyphen, since a pattern that starts with literals is far faster.
_CONTENT_HEADERS = [
    re.compile(rf"-{letter}(?<=(?i:content)-.)(?i:ype|ransfer-encoding):") for letter in "Tt"
]
_HEADER_LINE = r"(?:[!-9;-~]++:(?!//)|[ \t]++(?=\S))[^\r\n]*+(?:\r\n?|\n|\Z)"
_HEADERS = re.compile(rf"(?>(?:{_HEADER_LINE})*)")
_BOUNDARY_ABOVE = re.compile(rf"(--(?<![^\r\n]--)[ -~]*[!-~])[ \t]*+\r?\n(?>(?:{_HEADER_LINE})*)\Z")
_PART_HEADER_REACH = 1000
_QUOTED_PRINTABLE = re.compile(r"transfer-encoding:\s*+quoted-printable[ \t;]*+(?![^\r\n])")
_FLOWED = re.compile(r'format(?<!\wformat)\s*+=\s*+"?flowed\b')
_DELETES_SPACE = re.compile(r'delsp(?<!\wdelsp)\s*+=\s*+"?yes\b')
# With no boundary to wait for, a body ends where another part or message starts.
_NEXT_PART = re.compile(
    r"\n(?:--[!-~]{4,}+\r?\n(?i:content-)|--[!-~]*[A-Za-z0-9][_=]*--\r?\n|From \S++ ++\w{3} \w{3} "
    r"|Return-Path: |Delivered-To: |Received: |(?i:content-transfer-encoding|mime-version):)"
)

# A body pasted without its headers still shows what it is: by an attribute, or by a line of the
# full length that ends in a soft break, with escapes near it.
_SIGN = re.compile(r'=(?:3D"(?<=[a-z]=3D")|(\r?\n)(?<=[^\r\n]{70}[^\n]\n))')
# Most texts have none of these, and a literal is found several times as fast as the whole pattern.
_SIGN_STARTS = [re.compile(start) for start in ("=3D", "=\n", "=\r")]
_ESCAPE = re.compile(r"=(?:3D|[C-E][0-9A-F]=[89AB][0-9A-F])")
_SIGN_REACH = OVERLAP // 3  # twice this and a line fit in an overlap
_LONGEST_LINE = 200
_BLANK_LINE = re.compile(r"\n\r?\n")


class MailRegions:
    """Marks the bodies in one text's chunks, in order."""

    def __init__(self) -> None:
        self._lead = ""  # the headers of the part in which the next chunk starts

    def marks(self, chunk: Chunk) -> list[Mark]:
        """The wrapped regions of the next chunk."""
        text, shift = self._lead + chunk.text, len(self._lead)
        next_start = -1 if chunk.next_start is None else chunk.next_start + shift
        self._lead = ""
        marks: list[Mark] = []
        position = shift
        starts = _SIGN_STARTS if "\r" in text else _SIGN_STARTS[:-1]
        has_signs = any(start.search(text) for start in starts)
        for start, body, end, wrappings in _parts(text):
            if start < next_start <= end and body - start < 16 * OVERLAP:
                self._lead = text[start : min(body, next_start)]
            if has_signs and _SIGN.search(text, position, start):
                marks += _guessed(text, position, start)
            marks += [Mark(max(body, shift), end, Role.ESCAPED, each) for each in wrappings]
            position = end if wrappings else body
        marks += _guessed(text, position, len(text)) if has_signs else ()
        return [Mark(start - shift, end - shift, *rest) for start, end, *rest in marks]


def _parts(text: str) -> Iterator[tuple[int, int, int, list[Wrapping]]]:
    """Where each part's headers start, where its body starts and ends if it is wrapped, and how."""
    position = 0
    spans = (found.span() for header in _CONTENT_HEADERS for found in header.finditer(text))
    for hyphen, name_end in sorted(spans):
        if hyphen < position:
            continue
        start, position = hyphen - len("content"), name_end
        above = text[max(0, start - _PART_HEADER_REACH) : start]
        if above.rstrip(" \t\ufeff")[-1:] not in ("", "\n", "\r"):
            continue  # a sentence about the header
        headers = _HEADERS.match(text, start)
        assert headers  # the pattern may match nothing
        body = end = position = max(headers.end(), position)
        boundary = _BOUNDARY_ABOVE.search(above)
        if wrappings := _declared(headers[0]):
            end = position = _body_end(text, body, boundary[1] if boundary else None)
        yield start - (len(boundary[0]) if boundary else 0), body, end, wrappings


def _body_end(text: str, body: int, boundary: str | None) -> int:
    # A rule of dashes, or a line like "-----Original Message-----", is no boundary.
    if boundary and not boundary.endswith("--"):
        end = text.find(f"\n{boundary}", body - 1)
    else:
        end = found.start() if (found := _NEXT_PART.search(text, body)) else -1
    return len(text) if end < 0 else max(end, body)


def _declared(headers: str) -> list[Wrapping]:
    headers = headers.lower()  # a search that ignores case is ten times as slow
    wrappings = [Wrapping.QUOTED_PRINTABLE] if _QUOTED_PRINTABLE.search(headers) else []
    if _FLOWED.search(headers):
        deletes_space = _DELETES_SPACE.search(headers)
        wrappings.append(Wrapping.FLOWED_INSIDE_WORDS if deletes_space else Wrapping.FLOWED)
    return wrappings


def _guessed(text: str, floor: int, limit: int) -> Iterator[Mark]:
    """An attribute speaks for its paragraph, and a soft break for the lines around it."""
    start = end = floor
    for sign in _SIGN.finditer(text, floor, limit):
        at = sign.start()
        first, last = max(floor, at - _SIGN_REACH), min(limit, at + _SIGN_REACH)
        if not sign[1]:
            first = max(first, text.rfind("\n\n", first, at), text.rfind("\n\r\n", first, at))
            last = blank.start() + 1 if (blank := _BLANK_LINE.search(text, at, last)) else last
        elif not _ESCAPE.search(text, first, last):
            continue
        first = max(floor, text.rfind("\n", max(0, first - _LONGEST_LINE), first + 1) + 1 or first)
        last = text.find("\n", last - 1, min(limit, last + _LONGEST_LINE)) + 1 or last
        if first > end:
            if end > start:
                yield Mark(start, end, Role.ESCAPED, Wrapping.GUESSED_QUOTED_PRINTABLE)
            start = first
        start, end = min(start, first), max(end, last)
    if end > start:
        yield Mark(start, end, Role.ESCAPED, Wrapping.GUESSED_QUOTED_PRINTABLE)
