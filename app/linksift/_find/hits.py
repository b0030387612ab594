"""What a finder reports about one piece of text."""


class Hits:
    """Matches in order, held in columns: an object for each would cost more than finding it."""

    def __init__(self) -> None:
        self.values: list[str] = []
        self.starts: list[int] = []
        self.ends: list[int] = []
        # Notes that depend on the surroundings, by the match's place in the columns.
        self.notes: dict[int, tuple[str, ...]] = {}
        # Near misses: start, end and reason.
        self.unread: list[tuple[int, int, str]] = []

    def add(self, value: str, start: int, end: int, notes: tuple[str, ...] = ()) -> None:
        """Append one match."""
        if notes:
            self.notes[len(self.values)] = notes
        self.values.append(value)
        self.starts.append(start)
        self.ends.append(end)
