"""Read the command's files in chunks, and scan each chunk for every kind."""

import os
from collections.abc import Callable, Iterator, Sequence
from typing import BinaryIO, cast

from linksift._cli.folders import Folder, is_excluded, path_under, shared_parent
from linksift._cli.inputs import (
    STDIN,
    describe_failure,
    opened,
    reading_notices,
    shown_name,
    with_wildcards_expanded,
)
from linksift._cli.pipe import arrivals, is_pipe
from linksift._cli.terminal import Terminal, typed_text
from linksift._document import Document, ReadError
from linksift._kinds import Options
from linksift._problems import NO_TEXT, Problem, is_loss
from linksift._read import read_parts
from linksift._read.live import read_live
from linksift._results.matches import Matches
from linksift._results.scan import Scanner
from linksift._results.sources import BaseOf, Source, source_chunks
from linksift._results.tally import Detail, Tally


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
    ) -> None:
        """With ``live``, the lines of a pipe are scanned whenever it pauses.

        With ``strict``, for a list to compare with, all that may hide a person is an error.
        """
        self.any_whole = False  # one at least was read to its end
        self._paths = [
            p
            for p in with_wildcards_expanded(paths)
            if p == STDIN or not is_excluded(p, "", excluded)
        ]
        self._excluded = excluded
        self._all_options = all_options
        base_of = BaseOf.SITE if self._paths[1:] else BaseOf.ONLY_SOURCE
        self._scanners = [Scanner(options, base_of) for options in all_options]
        self._parent = shared_parent([path for path in self._paths if path != STDIN])
        self._tallies: list[Tally] = []
        self._total = 0
        self._encoding = encoding
        self._terminal = terminal
        self._live = live
        self._strict = strict

    def tallies(self, *details: Detail) -> list[Tally]:
        """Read them all. Each kind's tally has its near misses and the details that are named."""
        self._tallies = [*map(Tally, self._all_options)]
        for tables in self.tables():
            for tally, matches in zip(self._tallies, tables, strict=True):
                tally.add(matches)
                tally.drop_tables("near_misses", *details)
        return self._tallies

    def tables(self) -> Iterator[list[Matches]]:
        """Each kind's matches in one chunk, so that results can be written as they come."""
        for path in self._paths:
            feed = self._feed_folder if path != STDIN and os.path.isdir(path) else self._feed_file
            before = self._total
            try:
                yield from feed(path)
            except (OSError, ReadError) as error:
                self._terminal.error(_failure(path, error, partly=self._total > before))
            else:
                self.any_whole = True

    def _feed_folder(self, path: str) -> Iterator[list[Matches]]:
        """Pictures are counted for the whole folder, with those inside its mail and archives."""
        folder = Folder(path, self._terminal, strict=self._strict, excluded=self._excluded)
        read = failed = without_text = 0

        def warn(problem: str) -> None:
            nonlocal without_text
            if count := _files_without_text(problem):
                without_text += count
            else:
                self._warn(problem)

        for file in folder.files():
            self._terminal.progress(f"{shown_name(file)}: {self._found()}")
            before = self._total
            try:
                yield from self._feed_file(file, warn, path)
                read += 1
            except (OSError, ReadError) as error:
                if isinstance(error, ReadError) and not is_loss(error.args[0], self._strict):
                    warn(error.args[0])
                else:
                    failed += 1
                    self._terminal.error(_failure(file, error, partly=self._total > before))
        name = shown_name(path)
        if without_text:
            self._terminal.notice(Problem.of("files_without_text", name, count=without_text))
        if not read and (failed or folder.failures):
            raise ReadError(f"{name}: no file in the folder could be read")
        if not read and not without_text:
            self._terminal.notice(f"{name}: the folder has no files to read")

    def _feed_file(
        self, path: str, warn: Callable[[str], None] | None = None, folder: str = ""
    ) -> Iterator[list[Matches]]:
        name = shown_name(path)
        source = Source()
        if path != STDIN:
            under = typed_text(path_under(folder or self._parent, path))
            source = Source(typed_text(path), path=under, in_folder=bool(folder))
        joining = all(options.decode for options in self._all_options)
        with opened(path, self._terminal) as file:
            parts = self._parts(file, name, warn)
            for number, chunk in enumerate(source_chunks(source, parts, joining=joining)):
                if number:
                    self._terminal.progress(f"{name}: {_position(file)}{self._found()}")
                tables = [scanner.scan(chunk) for scanner in self._scanners]
                self._total += sum(matches.found for matches in tables)
                yield tables

    def _parts(
        self, file: BinaryIO, name: str, warn: Callable[[str], None] | None
    ) -> Iterator[Document]:
        if self._live and is_pipe(file):
            parts = read_live(arrivals(file), name, self._encoding)
        else:
            parts = read_parts(file, name, encoding=self._encoding)
        said = set()  # each pause brings them again
        for part in parts:
            for notice in reading_notices(name, part):
                if notice not in said:
                    said.add(notice)
                    (warn or self._warn)(notice)
            yield part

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
