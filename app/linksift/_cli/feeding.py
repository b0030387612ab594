"""Read the command's files in chunks, and scan each chunk for every kind."""

import os
from collections.abc import Callable, Iterator, Sequence
from itertools import repeat
from typing import Any, BinaryIO, Self, cast

from linksift._cli.folders import Folder, is_excluded, path_under, shared_parent
from linksift._cli.inputs import (
    STDIN,
    describe_failure,
    opened,
    shown_name,
    with_wildcards_expanded,
)
from linksift._cli.pipe import arrivals, is_pipe
from linksift._cli.scanning import Input, Scanning, Step
from linksift._cli.sharing import Sharing
from linksift._cli.terminal import Terminal, typed_text
from linksift._document import ReadError
from linksift._kinds import Options
from linksift._problems import NO_TEXT, Problem, is_loss
from linksift._read import read_parts
from linksift._read.live import read_live
from linksift._results.detached import Column
from linksift._results.matches import Matches
from linksift._results.sources import BaseOf, Source, SourceChunk
from linksift._results.tally import Detail, Tally

# A file, or a message to give in its turn. A folder's entries end with it, or with its failure.
_Entry = Input | Callable[[], None] | Folder | OSError


class Files:
    """The files and folders of one run. If one cannot be read, the others still are."""

    def __init__(
        self,
        paths: Sequence[str],
        all_options: Sequence[Options],
        encoding: str | None,
        terminal: Terminal,
        *,
        live: bool = False,
        strict: bool = False,
        excluded: Sequence[str] = (),
        jobs: int | None = 1,
    ) -> None:
        """With ``live``, the lines of a pipe are scanned whenever it pauses.

        With ``strict``, for a list to compare with, all that may hide a person is an error.
        With other ``jobs`` than 1, use it in a `with` block, whose end also ends the workers.
        """
        self.any_whole = False  # one at least was read to its end
        self._paths = [
            p
            for p in with_wildcards_expanded(paths)
            if p == STDIN or not is_excluded(p, "", excluded)
        ]
        self._excluded = excluded
        base_of = BaseOf.SITE if self._paths[1:] else BaseOf.ONLY_SOURCE
        self._scanning = Scanning(all_options, base_of, encoding, ())
        self._scanners = self._scanning.scanners()
        self._sharing = Sharing(jobs, self._scanning.warm_up)
        self._parent = shared_parent([path for path in self._paths if path != STDIN])
        self._tallies: list[Tally] = []
        self._total = 0
        self._terminal = terminal
        self._live = live
        self._strict = strict

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._sharing.close()

    def tallies(self, *details: Detail) -> list[Tally]:
        """Read them all. Each kind's tally has its near misses and the details that are named."""
        self._tallies = [*map(Tally, self._scanning.all_options)]
        for tables in self.tables("near_misses", *details):
            for tally, matches in zip(self._tallies, tables, strict=True):
                tally.add(matches)
                tally.drop_tables("near_misses", *details)
        return self._tallies

    def tables(self, *columns: Column) -> Iterator[list[Matches]]:
        """Each kind's matches in one chunk, so that results can be written as they come.

        Name the columns that will be read, since a worker's table comes without its chunk.
        To read the chunks themselves, name none and use one job.
        """
        self._scanning = self._scanning._replace(columns=columns)
        folders = [path != STDIN and os.path.isdir(path) for path in self._paths]
        is_alone = folders == [False]  # then its chunks are shared out
        task_for = (lambda _: None) if is_alone else self._scanning.file_task
        entries = self._sharing.in_order(self._walk(folders), task_for)
        for path, is_folder in zip(self._paths, folders, strict=True):
            before = self._total
            try:
                if is_folder:
                    yield from self._feed_folder(path, entries)
                else:
                    input, steps = next(entries)
                    yield from self._feed_file(cast(Input, input), steps, self._warn)
            except (OSError, ReadError) as error:
                self._terminal.error(_failure(path, error, partly=self._total > before))
            else:
                self.any_whole = True

    def _walk(self, folders: list[bool]) -> Iterator[_Entry]:
        """It says nothing itself, since it may be ahead of the file whose turn it is."""
        for path, is_folder in zip(self._paths, folders, strict=True):
            if not is_folder:
                yield self._input(path)
                continue
            folder = Folder(path, self._terminal, strict=self._strict, excluded=self._excluded)
            try:
                for each in folder.entries():
                    yield self._input(each, path) if isinstance(each, str) else each
            except OSError as error:
                yield error
            else:
                yield folder

    def _input(self, path: str, folder: str = "") -> Input:
        if path == STDIN:
            return Input(path, Source())
        under = typed_text(path_under(folder or self._parent, path))
        return Input(path, Source(typed_text(path), path=under, in_folder=bool(folder)))

    def _feed_folder(
        self, path: str, entries: Iterator[tuple[_Entry, list[Step] | None]]
    ) -> Iterator[list[Matches]]:
        """Pictures are counted for the whole folder, with those inside its mail and archives."""
        read = failed = without_text = 0

        def warn(problem: str) -> None:
            nonlocal without_text
            if count := _files_without_text(problem):
                without_text += count
            else:
                self._warn(problem)

        for entry, steps in entries:
            if isinstance(entry, OSError):
                raise entry
            if isinstance(entry, Folder):
                failed += entry.failures
                break
            if not isinstance(entry, Input):
                entry()
                continue
            self._terminal.progress(f"{shown_name(entry.path)}: {self._found()}")
            before = self._total
            try:
                yield from self._feed_file(entry, steps, warn)
                read += 1
            except (OSError, ReadError) as error:
                if isinstance(error, ReadError) and not is_loss(error.args[0], self._strict):
                    warn(error.args[0])
                else:
                    failed += 1
                    self._terminal.error(_failure(entry.path, error, partly=self._total > before))
        name = shown_name(path)
        if without_text:
            self._terminal.notice(Problem.of("files_without_text", name, count=without_text))
        if not read and failed:
            raise ReadError(f"{name}: no file in the folder could be read")
        if not read and not without_text:
            self._terminal.notice(f"{name}: the folder has no files to read")

    def _feed_file(
        self, input: Input, steps: list[Step] | None, warn: Callable[[str], None]
    ) -> Iterator[list[Matches]]:
        """The ``steps`` are a worker's, if one has read the file."""
        for step in self._read(input, warn) if steps is None else steps:
            if isinstance(step, str):
                warn(step)
            elif isinstance(step, list):
                self._total += sum(matches.found for matches in step)
                yield step
            else:
                raise step

    def _read(self, input: Input, warn: Callable[[str], None]) -> Iterator[Step]:
        name, scanning = shown_name(input.path), self._scanning
        steps: Iterator[tuple[str | SourceChunk, Any]]
        with opened(input.path, self._terminal) as file:
            if self._live and is_pipe(file):  # reading ahead would hold back what has arrived
                parts = read_live(arrivals(file), name, scanning.encoding)
                steps = zip(scanning.chunks(input, parts, warn), repeat(None))
            else:
                parts = read_parts(file, name, encoding=scanning.encoding)
                steps = self._sharing.in_order(scanning.chunks(input, parts), scanning.chunk_task)
            for step, tables in steps:
                if isinstance(step, str):
                    yield step
                    continue
                if step.shift:
                    self._terminal.progress(f"{name}: {_position(file)}{self._found()}")
                yield tables or [scanner.scan(step) for scanner in self._scanners]

    def _warn(self, message: str) -> None:
        self._terminal.warn(message, strict=self._strict)

    def _found(self) -> str:
        return f"{sum(tally.found for tally in self._tallies) or self._total:,} found"


def _failure(path: str, error: OSError | ReadError, *, partly: bool) -> str:
    return describe_failure(path, error) + ("; what came before that is listed" if partly else "")


def _files_without_text(message: str) -> int:
    """How many a message is about: a picture, or those inside a mail or an archive."""
    if isinstance(message, Problem) and message.code == "files_without_text":
        return cast(int, message.values["count"])
    return int(isinstance(message, Problem) and message.code in NO_TEXT)


def _position(file: BinaryIO) -> str:
    try:
        size = os.fstat(file.fileno()).st_size
        return f"{min(100, file.tell() * 100 // size)}%, " if size else ""
    except OSError:  # a pipe
        return ""
