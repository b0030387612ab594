"""A new kind is a row in `_kinds` and a package in `_find`. No other module need know of it."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from linksift._kinds import KINDS
from tools.project import APP, ROOT, STATIC

ROW = 'Kind("hashtag", "Hashtags", has_host=False),'
PACKAGE = """
import re

from linksift._matches import MatchTable


def find(context, options):
    table = MatchTable()
    for found in re.finditer(r"#\\w+", context.text):
        table.add(found[0], *found.span())
    return table


def keys(values, options):
    return [value.lower() for value in values]


def notes(value, options):
    return ["unusual"] if value[1].isdigit() else []
"""
TEXT = "#Tea at https://example.com/\n#caf&eacute; or #tea, #4you"


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Runs Python on a copy of the package that has the new kind."""
    home = tmp_path_factory.mktemp("app")
    package = shutil.copytree(APP / "linksift", home / "linksift")
    kinds = (package / "_kinds.py").read_text("utf-8")
    (package / "_kinds.py").write_text(
        kinds.replace('Kind("phone"', f'{ROW} Kind("phone"'), "utf-8"
    )
    (package / "_find" / "hashtag").mkdir()
    (package / "_find" / "hashtag" / "__init__.py").write_text(PACKAGE)
    environment = os.environ | {"PYTHONPATH": str(home), "PYTHONUTF8": "1"}

    def run(*words):
        command = [sys.executable, *words]
        return subprocess.check_output(command, input=TEXT, env=environment, encoding="utf-8")

    return run


def test_the_library_lists_it(python):
    program = """
import json, linksift, sys
items = linksift.extract(sys.stdin.read(), "hashtag", repair=True).items
print(json.dumps([(item.value, item.count, item.notes) for item in items]))
"""
    listed = [["#Tea", 2, []], ["#café", 1, []], ["#4you", 1, ["unusual"]]]
    assert json.loads(python("-c", program)) == listed


def test_the_command_lists_it(python):
    assert python("-m", "linksift", "hashtags", "--flagged", "hide").split() == ["#Tea", "#café"]
    each = python("-m", "linksift", "all", "--each", "--contains", "#t")
    assert each.split() == ["-:1:#Tea", "-:2:#tea"]


def test_the_page_lists_edits_and_exports_it(python):
    program = """
import json, sys
from linksift._bridge import Bridge
bridge = Bridge()
def ask(request, data=b"", /, **args):
    reply, data = bridge.handle(json.dumps({"name": request, "args": args}), data)
    return data.decode() or json.loads(reply)
ask("arrange", ids=[0])
ask("set_text", sys.stdin.read().encode(), id=0, name="")
ask("scan", kind="hashtag", options={}, repairs={"#café": ["#coffee"]})
ask("select", kind="hashtag", view={"order": "az"}, unticked=[])
rows = ask("rows", kind="hashtag", start=0, stop=9, context=True)["rows"]
while not (reply := ask("assessment", kind="hashtag")):
    pass
copied = ask("export", format="commas", kinds=["hashtag"], view={}, unticked={"hashtag": ["#TEA"]})
places = [(row["value"], row["place"]["line"]) for row in rows]
print(json.dumps([places, reply["assessment"]["flagged"], copied]))
"""
    places = [["#4you", 2], ["#coffee", 2], ["#Tea", 1]]
    assert json.loads(python("-c", program)) == [places, 1, "#coffee, #4you"]


def test_the_page_names_no_kind():
    name = "|".join(KINDS)
    naming = re.compile(
        rf'(?:[=!]==|\?\?|kinds?:) \[?"(?:{name})"|\b(?:options|counts)\.(?:{name})\b'
        rf"|(?:#tab-|#count-|kind=\W?)(?:{name})(?![\w-])"
    )
    files = [ROOT / "index.html", *STATIC.rglob("*.js"), *STATIC.rglob("*.css")]
    lines = (line for path in files for line in path.read_text("utf-8").splitlines())
    assert list(filter(naming.search, lines)) == []
