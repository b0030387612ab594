"""Typos and shorthands in how an address is written."""

import re

_TYPOS = (
    (re.compile(r" ?@[@.]? ?"), "@"),
    (re.compile(r"\.@"), "@"),
    (re.compile(r"(?:[,;]|\. | \.)(?=[A-Za-z]{2,}+(?:[/.]|\Z))"), "."),
    (re.compile(r"(?<=\w)\.\.(?=\w)"), "."),
)
# As in a paper's list of authors.
_GROUP = re.compile(r"[{\[] ?([\w.+'-]++(?: ?[,;|] ?[\w.+'-]++)++) ?[}\]](@.+)")


def as_meant(written: str) -> str:
    """A near miss as it was meant, perhaps as several addresses."""
    if group := _GROUP.fullmatch(written):
        return " ".join(name + group[2] for name in re.split(r"[ ,;|]+", group[1]))
    for typo, meant in _TYPOS:
        written = typo.sub(meant, written)
    return written
