"""Take from Pyodide what only a native library would call. The page loads none.

Its WebAssembly exports all of CPython, libc and libc++, and its script has a variable for each.
"""

import json
import re
import subprocess
import tempfile
from pathlib import Path

from tools import npm
from tools.project import BuildError, kept

_VARIABLES = re.compile(r"var ([\w$,]+);function assignWasmExports\(wasmExports\)\{([^}]+)\}")
_EXPORT = re.compile(r'wasmExports\["([^"]+)"\]')
_WORD = re.compile(r"[\w$]+")
# Only those that Pyodide has already, so that the result runs in the same browsers.
_FEATURES = (
    *("bulk-memory", "exception-handling", "mutable-globals"),
    *("nontrapping-float-to-int", "reference-types", "sign-ext"),
)


def without_unused(script: str, wasm: bytes, callers: str) -> tuple[str, bytes]:
    """Keep the exports that the rest of the script or its `callers` name anywhere."""
    if not (found := _VARIABLES.search(script)):
        raise BuildError("expected assignWasmExports in Pyodide's script")
    before, after = script[: found.start()], script[found.end() :]
    words = set(_WORD.findall(f"{before} {after} {callers}"))
    words |= {word[1:] for word in words if word[0] == "_"}  # JavaScript's name for C's
    assignments = ";".join(
        each for each in found[2].split(";") if words.issuperset(_EXPORT.findall(each))
    )
    assigned = set(_WORD.findall(assignments))
    variables = ",".join(name for name in found[1].split(",") if name in assigned)
    function = f"function assignWasmExports(wasmExports){{{assignments}}}"
    script = f"{before}var {variables};{function}{after}"
    return script, _with_only(sorted(set(_EXPORT.findall(script))), wasm)


def _with_only(exports: list[str], wasm: bytes) -> bytes:
    """Have Binaryen remove the other exports, and the code that only they reach."""
    graph = json.dumps([{"name": name, "export": name, "root": True} for name in exports])
    options = [f"--enable-{feature}" for feature in _FEATURES]

    def run() -> bytes:
        program = npm.install("trim") / "binaryen" / "bin" / "wasm-metadce"
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "graph.json").write_text(graph, encoding="utf-8")
            Path(folder, "in.wasm").write_bytes(wasm)
            files = ["in.wasm", "--graph-file", "graph.json", "--output", "out.wasm"]
            command = [str(npm.node_program()), str(program), *options, *files]
            if subprocess.call(command, cwd=folder, stdout=subprocess.DEVNULL):
                raise BuildError("Binaryen could not trim Pyodide: its error is above")
            return Path(folder, "out.wasm").read_bytes()

    return kept("trimmed", [json.dumps([npm.LOCK["trim"], options, graph]).encode(), wasm], run)
