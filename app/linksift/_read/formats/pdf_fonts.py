"""PDF: the text and the width of each glyph in a font."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from statistics import fmean
from typing import Any
from unicodedata import east_asian_width, normalize

from pypdf.generic import StreamObject
from pypdf.generic._font import Font  # pypdf has no public way to the widths of glyphs

from linksift._read.formats.pdf_glyph_names import compact_font_encoding, glyph_text
from linksift._read.formats.pdf_objects import as_matrix, as_number, entry

# Hebrew, Arabic and their neighbours, less the digits, which run from left to right.
RIGHT_TO_LEFT = "\u0590-\u065f\u066d-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_WORD_GAP = 0.11  # em: nearly half of a narrow space, and more than kerning
_FIXED_PITCH_WORD_GAP = 0.2  # em: spaces are wider, and TeX stretches links at their punctuation
_USUAL_WIDTH = 0.5  # em, of a Latin letter
_CID_RANGE = re.compile(rb"(?im)^<([0-9a-f]{2})> ?(?:<([0-9a-f]{2})> ?)?([0-9]{1,5})\b")
_HAS_RIGHT_TO_LEFT = re.compile(f"[{RIGHT_TO_LEFT}]").search


class Glyphs(dict[str, tuple[str, float]]):
    """A font: for each character code, its text and its width (ISO 32000 9.2.4)."""

    def __init__(self, font: Font, resource: Any = None) -> None:
        self._font = font
        self._widths = {
            code: as_number(width) / 1000 for code, width in font.character_widths.items()
        }
        self._default_width = self._widths.pop("default")
        self.decode = font.decode
        self.vertical = False
        self.has_word_spacing = font.encoding != "utf-16-be"  # 9.3.3: single-byte codes only
        self.width_is_guess = not self._widths
        self.em = 1.0
        if font.sub_type == "Type0":
            self._read_composite(resource)
        elif font.sub_type == "Type3":
            self._read_type3(resource)
        if isinstance(font.encoding, dict):
            _complete(font.encoding, resource)
        widths = set(self._widths.values()) - {0}
        fixed_pitch = len(widths) == 1 and max(widths) < self.em
        self.word_gap = _FIXED_PITCH_WORD_GAP if fixed_pitch else _WORD_GAP

    def _read_composite(self, resource: Any) -> None:
        """Widths are listed by CID (9.7.4.3), which pypdf takes to equal the code."""
        cmap = entry(resource, "/Encoding")
        if isinstance(cmap, StreamObject):
            self.vertical = entry(cmap, "/WMode") == 1
            cids = _single_byte_cids(cmap.get_data().replace(b"\r", b"\n"))
            self._widths = {code: self._widths[cid] for code, cid in cids if cid in self._widths}
            self.width_is_guess = not self._widths
        else:
            self.vertical = str(cmap).endswith("-V")
            self.width_is_guess = not str(cmap).startswith("/Identity")
        descendants = entry(resource, "/DescendantFonts")
        if isinstance(descendants, list) and descendants:
            self._default_width = as_number(entry(descendants[0].get_object(), "/DW"), 1000) / 1000

    def _read_type3(self, resource: Any) -> None:
        """Its glyphs have units of their own (9.6.5), so the font size need not be the em."""
        widths, first = entry(resource, "/Widths"), int(as_number(entry(resource, "/FirstChar")))
        if isinstance(widths, list):  # pypdf leaves them out if it does not know a glyph's name
            unit = abs(as_matrix(entry(resource, "/FontMatrix"))[0].real)
            listed = zip(range(max(first, 0), 256), widths, strict=False)
            self._widths = {chr(code): as_number(width) * unit for code, width in listed}
        if visible := [width for width in self._widths.values() if width > 0]:
            self.width_is_guess = False
            if not _USUAL_WIDTH / 2 <= (mean := fmean(visible)) <= _USUAL_WIDTH * 2:
                self.em = mean / _USUAL_WIDTH

    def __missing__(self, code: str) -> tuple[str, float]:
        text = _one_reading("".join(self._font.get_unicode_characters(code)))
        if self.vertical:
            width = 1.0  # the default of /DW2
        elif self.width_is_guess:
            width = 1.0 if text and east_asian_width(text[0]) in "WF" else _USUAL_WIDTH
        elif text == "\xad" and self.has_word_spacing and code not in self._widths:
            width = self._widths.get("-", self._default_width)  # Annex D: the same glyph
        else:
            width = self._widths.get(code, self._default_width)
        # A soft hyphen that takes up room is a hyphen for all to see.
        text = text.replace("\xad", "-" if width else "")
        if _HAS_RIGHT_TO_LEFT(text):
            text = text[::-1]  # a ligature's letters too must be in the order of the page
        self[code] = text, width
        return text, width


def _complete(encoding: dict[int, str], resource: Any) -> None:
    """Add the font's own encoding (9.6.6.1), and replace the names that pypdf leaves as text."""
    stated = entry(resource, "/Encoding")
    program = entry(entry(resource, "/FontDescriptor"), "/FontFile3")
    has_base = isinstance(stated, str) or entry(stated, "/BaseEncoding")
    if entry(program, "/Subtype") == "/Type1C" and not has_base:
        with suppress(LookupError, ValueError, OverflowError):  # damaged, so the standard applies
            own = compact_font_encoding(program.get_data())
            code = 0
            for each in entry(stated, "/Differences") or ():
                if isinstance(each, int):
                    code = each
                else:
                    own.pop(code, None)
                    code += 1
            encoding.update(own)
    for code, text in encoding.items():
        if len(text) > 1 and text[0] == "/":
            encoding[code] = glyph_text(text[1:], code) or text


def _one_reading(text: str) -> str:
    """For a glyph that several characters share, macOS lists them all, as if it were a ligature."""
    if len(set(text)) < 2:
        return text
    if text.isspace():
        return " "
    if not text.strip("-\xad\u2010\u2011"):
        return "-"
    return text[0] if len({normalize("NFKC", each) for each in text}) == 1 else text


def _single_byte_cids(cmap: bytes) -> Iterator[tuple[str, str]]:
    """Codes with their CIDs (ISO 32000 9.7.5.3). pypdf splits no others in an embedded CMap."""
    for found in islice(_CID_RANGE.finditer(cmap), 256):
        first, last, cid = int(found[1], 16), int(found[2] or found[1], 16), int(found[3])
        for code in range(first, last + 1):
            yield chr(code), chr(cid + code - first)


def stand_in_font(characters: str) -> Glyphs:
    return Glyphs(Font("Unknown", encoding=dict(enumerate(characters))))
