"""The command on a list of 100,000 contacts, beside the first release's."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from bench import report
from bench.corpora import contact_list
from tools.history import RELEASES, sources_at
from tools.project import ROOT

_CONTACTS = 100_000
_ROUNDS = 5
_TARGET = 5


def run() -> None:
    """Print how many times as fast each job is, in CPU time."""
    with tempfile.TemporaryDirectory() as folder:
        if not (first := sources_at(RELEASES[0], Path(folder) / "first")):
            print("\nNo figures for dense lists: this checkout's history lacks the first release.")
            return
        contacts = Path(folder) / "contacts.csv"
        contacts.write_text(contact_list(_CONTACTS), encoding="utf-8")
        jobs = (["all"], ["phones", "--region", "US", "--e164"])
        rows = [_row(job, contacts, first) for job in jobs]
    header = ["job", "CPU time", "the first release", "target", "times as fast"]
    report.table(f"The command on {_CONTACTS:,} contacts", header, rows)


def _row(job: list[str], file: Path, first: Path) -> list[str]:
    runs = (ROOT, [*job, "--jobs", "1"]), (first, job)
    rounds = [[_cpu_seconds(*each, file) for each in runs] for _ in range(_ROUNDS)]
    ours, theirs = map(median, zip(*rounds, strict=True))
    ratio = report.at_least(theirs / ours, _TARGET)
    return [f"`{' '.join(job)}`", f"{ours:.1f} s", f"{theirs:.1f} s", str(_TARGET), ratio]


def _cpu_seconds(checkout: Path, job: list[str], file: Path) -> float:
    # An installed package has its bytecode. Here the first round writes it.
    bytecode = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(file.parent / "bytecode")}
    before = os.times()
    subprocess.run(
        [sys.executable, "-m", "linksift", *job, str(file)],
        env={**os.environ, "PYTHONPATH": str(checkout / "app"), **bytecode},
        capture_output=True,
        check=True,
    )
    after = os.times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system
    )
