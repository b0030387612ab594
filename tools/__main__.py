"""The commands of build.py, run inside the project's environment."""

import argparse
import contextlib
import os
import subprocess
import sys
from urllib.parse import quote, urlsplit

from tools import browsers, npm, site
from tools.project import DIST, ROOT, BuildError
from tools.server import Server

# Not a common port: the page's service worker would answer for the next program to use it.
_PORT = 8147
_IN_PARALLEL = ("--numprocesses=logical", "--maxprocesses=4", "--dist=worksteal")
_NOT_QUICK = ("tests/browser", "tests/test_build.py", "tests/test_install.py")


def build(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="build.py build")
    parser.add_argument("--site-url", type=_site_url, help="where dist/ will be published")
    site_url = parser.parse_args(arguments).site_url or ""
    print(f"Built release {site.build(site_url=site_url)} in dist/", flush=True)
    return 0


def _site_url(text: str) -> str:
    url = urlsplit(text)
    if url.scheme not in ("http", "https") or not url.hostname or url.query or url.fragment:
        raise argparse.ArgumentTypeError("expected an address such as https://example.com/tools/")
    return f"{url.scheme}://{url.netloc}{quote(url.path.rstrip('/'), safe='/%')}/"


def serve(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="build.py serve")
    parser.add_argument("--port", type=int, help=f"default: {_PORT}, or else a free one")
    port = parser.parse_args(arguments).port
    build([])
    try:
        server = Server(DIST, _PORT if port is None else port)
    except (OSError, OverflowError) as error:
        if port is not None:
            raise BuildError(f"cannot listen on port {port}: {error}") from error
        server = Server(DIST)
    print(f"Serving linksift at {server.url} (Ctrl+C stops it)", flush=True)
    with server, contextlib.suppress(KeyboardInterrupt):
        server.serve_forever()
    return 0


def test(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="build.py test", add_help=False, allow_abbrev=False)
    parser.add_argument("--quick", action="store_true")
    given, for_pytest = parser.parse_known_args(arguments)
    if given.quick:
        for_pytest += [f"--ignore={path}" for path in _NOT_QUICK]
    else:
        # Whatever the tests' processes share is made first, so that they do not race to make it.
        build([])
        npm.install("dev")
        _find_browsers()
    return _run_module("pytest", *_IN_PARALLEL, *for_pytest)


def _find_browsers() -> None:
    for name in browsers.DEBIAN_PACKAGES:
        try:
            os.environ[f"LINKSIFT_{name.upper()}"] = browsers.find(name)
        except BuildError as error:
            print(f"build.py: {error}. The tests that need it will fail.", file=sys.stderr)


def check(arguments: list[str]) -> int:
    argparse.ArgumentParser(prog="build.py check").parse_args(arguments)
    npm.install("runtime")
    modules = npm.install("dev")
    compiler = modules / "typescript" / "lib" / "tsc.js"
    statuses = [
        _run_module("ruff", "check", "."),
        _run_module("ruff", "format", "--check", "."),
        _run_module("mypy"),
        npm.node(modules / "prettier" / "bin" / "prettier.cjs", "--check", "static/**/*.{js,ts}"),
        # The page and the workers have different globals, so each has its own project.
        npm.node(compiler, "--project", "static/jsconfig.json"),
        npm.node(compiler, "--project", "static/worker/jsconfig.json"),
    ]
    return int(any(statuses))


def bench(arguments: list[str]) -> int:
    build([])
    npm.install("bench")
    return _run_module("bench", *arguments)


def _run_module(module: str, *arguments: str) -> int:
    return subprocess.call([sys.executable, "-m", module, *arguments], cwd=ROOT)


if __name__ == "__main__":
    commands = {command.__name__: command for command in (build, serve, test, check, bench)}
    try:
        sys.exit(commands[sys.argv[1]](sys.argv[2:]))
    except BuildError as error:
        sys.exit(f"build.py: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
