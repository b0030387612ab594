"""Each rule decides its example as it says, and does not decide its counter-example."""

import ast
import subprocess
import sys

import pytest

from linksift._find.rules import Drop, RuleTable
from rule_tables import OPENING, ROWS, TABLES, found, split, turn_off_fast_paths
from tools.project import APP

each_rule = pytest.mark.parametrize(
    ("kind", "rule"), [pytest.param(*row, id=f"{row[0]}: {row[1].name}") for row in ROWS]
)


def deciding_rules(example, kind, monkeypatch):
    """The rules of a kind that decided something about the marked candidate."""
    before, candidate, after = split(example)
    decided, decide = [], RuleTable.decide

    def recording(table, span, form):
        rule = decide(table, span, form)
        is_marked = span.end > len(before) and span.start < len(before + candidate)
        decided.append(table is TABLES[kind] and is_marked and rule)
        return rule

    with monkeypatch.context() as patch:
        turn_off_fast_paths(patch)
        patch.setattr(RuleTable, "decide", recording)
        found(before + candidate + after, kind)
    return decided


@each_rule
def test_a_rule_decides_its_example_and_not_its_counter_example(kind, rule, monkeypatch):
    assert rule in deciding_rules(rule.example, kind, monkeypatch)
    assert rule not in deciding_rules(rule.counter_example, kind, monkeypatch)


@each_rule
def test_the_table_of_matches_has_the_decision_and_its_rule(kind, rule):
    before, candidate, after = split(OPENING + rule.example)
    matches = found(before + candidate + after, kind)
    start, end = len(before), len(before + candidate.replace("&lt;", "<").replace("[.]", "."))
    listed = [
        (stop, matches.notes.get(at, ()), matches.rules.get(at, ""))
        for at, stop in zip(matches.starts, matches.ends, strict=True)
        if start <= at < end
    ]
    missed = [(miss.reason, miss.rule) for miss in matches.near_misses if miss[:2] == (start, end)]
    if isinstance(rule, Drop):  # a link is cut, and any other candidate is dropped
        assert (listed, missed) == ([(end, (), rule.name)] if kind == "url" else [], [])
    elif reason := rule.decision.reason:
        assert (listed, missed) == ([], [(reason, rule.name)])
    else:
        assert (listed, missed) == ([(end, rule.decision.notes, rule.on_record)], [])


def test_names_are_unique_and_only_the_last_word_of_a_table_has_no_trigger():
    for table in TABLES.values():
        assert len({rule.name for rule in table.rules}) == len(table.rules)
        asked_first = [rule for rule in table.rules if not getattr(rule, "overrules", ())]
        assert all(any(rule.trigger) for rule in asked_first[:-1])


def test_only_recognisers_of_syntax_make_proofs():
    makers = {
        path.relative_to(APP / "linksift").as_posix()
        for path in (APP / "linksift").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and ast.unparse(node.func).endswith(("Proof", "Syntax"))
    }
    assert {path for path in makers if not path.startswith("_context/")} == {"_find/url/cover.py"}


def test_a_type_checker_refuses_a_drop_without_proof(tmp_path):
    opening = [
        "from linksift._context import code",
        "from linksift._context.evidence import proof_of",
        "from linksift._context.signs import Candidate as C",
        "from linksift._find.rules import Drop",
    ]
    proofs = {
        "code.CALL": True,
        "lambda c: proof_of(code.expression(c))": True,
        "code.expression": False,
        "code.STATEMENT": False,
        "code.CALL | code.STATEMENT": False,
        "lambda c: c.text.endswith('.md')": False,
    }
    rows = [f"Drop[C, int]('', {proof}, example='', counter_example='')" for proof in proofs]
    (tmp_path / "rows.py").write_text("\n".join(opening + rows))
    command = [sys.executable, "-m", "mypy", tmp_path / "rows.py"]
    report = subprocess.run(command, cwd=APP.parent, capture_output=True, text=True).stdout
    lines = range(len(opening) + 1, len(opening + rows) + 1)
    assert [f"rows.py:{line}: error" not in report for line in lines] == [*proofs.values()], report
