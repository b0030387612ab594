"""Context rules: rows of a table, of which the first that fits decides."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import Generic, NamedTuple, TypeVar

_Candidate = TypeVar("_Candidate")


class Fate(Enum):
    """The four things that can become of a candidate."""

    LISTED = auto()
    NOTED = auto()
    NEAR_MISS = auto()
    # This one needs proof from syntax or a mark. A word list may flag or demote, never drop.
    NOT_AN_ADDRESS = auto()


class Outcome(NamedTuple):
    """A fate, with the code of its note or its reason."""

    fate: Fate
    code: str = ""

    @property
    def is_listed(self) -> bool:
        return self.fate in (Fate.LISTED, Fate.NOTED)

    @property
    def notes(self) -> tuple[str, ...]:
        return (self.code,) if self.fate is Fate.NOTED else ()


LISTED = Outcome(Fate.LISTED)
NOT_AN_ADDRESS = Outcome(Fate.NOT_AN_ADDRESS)


def noted(note: str) -> Outcome:
    return Outcome(Fate.NOTED, note)


def near_miss(reason: str) -> Outcome:
    return Outcome(Fate.NEAR_MISS, reason)


class Rule(NamedTuple, Generic[_Candidate]):
    """One row. Its example has the candidate between ⟦ and ⟧, and runs as a test."""

    name: str
    test: Callable[[_Candidate], object]
    outcome: Outcome
    example: str


def first_fitting(rules: Iterable[Rule[_Candidate]], candidate: _Candidate) -> Rule[_Candidate]:
    """The rule that decides. Each table ends with one that always fits."""
    for rule in rules:
        if rule.test(candidate):
            return rule
    raise AssertionError("no rule fits")


def always(_: object) -> bool:
    return True
