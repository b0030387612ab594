"""The released commits, taken from the checkout's own history."""

import io
import subprocess
import tarfile
from pathlib import Path

from tools.project import ROOT

RELEASES = ["4c27341", "96804d7"]


def sources_at(commit: str, folder: Path) -> Path | None:
    """Unpack a commit into a folder, and return that. None if the history lacks the commit."""
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True)
    if archive.returncode:
        return None
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder
