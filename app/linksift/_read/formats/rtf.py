"""Rich Text Format.

Only striprtf's tables are used. Its own reader drops headers, footnotes, text boxes and most
hyperlink fields, and keeps tracked deletions.
"""

import re
from dataclasses import dataclass, replace

from striprtf.striprtf import charset_map, destinations, specialchars

from linksift._document import Document, Escapes, Role
from linksift._read.builder import TextBuilder
from linksift._read.charsets import declared_codec
from linksift._read.compose import joined, marked
from linksift._read.decoding import decode_part
from linksift._read.formats.code_pages import ANSI, code_page_codec
from linksift._read.reading import Reading, Unreadable
from linksift._read.targets import field_target, with_anchor

_TOKEN = re.compile(
    rb"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'([0-9a-fA-F]{2})|\\(.)|([{}])|([^\\{}\r\n]+)", re.S
)
_MAX_NESTING = 1000
_ASIDE = re.compile(r"(?:header|footer)[flr]?|footnote|annotation|shptxt")
_HOLDS_TEXT = {"shp", "shpgrp", "shpinst", "ud", "object", "result"}
_FOR_OLD_READERS = {"shprslt", "nonshppict"}  # each repeats the shape before it
_LINK_PARTS = ("fldinst", "hlsrc", "hlloc")  # a field's instruction; a shape's target and anchor
# MS-OXRTFEX 2.2.3.1: the sign that mail was made from HTML or plain text is near its start.
_ORIGIN = re.compile(rb"\{\\rtf1(?:\s*+(?:\{|\\[a-z]++-?\d*+)){0,9}?\s*+\\from(html|text)")
_CHARACTERS = {**specialchars, "-": "", "_": "-", "column": "\n", "chftn": " "}
_CHARACTERS |= {"nestcell": "\t", "nestrow": "\n"}


@dataclass
class _Group:
    out: TextBuilder
    place: str = "text"  # or "skip", "repeat", "fonts", or one of _LINK_PARTS
    place_for_unicode: str = ""  # inside \upr, whose first version of a text is skipped
    font: int | None = None
    fallback_size: int = 1  # characters that follow each \u for readers without Unicode
    deleted: bool = False
    starred: bool = False
    role: str = ""  # "field", "fldinst" or "hl", for the group that has that word
    only_rtf: bool = False  # no part of the HTML that the document was made from


def read_rtf(data: bytes, reading: Reading) -> Document:
    document, end = _RtfReader(reading).read(data)
    document = marked(document, Role.DECODED, Escapes.BACKSLASHES)
    # A note may only start with RTF. Programs pad their own files with white space or NULs.
    rest = data[end:].strip(b"\0\t\n\r }")
    return joined([document, decode_part(rest, reading)], "\n") if rest else document


def mail_origin(data: bytes) -> str:
    """What a mail's RTF body was made from: "html", "text", or "" if it was written as RTF."""
    origin = _ORIGIN.match(data)
    return origin[1].decode() if origin else ""


def encapsulated_html(data: bytes, reading: Reading) -> str:
    return _HtmlReader(reading).read(data)[0].text


class _RtfReader:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._group = _Group(TextBuilder(reading))
        self._outer: list[_Group] = []
        self._codec = ANSI
        self._font_codecs: dict[int | None, str | None] = {}
        self._default_font: int | None = None
        self._bytes = bytearray()
        self._to_skip = 0
        self._high_surrogate = ""
        self._link_parts: dict[str, list[str]] = {}
        self._field_target: str | None = None

    def read(self, data: bytes) -> tuple[Document, int]:
        """The document, and where in the data it ends."""
        position = data.index(b"{")
        while token := _TOKEN.search(data, position):
            position = token.end()
            word, number, code, symbol, brace, text = token.groups()
            if code or text:
                run = text or bytes([int(code, 16)])
                if self._group.place == "text" or self._group.place in _LINK_PARTS:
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
        if not data.rstrip(b"\0\t\n\r ").endswith(b"}"):
            raise Unreadable("damaged")
        # Some writers miscount their braces. Or the file was cut just here.
        self._reading.warn("partly_damaged")
        while self._outer:
            self._close()
        return self._group.out.finish(), position

    def _open(self) -> None:
        if len(self._outer) > _MAX_NESTING:
            raise Unreadable("damaged")
        self._outer.append(self._group)
        self._group = replace(self._group, starred=False, role="")

    def _close(self) -> None:
        inner, outer = self._group, self._outer.pop()
        self._group = outer
        if inner.out is not outer.out:
            outer.out.add_aside(inner.out.finish())
        elif inner.role == "fldinst":
            if target := field_target(self._link_part("fldinst")):
                self._field_target = target
                outer.out.open_link(target)
        elif inner.role == "field":
            self._field_target = None
            outer.out.close_link()
        elif inner.role == "hl":
            target = with_anchor(self._link_part("hlsrc"), self._link_part("hlloc"))
            if target != self._field_target:  # a linked picture has its target in both
                aside = TextBuilder(self._reading)
                aside.open_link(target)
                outer.out.add_aside(aside.finish())

    def _link_part(self, name: str) -> str:
        return "".join(self._link_parts.pop(name, ())).strip()

    def _control(self, word: str, number: int | None) -> None:
        group = self._group
        starred, group.starred = group.starred, word == "*"
        if group.place == "repeat" or word == "*":
            return
        if word in _FOR_OLD_READERS:
            group.place = "repeat"
        elif word == "hl":
            group.place, group.role = "skip", word
        elif word in ("hlsrc", "hlloc"):  # they are among a shape's properties, which are skipped
            group.place = word
        elif word == "ud" and group.place_for_unicode:
            group.place, group.place_for_unicode = group.place_for_unicode, ""
        elif group.place != "skip":
            self._shown_control(word, number, starred=starred)

    def _shown_control(self, word: str, number: int | None, *, starred: bool) -> None:
        group = self._group
        if word == "f":
            group.font = number
        elif word == "fcharset" and number:  # 0 is the document's own code page
            self._font_codecs[group.font] = declared_codec(charset_map.get(number))
        elif group.place == "fonts":
            return
        elif word == "fonttbl":
            group.place = "fonts"
        elif word == "fldinst":
            # A field inside an instruction is a part of that instruction.
            group.place, group.role = word, "" if group.place == word else word
        elif word == "upr":
            group.place, group.place_for_unicode = "skip", group.place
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
            self._codec = code_page_codec(number) or ANSI
        elif word == "deff":
            self._default_font = group.font = number
        elif word == "plain":
            group.font, group.deleted = self._default_font, False
        elif word == "deleted":
            group.deleted = number != 0
        elif word == "field":
            group.role = word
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
        if self._group.place in _LINK_PARTS:
            self._link_parts.setdefault(self._group.place, []).append(text)
        else:
            self._group.out.write(text)


class _HtmlReader(_RtfReader):
    """Gives back the HTML that Outlook has stored inside RTF (MS-OXRTFEX 2.2.3.2)."""

    def _control(self, word: str, number: int | None) -> None:
        group = self._group
        if word == "htmlrtf":
            group.only_rtf = number != 0
        elif word == "htmltag":  # it is in the document's own code page, whatever the font
            group.place, group.font, group.only_rtf, group.starred = "text", None, False, False
        elif word in ("par", "line", "\n", "\r") and group.place == "text":
            self._write("\n")
        elif word in ("fldinst", "hl"):
            group.place = "repeat"
        elif word not in ("intbl", "cell", "row", "super"):  # the HTML has its own layout
            super()._control(word, number)

    def _write(self, text: str) -> None:
        if not self._group.only_rtf:
            super()._write(text)
