"""The build's own steps. tests/browser drives what it makes."""

import base64
import hashlib
import io
import json
import tarfile

import pytest

from tools import browsers, npm, site
from tools.bundle import bundle
from tools.project import BuildError
from tools.server import serving


@pytest.fixture
def registry(tmp_path, monkeypatch):
    """A registry of one package, set as the user's. Yields that package's pin."""
    tarball = io.BytesIO()
    with tarfile.open(fileobj=tarball, mode="w:gz") as archive:
        for name in ("package/lib/index.js", "package/../../outside.js"):
            archive.addfile(tarfile.TarInfo(name), io.BytesIO())
    folder = tmp_path / "registry" / "@scope" / "tiny" / "-"
    folder.mkdir(parents=True)
    (folder / "tiny-1.0.0.tgz").write_bytes(tarball.getvalue())
    digest = base64.b64encode(hashlib.sha512(tarball.getvalue()).digest()).decode()
    pin = {"version": "1.0.0", "integrity": f"sha512-{digest}"}
    monkeypatch.setattr(npm, "LOCK", {"group": {"@scope/tiny": pin}})
    monkeypatch.setattr(npm, "NODE_MODULES", tmp_path / "node_modules")
    with serving(tmp_path / "registry") as server:
        monkeypatch.setenv("npm_config_registry", server.url)
        yield pin


def test_a_package_comes_from_the_users_registry_and_stays_in_its_folder(registry, tmp_path):
    assert (npm.install("group") / "@scope" / "tiny" / "lib" / "index.js").exists()
    assert list(tmp_path.rglob("outside.js")) == []


def test_a_package_with_another_hash_is_refused(registry):
    registry["integrity"] = "sha512-other"
    with pytest.raises(BuildError, match="does not match its hash"):
        npm.install("group")
    assert not npm.NODE_MODULES.exists()


def test_with_no_network_the_build_says_what_it_could_not_get(registry, tmp_path, monkeypatch):
    with serving(tmp_path) as gone:
        monkeypatch.setenv("npm_config_registry", gone.url)
    with pytest.raises(BuildError, match=r"could not get the npm package @scope/tiny 1\.0\.0"):
        npm.install("group")


def test_the_lock_names_no_registry():
    assert "://" not in json.dumps(npm.LOCK)


def test_a_browser_setting_that_is_wrong_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("LINKSIFT_CHROMIUM", str(tmp_path / "absent"))
    with pytest.raises(BuildError, match="LINKSIFT_CHROMIUM names"):
        browsers.find("chromium")


def test_a_bundle_runs_each_module_once_in_its_own_scope(tmp_path, capfd):
    modules = {
        "count.js": "let n = 0;\nexport function next() { return ++n; }\n",
        "first.js": 'import { next } from "./count.js";\nconst n = next();\nexport const a = n;\n',
        "main.js": (
            'import { a } from "./first.js";\nimport {\n  next,\n} from "./count.js";\n'
            "console.log(`${a} ${next()}`);\n"
        ),
    }
    for name, source in modules.items():
        (tmp_path / name).write_text(source)
    (tmp_path / "bundle.js").write_text(bundle(tmp_path / "main.js"))
    assert npm.node(tmp_path / "bundle.js") == 0
    assert capfd.readouterr().out.split() == ["1", "2"]


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("export default 1;\n", "does not understand"),
        ('import * as all from "./other.js";\n', "does not understand"),
        ('import { a } from "./main.js";\n', "imports itself"),
    ],
)
def test_the_bundler_refuses_what_it_would_get_wrong(tmp_path, source, complaint):
    (tmp_path / "main.js").write_text(source)
    with pytest.raises(BuildError, match=complaint):
        bundle(tmp_path / "main.js")


def test_a_rebuild_leaves_one_release_with_its_notices(tmp_path):
    (tmp_path / "release" / "older").mkdir(parents=True)
    release = site.build(tmp_path)
    assert [folder.name for folder in (tmp_path / "release").iterdir()] == [release]
    notices = (tmp_path / "notices.txt").read_text(encoding="utf-8")
    for name in (
        "MIT License",
        "Pyodide",
        "PyScript",
        "Public Suffix List",
        "UNICODE LICENSE",
        "pypdf",
    ):
        assert name in notices
