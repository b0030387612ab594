"""Slips and shorthands in how an address is written."""

import re

from linksift._find.email.local_parts import PHONE_END

_SLIPS = (
    (re.compile(r" ?@[@.]? ?"), "@"),
    (re.compile(r"\.@"), "@"),
    (re.compile(r"(?:[,;]|\. | \.)(?=[A-Za-z]{2,}+(?:[/.]|\Z))"), "."),
    (re.compile(r"(?<=\w)\.\.(?=\w)"), "."),
)
_LIST_NUMBER = re.compile(r"\d\d?\.(?=[^\W\d])")
# As in a paper's list of authors.
_GROUP = re.compile(r"[{\[] ?([\w.+'-]++(?: ?[,;|] ?[\w.+'-]++)++) ?[}\]](@.+)")


def mended(written: str) -> str:
    """A near miss as it was meant, perhaps as several addresses."""
    if group := _GROUP.fullmatch(written):
        return " ".join(name + group[2] for name in re.split(r"[ ,;|]+", group[1]))
    for slip, meant in _SLIPS:
        written = slip.sub(meant, written)
    return written


def without_words_before(address: str) -> str:
    """An address less a list's number, the word before a dash, or the end of a phone number."""
    local, _, host = address.rpartition("@")
    glued = PHONE_END.match(local) or _LIST_NUMBER.match(local)
    return f"{local[glued.end() :] if glued else local.rpartition('--')[2] or local}@{host}"
