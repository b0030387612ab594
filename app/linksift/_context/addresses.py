"""Other sorts of address, of which a candidate may be only a part."""

import re

from linksift._context.evidence import Proof
from linksift._context.signs import Candidate, Sign, Syntax

_COPY = r"\b(?:scp|rsync) [^\r\n]*"
UP_TO_AT = r"[\w.+'=%&#-]{0,200}+@"
PORT = r":\d{2,5}\b"
RELATIVE_PATH = r":[A-Za-z_][\w.-]{0,100}+/(?!/)"

PATH = Syntax("a path", before=r"[/\\%]")
LOCAL_PART = Syntax("a local part", after=UP_TO_AT)
COPY_COMMAND = Sign(after=":", before=_COPY)
REMOTE_PATH = (
    Syntax("a remote path", after=r":(?:/(?!/)|~|\.\.?/|[A-Za-z_][\w./-]{0,100}+(?<=\.git))")
    | Syntax("a Git remote", after=r":\S", inside=r"(?<![\w.+-])git@")
    | Syntax("a copy's destination", after=RELATIVE_PATH, before=_COPY)
    | Syntax("a link with no scheme", after="[/:]", before=r"""["'=(]//""")
    | Syntax("a connection string", after=PORT, before="/")
)
DOI = Syntax("a DOI", before=r"\b10\.\d{4,9}/[^\x00- ,;|]*")
POSTCODE = Syntax(
    "a US postcode",
    inside=r"-(?<=(?<![\d(+-])(?<![\d)] )\d{5}-)\d{4}\Z",
    before=r"(?:\b[A-Z]{2},?|(?i:\bzip(?: code)?):?)[\s#*]{1,6}",
)
MAY_BE_ISSN = Sign(inside=r"-(?<=\d{4}-)\d{4}\Z", before=r"(?i:issn)[^\d\r\n]{0,40}")
_ISSN = re.compile(r"\d{4}-\d{4}")


def issn(candidate: Candidate) -> Proof | None:
    """An ISSN shows by its check digit (ISO 3297)."""
    if not (found := _ISSN.fullmatch(candidate.text, candidate.start, candidate.end)):
        return None
    total = sum((8 - at) * int(digit) for at, digit in enumerate(found[0].replace("-", "")))
    return Proof("an ISSN") if total % 11 == 0 else None
