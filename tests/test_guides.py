"""Each tool's page, and the example in its guide."""

import json
import re

import pytest

import linksift
from linksift._bridge import companion_requests as requests
from linksift._kinds import KINDS
from tools import guides, pages
from tools.project import STATIC, BuildError

COMPANIONS = {
    "url-parser": lambda data: "\n".join(value for _, value in requests.parse_url(data)["parts"]),
    "duplicate-lines": lambda data: requests.remove_duplicate_lines(None, data, "en")[
        "data"
    ].decode(),
    "html-entities": lambda data: requests.convert_entities(data, False)["data"].decode(),
}


@pytest.mark.parametrize(("tab", "row"), guides.tools().items())
def test_an_example_gives_what_it_shows(tab, row):
    if tab in KINDS:
        given = "\n".join(item.value for item in linksift.extract(row["input"], tab).items)
    else:
        given = COMPANIONS[tab](row["input"].encode())
    assert given == row["output"]


def test_every_companion_tool_has_a_page():
    tools = re.search(r"const TOOLS = .*?(\[.*?\])", (STATIC / "catalog.js").read_text(), re.S)
    assert set(guides.tools()) == {*KINDS, *re.findall(r'"(.+?)"', tools[1])}


@pytest.mark.parametrize("language", pages.messages())
def test_every_guide_is_translated(language):
    english, words = (
        json.loads((STATIC / "guides" / f"{tag}.json").read_bytes()) for tag in ("en", language)
    )
    assert words.keys() == english.keys()


def test_a_kind_with_no_guide_is_named(monkeypatch):
    monkeypatch.setattr(guides, "KINDS", [*KINDS, "hashtag"])
    with pytest.raises(BuildError, match="no row for hashtag"):
        guides.tools()
