"""What has been read of one chunk so far. The grammar asks it for decisions, and adds to it."""

import re

from linksift._context import Context
from linksift._context.lines import before
from linksift._find.phone import numbering_plans as plans
from linksift._find.phone.american import has_nanp_punctuation, is_american, reads_american
from linksift._find.phone.candidates import Form, Number, Surroundings
from linksift._find.phone.digit_chains import EXTENSION, fold
from linksift._find.phone.rules import LABELS, REFERENCE, RULES
from linksift._find.rules import Rule
from linksift._matches import MatchTable

LONGEST_NEAR_MISS = 60  # characters
_OTHER_EXTENSION = re.compile(
    r"(?: ?/ ?|(?:,| or| and| &) (?=[xXeE])| or (?=\d{3}))"
    r"(?P<written>(?P<mark>(?i:x|ext\.? ?))?(?P<digits>[0-9]{1,6}+))(?!\w|[-.:) ] ?\(?\d)"
)

PhoneRule = Rule[Number, Form]


class Listing(Surroundings):
    """The numbers and near misses of one chunk, left to right."""

    def __init__(self, context: Context, region: str | None) -> None:
        super().__init__(context, region)
        self.matches = MatchTable()
        self.done = 0  # the end of the last number
        self.before_glued = -1  # a number that ends here may own the digits after it
        self.rejected: list[tuple[int, int]] = []  # unbroken digits at the end of a line

    def spelling(self, start: int, end: int) -> tuple[int, str]:
        """A candidate's start and folded text, with a first bracket only if it closes inside."""
        number = fold(self.text[start:end])
        if ")" not in number:
            return (start + 1, number[1:]) if number[0] == "(" else (start, number)
        if number.find(")") < (number + "(").find("(") and fold(before(self.text, start)) == "(":
            return start - 1, "(" + number
        return start, number

    def extended(self, end: int) -> int:
        """The end of the extension after a number, if it has one."""
        found = EXTENSION.match(self.text, end)
        if not found:
            return end
        return found.end() if "(" in found[0] and found[0].endswith(")") else found.end(1)

    def candidate(self, start: int, end: int, number: str) -> Number:
        return Number(self, start, self.extended(end), number)

    def decide(
        self, start: int, end: int, number: str, form: Form | None = None
    ) -> PhoneRule | None:
        """The rule that lists a candidate, given folded, or makes it a near miss."""
        form = form or (Form.UNBROKEN if number.isdigit() else Form.GROUPED)
        rule = RULES.decide(self.candidate(start, end, number), form)
        return rule if isinstance(rule, Rule) else None

    def label(self, start: int, end: int) -> PhoneRule | None:
        """The rule by which a word or a column calls a span a phone number, if one does."""
        return self.decide(start, end, fold(self.text[start:end]), Form.OTHER)

    def add(
        self,
        start: int,
        end: int,
        rule: PhoneRule,
        notes: tuple[str, ...] = (),
        suggestions: tuple[str, ...] = (),
    ) -> None:
        """Add a number with its extension, or a near miss, as a rule has decided."""
        if reason := rule.decision.reason:
            self.report(start, end, reason, rule=rule.name)
        elif start >= self.done:
            if end == self.before_glued and not self._is_complete(fold(self.text[start:end])):
                notes = notes or ("partial",)
            self.add_whole(start, self.extended(end), rule, notes, suggestions)
            if self.done > end:
                self._add_other_extensions(self.matches.values[-1], rule)

    def add_whole(
        self,
        start: int,
        end: int,
        rule: PhoneRule,
        notes: tuple[str, ...] = (),
        suggestions: tuple[str, ...] = (),
    ) -> None:
        """List a span that needs no more reading."""
        self.done, decision = end, rule.decision
        if rule in LABELS or decision is REFERENCE:
            self.previous = start, end, decision is REFERENCE
        value = self.text[start:end]
        self.matches.add(value, start, end, notes + decision.notes, suggestions, rule.on_record)

    def _add_other_extensions(self, value: str, rule: PhoneRule) -> None:
        """``x210/x211`` is two numbers. The second is written as the first."""
        if not (first := EXTENSION.search(value, 1)):
            return
        while (other := _OTHER_EXTENSION.match(self.text, self.done)) and (
            other["mark"] or len(other["digits"]) == len(first[1])
        ):
            start, self.done = other.span("written")
            whole = value[: first.start(1)] + other["digits"] + value[first.end(1) :]
            self.matches.add(whole, start, self.done, rule.decision.notes, (), rule.on_record)

    def report(
        self, start: int, end: int, reason: str, suggestions: tuple[str, ...] = (), rule: str = ""
    ) -> None:
        """Report a near miss."""
        if end - start < LONGEST_NEAR_MISS and not self.is_in_link(start):
            self.matches.add_near_miss(start, end, reason, suggestions, rule)

    def is_in_link(self, start: int) -> bool:
        """Whether digits that start here are part of a link."""
        return self.candidate(start, start, "").in_link is not None

    def _is_complete(self, number: str) -> bool:
        """Whether a number is valid, and would not be with one more digit."""
        if has_nanp_punctuation(number) or (reads_american(self.region) and is_american(number)):
            return True
        if "+" not in number and self.region is None:
            return False
        return plans.is_valid(number, self.region) and not plans.is_valid(number + "1", self.region)
