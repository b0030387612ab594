"""A message's bytes as its headers and its MIME parts.

The standard library reads line by line, so it is given only the lines that shape the parts.
"""

import re
from collections.abc import Iterable, Iterator
from email.message import Message
from email.parser import BytesFeedParser
from email.policy import Compat32

from linksift._read.formats import PREAMBLE
from linksift._read.reading import CHUNK

Header = tuple[str, str]  # its name, and its value as written

# What comes before the headers: a byte order mark, empty lines and a mailbox's separators.
BEFORE_HEADERS = re.compile(
    rb"\A(?:\xef\xbb\xbf)?\s*+(?P<preamble>%s)?(?:>?From (?![ \t]*:)[^\r\n]*+\r?\n?){0,3}"
    % PREAMBLE.encode()
)
# Apple Mail's notes on a message. They start at the stated length, unless line ends were changed.
_PROPERTY_LIST = re.compile(rb"<\?xml[^<]*+<!DOCTYPE plist")
# Most of a mailbox is PNG, JPEG and GIF in base64, and their first bytes tell all that is needed.
_PICTURE = re.compile(
    rb"\n\r?\n(?:iVBORw0K|/9j/....|R0lGOD..)[A-Za-z0-9+/]{48}([A-Za-z0-9+/=\r\n]*+)"
)
_EMPTY_LINE = re.compile(rb"\n\r?\n")
_FIELD = re.compile(r"\n(?:([!-9;-~]++):[ \t]*+|(?![ \t]))")  # a line with no name is malformed
_PART_HEADERS = ("content-", "x-apple-content-")


class _Policy(Compat32):
    """For the headers that describe a part. The shown ones are read raw, at any length."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        return value[:2048]  # the standard library takes quadratic time over parameters


_POLICY = _Policy()


def parsed(data: bytes | bytearray) -> tuple[list[Header], Message]:
    """All of its headers, and the message with at least those that describe its content."""
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    start, end = _message_span(data)
    gap = _EMPTY_LINE.search(data, start, end)
    if not gap or not (headers := _well_formed_headers(_as_text(data, start, gap.start()))):
        message = _fed(_less_pictures(data, start, end))
        return list(message.raw_items()), message
    message = Message(_POLICY)
    for name, value in headers:
        if name.lower().startswith(_PART_HEADERS):
            message.set_raw(name, value)
    if message.get_content_maintype() not in ("multipart", "message"):
        message.set_payload(_as_text(data, gap.end(), end))
        return headers, message
    head = "".join(f"{name}: {value}\n" for name, value in message.raw_items())
    body = _less_pictures(data, gap.start() + 1, end)
    return headers, _fed(body, head.encode("ascii", "surrogateescape"))


def _as_text(data: bytes | bytearray, start: int, end: int) -> str:
    """As the standard library holds it."""
    return str(memoryview(data)[start:end], "ascii", "surrogateescape")


def _well_formed_headers(head: str) -> list[Header]:
    """None of them, if a line is neither a header nor folded (RFC 5322, section 2.2)."""
    if "\r" in head:
        head = head.removesuffix("\r").replace("\r\n", "\n")
    before, *fields = _FIELD.split("\n" + head)
    if before or None in fields or "\r" in head:
        return []
    return list(zip(fields[::2], fields[1::2], strict=True))


def _fed(chunks: Iterable[bytes | bytearray], head: bytes = b"") -> Message:
    parser = BytesFeedParser(policy=_POLICY)
    parser.feed(head)
    for chunk in chunks:
        parser.feed(chunk)
    return parser.close()


def _message_span(data: bytes | bytearray) -> tuple[int, int]:
    before = BEFORE_HEADERS.match(data)
    assert before  # the pattern may match nothing
    start, is_apples = before.end(), (before["preamble"] or b"").strip().isdigit()
    notes = is_apples and _PROPERTY_LIST.match(data, max(start, data.rfind(b"<?xml")))
    return start, notes.start() if notes else len(data)


def _less_pictures(data: bytes | bytearray, start: int, end: int) -> Iterator[bytes | bytearray]:
    for picture in _PICTURE.finditer(data, start, end):
        if data.startswith(b"\n--", picture.end() - 1):  # it fills its part
            yield from _chunks(data, start, picture.start(1))
            start = picture.end() - 1
    yield from _chunks(data, start, end)


def _chunks(data: bytes | bytearray, start: int, end: int) -> Iterator[bytes | bytearray]:
    """The parser takes four bytes for each that it is given at once."""
    return (data[at : min(at + CHUNK, end)] for at in range(start, end, CHUNK))
