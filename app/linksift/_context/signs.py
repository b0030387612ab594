"""Signs that stand directly before, inside or after a candidate."""

import re
from collections.abc import Callable, Iterable
from copy import copy
from functools import cached_property
from typing import NamedTuple, Self, TypedDict, Unpack

from linksift._context.evidence import Proof
from linksift._context.lookbehind import REACH, mirrored, reversed_before

Matcher = Callable[..., object] | None


class Candidate:
    """A span of a text that may be an address."""

    def __init__(self, text: str, start: int, end: int) -> None:
        self.text, self.start, self.end = text, start, end
        # What `reversed_before` gives. Every match gets here, so the usual case spares the call.
        self.behind = (
            text[start - 1 : start - 1 - REACH : -1]
            if start > REACH
            else reversed_before(text, start)
        )


class Sides(NamedTuple):
    """A pattern for each side of a candidate, or an empty text."""

    before: str = ""  # a lookbehind of any width
    inside: str = ""  # searched for
    after: str = ""

    def compiled(self) -> tuple[Matcher, Matcher, Matcher]:
        return (
            re.compile(mirrored(self.before)).match if self.before else None,
            re.compile(self.inside).search if self.inside else None,
            re.compile(self.after).match if self.after else None,
        )


class _Keywords(TypedDict, total=False):
    before: str
    inside: str
    after: str


class Sign:
    """Patterns that must all match. ``a | b`` is there where either sign is.

    Give the rarest side first: a prefilter looks at that one alone.
    """

    def __init__(self, **sides: Unpack[_Keywords]) -> None:
        self.choices: tuple[Sides, ...] = (Sides(**sides),)
        side, pattern = next(iter(sides.items()))
        self.rarest: tuple[Sides, ...] = (Sides(**{side: str(pattern)}),)

    def __or__(self, other: Self) -> Self:
        both = copy(self)
        vars(both).pop("_compiled", None)
        both.choices += other.choices
        both.rarest += other.rarest
        return both

    def is_at(self, candidate: Candidate) -> bool:
        for before, inside, after in self._compiled:
            if (
                (not after or after(candidate.text, candidate.end))
                and (not before or before(candidate.behind))
                and (not inside or inside(candidate.text, candidate.start, candidate.end))
            ):
                return True
        return False

    @cached_property
    def _compiled(self) -> list[tuple[Matcher, Matcher, Matcher]]:
        return [sides.compiled() for sides in self.choices]


class Syntax(Sign):
    """A sign that proves what its candidate is."""

    def __init__(self, name: str, **sides: Unpack[_Keywords]) -> None:
        super().__init__(**sides)
        self._proof = Proof(name)

    def __call__(self, candidate: Candidate) -> Proof | None:
        return self._proof if self.is_at(candidate) else None


def either(patterns: Iterable[str]) -> str:
    """A pattern that matches where any of these does. It is empty if they all are."""
    return "|".join(filter(None, dict.fromkeys(patterns)))


def prefilter(signs: Iterable[Sign]) -> Sides:
    """Where none of these three patterns matches, none of the signs is."""
    return Sides(*map(either, zip(*(each for sign in signs for each in sign.rarest), strict=True)))
