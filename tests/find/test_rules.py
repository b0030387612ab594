"""Each rule's example is decided by that rule, and comes out as the rule says."""

import pytest

import linksift
from linksift._find import bare, rules
from linksift._find.bare import name_rules, support_rules
from linksift._find.email import addresses, login_rules
from linksift._find.phone import context_rules, fast_path
from linksift._find.rules import Fate

# Each table, the module that applies it, and the kinds that it decides for.
TABLES = [
    (name_rules.RULES, bare, {"url": {"bare": True}, "domain": {}}),
    (support_rules.SUPPORT, bare, {"domain": {}}),
    (login_rules.RULES, addresses, {"email": {}}),
    (context_rules.RULES, context_rules, {"phone": {}}),
]


@pytest.mark.parametrize(
    ("rule", "module", "kinds"),
    [pytest.param(rule, *use, id=rule.name) for table, *use in TABLES for rule in table],
)
def test_example(rule, module, kinds, monkeypatch):
    decided = []

    def first_fitting(table, candidate):
        decided.append(rules.first_fitting(table, candidate))
        return decided[-1]

    monkeypatch.setattr(module, "first_fitting", first_fitting)
    monkeypatch.setattr(fast_path, "read", lambda *_: False)  # it asks no rule
    before, _, rest = rule.example.partition("⟦")
    candidate, _, after = rest.partition("⟧")
    for kind, options in kinds.items():
        result = linksift.extract(before + candidate + after, kind, **options)
        if rule in decided:
            break
    assert rule in decided
    monkeypatch.undo()
    assert linksift.extract(before + candidate + after, kind, **options) == result
    notes = [item.notes for item in result.items if item.value.startswith(candidate)]
    reasons = [miss.reason for miss in result.unread if miss.value == candidate]
    assert notes == ([rule.outcome.notes] if rule.outcome.is_listed else [])
    assert reasons == ([rule.outcome.code] if rule.outcome.fate is Fate.NEAR_MISS else [])
