"""Shortens Python's start. It ships in the core pack, and runs before Pyodide's own modules."""

import sys
from collections import UserString
from contextlib import suppress
from importlib import import_module
from types import ModuleType

held: list[object] = []


def defer(name: str, **used_at_start: object) -> None:
    """Stand in for a module that Pyodide imports for a name or two, until another is used."""

    def from_real_module(attribute: str) -> object:
        if attribute == "__path__":  # which every `from … import` asks for
            raise AttributeError(attribute)
        if sys.modules.get(name) is stand_in:
            del sys.modules[name]
        return getattr(import_module(name), attribute)

    stand_in = sys.modules[name] = ModuleType(name)
    vars(stand_in).update(used_at_start, __getattr__=from_real_module)


def hold_what_a_snapshot_expects() -> None:
    """Pyodide counts on two deferred modules to have taken these objects, in this order."""
    held.append(import_module("pyodide_js._api").scheduleCallback)
    held.append(import_module("pyodide_js").loadedPackages)


def use_compiled_patterns() -> None:
    """Take the regular expressions that the build has compiled, with this same Python."""
    compiled = import_module("linksift_patterns").COMPILED
    compiler = import_module("re._compiler")
    compile_anew = compiler.compile

    def compile_once(pattern: str | bytes, flags: int = 0) -> object:
        known = compiled.get((pattern, flags))
        if known is None:
            return compile_anew(pattern, flags)
        all_flags, code, *groups = known
        return compiler._sre.compile(pattern, all_flags, list(code), *groups)

    vars(compiler)["compile"] = compile_once


with suppress(ModuleNotFoundError):  # in the build, which has yet to write them
    use_compiled_patterns()

# The event loop, with ssl, subprocess and logging. The bridge never awaits.
defer("asyncio")
defer("pyodide.webloop", _initialize_event_loop=hold_what_a_snapshot_expects)
# The installer of wheels, with zipfile, shutil and tempfile.
defer(
    "pyodide._package_loader",
    SITE_PACKAGES=UserString(sys.path[-1]),  # a str would reach JavaScript without its methods
    DSO_DIR=UserString("/usr/lib"),
    init_loaded_packages=lambda: None,
)
# What help() says of JavaScript's objects, and the colours of a traceback.
defer("_pyodide.docstring", get_cmeth_docstring=lambda function: "")
defer("_colorize")
