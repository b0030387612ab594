"""Compile every module and sort it into a pack. This runs inside Pyodide.

Each step below does what the page would do, and its pack takes the modules that the step newly
imported. So the packs follow the code, with no list to keep up to date.
"""

import _imp
import ast
import importlib
import marshal
import re
import sys
import traceback
from collections.abc import Iterable
from pathlib import Path
from types import CodeType, SimpleNamespace

BUILD = Path("/build")
SOURCE = BUILD / "source"
# Terminals, debuggers, test runners and servers have no use in a page, and cost half a megabyte.
LEFT_OUT = "_pyrepl bdb doctest multiprocessing pdb pydoc unittest wsgiref xmlrpc"
PYTHON_2_ONLY = "olefile/olefile2.py"
# Those that files often have, and mac_roman, which pypdf loads.
COMMON_CODECS = "ascii cp437 cp1252 latin_1 mac_roman punycode utf_8_sig utf_16 utf_16_be utf_16_le"
# An entry of a line table, for 16 bytes of code. See CPython's InternalDocs/code_objects.md.
SAME_LINE = b"\xef\x00"
OWN_MODULES = {
    "pdf": r"linksift\._read\.formats\.pdf",
    "formats": r"linksift\.(_read\.formats\.(?!plain)|_sheets\.(contacts|redaction)"
    r"|_export\.(contact_sheet|vcard|workbook))",
    "phones": r"linksift\._data\.(countries|groupings)",
}
WHOLE_PACKAGES = {
    "linksift": "core",
    "linksift_patterns": "core",
    "idna": "core",
    "phonenumbers": "phones",
    "striprtf": "formats",
    "webencodings": "formats",
    "compressed_rtf": "formats",
    "olefile": "formats",
    "pyaes": "pdf",
    "pypdf": "pdf",
    "chardet": "charsets",
}


def module_of(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def import_what_linksift_imports(pack: str) -> None:
    """Import the standard modules that linksift's files in a pack name, inside functions too."""
    paths = [
        path
        for path in sorted(SOURCE.glob("linksift/**/*.py"))
        if (own_pack(module_of(path.relative_to(SOURCE).as_posix())) or "core") == pack
    ]
    for node in (node for path in paths for node in ast.walk(ast.parse(path.read_text()))):
        if isinstance(node, ast.Import):
            import_standard(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            import_standard([node.module, *(f"{node.module}.{item.name}" for item in node.names)])


def import_standard(names: Iterable[str]) -> None:
    for name in names:
        if name.partition(".")[0] in sys.stdlib_module_names:
            try:
                importlib.import_module(name)
            except ImportError:
                continue  # a class or function, or a module of another platform


def scan(kind: str, text: str) -> None:
    from linksift._bridge import rehearse

    rehearse(kind, text)


def compiled_patterns() -> dict[object, object]:
    """What the engine of `re` was given for each pattern so far, by the pattern and its flags."""
    compiler = importlib.import_module("re._compiler")
    engine = compiler._sre
    used = [(pattern, flags) for _, pattern, flags in vars(re)["_cache"]]
    vars(compiler)["_sre"] = SimpleNamespace(**vars(engine) | {"compile": lambda *given: given})
    compiled: dict[object, object] = {}
    for key in used:
        _, all_flags, code, *groups = compiler.compile(*key)
        compiled[key] = (all_flags, tuple(map(int, code)), *groups)
    vars(compiler)["_sre"] = engine
    return compiled


def trace() -> dict[str, list[str]]:
    """The packs of each module that the page is known to use."""
    packs: dict[str, list[str]] = {}
    kept: set[str] = set()

    def close(pack: str, *, under_later_packs: bool) -> None:
        """A module that two independent packs need goes into both."""
        for name, module in [*sys.modules.items()]:
            is_file = module.__spec__ and module.__spec__.has_location  # not built in, nor deferred
            if is_file and name not in kept:
                packs.setdefault(name, []).append(pack)
                if under_later_packs:
                    kept.add(name)
                else:
                    del sys.modules[name]

    for name in ("pathlib", "pathlib._os", "glob", "fnmatch"):  # only this script has used them
        del sys.modules[name]
    for kind in ("url", "email", "domain"):
        scan(kind, "https://bücher.example/?a=1&amp;b=%C3%A9, jörg@example.com, http://[::1]/ a.md")
    (SOURCE / "linksift_patterns.py").write_text(f"COMPILED = {compiled_patterns()!r}")
    import_standard(f"encodings.{name}" for name in COMMON_CODECS.split())
    import_what_linksift_imports("core")
    traceback.format_exception(ValueError())  # an error must not need a pack to be reported
    close("core", under_later_packs=True)

    scan("phone", "Call +44 20 7946 0958 or (202) 555-0143.")
    importlib.import_module("phonenumbers")
    import_what_linksift_imports("phones")
    close("phones", under_later_packs=False)

    importlib.import_module("chardet").detect("Съешь ещё этих мягких булок.".encode("cp1251"))
    close("charsets", under_later_packs=False)

    import_what_linksift_imports("formats")
    import_standard(["email.parser"])  # which email itself imports only when it is called
    for library in ("compressed_rtf", "olefile", "webencodings"):
        importlib.import_module(library)
    close("formats", under_later_packs=True)

    import_what_linksift_imports("pdf")
    importlib.import_module("pyaes")
    importlib.import_module("pypdf")
    close("pdf", under_later_packs=True)
    return packs


def own_pack(module: str) -> str | None:
    """A reader or a table comes with the library that it serves, and not with a first visit."""
    return next((pack for pack, names in OWN_MODULES.items() if re.match(names, module)), None)


def without_lines(code: CodeType) -> CodeType:
    """Put each function on its first line, which makes a pack a seventh smaller."""
    inner = (without_lines(each) if isinstance(each, CodeType) else each for each in code.co_consts)
    entries = -(-len(code.co_code) // 16)
    return code.replace(co_consts=tuple(inner), co_linetable=SAME_LINE * entries)


def bytecode(path: str, source: bytes) -> bytes:
    """The content of a .pyc file that is valid without its source. It has no docstrings."""
    from importlib.util import MAGIC_NUMBER, source_hash

    key = source_hash(path.encode() + source)
    cached = Path("/bytecode") / key.hex()
    if not cached.exists():
        code = compile(source, path, "exec", dont_inherit=True, optimize=2)
        unchecked = (1).to_bytes(4, "little")  # PEP 552
        partial = cached.with_suffix(".partial")
        partial.write_bytes(MAGIC_NUMBER + unchecked + key + marshal.dumps(without_lines(code)))
        partial.replace(cached)
    return cached.read_bytes()


def write_packs(traced: dict[str, list[str]]) -> None:
    import zipfile

    with zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as standard:
        files = {name: standard.read(name) for name in standard.namelist() if name.endswith(".py")}
    files["sitecustomize.py"] = Path(str(sys.modules["sitecustomize"].__file__)).read_bytes()
    for file in SOURCE.rglob("*"):
        if file.is_file():
            files[file.relative_to(SOURCE).as_posix()] = file.read_bytes()

    contents: dict[str, dict[str, bytes]] = {}
    on_demand = {}
    for path, content in sorted(files.items()):
        module = module_of(path)
        package = module.partition(".")[0]
        rest = "charsets" if package == "encodings" else "stdlib"
        chosen = own_pack(module) or WHOLE_PACKAGES.get(package)
        packs = [chosen] if chosen else traced.get(module, [rest])
        if path == PYTHON_2_ONLY or (packs == ["stdlib"] and package in LEFT_OUT.split()):
            continue
        if _imp.is_frozen(module):  # the interpreter has it built in
            continue
        if path.endswith(".py"):
            path, content = path + "c", bytecode(path, content)
            if packs != ["core"]:
                on_demand[module] = tuple(packs)
        for pack in packs:
            contents.setdefault(pack, {})[path] = content
    index = f"PACKS_OF = {on_demand!r}".encode()
    contents["core"]["linksift_packs.pyc"] = bytecode("linksift_packs.py", index)

    # The files are stored, because the whole zip compresses better than each of them.
    for pack, members in contents.items():
        with zipfile.ZipFile(BUILD / "packs" / f"{pack}.zip", "w") as archive:
            for path, content in members.items():
                archive.writestr(zipfile.ZipInfo(path), content)


if __name__ == "__main__":
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(SOURCE))
    write_packs(trace())
