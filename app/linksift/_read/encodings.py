"""Choose a text encoding and decode with it, block by block."""

import codecs
import re
from collections.abc import Iterable, Iterator

from linksift._read.reading import Reading

FALLBACK = "windows-1252"
_BLOCK = 1 << 18

_MARKS = (  # UTF-32 first: its little-endian mark starts with UTF-16's
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
# Files that name one of these are written in its superset (WHATWG Encoding, section 4.2).
_SUPERSETS = {
    "ascii": FALLBACK,
    "iso8859-1": FALLBACK,
    "cp1252": FALLBACK,
    "iso8859-9": "cp1254",
    "tis-620": "cp874",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "big5": "cp950",
    "utf-8-sig": "utf-8",
}
_NOT_CHARSETS = {"idna", "punycode", "unicode-escape", "raw-unicode-escape", "undefined", "charmap"}
# Python leaves five bytes of Windows-1252 undefined; browsers read them as Latin-1.
_WESTERN = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256))
_ESCAPED_BYTES = {0xDC00 + byte: _WESTERN[byte] for byte in range(0x80, 0x100)}
# A word's last letter and the punctuation after it, like ß” or é », can be valid UTF-8 by chance.
_CHANCE_UTF8 = re.compile(
    rb"(?<=[A-Za-z])(?:[\xc6-\xdf]|[\xe0\xe1\xe3-\xef][\x85\x91-\x97\xa0\xab\xbb])"
    rb"[\x85\x91-\x97\xa0\xab\xae\xbb]"
)
_APPENDED_UTF16 = re.compile(rb"(?:\xff\xfe)?((?>(?:[^\0]\0){4,}))")


def check_encoding(label: str) -> str:
    """The codec to use for an encoding's name. Raise ValueError if there is none."""
    codec = find_codec(label)
    if codec is None:
        raise ValueError(f"unknown encoding {label!r}: use a name such as utf-8 or windows-1251")
    return codec


def find_codec(label: str | None) -> str | None:
    if not label:
        return None
    label = re.sub(r"^x-|(?<=8859-[68])-[ie]$", "", label.strip().lower())
    for spelling in (label, label.replace("windows-", "cp").replace("cp31j", "cp932")):
        try:
            name = codecs.lookup(spelling).name
            b"text".decode(name, "replace")  # refuses codecs such as hex and zlib
        except (LookupError, ValueError):
            continue
        return None if name in _NOT_CHARSETS else _SUPERSETS.get(name, name)
    return None


def is_wide(codec: str | None) -> bool:
    return codec is not None and codec.startswith(("utf-16", "utf-32"))


def marked_codec(head: bytes) -> str | None:
    return next((codec for mark, codec in _MARKS if head.startswith(mark)), None)


def unmarked_wide_codec(head: bytes) -> str | None:
    """UTF-16 or UTF-32, told by the zero bytes beside ASCII characters."""
    if b"\0" not in head or sum(map(len, re.findall(rb"[ -~]{16,}", head))) * 2 > len(head):
        return None
    best, most = None, 0
    for codec in ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"):
        text = head.decode(codec, "replace")
        plain = sum(map(len, re.findall(r"[\t\n\r -~]{4,}|\A[\t\n\r -~]+\Z", text)))
        odd = len(re.findall(r"[\0-\x08\x0e-\x1a\ufffd]", text.rstrip("\0\ufffd")))
        # Read with the wrong byte order, ASCII becomes CJK, so the orders never tie.
        if plain > most and odd * 50 <= len(text):
            best, most = codec, plain
    return best


def choose_codec(head: bytes, override: str | None, declared: str | None = None) -> str | None:
    """The codec for a text that starts so. None means UTF-8, else Windows-1252."""
    if marked := marked_codec(head):
        return None if marked == "utf-8" else marked
    if override in ("utf-16", "utf-32"):
        found = unmarked_wide_codec(head) or ""
        return found if found.startswith(override) else f"{override}-le"
    if codec := override or unmarked_wide_codec(head):
        return codec
    codec = find_codec(declared)
    # A declaration that could be read as ASCII is not in UTF-16, and one often outlives
    # the file's conversion to UTF-8.
    if codec == "utf-8" or is_wide(codec) or (not head.isascii() and _is_utf8(head)):
        return None
    return codec


def _is_utf8(head: bytes) -> bool:
    try:
        codecs.getincrementaldecoder("utf-8")().decode(head, final=len(head) < 4096)
    except UnicodeDecodeError:
        return False
    return True


def decode(data: bytes, reading: Reading, declared: str | None = None) -> str:
    """Decode one part of a file, such as a mail's body."""
    codec = find_codec(declared)
    if not is_wide(codec):
        override = None if is_wide(reading.override) else reading.override
        codec = choose_codec(data[:4096], override, declared)
    else:
        codec = choose_codec(data[:4096], codec)
    return "".join(decode_chunks([data], codec, reading))


def decode_chunks(chunks: Iterable[bytes], codec: str | None, reading: Reading) -> Iterator[str]:
    """Text with \\n line ends and no NULs. How the bytes are cut into chunks changes nothing."""
    if not reading.guessed:
        reading.encoding = codec or "utf-8"
    blocks = _blocks(chunks)
    texts: Iterator[str]
    if codec is None:
        texts = (_decode_utf8_or_western(block, reading) for block in blocks)
    elif codec == FALLBACK:
        texts = (_decode_western(block) for block in blocks)
    else:
        texts = _decode_with(codec, blocks, reading)
    after_return = False
    for number, text in enumerate(texts):
        if number == 0:
            text = text.removeprefix("\ufeff")
        if after_return:
            text = text.removeprefix("\n")
        after_return = text.endswith("\r")
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        yield text.replace("\0", " ")


def _blocks(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Cut after a line where there is one, and never inside a UTF-8 character."""
    rest = b""
    for chunk in chunks:
        rest += chunk
        start = 0
        while len(rest) - start > _BLOCK:
            end = rest.rfind(b"\n", start + _BLOCK // 2, start + _BLOCK) + 1
            if not end:
                ends = range(start + _BLOCK, start + _BLOCK - 4, -1)
                end = next((end for end in ends if rest[end] & 0xC0 != 0x80), ends[0])
            yield rest[start:end]
            start = end
        rest = rest[start:]
    yield rest


def _decode_western(data: bytes) -> str:
    return codecs.charmap_decode(data, "strict", _WESTERN)[0]


def _decode_utf8_or_western(block: bytes, reading: Reading) -> str:
    """Logs mix both, so only the bytes that are not UTF-8 are read as Windows-1252."""
    if b"\0" in block:  # PowerShell's >> appends UTF-16 to a file in any encoding
        block = _APPENDED_UTF16.sub(lambda run: run[1][::2], block)
    try:
        return block.decode()
    except UnicodeDecodeError:
        reading.encoding, reading.guessed = FALLBACK, True
    valid = block.decode("utf-8", "ignore")
    good = len(valid) - len(valid.encode("ascii", "ignore"))
    if not good:
        return _decode_western(block)
    if len(block) - len(valid.encode()) >= good:
        block = _CHANCE_UTF8.sub(lambda run: _decode_western(run[0]).encode(), block)
    return block.decode("utf-8", "surrogateescape").translate(_ESCAPED_BYTES)


def _decode_with(codec: str, blocks: Iterable[bytes], reading: Reading) -> Iterator[str]:
    def checked(text: str) -> str:
        if "\ufffd" in text:
            reading.warn(f"some characters are not valid {codec} and could not be read")
        return text

    decoder = codecs.getincrementaldecoder(codec)("replace")
    for block in blocks:
        yield checked(decoder.decode(block))
    yield checked(decoder.decode(b"", final=True))
