"""Write dist/: the hosted pages, their release folder, the embed script and the saved file."""

import hashlib
import json
import shutil
from pathlib import Path

from linksift._kinds import OPTIONS
from tools import exports, guides, notices, npm, packs, pages
from tools.compress import gzipped, packed, zstd_decoder
from tools.esbuild import bundle
from tools.project import DIST, STATIC, BuildError, files_in, source_bytes

_OFFLINE_SITE_FILES = ("icon.svg", "manifest.json", "notices.txt")


def build(dist: Path = DIST, site_url: str = "") -> str:
    """Write the site, and return the name of its release. `site_url` ends with a slash."""
    modules = npm.install("runtime")
    parts = _release_parts(modules)
    site = {path.name: source_bytes(path) for path in files_in(STATIC / "site")}
    site["notices.txt"] = notices.collect().encode()
    service_worker = bundle(STATIC, "worker/service-worker.js", "esm")
    saved = pages.saved(_saved_parts(parts, site["notices.txt"]))
    # Some hosts refuse extensions such as .gz, .py and .wasm.
    sent = {f"{name}.bin": packed(content) for name, content in parts.items()}
    sizes = {name: (len(sent[f"{name}.bin"]), len(content)) for name, content in parts.items()}

    # Whatever the page is made of goes into the release's name, so no cache can mix two.
    unnamed = pages.hosted("", sizes, len(saved), site_url)
    inputs = {**sent, **site, "": "".join([*unnamed.values(), service_worker]).encode()}
    digest = hashlib.sha256()
    for name, content in sorted(inputs.items()):
        digest.update(name.encode() + hashlib.sha256(content).digest())
    release = digest.hexdigest()[:12]

    files = {f"release/{release}/{name}": content for name, content in sent.items()}
    offline = {name: site[name] for name in _OFFLINE_SITE_FILES}
    offline |= {f"release/{release}/{name}.bin": content for name, content in parts.items()}
    hashes = {name: hashlib.sha256(content).hexdigest() for name, content in offline.items()}
    hosted = pages.hosted(release, sizes, len(saved), site_url)
    texts = {
        "sw.js": _with_constants(
            service_worker, RELEASE=release, HASHES=hashes, PAGES=list(filter(None, hosted))
        ),
        "embed.js": _with_constants(
            bundle(STATIC, "embed.js", "esm"),
            OPTION_NAMES=[option.name for option in OPTIONS if option.in_page],
            LANGUAGES=list(pages.messages()),
        ),
        "linksift.html": saved,
        **{f"{path}index.html": page for path, page in hosted.items()},
    }
    if site_url:
        texts["sitemap.xml"] = guides.sitemap(site_url, list(pages.messages()))
    else:
        (dist / "sitemap.xml").unlink(missing_ok=True)
    _write(dist, files | site | {name: text.encode() for name, text in texts.items()})
    return release


def current_release(dist: Path = DIST) -> Path:
    """The folder of the release that was last built."""
    return next(dist.glob("release/*/"))


def _release_parts(modules: Path) -> dict[str, bytes]:
    page = bundle(STATIC, "hosted.js", "iife").encode()
    in_worker = {
        "interpreter.js": _worker("interpreter.js"),
        "pyodide/pyodide.js": (modules / "pyodide" / "pyodide.mjs").read_bytes(),
        **_pyscript(modules / "@pyscript" / "core" / "dist"),
    }
    return {
        "page.js": page,
        "zstd.wasm": zstd_decoder(),
        "main.py": source_bytes(STATIC / "worker" / "main.py"),
        **in_worker,
        **_pyodide(modules / "pyodide", b" ".join(in_worker.values()).decode()),
        **{f"packs/{name}": content for name, content in packs.build().items()},
        **{
            f"languages/{tag}.json": json.dumps(words, ensure_ascii=False).encode()
            for tag, words in pages.hosted_words().items()
        },
    }


def _worker(entry: str) -> bytes:
    lock = json.loads((npm.NODE_MODULES / "pyodide" / "pyodide-lock.json").read_bytes())
    script = bundle(STATIC, f"worker/{entry}", "esm")
    return f"const PYODIDE_INFO = {json.dumps(lock['info'])};\n{script}".encode()


def _pyodide(folder: Path, callers: str) -> dict[str, bytes]:
    """Pyodide's two large files, with less to download and less to do at each start."""
    quicker = {
        # Parentheses have a browser compile the function at once, and not parse it twice.
        "async function _createPyodideModule(": "export default (async function(",
        "}export default _createPyodideModule;": "});",
        # The page loads no native library, for which these list thousands of functions.
        "updateGOT(origExports);": "",
        "updateTableMap(0,wasmTable.length)": "",
    }
    script, wasm = exports.without_unused(
        _changed(folder / "pyodide.asm.mjs", quicker).decode(),
        (folder / "pyodide.asm.wasm").read_bytes(),
        callers,
    )
    return {"pyodide/pyodide.asm.js": script.encode(), "pyodide/pyodide.asm.wasm": wasm}


def _pyscript(folder: Path) -> dict[str, bytes]:
    """The two files of PyScript that the page uses, changed so that they can run from blobs."""

    def named(pattern: str) -> str:
        found = list(folder.glob(pattern))
        if len(found) != 1:
            raise BuildError(f"expected one {pattern} in @pyscript/core, found {len(found)}")
        return found[0].name

    runtime = named("core-*.js")
    for_blobs = {
        "import.meta": "({url:location.href})",  # nothing is relative to a blob
        "|[a-z0-9-]+:": "|blob:|[a-z0-9-]+:",  # how it tells an address from a version
        # It loads its error plugin even to turn it off.
        f'import("./{named("error-*.js")}")': "Promise.resolve({notOnDOM(){}})",
    }
    return {
        "pyscript/core.js": _changed(folder / "core.js", {f"./{runtime}": "./runtime.js"}),
        "pyscript/runtime.js": _changed(folder / runtime, for_blobs),
    }


def _changed(script: Path, changes: dict[str, str]) -> bytes:
    code = script.read_text(encoding="utf-8").partition("//# sourceMapping")[0]
    for old, new in changes.items():
        if old not in code:
            raise BuildError(f"expected {old} in {script.relative_to(npm.NODE_MODULES)}")
        code = code.replace(old, new)
    return code.encode()


def _saved_parts(parts: dict[str, bytes], notice: bytes) -> dict[str, bytes]:
    """What the saved file carries, each part gzipped."""
    shared = ("pyodide/", "packs/", "main.py")
    plain = {Path(name).name: parts[name] for name in parts if name.startswith(shared)}
    plain |= {"worker.js": _worker("saved.js"), "notices.txt": notice}
    return {name: gzipped(content) for name, content in plain.items()}


def _with_constants(script: str, **constants: object) -> str:
    lines = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in constants.items())
    return f'(() => {{\n"use strict";\n{lines}{script}}})();\n'


def _write(dist: Path, files: dict[str, bytes]) -> None:
    """Touch only what changed, so that a rebuild does not disturb a server on the same folder."""
    for name, content in files.items():
        path = dist / name
        if not path.is_file() or path.read_bytes() != content:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
    for folder in list(dist.glob("release/*/")):
        if f"release/{folder.name}/page.js.bin" not in files:
            shutil.rmtree(folder)
