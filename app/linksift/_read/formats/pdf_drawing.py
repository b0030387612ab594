"""PDF: follow a page's drawing instructions to learn which text is drawn where."""

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from math import hypot
from statistics import fmean
from typing import Any, NamedTuple
from unicodedata import east_asian_width

from pypdf import PageObject
from pypdf.errors import LimitReachedError
from pypdf.generic import ContentStream, StreamObject
from pypdf.generic._font import Font  # pypdf has no public way to the widths of glyphs

# An em is the size of the font. Letters further apart than this are cells of a table.
WIDEST_LETTER_SPACING = 1.2  # em
# Fewer evenly spaced glyphs may be the end of a word, a one-letter word and the start of the next.
SHORTEST_SPACED_WORD = 4
# Hebrew, Arabic and their neighbours, less the digits, which run from left to right.
RIGHT_TO_LEFT = "\u0590-\u065f\u066d-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"

_WORD_GAP = 0.11  # em: nearly half of a narrow space, and more than kerning
_FIXED_PITCH_WORD_GAP = 0.2  # em: spaces are wider, and TeX stretches links at their punctuation
_SLIGHT_SPACING = 0.1  # em: character spacing that cannot be taken for a word gap
_USUAL_WIDTH = 0.5  # em, of a Latin letter
_GUESS_ERROR = 0.4  # of the width, as in a word of narrow letters
# Forms that draw each other many times would otherwise take exponential time.
_MOST_REDRAWN_BYTES = 5_000_000
_FORM_OVERHEAD = 200  # bytes that take about as long as opening a form
_DEEPEST_FORM = 100  # well inside Python's recursion limit

_TEXT_OR_FORM = re.compile(rb"T[jJ]|Do|['\"]")
_CID_RANGE = re.compile(rb"(?im)^<([0-9a-f]{2})> ?(?:<([0-9a-f]{2})> ?)?([0-9]{1,5})\b")
_HAS_RIGHT_TO_LEFT = re.compile(f"[{RIGHT_TO_LEFT}]").search

# ISO 32000 8.3.4, with points and directions as complex numbers: x axis, y axis, origin.
_Matrix = tuple[complex, complex, complex]
_IDENTITY: _Matrix = (1, 1j, 0)


class Piece(NamedTuple):
    """Glyphs drawn in one go. Points and lengths are in the units of the page."""

    text: str
    glyphs: int
    start: complex
    end: complex
    direction: complex  # of length 1
    height: float  # of an em
    em: float  # along the line, so narrower in condensed text
    word_gap: float  # the least that parts two words
    letter_spacing: float  # between its own glyphs, if more than slight
    doubt: float  # how far before `end` it may really end, if the font has no widths


def drawn_pieces(page: PageObject) -> list[Piece]:
    """The page's text, in the order of drawing."""
    resources = page.get_inherited("/Resources")
    resources = None if resources is None else resources.get_object()
    if not isinstance(resources, dict) or not resources or "/Contents" not in page:
        return []
    contents = page["/Contents"]
    if not isinstance(contents, list | StreamObject):
        return []
    painter = _Painter(page)
    painter.run(painter.parse(contents).operations, resources)
    return painter.pieces


class _Glyphs(dict[str, tuple[str, float]]):
    """A font: for each character code, its text and its width (ISO 32000 9.2.4)."""

    def __init__(self, font: Font, resource: Any = None) -> None:
        self._font = font
        self._widths = {
            code: _number(width) / 1000 for code, width in font.character_widths.items()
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
        widths = set(self._widths.values()) - {0}
        fixed_pitch = len(widths) == 1 and max(widths) < self.em
        self.word_gap = _FIXED_PITCH_WORD_GAP if fixed_pitch else _WORD_GAP

    def _read_composite(self, resource: Any) -> None:
        """Widths are listed by CID (9.7.4.3), which pypdf takes to equal the code."""
        cmap = _entry(resource, "/Encoding")
        if isinstance(cmap, StreamObject):
            self.vertical = _entry(cmap, "/WMode") == 1
            cids = _single_byte_cids(cmap.get_data().replace(b"\r", b"\n"))
            self._widths = {code: self._widths[cid] for code, cid in cids if cid in self._widths}
            self.width_is_guess = not self._widths
        else:
            self.vertical = str(cmap).endswith("-V")
            self.width_is_guess = not str(cmap).startswith("/Identity")
        descendants = _entry(resource, "/DescendantFonts")
        if isinstance(descendants, list) and descendants:
            self._default_width = _number(_entry(descendants[0].get_object(), "/DW"), 1000) / 1000

    def _read_type3(self, resource: Any) -> None:
        """Its glyphs have units of their own (9.6.5), so the font size need not be the em."""
        widths, first = _entry(resource, "/Widths"), int(_number(_entry(resource, "/FirstChar")))
        if isinstance(widths, list):  # pypdf leaves them out if it does not know a glyph's name
            unit = abs(_matrix(_entry(resource, "/FontMatrix"))[0].real)
            listed = zip(range(max(first, 0), 256), widths, strict=False)
            self._widths = {chr(code): _number(width) * unit for code, width in listed}
        if visible := [width for width in self._widths.values() if width > 0]:
            self.width_is_guess = False
            if not _USUAL_WIDTH / 2 <= (mean := fmean(visible)) <= _USUAL_WIDTH * 2:
                self.em = mean / _USUAL_WIDTH

    def __missing__(self, code: str) -> tuple[str, float]:
        text = "".join(self._font.get_unicode_characters(code))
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


def _single_byte_cids(cmap: bytes) -> Iterator[tuple[str, str]]:
    """Codes with their CIDs (ISO 32000 9.7.5.3). pypdf splits no others in an embedded CMap."""
    for found in islice(_CID_RANGE.finditer(cmap), 256):
        first, last, cid = int(found[1], 16), int(found[2] or found[1], 16), int(found[3])
        for code in range(first, last + 1):
            yield chr(code), chr(cid + code - first)


def _stand_in_font(characters: str) -> _Glyphs:
    return _Glyphs(Font("Unknown", encoding=dict(enumerate(characters))))


@dataclass(slots=True)
class _State:
    """What q saves and Q restores (ISO 32000 8.4.2, 9.3.1)."""

    font: _Glyphs
    size: float = 12
    matrix: _Matrix = _IDENTITY
    character_spacing: float = 0
    word_spacing: float = 0
    scaling: float = 1
    leading: float = 0
    rise: float = 0


@dataclass(slots=True)
class _Content:
    operations: list[tuple[Any, bytes]] = field(default_factory=list)
    size: int = 0


class _Painter:
    def __init__(self, page: PageObject) -> None:
        self.pieces: list[Piece] = []
        self._pdf = page.pdf
        self._state = _State(_stand_in_font(bytes(range(256)).decode("cp1252", "replace")))
        self._text_matrix = self._line_matrix = _IDENTITY
        # By id(), which is safe because the reader keeps every object that it has read.
        self._fonts: dict[int, _Glyphs] = {}
        self._forms: dict[int, _Content] = {}
        self._open_forms: set[int] = set()
        self._redrawn_bytes = 0

    def parse(self, stream: Any) -> _Content:
        content = ContentStream(stream, self._pdf, "bytes")
        data = content.get_data()
        return _Content(content.operations, len(data)) if _TEXT_OR_FORM.search(data) else _Content()

    def run(self, operations: list[tuple[Any, bytes]], resources: Any) -> None:
        saved: list[_State] = []
        for operands, operator in operations:
            state = self._state
            match operator, operands:
                case b"TJ", [list(parts), *_]:
                    self._show(parts)
                case b"Tj", [bytes(string), *_]:
                    self._show([string])
                case b"Td", [x, y, *_]:
                    self._next_line(_number(x), _number(y))
                case b"Tm", _:
                    self._text_matrix = self._line_matrix = _matrix(operands)
                case b"BT", _:
                    self._text_matrix = self._line_matrix = _IDENTITY
                case b"Tf", [str(name), *rest]:
                    state.font = self._font(_entry(_entry(resources, "/Font"), name))
                    state.size = _number(rest[0], state.size) if rest else state.size
                case b"q", _:
                    saved.append(replace(state))
                case b"Q", _ if saved:
                    self._state = saved.pop()
                case b"cm", _:
                    state.matrix = _multiply(_matrix(operands), state.matrix)
                case b"TD", [x, y, *_]:
                    state.leading = -_number(y)
                    self._next_line(_number(x), _number(y))
                case b"T*", _:
                    self._next_line(0, -state.leading)
                case b"'", _:
                    self._next_line(0, -state.leading)
                    self._show(operands[:1])
                case b'"', [word_spacing, character_spacing, string, *_]:
                    state.word_spacing = _number(word_spacing)
                    state.character_spacing = _number(character_spacing)
                    self._next_line(0, -state.leading)
                    self._show([string])
                case b"Tc", [value, *_]:
                    state.character_spacing = _number(value)
                case b"Tw", [value, *_]:
                    state.word_spacing = _number(value)
                case b"Tz", [value, *_]:
                    state.scaling = _number(value, 100) / 100
                case b"TL", [value, *_]:
                    state.leading = _number(value)
                case b"Ts", [value, *_]:
                    state.rise = _number(value)
                case b"Do", [str(name), *_]:
                    try:
                        self._draw_form(name, resources)
                    except MemoryError:
                        raise
                    except Exception:  # damage comes as any type; the rest of the page still counts
                        _report_lost_form()

    def _font(self, resource: Any) -> _Glyphs:
        if id(resource) not in self._fonts:
            try:
                font = _Glyphs(Font.from_font_resource(resource), resource)
            except (AttributeError, TypeError):  # missing or malformed
                font = _stand_in_font("\ufffd" * 256)
            self._fonts[id(resource)] = font
        return self._fonts[id(resource)]

    def _draw_form(self, name: str, resources: Any) -> None:
        """ISO 32000 8.10.1."""
        form = resources["/XObject"][name]
        key = id(form)
        if form["/Subtype"] == "/Image" or not isinstance(form, StreamObject):
            return
        if key in self._open_forms:  # it draws itself
            return
        if key not in self._forms:
            self._forms[key] = _Content()  # a damaged form is not parsed twice
            self._forms[key] = self.parse(form)
        elif size := self._forms[key].size:
            self._redrawn_bytes += size + _FORM_OVERHEAD
            if self._redrawn_bytes > _MOST_REDRAWN_BYTES:
                raise LimitReachedError("forms are drawn too often")
        if len(self._open_forms) >= _DEEPEST_FORM:
            raise LimitReachedError("forms are nested too deeply")
        outer = self._state, self._text_matrix, self._line_matrix
        matrix = _multiply(_matrix(_entry(form, "/Matrix")), self._state.matrix)
        self._state = replace(self._state, matrix=matrix)
        self._open_forms.add(key)
        try:
            self.run(self._forms[key].operations, _entry(form, "/Resources") or resources)
        finally:
            self._open_forms.remove(key)
            self._state, self._text_matrix, self._line_matrix = outer

    def _next_line(self, x: float, y: float) -> None:
        x_axis, y_axis, origin = self._line_matrix
        self._text_matrix = self._line_matrix = x_axis, y_axis, origin + x * x_axis + y * y_axis

    def _show(self, parts: list[Any]) -> None:
        """Draw strings and move by the numbers between them (ISO 32000 9.4.3, 9.4.4)."""
        state, font = self._state, self._state.font
        size = state.size or 1  # text of no size is hidden, but it is text
        x_axis, y_axis, origin = _multiply(self._text_matrix, state.matrix)
        origin += state.rise * y_axis
        # From here on, lengths are in units of the font size, and `step` is one of them.
        sign = -1 if font.vertical else 1
        step, across = (-y_axis, x_axis) if font.vertical else (x_axis * state.scaling, y_axis)
        step *= size
        length = hypot(step.real, step.imag)
        direction = step / length if length else 1
        em = length * font.em or 1
        height = abs((across / direction).imag * size) * font.em if direction else em
        word_gap = font.word_gap * em
        spacing = sign * state.character_spacing / size
        word_spacing = sign * state.word_spacing / size if font.has_word_spacing else 0
        spacing_in_ems = spacing / font.em
        slight = abs(spacing_in_ems) < _SLIGHT_SPACING
        letter_spacing = spacing * length if spacing_in_ems >= _SLIGHT_SPACING else 0
        joint = " " if spacing_in_ems > WIDEST_LETTER_SPACING else ""
        pen, count = 0.0, len(self.pieces)
        for part in parts:
            if isinstance(part, int | float):
                pen -= sign * part / 1000
            elif isinstance(part, bytes) and part:
                for codes in _strings(part, font, letter_spacing):
                    texts, widths = zip(*map(font.__getitem__, codes), strict=True)
                    start = origin + pen * step
                    pen += sum(widths) + spacing * len(codes) + word_spacing * codes.count(" ")
                    end = origin + (pen if slight else pen - spacing) * step
                    self.pieces.append(
                        Piece(
                            joint.join(texts),
                            len(codes),
                            start,
                            end,
                            direction,
                            height,
                            em,
                            word_gap,
                            letter_spacing if len(codes) > 1 and not joint else 0,
                            0,
                        )
                    )
        if font.width_is_guess and len(self.pieces) > count:
            # Errors add up from one move to a known place, and show only at the next.
            run = abs(self._text_matrix[2] - self._line_matrix[2]) / (
                abs(self._text_matrix[0]) or 1
            )
            doubt = _GUESS_ERROR * (run / abs(size) + abs(pen)) * length
            self.pieces[-1] = self.pieces[-1]._replace(doubt=doubt)
        x_axis, y_axis, origin = self._text_matrix
        step = -y_axis if font.vertical else x_axis * state.scaling
        self._text_matrix = x_axis, y_axis, origin + pen * size * step


def _strings(string: bytes, font: _Glyphs, letter_spacing: float) -> list[str]:
    """Some programs draw no space, but set character spacing for the letters on either side."""
    codes = font.decode(string)
    short = letter_spacing and len(codes) < SHORTEST_SPACED_WORD
    if short and all(font[code][0] != " " for code in codes):
        return list(codes)
    return [codes] if codes else []


def _report_lost_form() -> None:
    """In pypdf's own words and log, where the caller listens for lost text."""
    logging.getLogger("pypdf").warning("Impossible to decode XFormObject")


def _entry(dictionary: Any, key: str) -> Any:
    """Unlike `get`, indexing follows references."""
    return dictionary[key] if isinstance(dictionary, dict) and key in dictionary else None


def _number(value: Any, default: float = 0) -> float:
    if not isinstance(value, int | float) and hasattr(value, "get_object"):
        value = value.get_object()
    return float(value) if isinstance(value, int | float) else default


def _matrix(values: Any) -> _Matrix:
    if not isinstance(values, list) or len(values) < 6:
        return _IDENTITY
    a, b, c, d, e, f = map(_number, values[:6])
    return complex(a, b), complex(c, d), complex(e, f)


def _multiply(inner: _Matrix, outer: _Matrix) -> _Matrix:
    x_axis, y_axis, origin = outer
    x, y, at = inner
    return (
        x.real * x_axis + x.imag * y_axis,
        y.real * x_axis + y.imag * y_axis,
        at.real * x_axis + at.imag * y_axis + origin,
    )
