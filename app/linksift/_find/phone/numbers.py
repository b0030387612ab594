"""Splits chains of digits into phone numbers, and keeps those with enough evidence."""

import re

from linksift._find.chars import before, is_word
from linksift._find.hits import Hits
from linksift._find.phone.american import is_american, reads_american, stands_out
from linksift._find.phone.columns import Columns
from linksift._find.phone.context import Context, Previous, follows_phone_word
from linksift._find.phone.context_rules import NO_CONTEXT, REFERENCE, Evidence, Verdict, verdict
from linksift._find.phone.digit_chains import (
    EXTENSION,
    Group,
    digits_of,
    fold,
    follows_word,
    is_glued_after,
    is_glued_before,
    precedes_word,
)
from linksift._find.phone.endings import spelled_out
from linksift._find.phone.labels import NEXT_LABEL
from linksift._find.phone.national_numbers import (
    BAD_NUMBER,
    has_usual_groups,
    is_in_no_american_plan,
    judge,
)
from linksift._find.phone.plus_signs import is_signed_quantity, is_sum, is_time_zone
from linksift._find.phone.spreadsheets import WHOLE_DECIMAL, Scientific
from linksift._find.rules import LISTED, NOT_AN_ADDRESS, Fate, Outcome
from linksift._find.url.cover import LinkCover
from linksift._structure import Structure

_FEWEST, _MOST = 7, 15  # digits; ITU-T E.164 sets the upper bound
_MOST_GROUPS = 8
_LONGEST = 60  # characters in a near miss

_PLUS = re.compile(r"\(?\+ ?\(?\Z")
_BRACKETS = re.compile(r"[^()]*+(?:\([+ ]{0,2}\d[\d -]{0,6}\)[^()]++){0,2}")
_TIME = re.compile(r"\d\d?(?::\d|[ap]m\b|h)|\d{4}-\d\d-\d\dT")
_IBAN = re.compile(r"[A-Z]{2}\d\d(?: \d{4}){2}")
# Where lengths vary, a plan cannot tell where a number ends. But six digits in a row end one,
# when what follows reads as something else: "+49 30 901820 10115 Berlin".
_COUNT_OR_POSTCODE = re.compile(r"(?<=\d{6}) (?:24/7|(?:- )?\d{1,5}+\.? (?=[^\W\d]{2}))")
_SPACED = re.compile(r"[2-9]\d\d \d{3} \d{4}")
_SPACED_LIST = re.compile(rf"(?:{_SPACED.pattern} ?){{2,5}}")
_COUNT = re.compile(r" (?:\(|\d{1,5}+ [^\W\d])")


class PhoneReader:
    """Reads the numbers of one piece into ``hits``, left to right."""

    def __init__(self, structure: Structure, region: str | None) -> None:
        self.hits = Hits()
        self.rejected: list[tuple[int, int]] = []  # unbroken digits at the end of a line
        self._text = structure.text
        self._structure = structure
        self._region = region
        self._links = LinkCover(structure)
        self._columns = Columns(structure, region)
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
            count = _COUNT_OR_POSTCODE.match(text, chain[at - 1].end)
            if count and not NEXT_LABEL.match(text, count.end(), count.end() + 24):
                chain = chain[:at]
                self._before_glued = chain[-1].end
                break
        if not chain:
            return
        start = chain[0].start
        lead = fold(before(text, start, 4))
        plus = _PLUS.search(lead) if "+" in lead else None
        if (plus or lead.endswith("-")) and is_time_zone(text, start):
            chain = chain[1:]
        elif plus:
            start -= len(plus[0])
            if self._read_endings(start, chain):
                return
            chain = chain[self._international(start, chain) :]
        elif is_glued_before(text, start) and not follows_phone_word(text, start):
            if _IBAN.match(text, max(0, start - 2)):
                return
            chain = chain[1:]
        segment: list[Group] = []
        for group in chain:
            if group.other:
                self._national(segment)
                self._read_whole_decimal(group)
                segment = []
            else:
                segment.append(group)
        self._national(segment)

    def read_scientific(self, number: Scientific) -> None:
        """Report a number that a spreadsheet has rounded."""
        self._previous = Previous()
        if self._verdict(number.start, number.end).evidence is Evidence.PHONE_WORD:
            self._report(number.start, number.end, "rounded", number.suggestions)

    def _read_whole_decimal(self, group: Group) -> None:
        """``2025550143.0`` is a quantity, unless it stands where a phone number should."""
        if found := WHOLE_DECIMAL.fullmatch(self._text, group.start, group.end):
            beside = self._verdict(group.start, group.end)
            if beside.evidence is Evidence.PHONE_WORD:
                self._add(group.start, found.end(1), beside, ())
            elif beside.evidence is Evidence.OWN_LINE and is_american(found[1]):
                self._report(group.start, group.end, "rounded", (found[1],))

    def _read_endings(self, start: int, groups: list[Group]) -> bool:
        """List a number with other endings, such as ``0958/59``, if the groups are one."""
        if len(groups) < 2 or groups[-1].end - groups[-1].start > 4 or len(groups) > _MOST:
            return False
        end = groups[-1].end
        start, _ = self._spelling(start, end)
        if not (numbers := spelled_out(self._text[start:end])):
            return False
        first, beside = fold(numbers[0]), self._verdict(start, end)
        if not beside.outcome.is_listed or len(digits_of(first)) > _MOST:
            return False
        if "+" not in first:
            outcome = judge(first, digits_of(first), beside.evidence, self._region)
            if outcome.fate is Fate.NEAR_MISS:
                self._report(start, end, outcome.code)
            if outcome is not LISTED:
                return outcome is not NOT_AN_ADDRESS
        self._add(start, end, beside, ("run_on",), numbers)
        return True

    def _international(self, start: int, chain: list[Group]) -> int:
        """Read a number that starts with "+". Return how many groups it used up."""
        text = self._text
        glued = is_word(before(text, start)) or before(text, start) in ("+", "/")
        glued &= len(chain) == 1 or not follows_word(text, start)
        if glued and start - self._done not in (0, 1) and not follows_phone_word(text, start):
            return len(chain)
        choices = self._choices(start, chain)
        if not choices or fold(text[chain[0].start]) == "0":
            if not choices and (len(chain) == 1 or fold(text[chain[0].start]) != "0"):
                self._report_too_long(start, chain)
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
        if beside.evidence is not Evidence.PHONE_WORD and (
            is_signed_quantity(number, beside, chain[0]) or is_sum(text, start, end)
        ):
            return used
        rest = chain[used : used + 1] if not _COUNT.match(text, end) else []
        loose = (
            rest and not rest[0].other and len(digits_of(text[end : chain[-1].end][:40])) < _FEWEST
        )
        self._add(start, end, beside, ("partial",) if loose else ())
        return used

    def _report_too_long(self, start: int, groups: list[Group]) -> None:
        for group in groups[:_MOST]:
            if len(digits_of(self._text[start : group.end])) > _MOST:
                self._report(self._spelling(start, group.end)[0], group.end, BAD_NUMBER.code)
                return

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
        start, end = groups[0].start, groups[-1].end
        if self._read_endings(start, groups):
            return
        whole = len(groups) <= _MOST_GROUPS and not self._starts_american(groups)
        outcome = self._try(groups) if whole else NOT_AN_ADDRESS
        if outcome is LISTED:
            return
        listed = len(self.hits.values)
        if len(groups) > 1 and end - start >= 11:  # long enough for a number and something else
            self._split(groups)
        if len(self.hits.values) > listed:
            return
        if outcome.fate is Fate.NEAR_MISS:
            self._report(self._spelling(start, end)[0], end, outcome.code)
        elif _MOST < end - start < _LONGEST:
            self._report_unsplit(start, end)
        elif len(groups) == 1 and self._text.startswith(("\r", "\n"), end):
            self.rejected.append((start, end))

    def _split(self, groups: list[Group]) -> None:
        # With only spaces between them, groups in a table would pass for numbers.
        written = fold(self._text[groups[0].start : groups[-1].end])
        in_table = len(groups) > 4 and not _SPACED_LIST.fullmatch(written)
        at = 0
        while at < len(groups):
            at += self._take_from(groups, at, in_table) or 1

    def _report_unsplit(self, start: int, end: int) -> None:
        """Too many digits for one number, after a word that promises one."""
        start, number = self._spelling(start, end)
        too_long = len(digits_of(number)) > _MOST
        if too_long and self._verdict(start, end).evidence is Evidence.PHONE_WORD:
            self._report(start, end, BAD_NUMBER.code)

    def _starts_american(self, groups: list[Group]) -> bool:
        """``202-555-0143 24`` is a number and something else, whatever stands before it."""
        start = groups[0].start
        if groups[-1].end - start < 12 or self._text[start] == "0":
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
            if distinct and self._try(part) is LISTED:
                return used
        return 0

    def _try(self, groups: list[Group]) -> Outcome:
        """List groups if they are one number. A near miss is left for the caller to report."""
        end = groups[-1].end
        start, number = self._spelling(groups[0].start, end)
        digits = digits_of(number)
        if not _FEWEST <= len(digits) <= _MOST or not _BRACKETS.fullmatch(number):
            return NOT_AN_ADDRESS
        beside = self._verdict(start, end)
        if not beside.outcome.is_listed:
            return beside.outcome
        outcome = judge(number, digits, beside.evidence, self._region)
        # Digits alone and a word may be one name, like "user2025550143".
        one_name = (
            outcome is not NOT_AN_ADDRESS
            and number == digits
            and beside.evidence is not Evidence.PHONE_WORD
            and (follows_word(self._text, start) or precedes_word(self._text, end))
        )
        if outcome is LISTED:
            notes = ("partial",) if one_name else ()
            if self._region is None and is_in_no_american_plan(number, beside.evidence):
                notes = ("invalid_number",)
            self._add(start, end, beside, notes)
        return NOT_AN_ADDRESS if one_name and outcome is not LISTED else outcome

    def _verdict(self, start: int, end: int) -> Verdict:
        end = self._extended(end)
        return verdict(Context(self._structure, self._columns, start, end, self._previous))

    def _extended(self, end: int) -> int:
        """The end of the extension after a number, if it has one."""
        found = EXTENSION.match(self._text, end)
        if not found:
            return end
        return found.end() if "(" in found[0] and found[0].endswith(")") else found.end(1)

    def _add(
        self,
        start: int,
        end: int,
        beside: Verdict,
        notes: tuple[str, ...],
        suggestions: tuple[str, ...] = (),
    ) -> None:
        if start < self._done or self._links.covers(start):
            return
        if end == self._before_glued and not stands_out(fold(self._text[start:end])):
            notes = notes or ("partial",)
        self._done = end = self._extended(end)
        if beside.evidence is Evidence.PHONE_WORD or beside.outcome is REFERENCE:
            self._previous = Previous(end, is_reference=beside.outcome is REFERENCE)
        self.hits.add(self._text[start:end], start, end, notes + beside.outcome.notes, suggestions)

    def _report(self, start: int, end: int, reason: str, suggestions: tuple[str, ...] = ()) -> None:
        if end - start < _LONGEST and not self._links.covers(start):
            self.hits.add_near_miss(start, end, reason, suggestions)


def _is_usual(number: str, region: str | None) -> bool:
    return (
        region is not None
        and len(number) <= 2 * _MOST
        and _FEWEST <= len(digits_of(number)) <= _MOST
        and has_usual_groups(number, region)
    )
