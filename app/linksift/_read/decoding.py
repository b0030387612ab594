"""Bytes to text, block by block. Bytes in another encoding than their neighbours' are lost."""

import codecs
import re
from collections.abc import Iterable, Iterator
from io import IncrementalNewlineDecoder
from itertools import islice

from linksift._document import LOST
from linksift._read.charsets import WESTERN, declared_codec, guessed_codec, is_wide, marked_codec
from linksift._read.reading import Reading

_BLOCK = 1 << 18
_HEAD = 1 << 12
_SAMPLED_LINES = 500

_LINE = re.compile(rb"[^\0-\x1f]{1,300}+")
_BEYOND_ASCII = re.compile(rb"[\x80-\xff]++")
# A run that is UTF-8, and not by chance as ß” and é » are in Windows-1252.
_UTF8_RUN = re.compile(
    rb"(?=[\xc2-\xf4])(?<![\x80-\xff])(?!(?:[\xc6-\xdf].|[\xe3-\xef]\xa0\xbb)(?![\x80-\xff]))"
    rb"(?>(?:[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3})+)"
    rb"(?![\x80-\xff])"
)
# PowerShell's >> appends UTF-16 to a file in any encoding, and other programs do the reverse.
_WIDE_IN_NARROW = re.compile(r"(?>(?:[^\0]\0){8,})")
_NARROW_IN_WIDE = re.compile(rb"://[a-z]{3}|@[a-z0-9-]{3,}+\.[a-z]{2}")


def choose_codec(head: bytes, override: str | None, declared: str | None = None) -> str | None:
    """The codec for a text that starts so. None means UTF-8 as far as it is, and else a guess."""
    if marked := marked_codec(head):
        return None if marked == "utf-8" else marked
    if override and override not in ("utf-16", "utf-32"):
        return override
    unmarked = guessed_codec(head) if b"\0" in head else ""
    if override:
        return unmarked if unmarked.startswith(override) else f"{override}-le"
    if is_wide(unmarked):
        return unmarked
    codec = declared_codec(declared)
    # A declaration that could be read as ASCII is not in UTF-16, and one often outlives
    # the file's conversion to UTF-8.
    if codec == "utf-8" or is_wide(codec) or (not head.isascii() and _is_utf8(head)):
        return None
    return codec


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
    """Gives text with \\n line ends and no NULs. A guess looks at ``whole`` if that is given."""

    def __init__(self, codec: str | None, reading: Reading, whole: bytes = b"") -> None:
        self._codec = codec
        self._reading = reading
        self._whole = whole
        self._guess = ""
        self._decoder = codecs.getincrementaldecoder(codec)("replace") if codec else None
        self._has_utf8 = False
        if not reading.guessed:
            reading.encoding = codec or "utf-8"

    def decode(self, data: bytes) -> str:
        return "".join(self.stream([data]))

    def stream(self, chunks: Iterable[bytes]) -> Iterator[str]:
        """How the bytes are cut into chunks changes nothing, but for a pause in a pipe."""
        is_first, after_return = True, False
        for block, is_last in self._blocks(chunks):
            text = self._named(block, is_last) if self._codec else self._unnamed(block, is_last)
            if not text:
                yield text
                continue
            if is_first:
                text, is_first = text.removeprefix("\ufeff"), False
            # UTF-8 has these two only as themselves, and bytes are searched several times as fast.
            is_utf8 = not (self._codec or self._guess)
            if b"\0" in block if is_utf8 else "\0" in text:
                text = _WIDE_IN_NARROW.sub(self._lost_if_wide, text).replace("\0", " ")
            if after_return:
                text = text.removeprefix("\n")
            after_return = text.endswith("\r")
            if b"\r" in block if is_utf8 else "\r" in text:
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

    def _named(self, block: bytes, is_last: bool) -> str:
        assert self._decoder
        text = self._decoder.decode(block, is_last)
        if LOST in text:
            self._lose("wrong_characters", encoding=self._codec or self._guess)
        if is_wide(self._codec) and _NARROW_IN_WIDE.search(block):
            self._lose("mixed_encodings")
        return text

    def _unnamed(self, block: bytes, is_last: bool) -> str:
        try:
            text = block.decode()
        except UnicodeDecodeError:
            text = self._not_utf8(block, is_last)
        else:
            self._has_utf8 |= not text.isascii()
        if self._has_utf8 and self._guess:
            self._lose("mixed_encodings")
        return text

    def _not_utf8(self, block: bytes, is_last: bool) -> str:
        others = _UTF8_RUN.split(block)
        if len(others) > 1 and 2 * (len(others) - 1) >= len(_BEYOND_ASCII.findall(block)):
            self._lose("mixed_encodings")
            return block.decode(errors="replace")
        if not self._guess:
            self._guess = _guess_for(self._whole or block)
            self._decoder = codecs.getincrementaldecoder(self._guess)("replace")
            self._reading.encoding, self._reading.guessed = self._guess, True
        # Where a character takes two bytes, many are valid UTF-8 by chance.
        if len(others) == 1 or len(b"\xc3\xa9".decode(self._guess, "replace")) == 1:
            return self._named(block, is_last)
        self._lose("mixed_encodings")
        return LOST.join(other.decode(self._guess, "replace") for other in others)

    def _lost_if_wide(self, run: re.Match[str]) -> str:
        if run[0][::2].isalnum():
            return run[0]  # short fields that NULs separate
        self._lose("mixed_encodings")
        return run[0].replace("\0", LOST)

    def _lose(self, code: str, **values: object) -> None:
        self._reading.warn(code, **values)
        self._reading.lost_characters = True


def _guess_for(data: bytes) -> str:
    """Only the lines with more than ASCII are evidence, and they may lie deep in the data."""
    lines = (found[0] for found in _LINE.finditer(data) if not found[0].isascii())
    codec = guessed_codec(b"\n".join(islice(lines, _SAMPLED_LINES)))
    return WESTERN if codec.startswith("utf-") else codec


def _is_utf8(head: bytes) -> bool:
    try:
        codecs.getincrementaldecoder("utf-8")().decode(head, final=len(head) < _HEAD)
    except UnicodeDecodeError:
        return False
    return True
