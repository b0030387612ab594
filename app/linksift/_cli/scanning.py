"""Scan one chunk or one whole file, in the command's own process or as a worker's task."""

import os
import pickle
import stat
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from linksift._cli.inputs import STDIN, reading_notices, shown_name
from linksift._cli.sharing import Task
from linksift._document import Document, ReadError
from linksift._kinds import KINDS, Options
from linksift._read import read_parts
from linksift._results.detached import Column, Detached
from linksift._results.matches import Matches
from linksift._results.scan import Scanner
from linksift._results.sources import BaseOf, Source, SourceChunk, source_chunks

# A worker holds all that it finds in a file. The chunks of a larger one are shared out instead.
_MOST_BYTES = 8 << 20
_MOST_TEXT = 16 << 20
_MOST_GROWTH = 50  # in unpacking; a batch of small files is held too

Step = str | list[Matches] | OSError | ReadError  # a notice, a chunk's tables, or a file's failure


class Input(NamedTuple):
    """A file to read, or standard input."""

    path: str
    source: Source


class Scanning(NamedTuple):
    """How a run scans. A worker gets it with each task."""

    all_options: Sequence[Options]
    base_of: BaseOf
    encoding: str | None
    columns: Sequence[Column]  # those that will be read; with none, the chunk itself will be

    def scanners(self) -> list[Scanner]:
        return [Scanner(options, self.base_of) for options in self.all_options]

    def warm_up(self) -> None:
        """Load the finders."""
        self.scanners()

    def chunks(
        self, input: Input, parts: Iterable[Document], warn: Callable[[str], None] | None = None
    ) -> Iterator[str | SourceChunk]:
        """Among them stand the reader's notices, unless ``warn`` takes those at once."""
        notices: list[str] = []
        parts = _with_notices(shown_name(input.path), parts, warn or notices.append)
        joining = all(options.decode for options in self.all_options)
        try:
            for chunk in source_chunks(input.source, parts, joining=joining):
                if self.columns:  # in one process too, so that the same carries over
                    chunk.context.detach(markup=self._reads_markup)
                yield from notices
                notices.clear()
                yield chunk
        except (OSError, ReadError):
            yield from notices
            raise
        yield from notices

    def chunk_task(self, chunk: str | SourceChunk) -> Task | None:
        # The address that a page states for itself holds for all its later chunks.
        if isinstance(chunk, str) or any(options.base for options in self.all_options):
            return None
        chunk.places.count_earlier_lines()
        # It is pickled now, before the next chunk adds to what it has cached.
        return Task(partial(self._scan_chunk, pickle.dumps(chunk)), len(chunk.context.text))

    def file_task(self, input: object) -> Task | None:
        if isinstance(input, Input) and input.path != STDIN:
            with suppress(OSError):  # reading it will say what is wrong
                status = os.stat(input.path)
                if stat.S_ISREG(status.st_mode) and status.st_size <= _MOST_BYTES:
                    return Task(partial(self._scan_file, input, status), status.st_size)
        return None

    @property
    def _reads_markup(self) -> bool:
        """Only labels and the audit of links do."""
        links = (options for options in self.all_options if KINDS[options.kind].is_link)
        audits = (
            "relative_links" in self.columns or each.base or not each.assets for each in links
        )
        return "labels" in self.columns or "row_labels" in self.columns or any(audits)

    def _scan_chunk(self, pickled: bytes) -> list[Matches]:
        return self._detached(pickle.loads(pickled), self.scanners())

    def _scan_file(self, input: Input, status: os.stat_result) -> list[Step] | None:
        """None for a file that unpacks to too much, or that is another one here: /dev/stdin."""
        with suppress(OSError):
            if os.path.samestat(status, os.stat(input.path)):
                return self._steps(input, min(_MOST_TEXT, _MOST_GROWTH * status.st_size))
        return None

    def _steps(self, input: Input, most_text: int) -> list[Step] | None:
        steps: list[Step] = []
        scanners = self.scanners()
        try:
            with open(input.path, "rb") as file:
                parts = read_parts(file, shown_name(input.path), encoding=self.encoding)
                for step in self.chunks(input, parts):
                    if not isinstance(step, str) and step.shift > most_text:
                        return None
                    steps.append(step if isinstance(step, str) else self._detached(step, scanners))
        except (OSError, ReadError) as error:
            steps.append(error)
        return steps

    def _detached(self, chunk: SourceChunk, scanners: list[Scanner]) -> list[Matches]:
        return [Detached(scanner.scan(chunk), self.columns) for scanner in scanners]


def _with_notices(
    name: str, parts: Iterable[Document], warn: Callable[[str], None]
) -> Iterator[Document]:
    said = set()  # each pause brings them again
    for part in parts:
        for notice in reading_notices(name, part):
            if notice not in said:
                said.add(notice)
                warn(notice)
        yield part
