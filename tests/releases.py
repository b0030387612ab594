"""The released commits, taken from the checkout's own history."""

import io
import os
import shutil
import subprocess
import sys
import tarfile

import pytest

from tools.project import CACHE, ROOT

RELEASES = ["4c27341"]


def released_sources(commit, folder):
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"this checkout's history lacks the release {commit}")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder


def run_python(sources, *arguments, **settings):
    """Run Python with the package of a checkout, and return its output."""
    environment = {**os.environ, "PYTHONPATH": str(sources / "app")}
    return subprocess.run(
        [sys.executable, *arguments], env=environment, capture_output=True, check=True, **settings
    ).stdout


def built_release(commit, folder):
    """The release's dist/, built with today's downloads where they are the same."""
    sources = released_sources(commit, folder)
    (sources / ".cache").mkdir()
    for name in ("node_modules", "bytecode"):
        shutil.copytree(CACHE / name, sources / ".cache" / name)
    run_python(sources, "-m", "tools", "build", cwd=sources)
    return sources / "dist"
