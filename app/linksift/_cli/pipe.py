"""Read a pipe as it fills, and tell when it pauses. A thread reads, since Windows has no select."""

import os
import stat
from collections.abc import Iterator
from io import UnsupportedOperation
from queue import Empty, Queue
from threading import Thread
from time import monotonic
from typing import BinaryIO

from linksift._read.reading import CHUNK

_PAUSE = 0.2  # seconds
_MOST_READ_AHEAD = 16  # reads


def is_pipe(file: BinaryIO) -> bool:
    """Whether a read may wait for a writer."""
    try:
        return not stat.S_ISREG(os.fstat(file.fileno()).st_mode)
    except UnsupportedOperation:  # it is in memory
        return False


def arrivals(file: BinaryIO) -> Iterator[bytes]:
    """The bytes in chunks, and an empty chunk for each pause, again and again while it lasts.

    The waits for one chunk add up, so a steady trickle has pauses too.
    """
    reads: Queue[bytes | OSError] = Queue(_MOST_READ_AHEAD)
    # Its own descriptor: closing one that a thread is reading may block, or abort the exit.
    Thread(target=_read, args=(os.dup(file.fileno()), reads), daemon=True).start()
    chunk, deadline = bytearray(), 0.0
    while True:
        try:
            data = reads.get(timeout=max(0, deadline - monotonic()) if chunk else _PAUSE)
        except Empty:
            yield from (bytes(chunk), b"") if chunk else (b"",)
            chunk.clear()
            continue
        if not chunk:
            deadline = monotonic() + _PAUSE
        if isinstance(data, OSError):
            raise data
        chunk += data
        if chunk and (len(chunk) >= CHUNK or not data):
            yield bytes(chunk)
            chunk.clear()
        if not data:
            return


def _read(descriptor: int, reads: Queue[bytes | OSError]) -> None:
    try:
        while data := os.read(descriptor, CHUNK):
            reads.put(data)
        reads.put(b"")
    except OSError as error:
        reads.put(error)
    finally:
        os.close(descriptor)
