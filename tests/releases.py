"""Run and build the released commits."""

import compileall
import os
import shutil
import subprocess
import sys

import pytest

from tools.history import sources_at
from tools.project import CACHE


def released_sources(commit, folder):
    if not sources_at(commit, folder):
        pytest.skip(f"this checkout's history lacks the release {commit}")
    compileall.compile_dir(folder / "app", quiet=2)  # once, and not at each start of its command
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
