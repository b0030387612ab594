"""Where things are, what is kept between builds, and the error that ends a build."""

import hashlib
import os
from collections.abc import Callable, Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
APP = ROOT / "app"
STATIC = ROOT / "static"
DIST = ROOT / "dist"
CACHE = ROOT / ".cache"
# What file managers leave in folders, beside hidden files such as .DS_Store and ._page.js.
_IGNORED_FILES = ("Thumbs.db", "desktop.ini")


class BuildError(Exception):
    """A step failed. The message says what is missing and what to do."""


def files_in(folder: Path, pattern: str = "*") -> list[Path]:
    """The project's own files that match, in order."""
    found = (path for path in folder.glob(pattern) if path.is_file())
    return sorted(path for path in found if path.name[0] != "." and path.name not in _IGNORED_FILES)


def source_bytes(path: Path) -> bytes:
    """A text file with \\n line ends, so that every checkout builds the same release."""
    return path.read_text(encoding="utf-8").encode()


def kept(step: str, inputs: Iterable[bytes], make: Callable[[], bytes]) -> bytes:
    """The result of a slow step, which is made once for the same inputs."""
    digest = hashlib.sha256(b"".join(hashlib.sha256(each).digest() for each in inputs))
    path = CACHE / step / digest.hexdigest()[:16]
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(f".{os.getpid()}")
        partial.write_bytes(make())
        partial.replace(path)
    return path.read_bytes()
