"""Each catalogue has every message that the page asks for, and no other."""

import re

import pytest

from linksift._kinds import KINDS, OPTIONS
from linksift._notes import NOTES, REASONS
from linksift._problems import PROBLEMS
from tools.pages import messages
from tools.project import APP, ROOT, STATIC

CATALOGUES = messages()
ENGLISH = CATALOGUES["en"]
PAGE = "".join(path.read_text("utf-8") for path in [ROOT / "index.html", *STATIC.rglob("*.js")])


def forms(message):
    return [message] if isinstance(message, str) else list(message.values())


def places(message):
    return set(re.findall(r"\{(\w+)\}", "".join(forms(message))))


@pytest.mark.parametrize("language", sorted({"de", "es", "fr", "zh-Hans", *CATALOGUES} - {"en"}))
def test_a_catalogue_has_the_keys_and_places_of_the_english_one(language):
    catalogue = CATALOGUES[language]
    assert list(catalogue) == list(ENGLISH)
    assert [key for key in ENGLISH if places(catalogue[key]) != places(ENGLISH[key])] == []
    assert all(isinstance(each, str) or "other" in each for each in catalogue.values())


def test_the_page_says_in_english_what_the_command_does():
    said = {f"problem.{code}": words for code, words in PROBLEMS.items()}
    said |= {f"reason.{code}": words for code, words in REASONS.items()}
    said |= {f"option.{option.name}": option.label for option in OPTIONS if option.in_page}
    assert {key: ENGLISH.get(key) for key in said} == said


def test_every_code_has_its_message():
    keys = [f"note.{code}" for code in NOTES]
    keys += [f"{stem}.{kind}" for kind in KINDS for stem in ("tab", "empty.before", "empty.none")]
    python = "".join(path.read_text("utf-8") for path in APP.rglob("*.py"))
    raised = r'(?:Unreadable|Problem\.of|\.warn|\._lose|\.describe)\(\s*"(\w+)"|"code": "(\w+)"'
    codes = {
        *map("".join, re.findall(raised, python)),
        *re.findall(r'\bcode(?::| =) "(\w+)"', PAGE),
    }
    assert len(codes) > 30
    assert {*keys, *(f"problem.{code}" for code in codes)} - set(ENGLISH) == set()


def test_the_page_names_no_missing_key_and_leaves_none_unused():
    stems = "|".join({key.partition(".")[0] for key in ENGLISH})
    named = set(re.findall(rf'"((?:{stems})\.[\w.-]+)(?<!\.js)"', PAGE))
    assert named - set(ENGLISH) == set()
    families = tuple(re.findall(r"`([\w.]+\.)\$\{", PAGE))
    assert [key for key in ENGLISH if key not in named and not key.startswith(families)] == []
