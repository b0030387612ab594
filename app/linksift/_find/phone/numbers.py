"""Splits chains of digits into phone numbers, and keeps those with enough evidence."""

import re

from linksift._find.chars import before, is_word
from linksift._find.hits import Hits
from linksift._find.phone.context import Context, Previous, follows_phone_word
from linksift._find.phone.context_rules import NO_CONTEXT, REFERENCE, Evidence, Verdict, verdict
from linksift._find.phone.digit_chains import (
    Group,
    digits_of,
    fold,
    is_glued_after,
    is_glued_before,
)
from linksift._find.phone.national_numbers import (
    NEEDS_REGION,
    has_usual_groups,
    judge,
    reads_american,
    stands_out,
)
from linksift._find.rules import LISTED, NOT_AN_ADDRESS, Outcome
from linksift._find.url.cover import LinkCover
from linksift._structure import Structure

_FEWEST, _MOST = 7, 15  # digits; ITU-T E.164 sets the upper bound
_MOST_GROUPS = 8

EXTENSION = re.compile(
    r"(?i)(?:,? ?\(?(?:ext(?:ension|n)?|durchwahl|poste|доб)\.?:? ?| ?x\.? ?|;ext=)"
    r"(\d{1,6}+)(?![^\W_]|[-.:]\d)\)?"
)
_PLUS = re.compile(r"\(?\+ ?\(?\Z")
_BRACKETS = re.compile(r"[^()]*+(?:\([+ ]{0,2}\d[\d -]{0,6}\)[^()]++){0,2}")
_TIME_ZONE = re.compile(r"(?<=:\d\d[ +])\+?[01]\d[034][05]\b|(?<=:\d\d \+)[01]\d[034][05]\b")
_TIME = re.compile(r"\d\d?(?::\d|[ap]m\b|h)|\d{4}-\d\d-\d\dT")
_IBAN = re.compile(r"[A-Z]{2}\d\d(?: \d{4}){2}")
# Where lengths vary, a plan cannot tell where a number ends. But six digits in a row end one,
# when what follows reads as something else: "+49 30 901820 10115 Berlin".
_COUNT_OR_POSTCODE = re.compile(r"(?<=\d{6}) (?:24/7|(?:- )?\d{1,5}+\.? [^\W\d]{2})")
_SPACED = re.compile(r"[2-9]\d\d \d{3} \d{4}")
_SPACED_LIST = re.compile(rf"(?:{_SPACED.pattern} ?){{2,5}}")
_COUNT = re.compile(r" (?:\(|\d{1,5}+ [^\W\d])")


class PhoneReader:
    """Reads the numbers of one piece into ``hits``, left to right."""

    def __init__(self, structure: Structure, region: str | None) -> None:
        self.hits = Hits()
        self._text = structure.text
        self._structure = structure
        self._region = region
        self._links = LinkCover(structure)
        self._done = 0
        self._before_glued = -1  # a number that ends here may own the digits after it
        self._previous = Previous()

    def read(self, chain: list[Group]) -> None:
        """Read the numbers in one chain."""
        text = self._text
        # An extension's digits may open the next chain.
        chain = [group for group in chain if group.start >= self._done]
        if chain and is_glued_after(text, self._extended(chain[-1].end)):
            glued = chain.pop()
            if chain and not _TIME.match(text, glued.start):
                self._before_glued = chain[-1].end
        for at in range(max(2, len(chain) - 2), len(chain)):
            if _COUNT_OR_POSTCODE.match(text, chain[at - 1].end):
                chain = chain[:at]
                self._before_glued = chain[-1].end
                break
        if not chain:
            return
        start = chain[0].start
        lead = fold(before(text, start, 4))
        plus = _PLUS.search(lead) if "+" in lead else None
        if plus and not _TIME_ZONE.match(text, start):
            chain = chain[self._international(start - len(plus[0]), chain) :]
        elif plus or (is_glued_before(text, start) and not follows_phone_word(text, start)):
            if _IBAN.match(text, max(0, start - 2)):
                return
            chain = chain[1:]
        segment: list[Group] = []
        for group in chain:
            if group.other:
                self._national(segment)
                segment = []
            else:
                segment.append(group)
        self._national(segment)

    def _international(self, start: int, chain: list[Group]) -> int:
        """Read a number that starts with "+". Return how many groups it used up."""
        text = self._text
        glued = is_word(before(text, start)) or before(text, start) in ("+", "/")
        if glued and start - self._done not in (0, 1) and not follows_phone_word(text, start):
            return len(chain)
        choices = self._choices(start, chain)
        if not choices or fold(text[chain[0].start]) == "0":
            if not choices and len(digits_of(text[start : chain[0].end])) > _MOST:
                self._report(start, chain[0].end, "bad_number")
            return len(chain)
        from linksift._find.phone import numbering_plans as plans

        fitting = [choice for choice in choices if plans.has_possible_length(choice[2])]
        if fitting:
            # A date or a decimal after a whole number is no part of it.
            limit = next((at for at in range(fitting[0][0], len(chain)) if chain[at].other), 99)
            fitting = [choice for choice in fitting if choice[0] <= limit]
        if len(fitting) > 1:
            fitting = [choice for choice in fitting if plans.is_valid(choice[2])] or fitting
        used, start, number = (fitting or choices)[-1]
        end = chain[used - 1].end
        # A grouped number of the right length speaks for itself.
        plain = fitting and not number[1:].isdigit() and "." not in number and not chain[0].other
        beside = NO_CONTEXT if plain else self._verdict(start, end)
        if beside.evidence is not Evidence.PHONE_WORD and _is_signed_quantity(
            number, beside, chain[0]
        ):
            return used
        rest = chain[used : used + 1] if not _COUNT.match(text, end) else []
        loose = (
            rest and not rest[0].other and len(digits_of(text[end : chain[-1].end][:40])) < _FEWEST
        )
        self._add(start, end, beside, ("partial",) if loose else ())
        return used

    def _choices(self, start: int, chain: list[Group]) -> list[tuple[int, int, str]]:
        """Each way to end a number of 7 to 15 digits: groups used, start and folded text."""
        choices = []
        for used, group in enumerate(chain[:_MOST], 1):
            first, number = self._spelling(start, group.end)
            count = len(digits_of(number.replace("(0)", "")))
            if count > _MOST:
                break
            if count >= _FEWEST and _BRACKETS.fullmatch(number):
                choices.append((used, first, number))
        return choices

    def _spelling(self, start: int, end: int) -> tuple[int, str]:
        """A candidate's start and folded text, with a first bracket only if it closes inside."""
        number = fold(self._text[start:end])
        if ")" not in number:
            return (start + 1, number[1:]) if number[0] == "(" else (start, number)
        if number.find(")") < (number + "(").find("(") and fold(before(self._text, start)) == "(":
            return start - 1, "(" + number
        return start, number

    def _national(self, groups: list[Group]) -> None:
        """Read groups as one number, else as several side by side."""
        if not groups or groups[-1].end - groups[0].start < _FEWEST:
            return
        whole = len(groups) <= _MOST_GROUPS and not self._starts_american(groups)
        if (whole and self._try(groups, whole=True) is not NOT_AN_ADDRESS) or len(groups) == 1:
            return
        if groups[-1].end - groups[0].start < 11:
            return  # too short for a number and something else
        # With only spaces between them, groups in a table would pass for numbers.
        written = fold(self._text[groups[0].start : groups[-1].end])
        in_table = len(groups) > 4 and not _SPACED_LIST.fullmatch(written)
        at = 0
        while at < len(groups):
            at += self._take_from(groups, at, in_table) or 1

    def _starts_american(self, groups: list[Group]) -> bool:
        """``202-555-0143 24`` is a number and something else, whatever stands before it."""
        start = groups[0].start
        if groups[-1].end - start < 12:
            return False
        ends = (group.end for group in groups[:-1][:3])
        numbers = (self._spelling(start, end)[1] for end in ends)
        spaced_too = reads_american(self._region)
        return any(stands_out(n) or (spaced_too and _SPACED.fullmatch(n)) for n in numbers)

    def _take_from(self, groups: list[Group], at: int, in_table: bool) -> int:
        """List the number that starts at a group among others. Return how many it used."""
        start = groups[at].start
        trunk = self._region is not None and fold(self._text[start]) == "0"
        for used in range(min(_MOST_GROUPS if trunk else 4, len(groups) - at), 0, -1):
            part = groups[at : at + used]
            if part[-1].end - start < 10 and not trunk:
                break
            number = self._spelling(start, part[-1].end)[1]
            if _SPACED.fullmatch(number):
                stated = self._verdict(start, part[-1].end).evidence is Evidence.PHONE_WORD
                distinct = stated or not in_table
            else:
                usual = trunk and _is_usual(number, self._region)
                distinct = usual or number.isdigit() or stands_out(number)
            if distinct and self._try(part, whole=False) is LISTED:
                return used
        return 0

    def _try(self, groups: list[Group], *, whole: bool) -> Outcome:
        end = groups[-1].end
        start, number = self._spelling(groups[0].start, end)
        digits = digits_of(number)
        if not _FEWEST <= len(digits) <= _MOST or not _BRACKETS.fullmatch(number):
            return NOT_AN_ADDRESS
        beside = self._verdict(start, end)
        if not beside.outcome.is_listed:
            return beside.outcome
        outcome = judge(number, digits, beside.evidence, self._region)
        if outcome is LISTED:
            self._add(start, end, beside, ())
        elif outcome is NEEDS_REGION and whole:
            self._report(start, end, outcome.code)
        return outcome

    def _verdict(self, start: int, end: int) -> Verdict:
        return verdict(Context(self._structure, start, self._extended(end), self._previous))

    def _extended(self, end: int) -> int:
        """The end of the extension after a number, if it has one."""
        found = EXTENSION.match(self._text, end)
        if not found:
            return end
        return found.end() if "(" in found[0] and found[0].endswith(")") else found.end(1)

    def _add(self, start: int, end: int, beside: Verdict, notes: tuple[str, ...]) -> None:
        if start < self._done or self._links.covers(start):
            return
        if end == self._before_glued and not stands_out(fold(self._text[start:end])):
            notes = ("partial",)
        self._done = end = self._extended(end)
        if beside.evidence is Evidence.PHONE_WORD or beside.outcome is REFERENCE:
            self._previous = Previous(end, is_reference=beside.outcome is REFERENCE)
        self.hits.add(self._text[start:end], start, end, notes + beside.outcome.notes)

    def _report(self, start: int, end: int, reason: str) -> None:
        if end - start < 40 and not self._links.covers(start):
            self.hits.add_near_miss(start, end, reason)


def _is_usual(number: str, region: str | None) -> bool:
    return (
        region is not None
        and len(number) <= 2 * _MOST
        and _FEWEST <= len(digits_of(number)) <= _MOST
        and has_usual_groups(number, region)
    )


def _is_signed_quantity(number: str, beside: Verdict, first: Group) -> bool:
    """``+51.5007292`` is a latitude, but registrars write numbers as ``+1.2025550143``."""
    from linksift._find.phone import numbering_plans as plans

    if not beside.outcome.is_listed:
        return True
    if re.fullmatch(r"\+\d{1,3}(?:\.\d{3}){2,}", number):
        return not plans.is_valid(number)
    if re.fullmatch(r"\+\d+\.\d+", number):
        return len(number.partition(".")[2]) < 9 or not plans.is_valid(number)
    return (beside.evidence is Evidence.MACHINE_LINE or first.other) and not plans.is_valid(number)
