"""Quoted-printable, flowed text and folded lines, each undone only inside its marked regions."""

import re
from collections.abc import Iterator

from linksift._context.decoded_text import DecodedText, Span, split_at, split_within
from linksift._context.escapes.escaped_bytes import unquoted
from linksift._document import Escapes, Role, Wrapping

# RFC 2045, section 6.7.
_SOFT_BREAK_OR_BYTES = re.compile(
    r"=(?:[ \t]{0,8}+\r?\n|\r|[0-7][0-9A-F]|[89A-F][0-9A-F]"
    r"(?>(?:(?:=\r?\n)?=[89AB][0-9A-F]){0,3}))"
)
_QUERY = re.compile(r'\?[^\s"<>]++')
# An encoder writes a query's "=" as "=3D". Any other "=" after a name shows a link that someone
# added later. Under a header that takes more: what no encoder writes, such as an escaped letter.
_NOT_ENCODED = {
    Wrapping.GUESSED_QUOTED_PRINTABLE: re.compile(r"[?&][\w.-]++=(?!\Z|[C-E][0-9A-F]=)"),
    Wrapping.QUOTED_PRINTABLE: re.compile(
        r"[?&][\w.-]++=(?!\Z|(?:[0-2]|[89A-F])[0-9A-F]|3[A-F]|[46]0|[57][B-F])"
    ),
}
_FOLD = re.compile(r"\r\n[ \t]|[\n\r][ \t]")  # RFC 6350, section 3.2
# RFC 3676, section 4: a line that ends in a space goes on in the next one of the same quote
# depth. A signature's separator does not.
_FLOWED_LINE = re.compile(
    r"^(>*+)[ ]?+(?!-- \r?$)[^\r\n]++(?<= )(?=(\r?\n\1(?!>|[ ]?-- \r?$)[ ]?))", re.MULTILINE
)


def undo(decoded: DecodedText) -> None:
    """Undo the wrappings, from the outermost to the innermost."""
    escapes = _merged(
        escape
        for wrapping, not_encoded in _NOT_ENCODED.items()
        for region in decoded.spans(Role.ESCAPED, wrapping)
        for escape in _quoted_printable(decoded.text, region, not_encoded)
    )
    decoded.undo(split_at(decoded.text, escapes), unquoted, Escapes.WRAPPING)
    breaks = _merged(
        span
        for wrapping in (Wrapping.FLOWED, Wrapping.FLOWED_INSIDE_WORDS)
        for region in decoded.spans(Role.ESCAPED, wrapping)
        for span in flowed_breaks(decoded.text, region, wrapping)
    )
    decoded.undo(split_at(decoded.text, breaks), lambda _: "", Escapes.WRAPPING)
    folds = split_within(decoded.text, decoded.spans(Role.ESCAPED, Wrapping.FOLDED), _FOLD)
    decoded.undo(folds, lambda _: "", Escapes.WRAPPING)


def flowed_breaks(text: str, region: Span, wrapping: Wrapping) -> Iterator[Span]:
    """What to take out of flowed text to join its lines."""
    deleted_space = wrapping is Wrapping.FLOWED_INSIDE_WORDS
    for line in _FLOWED_LINE.finditer(text, *region):
        yield line.start(2) - deleted_space, line.end(2)


def _quoted_printable(text: str, region: Span, not_encoded: re.Pattern[str]) -> Iterator[Span]:
    position, end = region
    for query in _QUERY.finditer(text, position, end):
        if "=3D" not in query[0] and not_encoded.search(query[0]):
            yield from _escapes(text, position, query.start())
            position = query.end()
    yield from _escapes(text, position, end)


def _escapes(text: str, start: int, end: int) -> Iterator[Span]:
    return (found.span() for found in _SOFT_BREAK_OR_BYTES.finditer(text, start, end))


def _merged(spans: Iterator[Span]) -> Iterator[Span]:
    """In order, and less any that overlaps the one before."""
    done = 0
    for start, end in sorted(spans):
        if start >= done:
            yield start, (done := end)
