"""Gzip for what ships. libdeflate gives 4% less than zlib, and does not vary with the system's."""

from functools import cache

import deflate

_LEVEL = 10  # the two above it take much longer, for a tenth of a percent


@cache
def gzipped(content: bytes) -> bytes:
    """The content as a gzip file."""
    return bytes(deflate.gzip_compress(content, _LEVEL))
