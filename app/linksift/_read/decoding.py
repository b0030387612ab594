"""Bytes to text, block by block. A text that is not UTF-8 gets one guess."""

import codecs
import re
from collections.abc import Iterable, Iterator
from io import IncrementalNewlineDecoder
from itertools import chain, islice

from linksift._document import LOST
from linksift._read.charsets import (
    TEXT_CODECS,
    WIDE_CODECS,
    declared_codec,
    guessed_codec,
    is_wide,
    marked_codec,
)
from linksift._read.reading import Reading

_BLOCK = 1 << 18
_HEAD = 1 << 12
_SAMPLED_LINES = 500

# A long line is cut before a space or the like, which is never the second byte of a character.
_LINE = re.compile(rb"[^\0-\x1f]{1,200}+[^\0-/]*+")
# A byte beyond ASCII, but for the spaces, quotes and dashes that Windows puts beside addresses.
# From those alone, chardet would name a code page in which they are letters.
_EVIDENCE = re.compile(rb"[^\0-\x7f\x85\x91-\x97\xa0]|[a-z][\x91\x93-\x96][a-z]")
# A wrong guess turns a letter into a symbol, which would cut its address: "j”rg@", "†sa@".
_SYMBOL_IN_ADDRESS = re.compile(
    r"""[\x80-¿×÷ˇ-˝‘-◊](?<![\w\s’…])(?:
        (?<=[a-zA-Z].)(?=[a-z][\w-]{0,63}+\.[a-z]{2})
      | (?:(?<=[a-zA-Z].)|(?<![‘“„«»•·]))(?=[a-z][\w.-]{0,63}+@\w)
    )""",
    re.VERBOSE,
)


def choose_codec(head: bytes, override: str | None, declared: str | None = None) -> str | None:
    """The codec for a text that starts so. None means UTF-8 if it is that, and else a guess."""
    if marked := marked_codec(head):
        return marked
    if override and override not in ("utf-16", "utf-32"):
        return override
    # A declaration often outlives the file's conversion to UTF-8, and a NUL or two are no UTF-16.
    if not override and not head.isascii() and 4 * head.count(0) < len(head) and _is_utf8(head):
        return None
    unmarked = guessed_codec(head, TEXT_CODECS + WIDE_CODECS) if b"\0" in head else ""
    if override:
        return unmarked if unmarked.startswith(override) else f"{override}-le"
    if is_wide(unmarked):
        return unmarked
    codec = declared_codec(declared)
    return None if is_wide(codec) else codec  # what could be read as ASCII is not in UTF-16


def decode_part(data: bytes, reading: Reading, declared: str | None = None) -> str:
    """Decode one part of a file, such as a mail's body."""
    if is_wide(codec := declared_codec(declared)):
        codec = choose_codec(data[:_HEAD], codec)
    else:
        codec = choose_codec(data[:_HEAD], narrow_override(reading), declared)
    return Decoder(codec, reading).decode(data)


def narrow_override(reading: Reading) -> str | None:
    """The override for a part. A file in UTF-16 was made UTF-8 before it was taken apart."""
    return None if is_wide(reading.override) else reading.override


class Decoder:
    """Gives text with \\n line ends and no NULs. A guess also looks at the ``whole`` file."""

    def __init__(self, codec: str | None, reading: Reading, whole: bytes = b"") -> None:
        self._codec = codec
        self._reading = reading
        self._whole = whole
        self._decoder = codecs.getincrementaldecoder(codec)("replace") if codec else None
        self._guess = ""
        if not reading.guessed:
            reading.encoding = codec or "utf-8"

    def decode(self, data: bytes) -> str:
        return "".join(self.stream([data]))

    def stream(self, chunks: Iterable[bytes]) -> Iterator[str]:
        """How the bytes are cut into chunks changes nothing, but for a pause in a pipe."""
        is_first, after_return = True, False
        for block, is_last in self._blocks(chunks):
            text = self._text(block, is_last)
            if not text:
                yield text
                continue
            if is_first:
                text, is_first = text.removeprefix("\ufeff"), False
            # Bytes are searched several times as fast, but a wide character may span blocks.
            if b"\0" in block or is_wide(self._codec):
                text = text.replace("\0", " ")
            if after_return:
                text = text.removeprefix("\n")
            after_return = text.endswith("\r")
            if b"\r" in block or is_wide(self._codec):
                text = IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
            yield text

    def _blocks(self, chunks: Iterable[bytes]) -> Iterator[tuple[bytes, bool]]:
        """Each block, and whether it is the last. A cut follows a line, or else a character."""
        rest = b""
        for chunk in chunks:
            rest += chunk
            start = 0
            while len(rest) - start > _BLOCK:
                end = rest.rfind(b"\n", start + _BLOCK // 2, start + _BLOCK) + 1
                if not end:
                    ends = range(start + _BLOCK, start + _BLOCK - 4, -1)
                    end = next((end for end in ends if rest[end] & 0xC0 != 0x80), ends[0])
                yield rest[start:end], False
                start = end
            rest = rest[start:]
            if self._reading.paused:
                # A named codec's decoder holds half a character back by itself.
                end = len(rest) if self._codec else max(map(rest.rfind, b"\r\n")) + 1
                yield rest[:end], False
                rest = rest[end:]
        yield rest, True

    def _text(self, block: bytes, is_last: bool) -> str:
        """A stream cannot be seen whole, so each block of an unnamed encoding may be UTF-8."""
        if not self._codec and (text := _as_utf8(block)) is not None:
            codec = "utf-8"
        else:
            self._decoder = self._decoder or self._guessed_decoder(block)
            codec, text = self._codec or self._guess, self._decoder.decode(block, is_last)
            text = _SYMBOL_IN_ADDRESS.sub(LOST, text) if self._guess else text
        if _count_lost(text, block):
            self._reading.warn("wrong_characters", encoding=codec)
            self._reading.lost_characters = True
        return text

    def _guessed_decoder(self, block: bytes) -> codecs.IncrementalDecoder:
        """The sample is the lines with evidence, which may lie deep in the data."""
        found = chain(_LINE.finditer(block), _LINE.finditer(self._whole))
        lines = (line[0] for line in found if _EVIDENCE.search(line[0]))
        self._guess = guessed_codec(b"\n".join(islice(lines, _SAMPLED_LINES)), TEXT_CODECS)
        self._reading.encoding, self._reading.guessed = self._guess, True
        return codecs.getincrementaldecoder(self._guess)("replace")


def _is_utf8(head: bytes) -> bool:
    try:
        codecs.getincrementaldecoder("utf-8")().decode(head, final=len(head) < _HEAD)
    except UnicodeDecodeError:
        return False
    return True


def _as_utf8(data: bytes) -> str | None:
    """The text, unless most of what is beyond ASCII is invalid. A log may have stray bytes."""
    text = data.decode(errors="replace")
    if lost := _count_lost(text, data):
        beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
        return None if 2 * lost > beyond_ascii else text
    return text


def _count_lost(text: str, data: bytes) -> int:
    """A replacement character that the data itself has is no loss."""
    return text.count(LOST) - data.count(LOST.encode()) if LOST in text else 0
