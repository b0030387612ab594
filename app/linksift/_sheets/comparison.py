"""The results of another text, as a list to keep or to leave out."""

from collections.abc import Callable, Iterator
from functools import cached_property

from linksift._kinds import KINDS
from linksift._results.columns import Results
from linksift._results.matches import NearMissRow
from linksift._results.tally import Tally
from linksift._results.values import finder_for


def is_compared(miss: NearMissRow, *, keep: bool) -> bool:
    """Whether a near miss in the other text stands for a value."""
    return not keep and bool(miss.suggestions or miss.reason == "needs_region")


class Comparison:
    """To be kept, a value must be a repeat of one there. Leaving out errs towards removing."""

    def __init__(self, other: Tally, *, keep: bool, name: str = "") -> None:
        self.other = other
        self.keep = keep
        self.name = name
        self.removed = 0

    def passing(self, results: Results) -> list[int]:
        """The rows that stay. The others count as `removed`."""
        rows = enumerate(results.keys)
        kept = [row for row, key in rows if self.has(key, results.original(row)) == self.keep]
        self.removed += results.found - len(kept)
        return kept

    def has(self, key: str, written: str) -> bool:
        return self.other.has(key) or (not self.keep and self._may_mean(key, written))

    def has_any(self, values: tuple[str, ...]) -> bool:
        return any(self.has(key, value) for key, value in self._keyed(values))

    @cached_property
    def _may_mean(self) -> Callable[[str, str], bool]:
        tally = self.other
        readings = dict(self._keyed(tuple(self._other_readings())))
        if not tally.options.takes("region"):
            return lambda key, _: key in readings
        from linksift._find.phone.number_list import NumberList

        numbers = NumberList()
        for item in range(tally.found):
            numbers.add(tally.keys[item], tally.original(item))
        for key, value in readings.items():
            numbers.add(key, value)
        return numbers.has

    def _other_readings(self) -> Iterator[str]:
        """The near misses and what they suggest. A person's flagged address counts likewise."""
        tally = self.other
        for miss in tally.near_misses:
            yield from (miss.value, *miss.suggestions)
        if KINDS[tally.options.kind].reaches_a_person:
            for item in filter(tally.notes, range(tally.found)):
                yield from tally.suggestions(item)

    def _keyed(self, values: tuple[str, ...]) -> Iterator[tuple[str, str]]:
        options = self.other.options
        return zip(finder_for(options.kind).keys([*values], options), values, strict=True)
