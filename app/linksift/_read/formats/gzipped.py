"""Unpack gzip in chunks of bounded size."""

import zlib
from collections.abc import Iterable, Iterator

from linksift._read.reading import DAMAGED, Unreadable

_GZIP = zlib.MAX_WBITS | 16
_CHUNK = 1 << 18


def gunzip(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Members may follow each other (RFC 1952, section 2.2), with zero padding between."""
    member = zlib.decompressobj(_GZIP)
    for chunk in chunks:
        while chunk:
            if member.eof:
                if not (chunk := chunk.lstrip(b"\0")):
                    break
                member = zlib.decompressobj(_GZIP)
            try:
                unpacked = member.decompress(chunk, _CHUNK)
            except zlib.error as error:
                raise Unreadable(DAMAGED) from error
            yield unpacked
            chunk = member.unused_data if member.eof else member.unconsumed_tail
    if not member.eof:
        raise Unreadable(DAMAGED)
