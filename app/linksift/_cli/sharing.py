"""Share out work among processes when it pays, and take the results in order."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from time import process_time
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future

    from linksift._cli.workers import Workers

_Item = TypeVar("_Item")

_ALONE_FOR = 0.5  # seconds of CPU; a worker takes half as long to start
_MOST_BY_DEFAULT = 8  # one process reads for them all
_MOST = 64
_BATCH_SIZE = 1 << 19
_BATCH_ITEMS = 64


class Task(NamedTuple):
    """What a worker can do for an item. It gives None to leave the item to the caller."""

    run: Callable[[], object]
    size: int  # about how many characters it scans


class WorkerLost(Exception):
    """A worker could not start, or ended early."""


class Sharing:
    """With no number of ``jobs``, a run stays in one process until it has proved long."""

    def __init__(self, jobs: int | None, warm_up: Callable[[], None]) -> None:
        self._jobs = min(jobs, _MOST) if jobs else min(_cores(), _MOST_BY_DEFAULT)
        self._is_asked_for = jobs is not None
        self._warm_up = warm_up
        self._due = process_time() + _ALONE_FOR
        self._workers: Workers | None = None
        self._warming: list[Future[Any]] = []

    def in_order(
        self, items: Iterable[_Item], task_for: Callable[[_Item], Task | None]
    ) -> Iterator[tuple[_Item, Any]]:
        """Each item with its task's result, or with None if the caller is to do the work.

        It reads a bounded way ahead. An error in reading is raised in its turn.
        """
        waiting: deque[Iterator[tuple[_Item, Any]]] = deque()
        batch: list[tuple[_Item, Task | None]] = []
        failure = None
        items = iter(items)
        while True:
            try:
                item = next(items)
            except Exception as error:
                failure = None if isinstance(error, StopIteration) else error
                break
            if not self._is_ready():
                yield item, None
                continue
            batch.append((item, task_for(item)))
            size = sum(task.size for _, task in batch if task)
            if size >= _BATCH_SIZE or len(batch) == _BATCH_ITEMS:
                waiting.append(self._submit(batch))
                batch = []
            if len(waiting) > 2 * self._jobs:
                yield from waiting.popleft()
        waiting.append(self._submit(batch))
        while waiting:
            yield from waiting.popleft()
        if failure:
            raise failure

    def close(self) -> None:
        if self._workers:
            self._workers.close()

    def _is_ready(self) -> bool:
        """By default the caller works on until a worker is up, and does not wait for one."""
        if self._jobs == 1:
            return False
        if not self._workers and (self._is_asked_for or process_time() > self._due):
            from linksift._cli.workers import Workers

            self._workers = Workers(self._jobs)
            self._warming = [self._workers.submit(self._warm_up) for _ in range(2)]
        return self._is_asked_for or any(f.done() and not f.exception() for f in self._warming)

    def _submit(self, batch: list[tuple[_Item, Task | None]]) -> Iterator[tuple[_Item, Any]]:
        runs = [task and task.run for _, task in batch]
        if not (self._workers and any(runs)):
            return ((item, None) for item, _ in batch)
        return _results([item for item, _ in batch], self._workers.submit(partial(_run, runs)))


def _run(runs: list[Callable[[], object] | None]) -> list[object]:
    return [run and run() for run in runs]


def _results(items: list[_Item], future: "Future[Any]") -> Iterator[tuple[_Item, Any]]:
    try:
        results = future.result()
    except ChildProcessError:
        raise WorkerLost from None
    yield from zip(items, results, strict=True)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
