"""What takes a reading of the markup, and so waits until it is shown: labels, relative links."""

from collections import deque
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import TYPE_CHECKING

from linksift._results.batch import Batch

if TYPE_CHECKING:
    from linksift._results.labels import Label

_MOST_KEPT = 4  # batches; each holds its chunk of text


class Details:
    """Those of one tally.

    The batches of a short text are kept, so that one label costs one look. A long text is
    scanned again, by ``replay``. A stream has none, so what is wanted of it is read as it passes.
    """

    def __init__(self, replay: Iterable[Batch] | None, *, labels: bool, hint: bool) -> None:
        self._replay = iter(replay or ())
        self._wants_labels, self._wants_hint = labels, hint
        self._kept: list[Batch] | None = None if replay is None else []
        self._matches: dict[str, list[tuple[Batch, int]]] = {}
        self._labels: dict[str, Label] = {}
        self._relative: set[str] = set()
        self._stated: dict[str, str] = {}
        self._parts: deque[Details] = deque()  # of single sources, which are read in turn
        self._is_complete = self._has_hint = replay is None

    @property
    def are_at_hand(self) -> bool:
        """Whether a label comes at once."""
        return self._is_complete or self._kept is not None

    def add(self, batch: Batch) -> None:
        if self._wants_labels:
            self._read_labels(batch)
        if self._wants_hint:
            self._read_relative(batch)
        self._keep([batch])

    def extend(self, other: "Details") -> None:
        """Take those of the next source. What is read of it stays there, and is read only once."""
        self._replay = iter(())
        self._parts.append(other)
        self._keep(other._kept)
        if self._kept is None:
            other._kept, other._matches = None, {}

    def steps(self) -> Iterator[None]:
        """Do what is left, a chunk at a time. The labels of kept batches can still wait."""
        if self._kept is not None and not self._has_hint:
            for kept in self._kept:
                self._read_relative(kept)
            self._has_hint = True
        while self._kept is None and not self._is_complete:
            self._step()
            yield

    def label(self, key: str) -> str:
        """The best label among the matches of an item."""
        if self._kept is None:
            self._finish()
        elif key not in self._labels:
            labels = (batch.label(at) for batch, at in self._matches_of(key, self._kept))
            self._labels[key] = max(labels, key=attrgetter("rank"))
        return self._labels[key].text if key in self._labels else ""

    def relative_hint(self) -> tuple[int, str | None]:
        """How many relative links wait for a base, and the one that the first page states."""
        self._finish()
        if not self._relative:
            return 0, None
        from linksift._results.audit.relative import suggested_base

        return len(self._relative), suggested_base(self._stated)

    def _keep(self, batches: list[Batch] | None) -> None:
        both = None if self._kept is None or batches is None else self._kept + batches
        self._kept = both if both is not None and len(both) <= _MOST_KEPT else None

    def _step(self) -> None:
        if self._parts and not self._parts[0]._is_complete:
            self._parts[0]._step()
        elif self._parts:
            part = self._parts.popleft()
            for key, label in part._labels.items():
                self._offer(key, label)
            self._relative |= part._relative
            self._stated = self._stated or part._stated
        elif batch := next(self._replay, None):
            self._read_labels(batch)
            self._read_relative(batch)
        else:
            self._is_complete = True

    def _finish(self) -> None:
        for _ in self.steps():
            pass

    def _matches_of(self, key: str, batches: list[Batch]) -> list[tuple[Batch, int]]:
        if not self._matches:
            for batch in batches:
                for at, each in enumerate(batch.keys):
                    self._matches.setdefault(each, []).append((batch, at))
        return self._matches[key]

    def _read_labels(self, batch: Batch) -> None:
        if not batch.values or not batch.labeller.may_have_any:
            return
        for at, key in enumerate(batch.keys):
            known = self._labels.get(key)
            if known and known.is_final and at not in batch.notes:
                continue
            self._offer(key, batch.label(at))

    def _offer(self, key: str, label: "Label") -> None:
        known = self._labels.get(key)
        if label.rank > (known.rank if known else 0):
            self._labels[key] = label

    def _read_relative(self, batch: Batch) -> None:
        if batch.may_have_relative_links:
            self._relative |= batch.relative_links()
            self._stated = self._stated or batch.context.markup.addresses
