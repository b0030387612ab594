"""All that the command writes: results to standard output, the rest to standard error."""

import argparse
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import BinaryIO, NoReturn, TextIO

from linksift._cli.replacing import replacing
from linksift._export import printable
from linksift._problems import is_loss


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, usage: str, description: str, epilog: str | None = None) -> None:
        super().__init__(
            prog,
            usage,
            description,
            epilog,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,  # a new flag must not break a script that shortened an old one
        )

    def parse(self, words: list[str]) -> argparse.Namespace:
        """Flags may stand between the other words, which are gathered as `words`."""
        self.add_argument("words", nargs="*", help=argparse.SUPPRESS)
        end = words.index("--") if "--" in words else len(words)
        arguments = self.parse_intermixed_args(words[:end])
        arguments.literal = words[end + 1 :]  # never a flag or a subcommand
        return arguments

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"linksift: {printable(message)}\nSee '{self.prog} --help'.\n")


def typed_text(argument: str) -> str:
    """An argument as it was typed, even where the locale knows only ASCII."""
    try:
        return argument.encode("utf-8", "surrogateescape").decode()
    except UnicodeError:
        return argument


class Terminal:
    def __init__(self) -> None:
        self.failed = False
        self.found_too_much = False  # for --fail-if-found
        self.quiet = False
        self._progress_width = 0

    def error(self, message: str) -> None:
        self.failed = True
        self._say(message)

    def notice(self, message: str) -> None:
        if not self.quiet:
            self._say(message)

    def warn(self, message: str, *, strict: bool = False) -> None:
        """What a reader says of a file. If content was lost, the run has failed."""
        (self.error if is_loss(message, strict) else self.notice)(message)

    def progress(self, status: str) -> None:
        """Show a line that the next one replaces. An empty status takes it away."""
        if (status or self._progress_width) and not self.quiet and is_terminal(sys.stderr):
            status = printable(status)[-70:]
            self._write_error(f"\r{status:{self._progress_width}}\r")
            self._progress_width = len(status)

    def writes(self, path: str) -> bool:
        """Whether a file is where standard output or standard error is redirected."""
        status = os.stat(path)
        for descriptor in (1, 2):
            with suppress(OSError):
                if status.st_ino and os.path.samestat(status, os.stat(descriptor)):  # 0 is unknown
                    return True
        return False

    def can_write(self, path: str | None = None) -> bool:
        """If not, it says why."""
        if path is None and sys.stdout is None:
            self.error("cannot write to standard output: it is closed")
            return False
        return True

    def write(self, chunks: Iterable[bytes], path: str | None = None) -> None:
        """Results are UTF-8 in every locale. A chunk goes out at once: the next may be late."""
        self.progress("")
        try:
            if path is not None:
                with replacing(path) as file:
                    self._write_chunks(chunks, file)
            elif self.can_write():
                self._write_chunks(chunks, sys.stdout.buffer)
        except OSError as error:
            if path is None:  # or Python would try again, and complain, as it exits
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if isinstance(error, BrokenPipeError):
                self.quiet = True
            else:
                self.error(f"cannot write to {path or 'standard output'}: {error.strerror}")

    def _write_chunks(self, chunks: Iterable[bytes], file: BinaryIO) -> None:
        for chunk in chunks:  # making one may read input, and so show progress
            self.progress("")
            file.write(chunk)
            file.flush()

    def _say(self, message: str) -> None:
        self.progress("")
        self._write_error(f"linksift: {printable(message)}\n")

    def _write_error(self, text: str) -> None:
        if sys.stderr is not None:
            with suppress(OSError):
                sys.stderr.write(text)
                sys.stderr.flush()
