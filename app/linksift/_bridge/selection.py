"""Which of a tally's items the page shows, and which of those are ticked.

The page keeps an untick as the spellings that the result had. So it finds the result again when
an option changes its value, or an edit makes another spelling the first.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property

from linksift._results import view as views
from linksift._results.tally import Tally
from linksift._results.values import by_key


class Selection:
    """The items that pass the filters, in the order shown."""

    def __init__(self, tally: Tally, shown: list[int], unticked: Sequence[str]) -> None:
        self.shown = shown
        self._tally = tally
        self._unticked: dict[str, list[str]] = {}
        for options in {tally.options, *tally.read_as.values()} if unticked else ():
            self._unticked |= by_key(unticked, options)

    @property
    def unticked_keys(self) -> Collection[str]:
        return self._unticked

    def unticked_as(self, item: int) -> list[str]:
        """The unticked spellings that stand for an item."""
        return self._unticked.get(self._tally.keys[item], [])

    @cached_property
    def ticked(self) -> list[int]:
        if not self._unticked:
            return self.shown
        return [item for item in self.shown if not self.unticked_as(item)]

    def is_ticked(self, item: int) -> bool:
        """Whether an item is both shown and ticked."""
        return len(self.ticked) == self._tally.found or item in self._ticked_set

    @cached_property
    def group_sizes(self) -> Counter[str]:
        return Counter(views.host(self._tally, item) for item in self.shown)

    @cached_property
    def _ticked_set(self) -> set[int]:
        return set(self.ticked)
