"""Gather the Python that the page needs, and have Pyodide compile it and sort it into packs."""

import hashlib
import json
import shutil
import tempfile
from importlib import metadata
from pathlib import Path

from tools import npm
from tools.project import APP, CACHE, ROOT, BuildError, files_in, source_bytes

DISTRIBUTIONS = (
    *("chardet", "compressed-rtf", "idna", "olefile", "phonenumberslite"),
    *("pyaes", "pypdf", "striprtf", "webencodings"),
)
_SHIPPED_SUFFIXES = (".py", ".bin")  # chardet's models are .bin files
_STEPS = ROOT / "tools" / "in_pyodide"


def build() -> dict[str, bytes]:
    """Each pack's zip by name. The last result is reused while its inputs are the same."""
    sources = _sources()
    digest = hashlib.sha256(json.dumps(npm.LOCK["runtime"]).encode())
    steps = {path.name: source_bytes(path) for path in files_in(_STEPS)}
    for name, content in sorted({**sources, **steps}.items()):
        digest.update(name.encode() + hashlib.sha256(content).digest())
    folder = CACHE / "packs" / digest.hexdigest()[:16]
    if not folder.exists():
        print("Compiling the Python packs", flush=True)
        _compile(sources, folder)
    return {path.stem: path.read_bytes() for path in files_in(folder, "*.zip")}


def _sources() -> dict[str, bytes]:
    sources = {
        path.relative_to(APP).as_posix(): source_bytes(path)
        for path in files_in(APP / "linksift", "**/*")
        if not {"__pycache__", "_cli", "__main__.py"} & set(path.parts)
    }
    for distribution in DISTRIBUTIONS:
        for file in metadata.files(distribution) or ():
            if file.suffix in _SHIPPED_SUFFIXES and ".." not in file.parts:
                sources[file.as_posix()] = file.read_binary()
    return sources


def _compile(sources: dict[str, bytes], folder: Path) -> None:
    bytecode = CACHE / "bytecode" / f"{npm.LOCK['runtime']['pyodide']['version']}-lineless"
    bytecode.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=CACHE) as temporary:
        work = Path(temporary)
        for name, content in sources.items():
            (work / "source" / name).parent.mkdir(parents=True, exist_ok=True)
            (work / "source" / name).write_bytes(content)
        (work / "packs").mkdir()
        if npm.node(_STEPS / "run.mjs", npm.install("runtime"), work, bytecode):
            raise BuildError("Pyodide could not compile the Python packs: its error is above")
        shutil.rmtree(folder.parent, ignore_errors=True)
        folder.parent.mkdir()
        (work / "packs").rename(folder)
