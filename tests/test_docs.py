"""The examples in the README, the manual and the docstrings run as they are written."""

import doctest
import importlib
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# A command goes on after a backslash, and through a here-document.
COMMAND = re.compile(r"^\$ (.*<<'?(\w+)'?.*\n(?:.*\n)*?\2|(?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.M)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def pages_with(language):
    pages = [pytest.param(page, id=page.name) for page in PAGES if blocks(page, language)]
    assert pages, f"no {language} examples found"
    return pages


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert result.attempted
    assert not result.failed


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize("page", pages_with("console"))
def test_command_examples(page, tmp_path):
    """A page's commands share one folder. Their output includes standard error."""
    setup = f'linksift() {{ {shlex.quote(sys.executable)} -m linksift "$@"; }}\n'
    commands = COMMAND.findall("".join(blocks(page, "console")))
    assert commands
    for command, _, expected in commands:
        ran = subprocess.run(
            ["bash", "-c", setup + command],
            cwd=tmp_path,
            env={**os.environ, "PYTHONPATH": str(ROOT / "app")},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        assert ran.stdout == expected, command


@pytest.mark.parametrize(
    "name",
    [
        ".".join(path.relative_to(ROOT / "app").with_suffix("").parts).removesuffix(".__init__")
        for path in sorted((ROOT / "app").rglob("*.py"))
        if re.search(r"^\s*>>> ", path.read_text(encoding="utf-8"), re.M)
    ],
)
def test_docstring_examples(name):
    result = doctest.testmod(importlib.import_module(name))
    assert result.attempted
    assert not result.failed
