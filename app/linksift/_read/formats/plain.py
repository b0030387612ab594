"""Take out of HTML and XML source the addresses that only name the format."""

import re
from collections.abc import Iterable, Iterator

_LONGEST_TAG = 1 << 13
_VALUE = r"""\s*+=\s*+(?:"[^"<>]*+"|'[^'<>]*+'|[^\s"'<>]++)"""
# One pattern each, because a search for a literal start is several times faster.
_OWN_ADDRESSES = (
    re.compile(rf"xmlns(?<=\sxmlns)(?::[\w.-]++)?{_VALUE}"),
    re.compile(rf"xsi:(?:noNamespaceS|s)chemaLocation{_VALUE}"),
    re.compile(r"<!(?i:DOCTYPE)(?P<name>\s++[^\s<>\[]*+)[^<>\[]*+"),
    # A hint where a long word may break: it would cut an address in two.
    re.compile(r"<(?i:wbr)\s*+/?>"),
)


def without_namespaces(texts: Iterable[str]) -> Iterator[str]:
    """Every line keeps its number."""
    rest = ""
    for text in texts:
        text = rest + text
        cut = text.rfind("<", max(0, len(text) - _LONGEST_TAG))
        if cut < 0:
            cut = len(text)
        yield _blank(text[:cut])
        rest = text[cut:]
    yield _blank(rest)


def _emptied(found: re.Match[str]) -> str:
    kept = found[0][: found.end("name") - found.start()] if found.lastgroup else ""
    return kept + "\n" * found[0].count("\n", len(kept))


def _blank(text: str) -> str:
    for pattern in _OWN_ADDRESSES:
        text = pattern.sub(_emptied, text)
    return text
