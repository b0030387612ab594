"""The case sets and shapes that sit beside the checkout, read in place."""

import json
import runpy
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tools.project import ROOT

SHARED = ROOT.parent / "shared"
Case = dict[str, Any]


def case_files() -> list[Path]:
    """Each case set."""
    return sorted(SHARED.glob("*/*.jsonl"))


def read_cases(path: Path) -> list[Case]:
    """A set's cases that are in scope."""
    lines = path.read_text(encoding="utf-8").split("\n")
    cases = [json.loads(line) for line in lines if line]
    return [case for case in cases if "out_of_scope" not in case]


def shapes() -> dict[str, Callable[[int], str]]:
    """Awkward texts by name, each at any size."""
    return dict(runpy.run_path(str(SHARED / "inputs" / "shapes.py"))["SHAPES"])
