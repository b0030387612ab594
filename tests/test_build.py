"""The build's own steps. tests/browser drives what it makes."""

import base64
import filecmp
import hashlib
import html
import io
import json
import shutil
import subprocess
import tarfile
from xml.etree import ElementTree

import pytest

from releases import run_python
from tools import browsers, esbuild, guides, npm, pages, site
from tools.project import CACHE, ROOT, BuildError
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


@pytest.mark.parametrize(("name", "package"), [("webkit", "webkit2gtk-driver"), ("xvfb", "xvfb")])
def test_a_program_that_cannot_be_installed_names_its_package(monkeypatch, tmp_path, name, package):
    monkeypatch.delenv(f"LINKSIFT_{name.upper()}", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BuildError, match=f"Debian's {package}"):
        browsers.find(name)


def write_modules(folder):
    """main.js has one import for a value and one for its effect alone."""
    folder.mkdir(parents=True)
    (folder / "name.js").write_text('export const name = "bücher";\n', encoding="utf-8")
    (folder / "effect.js").write_text("console.log((function () { return typeof this; })());\n")
    (folder / "main.js").write_text(
        'import "./effect.js";\nimport { name } from "./name.js";\nconsole.log(name);\n'
    )
    return folder


@pytest.fixture
def static(tmp_path, monkeypatch):
    """A folder of modules, of which no bundle is cached."""
    monkeypatch.setattr(esbuild, "CACHE", tmp_path / ".cache")
    return write_modules(tmp_path / "static")


def test_a_bundle_is_strict_and_needs_no_node_on_the_path(static, tmp_path, monkeypatch, capfd):
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "bundle.cjs").write_bytes(esbuild.bundle(static, "main.js", "iife").encode())
    assert npm.node(tmp_path / "bundle.cjs") == 0
    assert capfd.readouterr().out.split()[-2:] == ["undefined", "bücher"]


def test_a_bundle_is_the_same_in_a_checkout_inside_another_project(static, tmp_path, monkeypatch):
    alone = esbuild.bundle(static, "main.js", "iife")
    project = tmp_path / "another project"
    nested = write_modules(project / "linksift" / "static")
    (project / "package.json").write_text('{"type": "commonjs", "sideEffects": false}')
    (project / "tsconfig.json").write_text('{"compilerOptions": {"alwaysStrict": true}}')
    monkeypatch.setattr(esbuild, "CACHE", nested.with_name(".cache"))
    assert esbuild.bundle(nested, "main.js", "iife") == alone


def test_a_bundle_follows_a_change_to_an_imported_module(static):
    assert "changed" not in esbuild.bundle(static, "main.js", "esm")
    (static / "name.js").write_text('export const name = "changed";\n')
    assert "changed" in esbuild.bundle(static, "main.js", "esm")


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("const = 1;", "Expected identifier"),
        ('import "./absent.js";', 'Could not resolve "./absent.js"'),
        ('import { absent } from "./name.js"; absent();', "No matching export"),
        ("console.log(import.meta.url);", '"import.meta" is not available'),  # only a warning
    ],
)
def test_a_bundling_error_stops_the_build(static, tmp_path, monkeypatch, source, complaint):
    (static / "hosted.js").write_text(f"// The entry.\n{source}\n")
    monkeypatch.setattr(site, "STATIC", static)
    with pytest.raises(BuildError, match=r"could not bundle static/hosted\.js") as raised:
        site.build(tmp_path / "dist")
    assert complaint in str(raised.value)
    assert "hosted.js:2:" in str(raised.value)
    assert not (tmp_path / "dist").exists()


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
        "Zstandard",
    ):
        assert name in notices


def test_each_tool_has_a_page_in_each_language_and_the_sitemap_lists_it(tmp_path):
    root = "https://example.com/tools/"
    site.build(tmp_path, root)
    listed = {entry[0].text for entry in ElementTree.parse(tmp_path / "sitemap.xml").getroot()}
    assert len(listed) == len(list(tmp_path.rglob("index.html")))
    languages = pages.hosted_words()
    for language, words in languages.items():
        for tab in guides.tools():
            path = guides.path(language, tab)
            page = (tmp_path / path / "index.html").read_text("utf-8")
            markup = html.unescape(page.partition('<script id="catalog"')[0])
            assert root + path in listed
            assert f'<link rel="canonical" href="{root}{path}">' in markup
            assert f'hreflang="de" href="{root}{guides.path("de", tab)}"' in markup
            for part in ("title", "description", "heading", "text", "input", "output"):
                assert words[f"guide.{tab}.{part}"] in markup
            held = [tag for tag, each in languages.items() if each["page.private"] in page]
            assert held == [language]
    site.build(tmp_path)
    assert not (tmp_path / "sitemap.xml").exists()
    assert 'rel="canonical"' not in (tmp_path / "index.html").read_text("utf-8")


def test_every_file_has_an_extension_that_static_hosts_serve(tmp_path):
    site.build(tmp_path)
    extensions = {path.suffix for path in tmp_path.rglob("*") if path.is_file()}
    assert extensions == {".html", ".js", ".json", ".svg", ".txt", ".bin"}


def test_a_checkout_with_crlf_and_system_files_builds_the_same_and_passes_its_checks(tmp_path):
    checkout = tmp_path / "checkout"
    for name in ("app", "licenses", "requirements", "static", "tools"):
        shutil.copytree(ROOT / name, checkout / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("index.html", "pyproject.toml", "LICENSE", "THIRD_PARTY_NOTICES.md"):
        shutil.copy(ROOT / name, checkout)
    (checkout / "dist" / "release").mkdir(parents=True)
    for path in list(checkout.rglob("*")):
        if path.is_dir():
            (path / ".DS_Store").write_bytes(b"\0\0\0\1Bud1\xff")
        else:
            path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode())
    release = site.build(tmp_path / "clean")
    for name in ("node_modules", "bytecode", "bundles", "packs", "trimmed", "zstd"):
        shutil.copytree(CACHE / name, checkout / ".cache" / name)

    assert release in run_python(checkout, "-m", "tools", "build", cwd=checkout).decode()
    built = [folder / "linksift.html" for folder in (checkout / "dist", tmp_path / "clean")]
    assert filecmp.cmp(*built, shallow=False)
    run_python(checkout, "-m", "ruff", "format", "--check", "app", "tools", cwd=checkout)
    prettier = npm.install("dev") / "prettier" / "bin" / "prettier.cjs"
    subprocess.run(
        [npm.node_program(), prettier, "--check", "static/*.js"], cwd=checkout, check=True
    )
