#!/usr/bin/env python3
"""Build, serve, test, check or benchmark linksift. Needs only Python 3.11 and a network."""

import argparse
import subprocess
import sys

from tools import environment
from tools.project import ROOT, BuildError

COMMANDS = {
    "build": "write dist/ (the default); takes --site-url",
    "serve": "build, then serve dist/ on loopback; takes --port",
    "test": "build, then run pytest; takes its arguments, and --quick for no build or browser",
    "check": "check style and types, in Python and JavaScript",
    "bench": "build, then run the benchmark; takes its arguments",
}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="\n".join(f"{name:7}{purpose}" for name, purpose in COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("command", nargs="?", default="build", choices=COMMANDS)
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="passed on to the command")
    words = sys.argv[1:]
    if words and words[0].startswith("--site-url"):
        words.insert(0, "build")
    given = parser.parse_args(words)
    try:
        python = environment.prepare("build" if given.command in ("build", "serve") else "dev")
        return subprocess.call([python, "-m", "tools", given.command, *given.arguments], cwd=ROOT)
    except BuildError as error:
        sys.exit(f"build.py: {error}")
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
