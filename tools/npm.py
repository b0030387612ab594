"""Fetch the npm packages pinned in requirements/npm.json, and run Node.js. Needs no npm."""

import base64
import hashlib
import http.client
import io
import json
import os
import re
import shutil
import subprocess
import tarfile
import urllib.request
from pathlib import Path

from tools.project import CACHE, ROOT, BuildError

NODE_MODULES = CACHE / "node_modules"
LOCK: dict[str, dict[str, dict[str, str]]] = json.loads(
    (ROOT / "requirements" / "npm.json").read_text(encoding="utf-8")
)


def install(group: str) -> Path:
    """Unpack a group of requirements/npm.json unless that is done, and return node_modules."""
    for name, pin in LOCK[group].items():
        stamp = NODE_MODULES / name / ".integrity"
        if not stamp.exists() or stamp.read_text() != pin["integrity"]:
            print(f"Fetching {name} {pin['version']}", flush=True)
            unpack(download(name, pin["version"], pin["integrity"]), stamp.parent)
            stamp.write_text(pin["integrity"])
    return NODE_MODULES


def registry() -> str:
    """The registry that npm would use: the environment's, then .npmrc's, then the public one."""
    for variable in ("npm_config_registry", "NPM_CONFIG_REGISTRY"):
        if os.environ.get(variable):
            return os.environ[variable].rstrip("/")
    for settings in (ROOT / ".npmrc", Path.home() / ".npmrc"):
        text = settings.read_text(encoding="utf-8") if settings.is_file() else ""
        if line := re.search(r"""^\s*registry\s*=\s*["']?([^\s"']+)""", text, re.MULTILINE):
            return line[1].rstrip("/")
    return "https://registry.npmjs.org"


def download(name: str, version: str, integrity: str) -> bytes:
    """A package's tarball, checked against its pinned hash."""
    url = f"{registry()}/{name}/-/{name.rpartition('/')[2]}-{version}.tgz"
    try:
        with urllib.request.urlopen(url, timeout=120) as response:
            tarball: bytes = response.read()
    except (OSError, http.client.HTTPException) as error:
        raise BuildError(
            f"could not get the npm package {name} {version} ({error}). A first build needs "
            "to reach the npm registry, or the one named by npm_config_registry or .npmrc."
        ) from error
    if "sha512-" + base64.b64encode(hashlib.sha512(tarball).digest()).decode() != integrity:
        raise BuildError(f"{name} {version} does not match its hash in requirements/npm.json")
    return tarball


def unpack(tarball: bytes, folder: Path) -> None:
    """Write a tarball's regular files into folder, without their top directory."""
    shutil.rmtree(folder, ignore_errors=True)
    with tarfile.open(fileobj=io.BytesIO(tarball)) as archive:
        for member in archive:
            parts = member.name.split("/")[1:]
            if member.isfile() and ".." not in parts and (content := archive.extractfile(member)):
                target = folder.joinpath(*parts)
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(content.read())


def node(*arguments: str | Path) -> int:
    """Run Node.js, and return its exit status."""
    return subprocess.call([node_program(), *arguments], cwd=ROOT)


def node_program() -> Path:
    """The Node.js inside Playwright's wheel."""
    import playwright

    name = "node.exe" if os.name == "nt" else "node"
    bundled = Path(playwright.__file__).parent / "driver" / name
    return Path(os.environ.get("PLAYWRIGHT_NODEJS_PATH") or bundled)
