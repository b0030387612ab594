"""What the first pass found in each chunk, so that the second need not search for it again."""

from array import array
from collections import deque
from collections.abc import Iterator, Sequence

Spelt = tuple[int, int, str, str]  # a span of the chunk as written, its kind and its decoded text

_MOST_KEPT = 1 << 21  # finds, of 16 bytes each; the later chunks are searched twice


class FirstPass:
    """The chunks are taken in the order in which they were added."""

    def __init__(self) -> None:
        self._chunks: deque[tuple[int, Sequence[int], Sequence[int], list[tuple[str, str]]]]
        self._chunks = deque()
        self._values: dict[tuple[str, str], tuple[str, str]] = {}  # equal ones are held once
        self._room = _MOST_KEPT

    def add(self, text: str, found: list[Spelt]) -> None:
        self._room -= 1 + len(found)
        if self._room >= 0:
            starts = array("I", [each[0] for each in found])
            ends = array("I", [each[1] for each in found])
            values = [each[2:] for each in found]
            values = [*map(self._values.setdefault, values, values)]
            self._chunks.append((hash(text), starts, ends, values))

    def take(self, text: str) -> Iterator[Spelt] | None:
        """None if the chunk was not kept, or if its file has changed since."""
        if not self._chunks:
            return None
        text_hash, *columns = self._chunks.popleft()
        rows = ((start, end, *value) for start, end, value in zip(*columns, strict=True))
        return rows if text_hash == hash(text) else None
