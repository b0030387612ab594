"""What a finder reports about one piece of text."""

from bisect import bisect_left
from collections.abc import Iterable


class Hits:
    """Matches in order, held in columns: an object for each would cost more than finding it."""

    def __init__(
        self, values: Iterable[str] = (), starts: Iterable[int] = (), ends: Iterable[int] = ()
    ) -> None:
        self.values = list(values)
        self.starts = list(starts)
        self.ends = list(ends)
        # Notes that depend on the surroundings, by where the match starts.
        self.notes: dict[int, tuple[str, ...]] = {}
        # Near misses: start, end and reason.
        self.unread: list[tuple[int, int, str]] = []

    def add(self, value: str, start: int, end: int, notes: tuple[str, ...] = ()) -> None:
        """Append one match."""
        if notes:
            self.notes[start] = notes
        self.values.append(value)
        self.starts.append(start)
        self.ends.append(end)

    def take(self, other: "Hits", start: int, stop: int) -> int:
        """Append the matches of ``other`` that start in a range. Return where they end."""
        first = bisect_left(other.starts, start)
        last = bisect_left(other.starts, stop, first)
        if first == last:
            return start
        self.values += other.values[first:last]
        self.starts += other.starts[first:last]
        self.ends += other.ends[first:last]
        return self.ends[-1]
