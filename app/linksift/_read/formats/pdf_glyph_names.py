"""PDF: the text of glyphs in older fonts, which have names and no table of characters.

pypdf reads the encoding inside a compact font (Adobe Technical Note 5176) only with fontTools,
which is larger than all the rest of this reader.
"""

import re
from collections.abc import Iterator
from io import BytesIO
from itertools import islice, pairwise

from pypdf._codecs import adobe_glyphs

# The standard glyphs, by their string ids. The others before 391 are small capitals and the like.
_LATIN = (
    "".join(map(chr, range(32, 127))).replace("'", "’").replace("`", "‘")
    + "¡¢£⁄¥ƒ§¤'“«‹›ﬁﬂ–†‡·¶•‚„”»…‰¿`´ˆ˜¯˘˙¨˚¸˝˛ˇ—ÆªŁØŒºæıłøœß¹¬µ™Ð½±Þ¼÷¦°þ¾²®−ð×³©"
    + "ÁÂÄÀÅÃÇÉÊËÈÍÎÏÌÑÓÔÖÒÕŠÚÛÜÙÝŸŽáâäàåãçéêëèíîïìñóôöòõšúûüùýÿž"
)
_STANDARD = dict(enumerate(_LATIN, 1)) | dict(enumerate("0123456789", 239))
_STANDARD |= dict(enumerate("ﬀﬃﬄ", 266))
_FIRST_OWN_STRING = 391
_CHARSET, _ENCODING, _GLYPHS = b"\x0f", b"\x10", b"\x11"
_TOKEN = re.compile(
    rb"\x1c..|\x1d....|\x1e[^\x0f\x1f/?O_o\x7f\x8f\x9f\xaf\xbf\xcf\xdf\xef\xff]*+.?"
    rb"|[\x0c\xf7-\xfe].|.",
    re.S,
)
_TEX_LIGATURES = dict(enumerate("ﬀﬁﬂﬃﬄ", 11)) | dict(enumerate("ﬀﬁﬂﬃﬄ", 27))  # OT1 and T1


def glyph_text(name: str, code: int) -> str:
    """For a name such as f_f or one.oldstyle, or one that only repeats the code. Else nothing."""
    if name in (chr(code), f"#{code:02X}") or name.lstrip("acCG") in (str(code), f"{code:02X}"):
        return _TEX_LIGATURES.get(code, chr(code))
    return _named(name)


def _named(name: str) -> str:
    parts = [adobe_glyphs.get(f"/{part}", "") for part in name.partition(".")[0].split("_")]
    return "".join(parts) if all(parts) else ""


def compact_font_encoding(program: bytes) -> dict[int, str]:
    """The text for each code, if the font has an encoding of its own."""
    font = BytesIO(program)
    font.seek(program[2])
    _names, (settings, *_), strings = _index(font), _index(font), _index(font)
    offsets = _offsets(settings)
    if offsets.get(_ENCODING, 0) < 2:  # a predefined one
        return {}
    font.seek(offsets[_GLYPHS])
    count = min(_number(font, 2) - 1, 256)  # the first glyph stands for a missing one
    font.seek(offsets.get(_CHARSET, 0))
    listed = _ranges(font, 2, _number(font), count) if font.tell() > 2 else range(1, count + 1)
    ids = [*islice(listed, count)]
    font.seek(offsets[_ENCODING])
    form = _number(font)
    codes = [*_ranges(font, 1, form & 1, _number(font))]
    by_code = dict(zip(codes, ids, strict=False))
    for _ in range(_number(font) if form & 0x80 else 0):  # further codes for the same glyphs
        code = _number(font)
        by_code[code] = _number(font, 2)
    own = dict(enumerate(strings, _FIRST_OWN_STRING))
    texts = (
        (code, _STANDARD.get(id) or _named(own.get(id, b"").decode("latin-1")))
        for code, id in by_code.items()
    )
    return {code: text for code, text in texts if text}


def _number(font: BytesIO, size: int = 1) -> int:
    return int.from_bytes(font.read(size))


def _index(font: BytesIO) -> list[bytes]:
    if not (count := _number(font, 2)):
        return []
    size = _number(font)
    ends = [_number(font, size) for _ in range(count + 1)]
    return [font.read(max(0, end - start)) for start, end in pairwise(ends)]


def _offsets(settings: bytes) -> dict[bytes, int]:
    """For each operator, the number before it, if that is a whole one above zero."""
    offsets = {}
    for value, operator in pairwise(_TOKEN.findall(settings)):
        if value[0] in (28, 29):
            offsets[operator] = int.from_bytes(value[1:])
        else:
            offsets[operator] = int.from_bytes(value) - (139 if len(value) == 1 else 0xF700 - 108)
    return offsets


def _ranges(font: BytesIO, size: int, length_size: int, rows: int) -> Iterator[int]:
    """Each row has a number, and then how many more follow it."""
    for _ in range(rows):
        first = _number(font, size)
        yield from range(first, first + _number(font, length_size) + 1)
