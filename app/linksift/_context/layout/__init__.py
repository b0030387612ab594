"""Undo what layout or spelling-out did to an address. A mark keeps the place."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from linksift._context.decoded_text import DecodedText, Span, span_at, split_at
from linksift._document import Mark, Role


class Restored(Enum):
    """What a mark of the role ``RESTORED`` says of an address."""

    LAYOUT = auto()
    GROUP = auto()  # it shares its host with others
    DEFANGED = auto()  # on purpose, so it is listed defanged


class Restoration(NamedTuple):
    """The span of what was written, and the texts that replace some parts of it."""

    start: int
    end: int
    edits: list[tuple[int, int, str]]
    sort: Restored = Restored.LAYOUT


def restore(decoded: DecodedText, restorations: Iterable[Restoration]) -> None:
    """Make the edits. Of two that overlap the first stands, and a reader's link is left alone."""
    edits: list[tuple[int, int, str]] = []
    marks: list[Mark] = []
    targets: list[Span] | None = None
    for start, end, own, sort in sorted(restorations, key=lambda each: each.edits[0]):
        targets = _targets(decoded) if targets is None else targets
        if (not edits or edits[-1][1] <= own[0][0]) and not span_at(targets, own[0][0]):
            edits += own
            marks.append(Mark(start, end, Role.RESTORED, sort))
    if edits:
        decoded.marks = decoded.marks + marks  # copies share the list
        parts = split_at(decoded.text, (edit[:2] for edit in edits))
        decoded.replace(parts, (edit[2] for edit in edits))


def _targets(decoded: DecodedText) -> list[Span]:
    return [
        (start, end)
        for start, end, role, link in decoded.marks
        if role is Role.LINK and decoded.text[start:end] == link.spelling
    ]
