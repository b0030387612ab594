"""`pip install` gives a library and a command that run outside the checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tools.project import ROOT

PACKAGED = ("app", "licenses", "pyproject.toml", "README.md", "LICENSE", "THIRD_PARTY_NOTICES.md")


def run(*command, **settings):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **settings)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(source):
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", cwd=source)
    return next((source / "dist").glob("*.whl"))


def git_url(source):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    for step in (["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "Test"]):
        run("git", *step, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_installed_copy_runs_on_its_own(package, tmp_path):
    source = tmp_path / "source"
    source.mkdir()
    for name in PACKAGED:
        if (ROOT / name).is_dir():
            shutil.copytree(
                ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__")
            )
        else:
            shutil.copy(ROOT / name, source)

    # A new environment, so the declared dependencies are the only ones there.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    programs = Path(sysconfig.get_path("scripts", "venv", {"base": str(tmp_path / "venv")}))
    pip = [sys.executable, "-m", "pip", "--python", programs / "python"]
    run(*pip, "install", "--no-compile", package(source), env=environment)
    shutil.rmtree(source / "app")

    outside = {"cwd": tmp_path, "env": environment}
    text = "See https://bücher.example/a. Call 020 7946 0958."
    assert run(programs / "linksift", "urls", input=text, **outside) == "https://bücher.example/a\n"
    phones = run(programs / "linksift", "phones", "--region", "GB", "--e164", input=text, **outside)
    assert phones == "+442079460958\n"
    script = (
        r"import linksift; print(linksift.read_document(rb'{\rtf1 ana@example.com}', 'a.rtf').text)"
    )
    assert "ana@example.com" in run(programs / "python", "-c", script, **outside)
