"""A table of matches without its chunk, which can be sent to another process."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Literal

from linksift._results.bare_links import bare_links
from linksift._results.matches import Matches
from linksift._results.tally import Detail
from linksift._results.unresolved_links import unresolved_links

Column = Detail | Literal["row_labels"]


class Detached(Matches):
    """It has the values and keys, and of the other columns only those that are named."""

    def __init__(self, matches: Matches, columns: Iterable[Column]) -> None:
        vars(self).update(vars(matches))
        for column in columns:
            _WORK_OUT[column](self)
        self._drop_chunk()

    def label(self, row: int) -> str:
        return self.once(_row_labels)[row]


def _row_labels(matches: Matches) -> list[str]:
    return [Matches.label(matches, row) for row in range(matches.found)]


_WORK_OUT: dict[Column, Callable[[Matches], object]] = {
    "near_misses": attrgetter("near_misses"),
    "spans": attrgetter("spans"),
    "locations": attrgetter("locations"),
    "labels": attrgetter("labels"),
    "row_labels": lambda matches: matches.once(_row_labels),
    "relative_links": lambda matches: matches.once(unresolved_links),
    "bare_links": lambda matches: matches.once(bare_links),
}
