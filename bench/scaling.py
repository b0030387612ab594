"""Growth on awkward shapes of text, and the command on a 1 GB log. Both run in CPython."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter
from timeit import Timer

import linksift
from bench import report
from bench.corpora import corpora
from linksift._kinds import KINDS
from tools.project import APP
from tools.shared import SHARED, shapes

_SMALL = 50_000  # characters
_COPIES = 500  # of the 2 MB log


def growth() -> None:
    """Print, for each kind, the shape whose time grows most with ten times the input."""
    if not SHARED.is_dir():
        print("\nNo growth figures: the folder ../shared is absent.")
        return
    rows = []
    for kind in KINDS:
        ratio, name = max((_ratio(shape, kind), name) for name, shape in shapes().items())
        rows.append((f"{kind} (worst shape: {name})", ratio, 15, "×"))
    report.limits("Time for ten times the input", rows)


def _ratio(shape: Callable[[int], str], kind: str) -> float:
    small, large = (
        Timer(partial(linksift.extract, shape(size), kind=kind)) for size in (_SMALL, 10 * _SMALL)
    )
    calls = max(1, int(0.02 / large.timeit(1)))
    # The two take turns and run about as long, so that a busy moment hits them alike.
    return median(10 * large.timeit(calls) / small.timeit(10 * calls) for _ in range(5))


def command() -> None:
    """Print the command's time and memory on a log, and whether it counted right."""
    log = corpora()["log"]
    expected = [(item.value, item.count * _COPIES) for item in linksift.extract(log).items]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "access.log"
        with path.open("w", encoding="utf-8") as file:
            file.writelines([log] * _COPIES)
        start = perf_counter()
        output, megabytes = _run_command(path)
        seconds = perf_counter() - start
    same = [(row["value"], row["count"]) for row in json.loads(output)["items"]] == expected
    row = [f"{seconds:.0f} s", f"{megabytes:.0f} MB", str(len(expected)), report.verdict(same)]
    header = ["time", "peak memory", "unique URLs", "same results as whole"]
    report.table("The command on a 1 GB log", header, [row])


def _run_command(path: Path) -> tuple[bytes, float]:
    # A process counts its parent's memory as its own at first, so a small parent measures it.
    launcher = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)"
    )
    command = [sys.executable, "-m", "linksift", "urls", "-j", "1", "--format", "json", str(path)]
    done = subprocess.run(
        [sys.executable, "-c", launcher, *command],
        env={**os.environ, "PYTHONPATH": str(APP)},
        capture_output=True,
        check=True,
    )
    unit = 1 if sys.platform == "darwin" else 1024
    return done.stdout, int(done.stderr.split()[-1]) * unit / 1e6
