"""Find the files in a folder that the command is given."""

import os
from collections.abc import Callable, Iterator, Sequence
from fnmatch import fnmatch
from functools import partial
from pathlib import Path

from linksift._cli.inputs import describe_failure, shown_name
from linksift._cli.replacing import DRAFT_PREFIX
from linksift._cli.terminal import Terminal
from linksift._read.ignored_files import is_ignored_file


class Folder:
    """A folder's ordinary files, in the order of their names, depth first."""

    def __init__(
        self, path: str, terminal: Terminal, *, strict: bool, excluded: Sequence[str] = ()
    ) -> None:
        """With ``strict``, a link that is not followed is an error."""
        self.failures = 0  # what could not be looked into
        self._say_links_out = terminal.error if strict else terminal.notice
        self._path = path
        self._excluded = excluded
        self._real_path = Path(os.path.realpath(path))
        self._terminal = terminal

    def entries(self) -> Iterator[str | Callable[[], None]]:
        """Its files, and the calls that give its messages. Raise OSError if it cannot be listed."""
        links_out = []
        waiting = _last_first(self._path)
        while waiting:
            entry = waiting.pop()
            if is_excluded(entry.path, self._path, self._excluded):
                continue
            try:
                if self._leads_out(entry):
                    links_out.append(entry.path)
                elif entry.is_dir(follow_symlinks=False):
                    waiting += _last_first(entry.path)
                # What a link inside the folder leads to is read under its own name.
                elif entry.is_file(follow_symlinks=False) and not self._terminal.writes(entry.path):
                    yield entry.path
            except OSError as error:
                self.failures += 1
                yield partial(self._terminal.error, describe_failure(entry.path, error))
        if links_out:
            more = f" (and {len(links_out) - 1:,} more)" if links_out[1:] else ""
            first = shown_name(links_out[0])
            message = f"{first}: a link out of the folder, not followed{more}"
            yield partial(self._say_links_out, message)

    def _leads_out(self, entry: os.DirEntry[str]) -> bool:
        if not entry.is_symlink() and not entry.is_dir():  # a junction of Windows is a folder
            return False
        return not Path(os.path.realpath(entry)).is_relative_to(self._real_path)


def is_excluded(path: str, folder: str, globs: Sequence[str]) -> bool:
    """A glob matches the end of the path under the folder, or spells the path as it was typed."""
    for glob in (Path(each).as_posix().removeprefix("**/") for each in globs):
        # A leading wildcard must not match a name above the folder, which would exclude it all.
        as_typed = not glob.startswith("*") and fnmatch(Path(path).as_posix(), glob)
        if as_typed or fnmatch(f"/{path_under(folder, path)}", f"*/{glob}"):
            return True
    return False


def holds(folder: str, file: str) -> bool:
    """Whether a file is among those that are read of a folder."""
    path = Path(os.path.realpath(file))
    for inner, parent in zip([path, *path.parents], path.parents, strict=False):
        if _is_passed_over(inner.name):
            return False
        if parent.samefile(folder):
            return True
    return False


def shared_parent(paths: Sequence[str]) -> str:
    """The innermost folder that holds them all. Empty if there is none, as on two drives."""
    try:
        return os.path.commonpath([os.path.dirname(os.path.abspath(path)) for path in paths])
    except ValueError:
        return ""


def path_under(folder: str, file: str) -> str:
    """With slashes, as in an address."""
    return Path(os.path.relpath(file, folder)).as_posix() if folder else os.path.basename(file)


def _last_first(folder: str) -> list[os.DirEntry[str]]:
    with os.scandir(folder) as entries:
        wanted = [entry for entry in entries if not _is_passed_over(entry.name)]
    return sorted(wanted, key=lambda entry: entry.name, reverse=True)


def _is_passed_over(name: str) -> bool:
    return name.startswith(DRAFT_PREFIX) or is_ignored_file(name)
