"""What a list of matches and a list of unique values both say about a row."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from linksift._kinds import Options
from linksift._notes import REPAIRED, in_note_order
from linksift._results.places import Location
from linksift._results.values import suggested


class Results:
    """Rows of one kind, held in columns. Filters and exports take either list."""

    options: Options
    values: list[str]
    keys: list[str]  # what each value has in common with its repeats
    # The sparse columns hold only the rows that have something, each under its id.
    _ids: Sequence[Any]
    context_notes: Mapping[Any, Collection[str]]  # what the surroundings put in doubt
    context_suggestions: Mapping[Any, Collection[str]]
    read_as: Mapping[Any, Options]  # where a row's country overrides the options
    _value_notes: Callable[[str, Options], list[str]]

    @property
    def found(self) -> int:
        """How many rows there are."""
        return len(self.values)

    def count(self, row: int) -> int:
        """How many matches a row stands for."""
        return 1

    def spellings(self, row: int) -> tuple[str, ...]:
        """The near-repeats that were merged into a row, if there are several."""
        return ()

    def original(self, row: int) -> str:
        """What the options or a repair changed into the value, else the value."""
        raise NotImplementedError

    def label(self, row: int) -> str:
        """The words of a link, or the name of an owner."""
        raise NotImplementedError

    def location(self, row: int) -> Location:
        """Where a row first appears."""
        raise NotImplementedError

    def notes(self, row: int) -> tuple[str, ...]:
        own, around = self._own_notes(row), self.context_notes.get(self._ids[row], ())
        return in_note_order([*own, *around]) if own or around else ()

    def is_flagged(self, row: int) -> bool:
        """Whether a row needs a look. A repaired one has had it, and a defanged one is sure."""
        notes = [note for note in self.notes(row) if note != "defanged"]
        return bool(notes) and (self.options.repair or not REPAIRED.issuperset(notes))

    def suggestions(self, row: int) -> tuple[str, ...]:
        """What a row probably should be."""
        value, given = self.values[row], tuple(self.context_suggestions.get(self._ids[row], ()))
        return suggested(value, () if given == (value,) else given, self.options)

    def _own_notes(self, row: int) -> list[str]:
        return self._value_notes(self.values[row], self.read_as.get(self._ids[row], self.options))
