"""Compression for what ships."""

import base64
import re
from functools import cache

import deflate
import zstandard

from tools import npm
from tools.project import BuildError, kept

_GZIP_LEVEL = 10  # the two above it take much longer, for a tenth of a percent
# The decoder holds the window in memory, and one above 4 MB saves a tenth of a percent.
_ZSTD_LEVEL, _ZSTD_WINDOW_LOG = 22, 22
# The page's own script is smaller, and so does not wait for the decoder.
_LEAST_FOR_ZSTD = 500_000


def packed(content: bytes) -> bytes:
    """A release's file as it is sent. Zstandard gives about a sixth less than gzip."""
    return zstd(content) if len(content) >= _LEAST_FOR_ZSTD else gzipped(content)


@cache
def gzipped(content: bytes) -> bytes:
    """libdeflate gives 4% less than zlib, and does not vary with the system's."""
    return bytes(deflate.gzip_compress(content, _GZIP_LEVEL))


def zstd(content: bytes) -> bytes:
    """The content as a Zstandard file, with a checksum."""
    parameters = zstandard.ZstdCompressionParameters.from_level(
        _ZSTD_LEVEL, source_size=len(content), window_log=_ZSTD_WINDOW_LOG, write_checksum=True
    )
    compressor = zstandard.ZstdCompressor(compression_params=parameters)
    settings = f"{zstandard.__version__} {_ZSTD_LEVEL} {_ZSTD_WINDOW_LOG}".encode()
    return kept("zstd", [settings, content], lambda: compressor.compress(content))


def zstd_decoder() -> bytes:
    """The reference decoder as WebAssembly, out of the script that zstddec wraps it in.

    That script cannot decode a download as it arrives, and fetches from a data: address.
    """
    script = npm.install("runtime") / "zstddec" / "dist" / "zstddec-stream.mjs"
    if not (found := re.search(rb'const wasm = "([^"]+)"', script.read_bytes())):
        raise BuildError(f"expected WebAssembly in {script.relative_to(npm.NODE_MODULES)}")
    return base64.b64decode(found[1])
