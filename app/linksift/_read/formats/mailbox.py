"""An mbox file, read message by message."""

import re
from collections.abc import Iterator
from functools import partial

from linksift._document import Document, Place
from linksift._read.charsets import is_wide
from linksift._read.decoding import Decoder
from linksift._read.formats import MAX_MESSAGE
from linksift._read.formats.mail import read_mail
from linksift._read.formats.mail_parsing import BEFORE_HEADERS
from linksift._read.reading import CHUNK, BinaryFile, Parts, Reading, TooLarge

# A body's line may start with "From " too, and the lines under it would be lost as headers. So a
# separator has a sender and a date, or next to nothing. With only a time or an address, the
# headers under it must be those of mail. Thunderbird may write a second such line, escaped or not.
_SEPARATOR = re.compile(
    rb"""\nFrom[ ](?:
        (?=(?:-|MAILER-DAEMON)?[ \t\r]*+\n
          | \S{1,998}+(?:[ ]at[ ]\S{1,998}+)?[ \t]{1,9}+\w{3},?[ ]{1,9}+
            (?:\w{3}[ ]{1,9}+\d\d?|\d\d?[ ]\w{3}[ ]\d{4})[ ]{1,9}+\d\d?:\d\d)
      | (?=[^\n]{0,998}?\d\d:\d\d|[^\s@]{1,998}+@\S{1,998}+[ \t\r]*+\n)(?P<loose>)
    )[^\n]{0,998}+\n(?:>?From[ ][^\n]{0,998}+\n){0,2}(?=[\w-]{1,998}+:(?!//))
    (?(loose)(?=(?:(?:[\w-]{1,99}+:|[ \t])[^\n]{0,998}+\n){0,50}?
        (?i:from:[^\n@]{0,998}+@|received:|return-path:|message-id:|mime-version:)))""",
    re.VERBOSE,
)
_LONGEST_SEPARATOR = 1 << 16  # with the headers that it looks at
_GAP = Document("\n")


def read_mbox(file: BinaryFile, codec: str | None, reading: Reading) -> Iterator[Document]:
    for number, source in enumerate(_sources(_chunks(file, codec, reading)), 1):
        if number > 1:
            yield _GAP
        yield from reading.separately(Place("message", number), _message(source, reading))


def _message(source: bytearray, reading: Reading) -> Parts:
    if len(source) > MAX_MESSAGE:
        raise TooLarge(MAX_MESSAGE)
    yield read_mail(source, reading)


def _chunks(file: BinaryFile, codec: str | None, reading: Reading) -> Iterator[bytes]:
    """From the first header on, with line ends that hold \\n."""
    chunks: Iterator[bytes] = iter(partial(file.read, CHUNK), b"")
    if is_wide(codec):
        chunks = (text.encode() for text in Decoder(codec, reading).stream(chunks))
    first = BEFORE_HEADERS.sub(b"", next(chunks), 1)
    only_returns = b"\n" not in first
    yield first.replace(b"\r", b"\n") if only_returns else first
    for chunk in chunks:
        yield chunk.replace(b"\r", b"\n") if only_returns else chunk


def _sources(chunks: Iterator[bytes]) -> Iterator[bytearray]:
    """Each message, in one buffer that is used again. One over the limit lacks its end."""
    source, rest, is_last = bytearray(), b"", False
    while not is_last:
        chunk = next(chunks, None)
        is_last, rest = chunk is None, rest + (chunk or b"")
        # A separator that starts after this may not be whole yet.
        settled = len(rest) if is_last else max(0, len(rest) - _LONGEST_SEPARATOR)
        start = 0
        for separator in _SEPARATOR.finditer(rest):
            if separator.start() >= settled:
                break
            source += rest[start : separator.start() + 1]
            yield source
            source.clear()
            start = separator.end()
        if len(source) <= MAX_MESSAGE:
            source += rest[start:settled]
        rest = rest[max(start, settled) :]
    yield source
