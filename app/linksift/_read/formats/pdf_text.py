"""PDF: make words and lines of a page's text by where it stands.

Lines keep the order of drawing, which nearly always follows the columns.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median_low
from unicodedata import category

from linksift._read.formats.pdf_drawing import (
    SHORTEST_SPACED_WORD,
    WIDEST_LETTER_SPACING,
    Fragment,
)
from linksift._read.formats.pdf_fonts import RIGHT_TO_LEFT

# Lengths are in ems.
_TOUCHING = 0.04  # rounding, not spacing
_TIGHTEST_KERNING = 0.25  # a longer move back starts other text
_NARROWEST_SPACE = 0.2  # in justified text
_OVERPRINT = 0.1  # bold is faked by drawing the same text again within this
_RAISED = 0.15  # more than signs are moved to line up with letters
_NEXT_LINE = 0.7  # more than a superscript is raised, less than lines are apart
_CELL_GAP = 2.5  # more than justifying stretches a space

_SMALL = 0.85  # of the size of the text beside it
_SAME_DIRECTION = 0.85  # the cosine of about 30 degrees, so that text may follow a curve
_NEARBY_GAPS = 6  # on each side: enough to reach past a few one-letter words
_MOST_PAIRS = 0.3  # of spaced letters; more are short words in a tight line
_FOOTNOTE_SIGNS = "*∗†‡§¶"

_RIGHT_TO_LEFT_RUN = re.compile(
    rf"[{RIGHT_TO_LEFT}](?>[^\w\n\t{RIGHT_TO_LEFT}]*+[{RIGHT_TO_LEFT}])*"
)


@dataclass(slots=True)
class _Word:
    """Fragments with no gap between them, though they may hold spaces of their own."""

    separator: str  # from the word before
    fragments: list[Fragment]
    continuation: "_Word | None" = None
    is_continuation: bool = False


def printed_text(fragments: list[Fragment]) -> str:
    words = [word for line in _lines(fragments) for word in _words(_along_line(line))]
    _link_touching(words)
    text = "".join(_written(words))
    # The page has all glyphs from left to right.
    return _RIGHT_TO_LEFT_RUN.sub(lambda run: run[0][::-1], text)


def _offset(last: Fragment, fragment: Fragment) -> complex:
    """From the end of one to the start of the other: along the line (real) and across it."""
    return (fragment.start - last.end) * last.direction.conjugate()


def _lines(fragments: list[Fragment]) -> Iterator[list[Fragment]]:
    line: list[Fragment] = []
    for fragment in fragments:
        if line:
            last = line[-1]
            if _overprints(last, fragment):
                continue
            turned = (fragment.direction * last.direction.conjugate()).real < _SAME_DIRECTION
            height = min(last.height, fragment.height)
            if turned or abs(_offset(last, fragment).imag) > _NEXT_LINE * height:
                yield line
                line = []
        line.append(fragment)
    if line:
        yield line


def _overprints(last: Fragment, fragment: Fragment) -> bool:
    if fragment.text != last.text:
        return False
    # Less than half of the width, or a narrow double letter would be taken for one.
    return abs(fragment.start - last.start) < min(
        _OVERPRINT * last.em, abs(last.end - last.start) / 2
    )


def _along_line(line: list[Fragment]) -> list[Fragment]:
    """Sort whole runs and not their fragments, so that texts which overlap are not shuffled."""
    runs = [[line[0]]]
    for last, fragment in pairwise(line):
        if _goes_back(last, fragment):
            runs.append([])
        runs[-1].append(fragment)
    backwards = line[0].direction.conjugate()
    runs.sort(key=lambda run: (run[0].start * backwards).real)
    return [fragment for run in runs for fragment in run]


def _goes_back(last: Fragment, fragment: Fragment) -> bool:
    overlap = -_offset(last, fragment).real
    if overlap <= _TOUCHING * last.em:
        return False
    if _is_accent(last.text[-1:]) or _is_accent(fragment.text[:1]):
        return overlap > last.em
    width = abs(last.end - last.start)
    # A lone glyph's width may be wrong, but the next letter at least starts further on.
    allowed = width - _TOUCHING * last.em if last.glyphs == 1 else _TIGHTEST_KERNING * last.em
    return overlap > max(allowed, last.uncertainty)


def _is_accent(character: str) -> bool:
    return bool(character) and category(character) in ("Mn", "Mc", "Sk", "Lm")


def _words(line: list[Fragment]) -> Iterator[_Word]:
    gaps = [_offset(last, fragment).real for last, fragment in pairwise(line)]
    spacings = _letter_spacings(line, gaps) if gaps else []
    word = _Word("\n", [line[0]])
    for (last, fragment), gap, spacing in zip(pairwise(line), gaps, spacings, strict=True):
        if (
            gap - spacing >= min(last.word_gap, fragment.word_gap)
            or (gap < 0 and _goes_back(last, fragment))
            or _meets_footnote_mark(last, fragment)
        ):
            yield word
            word = _Word("\t" if abs(gap) > _CELL_GAP * max(last.em, fragment.em) else " ", [])
        word.fragments.append(fragment)
    yield word


def _meets_footnote_mark(last: Fragment, fragment: Fragment) -> bool:
    """A mark follows an address in the text, and comes before one in the note."""
    if fragment.height < _SMALL * last.height:
        mark = fragment.text[:1]
        if mark.isdigit():
            return True
    elif last.height < _SMALL * fragment.height:
        mark = last.text[-1:]
    else:
        return False
    raised = abs(_offset(last, fragment).imag) > _RAISED * max(last.height, fragment.height)
    return raised and (mark.isalnum() or mark in _FOOTNOTE_SIGNS)


def _letter_spacings(line: list[Fragment], gaps: list[float]) -> list[float]:
    """For each gap, how much of it is only the letter spacing of the text around it."""
    # What follows a spaced string with no move of the pen goes on with it.
    spacings = [
        fragment.letter_spacing
        if abs(gap - fragment.letter_spacing) < _TOUCHING * fragment.em
        else 0
        for fragment, gap in zip(line, gaps, strict=False)
    ]
    for first, last in _spaced_stretches(line, gaps):
        fragments, inner = line[first : last + 1], gaps[first:last]
        if sum(fragment.glyphs for fragment in fragments) < SHORTEST_SPACED_WORD:
            continue
        if _is_row_of_digits(fragments, inner):
            continue
        for at, (before, after) in enumerate(pairwise(fragments)):
            if inner[at] >= _TOUCHING * before.em:
                nearby = slice(max(0, at - _NEARBY_GAPS), at + _NEARBY_GAPS + 1)
                spacing = before.letter_spacing or after.letter_spacing
                spacings[first + at] = spacing or _usual_gap(fragments[nearby], inner[nearby])
    return spacings


def _usual_gap(fragments: list[Fragment], gaps: list[float]) -> float:
    """Between letters. Among short words most gaps are word gaps, so look at the narrow ones."""
    em = fragments[0].em
    apart = [gap for gap in gaps if gap > _TOUCHING * em]
    apart += [fragment.letter_spacing for fragment in fragments if fragment.letter_spacing] * 2
    if len(apart) < 2:
        return 0
    narrow = sorted(apart)[1]  # the narrowest may be kerned
    usual = median_low(gap for gap in apart if gap <= narrow + _NARROWEST_SPACE * em)
    return usual if usual <= WIDEST_LETTER_SPACING * em else 0


def _spaced_stretches(line: list[Fragment], gaps: list[float]) -> Iterator[tuple[int, int]]:
    """The first and last place of each row of letters that stand apart from each other."""
    cuts = [at for at, gap in enumerate(gaps, 1) if gap > _TOUCHING * line[at].em]
    clusters = [range(start, end) for start, end in pairwise([0, *cuts, len(line)])]

    def letters(cluster: range) -> int:
        fragments = line[cluster.start : cluster.stop]
        return sum(1 if p.letter_spacing else min(p.glyphs, len(p.text.strip())) for p in fragments)

    def stands_apart(cluster: range) -> bool:
        if (count := letters(cluster)) != 2:
            return count < 2
        # Kerning closes up a pair. A word of two letters has real spaces beside it.
        beside = gaps[max(0, cluster.start - 1) : cluster.stop]
        return bool(beside) and max(beside) < _NARROWEST_SPACE * line[cluster.start].em

    for apart, group in groupby(clusters, stands_apart):
        row = list(group)
        if apart and sum(letters(cluster) == 2 for cluster in row) < _MOST_PAIRS * len(row):
            places = [at for cluster in row for at in cluster]
            first = places[0]
            for at in places[1:]:
                if not -_TIGHTEST_KERNING < gaps[at - 1] / line[at].em <= _CELL_GAP:
                    yield first, at - 1
                    first = at
            yield first, places[-1]


def _is_row_of_digits(fragments: list[Fragment], gaps: list[float]) -> bool:
    """As on a ruler or in a table. Joined, they could pass for a phone number."""
    if not gaps or not all(
        fragment.glyphs == 1 and fragment.text.isdigit() for fragment in fragments
    ):
        return False
    return (
        min(gaps) >= _NARROWEST_SPACE * fragments[0].em
        and max(gaps) - min(gaps) < fragments[0].word_gap
    )


def _link_touching(words: list[_Word]) -> None:
    """Find the parts of a word that were drawn at different times, as when fonts take turns."""
    starts = {_square(word.fragments[0].start): word for word in words}
    for word in words:
        last = word.fragments[-1]
        if not last.text[-1:].strip() or last.uncertainty:
            continue
        for x in (0, -1, 1):
            for y in (0, -1, 1):
                other = starts.get(_square(last.end) + complex(x, y))
                if (
                    other
                    and not (other.is_continuation or word.continuation)
                    and _continues(word, other)
                ):
                    word.continuation, other.is_continuation = other, True


def _square(point: complex) -> complex:
    return complex(point.real // 1, point.imag // 1)


def _continues(word: _Word, other: _Word) -> bool:
    last, fragment = word.fragments[-1], other.fragments[0]
    return (
        abs(fragment.start - last.end) < _TOUCHING * last.em
        and abs(fragment.height - last.height) < _TOUCHING * last.height
        and fragment.direction == last.direction
        and bool(fragment.text[:1].strip())
        # Each link leads further along the line, so that links make no circle.
        and ((fragment.start - word.fragments[0].start) * last.direction.conjugate()).real > 0
    )


def _written(words: list[_Word]) -> Iterator[str]:
    separator = written = ""
    for word in words:
        if separator != "\n":
            separator = word.separator
        if word.is_continuation:
            continue
        texts = []
        part: _Word | None = word
        while part:
            texts += [fragment.text for fragment in part.fragments]
            part = part.continuation
        if text := "".join(texts):
            if written and (separator != " " or (written[-1].strip() and text[0].strip())):
                yield separator
            yield text
            separator, written = "", text
