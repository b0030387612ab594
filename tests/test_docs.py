"""The examples in the manual and the docstrings run as written, and the manual is complete."""

import doctest
import importlib
import re
import shutil
import subprocess

import pytest

import linksift
from manual import blocks, commands_in, examples_in, pages_of, prose_of, run_command
from releases import run_python
from tools.project import ROOT

PAGES = pages_of(ROOT)


def pages_with(language):
    pages = [pytest.param(page, id=page.name) for page in PAGES if blocks(page, language)]
    assert pages, f"no {language} examples found"
    return pages


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples_in(page))
    assert result.attempted
    assert not result.failed


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize("page", pages_with("console"))
def test_command_examples(page, tmp_path):
    """A page's commands share one folder. Their output includes standard error."""
    assert commands_in(page)
    for command, expected in commands_in(page):
        ran = run_command(command, ROOT, tmp_path, stderr=subprocess.STDOUT)
        assert ran.stdout == expected, command


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_to_a_file_and_its_heading(page):
    for target in re.findall(r"\]\((?!https?:)(.+?)\)", prose_of(page)):
        path, _, anchor = target.partition("#")
        file = page.parent / path if path else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", prose_of(file), re.M)
            anchors = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
            assert anchor in anchors, target


def test_the_manual_names_every_public_name_and_flag():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    flags = set()
    for subcommand in ("all", "contacts", "parse-url", "dedupe", "encode-entities"):
        usage = run_python(ROOT, "-m", "linksift", subcommand, "--help").decode()
        flags |= set(re.findall(r"--(?!no-|help|version)[\w-]+", usage))
    assert len(flags) > 30
    assert {*linksift.__all__, *flags} - set(re.findall(r"[\w-]+", manual)) == set()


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
