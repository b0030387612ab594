"""PDF: follow a page's drawing instructions to learn which text is drawn where."""

import re
from dataclasses import dataclass, field, replace
from math import hypot
from typing import Any, NamedTuple

from pypdf import PageObject
from pypdf.errors import LimitReachedError
from pypdf.generic import ContentStream, StreamObject
from pypdf.generic._font import Font  # pypdf has no public way to the widths of glyphs

from linksift._document import LOST
from linksift._read.formats.pdf_fonts import Glyphs, stand_in_font
from linksift._read.formats.pdf_objects import (
    IDENTITY,
    Matrix,
    as_matrix,
    as_number,
    entry,
    multiply,
)

# An em is the size of the font. Letters further apart than this are cells of a table.
WIDEST_LETTER_SPACING = 1.2  # em
# Fewer evenly spaced glyphs may be the end of a word, a one-letter word and the start of the next.
SHORTEST_SPACED_WORD = 4

_SLIGHT_SPACING = 0.1  # em: character spacing that cannot be taken for a word gap
_GUESS_ERROR = 0.4  # of the width, as in a word of narrow letters
# Forms that draw each other many times would otherwise take exponential time.
_MOST_REDRAWN_BYTES = 5_000_000
_FORM_OVERHEAD = 200  # bytes that take about as long as opening a form
_DEEPEST_FORM = 100  # well inside Python's recursion limit

_INVISIBLE = 3  # a mode of rendering text (ISO 32000 9.3.6)
_TEXT_OR_FORM = re.compile(rb"T[jJ]|Do|BI|['\"]")


class Fragment(NamedTuple):
    """Glyphs drawn in one go. Points and lengths are in the units of the page."""

    text: str
    glyphs: int
    start: complex
    end: complex
    direction: complex  # of length 1
    height: float  # of an em
    em: float  # along the line, so narrower in condensed text
    word_gap: float  # the least that separates two words
    letter_spacing: float  # between its own glyphs, if more than slight
    uncertainty: float  # how far before `end` it may really end, if the font has no widths
    texts: tuple[str, ...]  # of each glyph
    widths: tuple[float, ...]  # of each glyph, with no spacing
    unit: float  # of those widths


class Rule(NamedTuple):
    """A lone line or box."""

    corner: complex
    opposite: complex
    drawn_after: int  # this many fragments


@dataclass(slots=True)
class Drawing:
    """What a page draws."""

    fragments: list[Fragment] = field(default_factory=list)  # in the order of drawing
    rules: list[Rule] = field(default_factory=list)
    picture_area: float = 0
    has_invisible_text: bool = False
    is_damaged: bool = False


def drawing_of(page: PageObject) -> Drawing:
    resources = page.get_inherited("/Resources")
    contents = entry(page, "/Contents")
    if not isinstance(contents, list | StreamObject):
        return Drawing()
    painter = _Painter(page)
    painter.run(painter.parse(contents).operations, resources and resources.get_object())
    return painter.drawing


@dataclass(slots=True)
class _State:
    """What q saves and Q restores (ISO 32000 8.4.2, 9.3.1)."""

    font: Glyphs
    size: float = 12
    matrix: Matrix = IDENTITY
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
        self.drawing = Drawing()
        self._fragments = self.drawing.fragments
        self._pdf = page.pdf
        self._state = _State(stand_in_font(bytes(range(256)).decode("cp1252", "replace")))
        self._text_matrix = self._line_matrix = IDENTITY
        # By id(), which is safe because the reader keeps every object that it has read.
        self._fonts: dict[int, Glyphs] = {}
        self._forms: dict[int, _Content] = {}
        self._open_forms: set[int] = set()
        self._redrawn_bytes = 0

    def parse(self, stream: Any) -> _Content:
        content = ContentStream(stream, self._pdf, "bytes")
        data = content.get_data()
        return _Content(content.operations, len(data)) if _TEXT_OR_FORM.search(data) else _Content()

    def run(self, operations: list[tuple[Any, bytes]], resources: Any) -> None:
        saved: list[_State] = []
        for at, (operands, operator) in enumerate(operations):
            state = self._state
            match operator, operands:
                case b"TJ", [list(parts), *_]:
                    self._show(parts)
                case b"Tj", [bytes(string), *_]:
                    self._show([string])
                case b"Td", [x, y, *_]:
                    self._next_line(as_number(x), as_number(y))
                case b"Tm", _:
                    self._text_matrix = self._line_matrix = as_matrix(operands)
                case b"BT", _:
                    self._text_matrix = self._line_matrix = IDENTITY
                case b"Tf", [str(name), *rest]:
                    state.font = self._font(entry(entry(resources, "/Font"), name))
                    state.size = as_number(rest[0], state.size) if rest else state.size
                case b"q", _:
                    saved.append(replace(state))
                case b"Q", _ if saved:
                    self._state = saved.pop()
                case b"cm", _:
                    state.matrix = multiply(as_matrix(operands), state.matrix)
                case b"TD", [x, y, *_]:
                    state.leading = -as_number(y)
                    self._next_line(as_number(x), as_number(y))
                case b"T*", _:
                    self._next_line(0, -state.leading)
                case b"'", _:
                    self._next_line(0, -state.leading)
                    self._show(operands[:1])
                case b'"', [word_spacing, character_spacing, string, *_]:
                    state.word_spacing = as_number(word_spacing)
                    state.character_spacing = as_number(character_spacing)
                    self._next_line(0, -state.leading)
                    self._show([string])
                case b"Tc", [value, *_]:
                    state.character_spacing = as_number(value)
                case b"Tw", [value, *_]:
                    state.word_spacing = as_number(value)
                case b"Tz", [value, *_]:
                    state.scaling = as_number(value, 100) / 100
                case b"TL", [value, *_]:
                    state.leading = as_number(value)
                case b"Ts", [value, *_]:
                    state.rise = as_number(value)
                case b"Tr", [mode, *_]:
                    self.drawing.has_invisible_text |= mode == _INVISIBLE
                case b"S" | b"f" | b"f*", _:
                    self._draw_path(operations[max(0, at - 2) : at])
                case b"INLINE IMAGE", _:
                    self._draw_rule(0, 1 + 1j)  # dvips stretches one pixel
                    self._draw_picture()
                case b"Do", [str(name), *_]:
                    try:
                        self._draw_form(name, resources)
                    except MemoryError:
                        raise
                    except Exception:  # damage comes as any type; the rest of the page still counts
                        self.drawing.is_damaged = True

    def _draw_path(self, last_steps: list[tuple[Any, bytes]]) -> None:
        match last_steps:
            case [([x, y], b"m"), ([to_x, to_y], b"l")]:
                self._draw_rule(_point(x, y), _point(to_x, to_y))
            case [*_, ([x, y, width, height], b"re")]:
                self._draw_rule(_point(x, y), _point(x, y) + _point(width, height))

    def _draw_rule(self, *corners: complex) -> None:
        x_axis, y_axis, origin = self._state.matrix
        corner, opposite = (origin + each.real * x_axis + each.imag * y_axis for each in corners)
        self.drawing.rules.append(Rule(corner, opposite, len(self._fragments)))

    def _draw_picture(self) -> None:
        """It fills the unit square (ISO 32000 8.9.4)."""
        x_axis, y_axis, _ = self._state.matrix
        self.drawing.picture_area += abs((x_axis.conjugate() * y_axis).imag)

    def _font(self, resource: Any) -> Glyphs:
        if id(resource) not in self._fonts:
            try:
                font = Glyphs(Font.from_font_resource(resource), resource)
            except (AttributeError, TypeError):  # missing or malformed
                font = stand_in_font(LOST * 256)
            self._fonts[id(resource)] = font
        return self._fonts[id(resource)]

    def _draw_form(self, name: str, resources: Any) -> None:
        """ISO 32000 8.10.1."""
        form = resources["/XObject"][name]
        key = id(form)
        if form["/Subtype"] == "/Image":
            self._draw_picture()
            return
        if not isinstance(form, StreamObject) or key in self._open_forms:  # or it draws itself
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
        matrix = multiply(as_matrix(entry(form, "/Matrix")), self._state.matrix)
        self._state = replace(self._state, matrix=matrix)
        self._open_forms.add(key)
        try:
            self.run(self._forms[key].operations, entry(form, "/Resources") or resources)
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
        x_axis, y_axis, origin = multiply(self._text_matrix, state.matrix)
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
        pen, count = 0.0, len(self._fragments)
        for part in parts:
            if isinstance(part, int | float):
                pen -= sign * part / 1000
            elif isinstance(part, bytes) and part:
                for codes in _strings(part, font, letter_spacing):
                    texts, widths = zip(*map(font.__getitem__, codes), strict=True)
                    start = origin + pen * step
                    pen += sum(widths) + spacing * len(codes) + word_spacing * codes.count(" ")
                    end = origin + (pen if slight else pen - spacing) * step
                    self._fragments.append(
                        Fragment(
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
                            texts,
                            widths,
                            length or 1,
                        )
                    )
        if font.width_is_guess and len(self._fragments) > count:
            # Errors add up from one move to a known place, and show only at the next.
            run = abs(self._text_matrix[2] - self._line_matrix[2]) / (
                abs(self._text_matrix[0]) or 1
            )
            uncertainty = _GUESS_ERROR * (run / abs(size) + abs(pen)) * length
            self._fragments[-1] = self._fragments[-1]._replace(uncertainty=uncertainty)
        x_axis, y_axis, origin = self._text_matrix
        step = -y_axis if font.vertical else x_axis * state.scaling
        self._text_matrix = x_axis, y_axis, origin + pen * size * step


def _point(x: Any, y: Any) -> complex:
    return complex(as_number(x), as_number(y))


def _strings(string: bytes, font: Glyphs, letter_spacing: float) -> list[str]:
    """Some programs draw no space, but set character spacing for the letters on either side."""
    codes = font.decode(string)
    short = letter_spacing and len(codes) < SHORTEST_SPACED_WORD
    if short and all(font[code][0] != " " for code in codes):
        return list(codes)
    return [codes] if codes else []
