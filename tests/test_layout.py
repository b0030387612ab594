"""The package is laid out as docs/architecture.md says."""

import ast
from graphlib import TopologicalSorter

from tools.project import APP

SHARED_BY_ALL = {"_data", "_document", "_grammar", "_kinds", "_matches", "_notes", "_problems"}
MAY_IMPORT = {
    "_context": set(),
    "_find": {"_context"},
    "_results": {"_context", "_find"},
    "_sheets": {"_context", "_find", "_results"},
    "_export": {"_results", "_sheets"},
    "_read": {"_context", "_companions"},
}


def imports():
    """For each module, the package's modules that it imports, inside functions too."""
    paths = {
        ".".join(path.relative_to(APP).with_suffix("").parts).removesuffix(".__init__"): path
        for path in (APP / "linksift").rglob("*.py")
    }
    found = {module: set() for module in paths}
    for module, path in paths.items():
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("linksift"):
                names = (f"{node.module}.{each.name}" for each in node.names)
                found[module] |= {name if name in paths else node.module for name in names}
    return found


def test_no_module_imports_itself_through_others():
    graph = imports()
    assert len(list(TopologicalSorter(graph).static_order())) == len(graph) > 100


def test_no_step_imports_a_later_one():
    used = {step: set() for step in MAY_IMPORT}
    for module, imported in imports().items():
        if (step := module.partition(".")[2].partition(".")[0]) in used:
            used[step] |= {name.split(".")[1] for name in imported} - SHARED_BY_ALL - {step}
    assert used == MAY_IMPORT
