"""The library's types agree with its tables, and a type checker tells right calls from wrong."""

import re
import subprocess
import sys
from typing import get_args, get_type_hints

import pytest

from linksift import _keywords
from linksift._kinds import KINDS, OPTIONS, KindName, TextOption
from tools.project import APP

OPENING = """
from typing import Literal, assert_type
from linksift import Item, Match, extract, find, read_document
either: Literal["url", "domain"]
some: list[Literal["email", "phone"]]
""".strip().splitlines()
RIGHT = [
    'assert_type(extract("").items[0], Item)',
    'extract(read_document(b""), www=False, base=None)',
    'extract(text="", kind=either, bare=True)',
    'assert_type(next(find("", ("url", "email"))), Match)',
    'find("", kind=["url", "phone"], www=False, region="GB")',
    'find("", {"email"}, decode=False)',
    'find("", (kind for kind in some))',
    'extract("", next(find("", some)).kind)',
]
WRONG = [
    'extract("", kind="emial")',
    'find("", kind="emial")',
    'find("", kind=("url", "emial"))',
    'extract("", kind=("url", "email"))',
    'extract("", strip_trackng=True)',
    'find("", ("url", "email"), strip_trackng=True)',
    'find("", ("url", "phone"), region=44)',
    'extract("", either, www=False)',
    'extract(b"")',
]


def keywords(options):
    return {each.name: str | None if isinstance(each, TextOption) else bool for each in options}


def test_the_kinds_and_all_options_are_typed():
    assert get_args(KindName) == (*KINDS,)
    assert get_type_hints(_keywords.Keywords) == keywords(OPTIONS)


@pytest.mark.parametrize("kind", KINDS)
def test_a_kind_has_the_keywords_of_its_options(kind):
    typed = get_type_hints(getattr(_keywords, f"{kind.title()}Keywords", _keywords.CommonKeywords))
    assert typed == keywords(option for option in OPTIONS if kind in option.defaults)


def test_mypy_rejects_the_wrong_calls_and_no_other(tmp_path):
    right, wrong = [*RIGHT], [*WRONG]
    for function in ("extract", "find"):
        for kind in KINDS:
            for option in OPTIONS:
                fitting, other = ('"x"', True) if isinstance(option, TextOption) else (True, '"x"')
                call = f'{function}("", kind="{kind}", {option.name}={{}})'.format
                (right if kind in option.defaults else wrong).append(call(fitting))
                wrong.append(call(other))
    lines = OPENING + right + wrong
    (tmp_path / "calls.py").write_text("\n".join(lines))
    (tmp_path / "mypy.ini").write_text(f"[mypy]\nstrict = True\nmypy_path = {APP}")
    checked = subprocess.run(
        [sys.executable, "-m", "mypy", "--follow-imports=silent", "calls.py"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    numbers = re.findall(r"^calls\.py:(\d+): error", checked.stdout, re.M)
    assert {lines[int(number) - 1] for number in numbers} == set(wrong), checked.stderr
