"""Write a file so that the old one stays until the new one is whole."""

import errno
import os
import shutil
import signal
import stat
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from threading import current_thread, main_thread
from typing import BinaryIO

DRAFT_PREFIX = ".linksift-draft-"
_ENDING_SIGNALS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]


@contextmanager
def replacing(path: str, *, private: bool = False) -> Iterator[BinaryIO]:
    """A draft that takes the file's place if the block ends well. A stream is written directly."""
    old = None
    with suppress(FileNotFoundError):
        old = os.stat(path)
    if old and (not stat.S_ISREG(old.st_mode) or _names_a_descriptor(path)):
        with open(path, "wb") as file:
            yield file
        return
    target = os.path.realpath(path)
    if old and not os.access(target, os.W_OK):  # a rename would not ask
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    folder = os.path.dirname(target)
    if old and not os.access(folder, os.W_OK):
        folder = tempfile.gettempdir()
    draft = os.path.join(folder, DRAFT_PREFIX + os.urandom(8).hex())
    with _removed_at_the_end(draft):
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
            if old and not private:
                _copy_permissions(old, draft)
            yield file
        try:
            os.replace(draft, target)
        except OSError:  # the file may be written but not renamed, as when it is mounted by itself
            shutil.copyfile(draft, target)


@contextmanager
def _removed_at_the_end(draft: str) -> Iterator[None]:
    """Also if a signal ends the process, which would skip every `finally`."""

    def remove() -> None:
        with suppress(FileNotFoundError):
            os.remove(draft)

    def remove_and_end(number: int, _frame: object) -> None:
        remove()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    fatal = [each for each in _ENDING_SIGNALS if signal.getsignal(each) == signal.SIG_DFL]
    with ExitStack() as stack:
        for number in fatal if current_thread() is main_thread() else ():
            stack.callback(signal.signal, number, signal.signal(number, remove_and_end))
        stack.callback(remove)
        yield


def _names_a_descriptor(path: str) -> bool:
    """/dev/stdout may lead to an ordinary file, which the shell still has open."""
    while os.path.realpath(folder := os.path.dirname(path)) != os.path.realpath("/dev/fd"):
        if not os.path.islink(path):
            return False
        path = os.path.join(folder, os.readlink(path))
    return True


def _copy_permissions(old: os.stat_result, draft: str) -> None:
    """As far as the user and the file system allow."""
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(draft, -1, old.st_gid)
            os.chown(draft, old.st_uid, -1)
    with suppress(OSError):
        os.chmod(draft, stat.S_IMODE(old.st_mode))
