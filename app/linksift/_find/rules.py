"""Rule tables. Grammar finds a candidate, and the first rule that fits it decides.

A rule is only asked where its trigger holds. So a fast path needs no copy of any rule: it leaves
out the candidates at which a trigger may hold, and takes those patterns from the table.
"""

from collections.abc import Callable, Hashable, Iterable
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

from linksift._context.evidence import Proof
from linksift._context.signs import Candidate, Matcher, Sign, Syntax, prefilter
from linksift._matches import MatchTable

_Candidate = TypeVar("_Candidate", bound=Candidate)
_Form = TypeVar("_Form", bound=Hashable)


class Decision(NamedTuple):
    """A candidate is listed, with or without a note, or is a near miss. None of these is silent."""

    notes: tuple[str, ...] = ()
    reason: str = ""  # of a near miss
    restore: Callable[[str], str] = str  # gives the value, whose original is then kept


LISTED = Decision()


def noted(note: str) -> Decision:
    return Decision(notes=(note,))


def restored(restore: Callable[[str], str]) -> Decision:
    return Decision(restore=restore)


def near_miss(reason: str) -> Decision:
    return Decision(reason=reason)


class Trigger(NamedTuple, Generic[_Form]):
    """What a rule needs before it is asked: a spelling of the candidate, and a sign beside it."""

    form: Callable[[_Form], object] | None = None
    sign: Sign | None = None


_ALWAYS: Trigger[Any] = Trigger()


class _Row(Generic[_Candidate, _Form]):
    """The examples have the candidate between ⟦ and ⟧, and run as tests."""

    def __init__(
        self,
        name: str,
        trigger: Trigger[_Form],
        tests: Iterable[Callable[[_Candidate], object] | None],
        examples: tuple[str, str],
    ) -> None:
        self.name = name
        self.trigger = trigger
        self.example, self.counter_example = examples
        # It fits if all of these hold.
        self.checks = [each for each in (trigger.sign and trigger.sign.is_at, *tests) if each]


class Rule(_Row[_Candidate, _Form]):
    """A rule that may rest on a guess, since its decision leaves a trace.

    One that ``overrules`` some decisions is asked only after another rule has made one of them.
    """

    def __init__(
        self,
        name: str,
        decision: Decision,
        *,
        trigger: Trigger[_Form] = _ALWAYS,
        test: Callable[[_Candidate], object] | None = None,
        overrules: tuple[Decision, ...] = (),
        example: str,
        counter_example: str,
    ) -> None:
        super().__init__(name, trigger, [test], (example, counter_example))
        self.decision = decision
        self.overrules = overrules
        # A match that a fast path may take has no rule on record, since its spelling decided.
        self.on_record = "" if decision is LISTED and not self.checks else name

    def add_to(self, matches: MatchTable, text: str, start: int, end: int) -> bool:
        """Add a span as a match or as a near miss. Return whether it is a match."""
        notes, reason, restore = self.decision
        if reason:
            matches.add_near_miss(start, end, reason, rule=self.name)
        else:
            matches.add(restore(text[start:end]), start, end, notes, rule=self.on_record)
        return not reason


class Drop(_Row[_Candidate, _Form]):
    """A rule that drops or cuts with no note, and so needs proof. Its test can only narrow it."""

    def __init__(
        self,
        name: str,
        proof: Callable[[_Candidate], Proof | None],
        *,
        trigger: Trigger[_Form] = _ALWAYS,
        test: Callable[[_Candidate], object] | None = None,
        example: str,
        counter_example: str,
    ) -> None:
        if isinstance(proof, Syntax):  # it is its own trigger
            super().__init__(name, Trigger(trigger.form, proof), [test], (example, counter_example))
        else:
            super().__init__(name, trigger, [test, proof], (example, counter_example))


_AnyRule = Rule[Any, Any] | Drop[Any, Any]


class _Plan(NamedTuple):
    """The rules for one form."""

    prefilter: tuple[Matcher, Matcher, Matcher]
    rules: list[Any]
    without_sign: list[Any]
    overruling: list[Any]


class RuleTable(Generic[_Candidate, _Form]):
    """One kind's rules, in the order in which they are asked."""

    def __init__(self, *rules: Rule[_Candidate, _Form] | Drop[_Candidate, _Form]) -> None:
        self.rules = rules
        self._plan = cache(self._plan_for)  # forms have an IntEnum, whose hash is quicker

    def decide(
        self, candidate: _Candidate, form: _Form
    ) -> Rule[_Candidate, _Form] | Drop[_Candidate, _Form] | None:
        """The rule that decides, or None if nothing speaks for the candidate."""
        (before, inside, after), rules, without_sign, overruling = self._plan(form)
        text, end = candidate.text, candidate.end
        may_have_sign = (
            (before and before(candidate.behind))
            or (after and after(text, end))
            or (inside and inside(text, candidate.start, end))
        )
        rule = _first_fitting(rules if may_have_sign else without_sign, candidate)
        if overruling and isinstance(rule, Rule) and rule.decision is not LISTED:
            later = [each for each in overruling if rule.decision in each.overrules]
            return _first_fitting(later, candidate) or rule
        return rule

    def signs(self, *forms: _Form, before: Rule[_Candidate, _Form] | None = None) -> list[Sign]:
        """Where none of these stands, each form's last rule decides, or that one is asked first."""
        plans = (self._plan(form).rules for form in forms)
        asked = [rule for rules in plans for rule in rules[: rules.index(before) if before else -1]]
        assert all(rule.trigger.sign for rule in asked)
        return [*dict.fromkeys(rule.trigger.sign for rule in asked)]

    def last(self, form: _Form) -> Rule[_Candidate, _Form]:
        """The rule that decides where no sign stands."""
        rule: Rule[_Candidate, _Form] = self._plan(form).rules[-1]
        return rule

    def _plan_for(self, form: _Form) -> _Plan:
        fitting = [rule for rule in self.rules if not rule.trigger.form or rule.trigger.form(form)]
        overruling = [rule for rule in fitting if isinstance(rule, Rule) and rule.overrules]
        rules = []
        for rule in fitting:
            if rule not in overruling:
                rules.append(rule)
                if not rule.checks:
                    break
        without_sign = [rule for rule in rules if not rule.trigger.sign]
        signs = [rule.trigger.sign for rule in rules if rule.trigger.sign]
        if len(signs) < 2:  # a prefilter would only ask twice
            return _Plan((None, None, None), rules, rules, overruling)
        return _Plan(prefilter(signs).compiled(), rules, without_sign, overruling)


def _first_fitting(rules: Iterable[_AnyRule], candidate: Candidate) -> _AnyRule | None:
    for rule in rules:
        for check in rule.checks:
            if not check(candidate):
                break
        else:
            return rule
    return None
