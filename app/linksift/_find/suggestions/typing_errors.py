"""Typos in how an address is written."""

import re

_TYPOS = (
    (re.compile(r" ?@[@.]? ?"), "@"),
    (re.compile(r"\.@"), "@"),
    (re.compile(r"(?:[,;]|\. | \.)(?=[A-Za-z]{2,}+(?:[/.,]|\Z))"), "."),
    (re.compile(r"(?<=\w)\.\.(?=\w)"), "."),
)


def as_meant(written: str) -> str:
    """A near miss as it was meant."""
    for typo, meant in _TYPOS:
        written = typo.sub(meant, written)
    return written
