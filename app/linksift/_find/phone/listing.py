"""What has been read of one chunk so far. The readers ask it about around, and add to it."""

from linksift._context import Context
from linksift._find.chars import before
from linksift._find.phone import numbering_plans as plans
from linksift._find.phone.american import has_nanp_punctuation, is_american, reads_american
from linksift._find.phone.columns import Columns
from linksift._find.phone.context import Previous, Surroundings
from linksift._find.phone.context_rules import REFERENCE, Evidence, Verdict, verdict
from linksift._find.phone.countries import UNKNOWN, Countries
from linksift._find.phone.digit_chains import EXTENSION, fold
from linksift._find.url.cover import LinkCover
from linksift._matches import MatchTable

LONGEST_NEAR_MISS = 60  # characters


class Listing:
    """The numbers and near misses of one chunk, left to right."""

    def __init__(self, context: Context, region: str | None) -> None:
        self.hits = MatchTable()
        self.text = context.text
        self.region = region
        self.done = 0  # the end of the last number
        self.before_glued = -1  # a number that ends here may own the digits after it
        self.previous = Previous()
        self.rejected: list[tuple[int, int]] = []  # unbroken digits at the end of a line
        self.context = context
        self._links = LinkCover(context)
        self._columns = Columns(context, region)
        self.countries = Countries(context)

    def region_at(self, start: int) -> str | None:
        """The region in which to read the national number that starts here."""
        stated = self.countries.at(start)
        return self.region if stated in (None, UNKNOWN) else stated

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

    def around(self, start: int, end: int) -> Surroundings:
        """What stands beside a candidate."""
        return Surroundings(self.context, self._columns, start, self.extended(end), self.previous)

    def verdict(self, start: int, end: int) -> Verdict:
        """What the context rules say of a candidate."""
        return verdict(self.around(start, end))

    def add(
        self,
        start: int,
        end: int,
        beside: Verdict,
        notes: tuple[str, ...] = (),
        suggestions: tuple[str, ...] = (),
    ) -> None:
        """List a number with its extension, unless it is part of something else."""
        if start < self.done or self.is_in_link(start):
            return
        if end == self.before_glued and not self._is_complete(fold(self.text[start:end])):
            notes = notes or ("partial",)
        self.done = end = self.extended(end)
        if beside.evidence is Evidence.PHONE_WORD or beside.outcome is REFERENCE:
            self.previous = Previous(end, beside.outcome is REFERENCE, start)
        self.hits.add(self.text[start:end], start, end, notes + beside.outcome.notes, suggestions)

    def add_ordinary(self, start: int, end: int, *, has_label: bool) -> None:
        """The same for a number with no extension and no doubt, which is all of its run."""
        if not self.is_in_link(start):
            self.done = end
            if has_label:
                self.previous = Previous(end, False, start)
            self.hits.add(self.text[start:end], start, end)

    def report(self, start: int, end: int, reason: str, suggestions: tuple[str, ...] = ()) -> None:
        """Report a near miss."""
        if end - start < LONGEST_NEAR_MISS and not self.is_in_link(start):
            self.hits.add_near_miss(start, end, reason, suggestions)

    def is_in_link(self, start: int) -> bool:
        """Whether digits that start here are part of a link."""
        if self.text[start - 1] in ' \n\t"':  # these end any link
            return False
        return self._links.covers(start) and not self.text.endswith("tel://", 0, start)

    def _is_complete(self, number: str) -> bool:
        """Whether a number is valid, and would not be with one more digit."""
        if has_nanp_punctuation(number) or (reads_american(self.region) and is_american(number)):
            return True
        if "+" not in number and self.region is None:
            return False
        return plans.is_valid(number, self.region) and not plans.is_valid(number + "1", self.region)
