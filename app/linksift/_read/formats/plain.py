"""Text that is searched as it stands, so that its lines keep their numbers."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from linksift._document import Document
from linksift._read.decoding import Decoder
from linksift._read.detect import not_text
from linksift._read.reading import CHUNK, BinaryFile, Parts, Reading

_LONGEST_TAG = 1 << 13
_OPEN_TAG = re.compile(r"<(?!\s)[^>]*+")
_VALUE = r"""\s*+=\s*+(?:"[^"<>]*+"|'[^'<>]*+'|[^\s"'<>]++)"""
# The addresses that only name a format. Each pattern opens with one literal, which is searched
# for several times as fast as a choice of branches.
_OWN_ADDRESSES = (
    re.compile(rf"x(?:mlns(?<=\sxmlns)(?::[\w.-]++)?|si:(?:noNamespaceS|s)chemaLocation){_VALUE}"),
    # Also a hint where a long word may break, which would cut an address in two.
    re.compile(r"<(?:!(?i:DOCTYPE)(?P<name>\s++[^\s<>\[]*+)[^<>\[]*+|[wW](?i:br)\s*+/?>)"),
)


def read_text(file: BinaryFile, codec: str | None, reading: Reading) -> Iterator[Document]:
    return read_chunks(iter(partial(file.read, CHUNK), b""), codec, reading)


def read_chunks(chunks: Iterable[bytes], codec: str | None, reading: Reading) -> Parts:
    """HTML and XML source comes less its namespaces and schemas."""
    texts = Decoder(codec, reading).stream(_not_only_zeros(chunks, reading.name))
    is_markup = reading.format != "text"
    yield from map(Document, _without_namespaces(texts, reading) if is_markup else texts)


def _not_only_zeros(chunks: Iterable[bytes], name: str) -> Iterator[bytes]:
    """A rotated log may start with any number of NULs, so only its end can tell."""
    empty = zeros = True
    for chunk in chunks:
        empty = empty and not chunk
        zeros = zeros and chunk.count(0) == len(chunk)
        yield chunk
    if zeros and not empty:
        raise not_text("zeros", name)


def _without_namespaces(texts: Iterable[str], reading: Reading) -> Iterator[str]:
    rest = ""
    for text in texts:
        text = rest + text
        cut = text.rfind("<", max(0, len(text) - _LONGEST_TAG))
        if cut < 0 or (reading.paused and not _OPEN_TAG.fullmatch(text, cut)):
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
