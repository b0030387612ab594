"""What the context says of a position: either it is sure, or it is a likelihood.

Only a `Proof` lets a rule drop or cut a candidate with no note, and only a recogniser of syntax
makes one. A word list or a resemblance gives at most a `Guess`.
"""

from typing import NamedTuple


class Proof(NamedTuple):
    """Syntax, or a reader's mark, shows what stands here."""

    syntax: str


class Guess(NamedTuple):
    """The text resembles something, and may be something else."""

    resembles: str


Evidence = Proof | Guess | None


def proof_of(evidence: Evidence) -> Proof | None:
    """The evidence, if it is sure."""
    return evidence if isinstance(evidence, Proof) else None
