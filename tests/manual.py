"""The examples in the README and the manual of a checkout."""

import doctest
import os
import re
import shlex
import subprocess
import sys

# A command goes on after a backslash, and through a here-document.
COMMAND = re.compile(r"^\$ (.*<<'?(\w+)'?.*\n(?:.*\n)*?\2|(?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.M)


def pages_of(sources):
    return [sources / "README.md", *sorted((sources / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def prose_of(page):
    """The page without its code."""
    return re.sub(r"^```.*?^```|`[^`]+`", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def examples_in(page):
    source = "\n".join(blocks(page, "pycon"))
    return doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)


def commands_in(page):
    """Each with the output that the page shows."""
    found = COMMAND.findall("".join(blocks(page, "console")))
    return [(command, shown) for command, _, shown in found]


def run_command(command, sources, folder, stderr=subprocess.PIPE):
    setup = f'linksift() {{ {shlex.quote(sys.executable)} -m linksift "$@"; }}\n'
    return subprocess.run(
        ["bash", "-c", setup + command],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": str(sources / "app")},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=stderr,
        encoding="utf-8",
    )
