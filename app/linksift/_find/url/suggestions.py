"""What a link with a note probably should be."""

import re

from linksift._find.host_typos import with_meant_host
from linksift._find.suggestions import Corrections
from linksift._find.url.link_ends import without_glued
from linksift._matches import NearMissSpan

_BROKEN_SCHEME = re.compile(
    r"http(?<!\whttp)(?!s?://\w)(s?)(?:;?//|:/(?!/)|:// (?=[\w-]++\.\w)|: //)(\w[^\s\"<>`|]*+)"
)


def _with_broken_schemes(text: str) -> list[NearMissSpan]:
    """``http//example.com`` and ``https:/example.com``, each with the text that it should be."""
    return [
        NearMissSpan(
            found.start(),
            found.start() + len(found[0].rstrip(".,;:!?'*”’。)]")),
            "bad_scheme",
            (found.expand(r"http\1://\2"),),
        )
        for found in _BROKEN_SCHEME.finditer(text)
    ]


CORRECTIONS = Corrections(with_meant_host, without_glued, _with_broken_schemes)
