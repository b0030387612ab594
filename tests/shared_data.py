"""The public and model-labelled case sets, read in place from beside the checkout."""

import json
import runpy
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the folder ../shared is absent")


def read_cases(path):
    lines = path.read_text(encoding="utf-8").split("\n")
    cases = [json.loads(line) for line in lines if line]
    return [case for case in cases if "out_of_scope" not in case]


def shared_cases():
    """Every case in scope."""
    return [case for path in sorted(SHARED.glob("*/*.jsonl")) for case in read_cases(path)]


def shared_shapes():
    return runpy.run_path(str(SHARED / "inputs" / "shapes.py"))["SHAPES"]
