"""Join ES modules into one script, so that the page loads in one request and from disk.

The sources keep to two forms, which is all that this understands:
`import { a, b } from "./file.js";` and `export` in front of a declaration.
"""

import re
from pathlib import Path

from tools.project import BuildError

_IMPORT = re.compile(r'^import (\{[\w\s,]+\}) from "(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)
_OTHER_FORM = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)


def bundle(entry: Path, *, exports: bool = False) -> str:
    """A classic script, or with `exports` a module that exports what the entry does."""
    modules: dict[Path, tuple[str, str]] = {}
    variable = _add(entry.resolve(), modules, ())
    body = "".join(code for _, code in modules.values())
    if exports:
        return f"{body}export const {_exported(entry.read_text(encoding='utf-8'))} = {variable};\n"
    return f'"use strict";\n{{\n{body}}}\n'


def _exported(source: str) -> str:
    return "{ " + ", ".join(name for _, name in _EXPORT.findall(source)) + " }"


def _add(path: Path, modules: dict[Path, tuple[str, str]], importers: tuple[Path, ...]) -> str:
    """Add a module after those it imports, and return the variable that holds its exports."""
    if path in importers:
        raise BuildError(f"{path.name} imports itself, through {importers[-1].name}")
    if path not in modules:

        def link(statement: re.Match[str]) -> str:
            imported = (path.parent / statement[2]).resolve()
            return f"const {statement[1]} = {_add(imported, modules, (*importers, path))};"

        source = path.read_text(encoding="utf-8")
        code = _EXPORT.sub(r"\1", _IMPORT.sub(link, source))
        if other := _OTHER_FORM.search(code):
            raise BuildError(f"{path.name}: the bundler does not understand {other[0]!r}")
        variable = f"module{len(modules)}"
        wrapped = f"const {variable} = (() => {{\n{code}return {_exported(source)};\n}})();\n"
        modules[path] = variable, f"// {path.name}\n{wrapped}"
    return modules[path][0]
