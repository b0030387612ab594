"""The command in one process and with its default of several: wall time, and CPU time in all."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from bench import report
from bench.corpora import contact_list, corpora, cut_into
from tools.project import APP

_ROUNDS = 3
_FILES = 3000
_JOBS = (
    ("a 50 MB log", "urls", "access.log"),
    ("a 50 MB log", "all", "access.log"),
    ("100,000 contacts", "all", "contacts.csv"),
    (f"{_FILES:,} pages, 20 MB", "urls", "site"),
    (f"{_FILES:,} pages, 20 MB", "all", "site"),
)


def run() -> None:
    """Print the medians, and whether both ways gave the same."""
    with tempfile.TemporaryDirectory() as name:
        _write_inputs(folder := Path(name))
        rows = [[what, f"`{job}`", *_compare([job, path], folder)] for what, job, path in _JOBS]
    header = ["input", "job", "one: wall", "one: CPU", "several: wall", "several: CPU", "same"]
    report.table("The command in one process and in several", header, rows)


def _write_inputs(folder: Path) -> None:
    texts = corpora()
    (folder / "access.log").write_text(texts["log"] * 25, encoding="utf-8")
    (folder / "contacts.csv").write_text(contact_list(100_000), encoding="utf-8")
    (folder / "site").mkdir()
    for number, page in enumerate(cut_into(texts["HTML"] * 10, _FILES)):
        (folder / "site" / f"{number}.html").write_text(page, encoding="utf-8")


def _compare(words: list[str], folder: Path) -> list[str]:
    rounds = [[_time(words + jobs, folder) for jobs in (["-j", "1"], [])] for _ in range(_ROUNDS)]
    cells: list[str] = []
    outputs: set[bytes] = set()
    for runs in zip(*rounds, strict=True):
        walls, cpus, written = zip(*runs, strict=True)
        cells += f"{median(walls):.1f} s", f"{median(cpus):.1f} s"
        outputs.update(written)
    return [*cells, report.verdict(len(outputs) == 1)]


def _time(words: list[str], folder: Path) -> tuple[float, float, bytes]:
    # An installed package has its bytecode. Here the first round writes it.
    bytecode = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    start, before = perf_counter(), os.times()
    done = subprocess.run(
        [sys.executable, "-m", "linksift", *words],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": str(APP), **bytecode},
        capture_output=True,
        check=True,
    )
    wall, after = perf_counter() - start, os.times()
    user = after.children_user - before.children_user
    return wall, user + after.children_system - before.children_system, done.stdout + done.stderr
