"""Rich Text Format.

Only striprtf's tables are used. Its own reader drops headers, footnotes, text boxes and most
hyperlink fields, and keeps tracked deletions.
"""

import re
from dataclasses import dataclass, replace

from striprtf.striprtf import charset_map, destinations, specialchars

from linksift._document import Document, Escapes, Role
from linksift._read.builder import TextBuilder
from linksift._read.charsets import WESTERN, declared_codec
from linksift._read.compose import joined, marked
from linksift._read.decoding import decode_part
from linksift._read.reading import Reading, Unreadable
from linksift._read.targets import field_target

_TOKEN = re.compile(
    rb"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'([0-9a-fA-F]{2})|\\(.)|([{}])|([^\\{}\r\n]+)", re.S
)
_MAX_NESTING = 1000
_ASIDE = re.compile(r"(?:header|footer)[flr]?|footnote|annotation|shptxt")
_HOLDS_TEXT = {"shp", "shpgrp", "shpinst", "ud", "object", "result"}
_CHARACTERS = {**specialchars, "-": "", "_": "-", "column": "\n", "chftn": " "}
_CHARACTERS |= {"nestcell": "\t", "nestrow": "\n"}


@dataclass
class _Group:
    out: TextBuilder
    place: str = "text"  # or "skip", "fonts", "instruction"
    font: int | None = None
    fallback_size: int = 1  # characters that follow each \u for readers without Unicode
    deleted: bool = False
    starred: bool = False
    is_field: bool = False


def read_rtf(data: bytes, reading: Reading) -> Document:
    document, end = _RtfReader(reading).read(data)
    document = marked(document, Role.DECODED, Escapes.BACKSLASHES)
    # A note may only start with RTF. Programs pad their own files with white space or NULs.
    rest = data[end:].strip(b"\0\t\n\r }")
    return joined([document, decode_part(rest, reading)], "\n") if rest else document


class _RtfReader:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._group = _Group(TextBuilder(reading))
        self._outer: list[_Group] = []
        self._codec = WESTERN
        self._font_codecs: dict[int | None, str | None] = {}
        self._default_font: int | None = None
        self._bytes = bytearray()
        self._to_skip = 0
        self._high_surrogate = ""
        self._instruction: list[str] = []

    def read(self, data: bytes) -> tuple[Document, int]:
        """The document, and where in the data it ends."""
        position = data.index(b"{")
        while token := _TOKEN.search(data, position):
            position = token.end()
            word, number, code, symbol, brace, text = token.groups()
            if code or text:
                run = text or bytes([int(code, 16)])
                if self._group.place in ("text", "instruction"):
                    self._bytes += run[self._to_skip :]
                self._to_skip = max(0, self._to_skip - len(run))
                continue
            self._flush()
            self._to_skip = 0
            if brace == b"{":
                self._open()
            elif brace:
                self._close()
                if not self._outer:
                    return self._group.out.finish(), position
            elif word == b"bin":
                position += max(0, int(number or 0))
            else:
                self._control((word or symbol).decode("latin-1"), int(number) if number else None)
        raise Unreadable("damaged")

    def _open(self) -> None:
        if len(self._outer) > _MAX_NESTING:
            raise Unreadable("damaged")
        self._outer.append(self._group)
        self._group = replace(self._group, starred=False, is_field=False)

    def _close(self) -> None:
        inner, outer = self._group, self._outer.pop()
        self._group = outer
        if inner.out is not outer.out:
            outer.out.add_aside(inner.out.finish())
        elif inner.place == "instruction" and outer.place != "instruction":
            if target := field_target("".join(self._instruction)):
                outer.out.open_link(target)
            self._instruction.clear()
        elif inner.is_field:
            outer.out.close_link()

    def _control(self, word: str, number: int | None) -> None:
        group = self._group
        starred, group.starred = group.starred, word == "*"
        if group.place == "skip" or word == "*":
            return
        if word == "f":
            group.font = number
        elif word == "fcharset" and number:  # 0 is the document's own code page
            self._font_codecs[group.font] = declared_codec(charset_map.get(number))
        elif group.place == "fonts":
            return
        elif word == "fonttbl":
            group.place = "fonts"
        elif word == "fldinst":
            group.place = "instruction"
        elif _ASIDE.fullmatch(word):
            group.out = TextBuilder(self._reading)
        elif word not in _HOLDS_TEXT and (starred or word in destinations):
            group.place = "skip"
        else:
            self._text_control(word, number)

    def _text_control(self, word: str, number: int | None) -> None:
        group = self._group
        if word == "u" and number is not None:
            self._write_code_unit(chr(number % 0x10000))
            self._to_skip = group.fallback_size
        elif word == "uc":
            group.fallback_size = max(0, number or 0)
        elif word == "ansicpg":
            self._codec = declared_codec(f"cp{number}") or WESTERN
        elif word == "deff":
            self._default_font = group.font = number
        elif word == "plain":
            group.font, group.deleted = self._default_font, False
        elif word == "deleted":
            group.deleted = number != 0
        elif word == "field":
            group.is_field = True
        elif word == "super":
            group.out.gap()
        elif word == "intbl" and not group.out.in_cell:
            group.out.start_cell()
        elif word == "cell" and group.out.in_cell:
            group.out.start_cell()  # a row's later cells need not repeat \intbl
        elif word == "cell":
            self._write("\t")
        elif word == "row" and group.out.in_cell:
            group.out.end_row(drop_empty_cell=True)
        elif word in ("par", "row", "\n", "\r"):
            group.out.end_line()
        elif word in _CHARACTERS:
            self._write(_CHARACTERS[word])

    def _write_code_unit(self, unit: str) -> None:
        """\\u gives UTF-16, so a character may take two."""
        high, self._high_surrogate = self._high_surrogate, ""
        if "\ud800" <= unit < "\udc00":
            self._high_surrogate = unit
        else:
            self._write((high + unit).encode("utf-16", "surrogatepass").decode("utf-16", "replace"))

    def _flush(self) -> None:
        if self._bytes:
            codec = self._font_codecs.get(self._group.font) or self._codec
            self._write(self._bytes.decode(codec, "replace"))
            self._bytes.clear()

    def _write(self, text: str) -> None:
        if self._group.deleted:
            return
        if self._group.place == "instruction":
            self._instruction.append(text)
        else:
            self._group.out.write(text)
