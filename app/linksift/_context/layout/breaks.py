"""A line break that may lie inside an address, and what the lines around it look like."""

import re
from enum import Enum, auto
from functools import cached_property

from linksift._context.lines import line_after, line_before, nearby_after, nearby_before
from linksift._grammar import COMMONEST_TLDS, SURE_TLDS, TLDS, WORD_TLDS

# A line's end, and the marks of a quoted reply or a hanging indent at the start of the next.
BREAK = r"[ ]?\r?\n(?:>[> ]{0,12}+|[ \t]{0,40}+)"
_NEXT_WORD = re.compile(rf"{BREAK}([^\s<>\"]{{1,1000}}+)")
_HOST = re.compile(r"[A-Za-z0-9.-]*+")
_WHOLE_HOST = re.compile(r"(?:[A-Za-z0-9][A-Za-z0-9-]*+\.)+[A-Za-z]++")
_LAST_MARKS = ".,;:!?)]}'’”*`"

_NARROWEST = 30  # characters in a line of a narrow column
_USUAL_WIDTH = 45  # and in its full lines
_REACH = 400


class Join(Enum):
    YES = auto()
    MAYBE = auto()  # the address is listed as it stands, with a note
    NO = auto()


class Break:
    """``head`` is the address up to the break, and ``word`` opens the next line."""

    def __init__(self, text: str, head: str, found: re.Match[str]) -> None:
        self.text, self.head = text, head
        self.start, self.end = found.start(), found.start(1)
        self.word = found[1]
        self.rest = self.word.rstrip(_LAST_MARKS)  # less the marks of its sentence
        self.next_line = line_after(text, self.end, len(self.word) + 200)
        self.after = self.next_line[len(self.rest) :]

    @classmethod
    def at(cls, text: str, position: int, head: str) -> "Break | None":
        found = _NEXT_WORD.match(text, position)
        return cls(text, head, found) if found else None

    @cached_property
    def line(self) -> str:
        return line_before(self.text, self.start, _REACH)

    @property
    def ends_clause(self) -> bool:
        """Whether punctuation or the end of its line follows the rest."""
        return not self.after.strip() or self.after[0] != " "

    @cached_property
    def width(self) -> int:
        """Of the lines around it, or 0 if they are short. The widest may be a page's footer."""
        above = nearby_before(self.text, self.start - len(self.line), _REACH).splitlines()[-3:]
        below = nearby_after(self.text, self.end, _REACH).splitlines()[:3]
        widths = sorted(map(len, above + below))
        width = widths[-2] if len(widths) > 3 else widths[-1]
        return width if width >= _USUAL_WIDTH else 0

    @property
    def is_full(self) -> bool:
        """Whether the next part would not have fitted. Addresses are often set in wider type."""
        needed = len(self.line) + len(self.rest) + len(self.head) // 3
        return len(self.line) >= _NARROWEST and needed >= 0.85 * max(self.width, _USUAL_WIDTH)

    @property
    def is_at_fixed_width(self) -> bool:
        """Whether the address came from the line above, and was cut there at the same column."""
        above = nearby_before(self.text, self.start - len(self.line), _REACH).splitlines()[-1:]
        is_middle = len(self.head) > len(self.line)
        return is_middle and len(self.line) == len("".join(above)) >= _USUAL_WIDTH

    @property
    def is_between_rows(self) -> bool:
        """Whether both lines have the same delimiters, or start alike, as a log's lines do."""
        line, below = self.line.lstrip("> \t"), self.next_line
        if "\t" in line and "\t" in below:
            return True
        if any(_delimiters(line, mark) == _delimiters(below, mark) > 0 for mark in ",;|"):
            return True
        return len(below) > 8 and line[:6] == below[:6] and not line[:6].isalpha()

    def host_goes_on(self, host: str) -> Join:
        """For a break in a host or after it, given the host so far."""
        found = _HOST.match(self.word)
        more = found[0] if found else ""
        has_third_line = more == self.next_line and more.endswith(("-", ".")) and host[-1:] in ".-"
        if has_third_line and not (_has_tld(host) or _has_tld(host + more)) and self.is_full:
            return Join.YES
        more = more.rstrip(".-")
        tld = (host + more).rpartition(".")[2]
        if not (more and _has_tld(host + more) and (tld.islower() or host.isupper())):
            return Join.NO
        if self.word.startswith("@", len(more)) or self.is_between_rows:
            return Join.NO
        has_path = self.word.startswith("/", len(more))
        if not host or host.endswith("-") or more.startswith((".", "-")):
            return Join.YES
        is_word = more.isalpha() and not has_path
        if host.endswith("."):
            if _has_tld(host):  # so its dot may end a sentence
                is_closed = host.lower()[:-1].rpartition(".")[2] in SURE_TLDS and len(more) > 2
                fits = self.is_full and more.islower() and not is_closed
                return Join.YES if fits and (not is_word or self.ends_clause) else Join.NO
            is_prose = is_word and not self.ends_clause and more not in SURE_TLDS
            return Join.NO if is_prose and (more in WORD_TLDS or len(more) > 2) else Join.YES
        return self._label_goes_on(host, more, is_word)

    def _label_goes_on(self, host: str, more: str, is_word: bool) -> Join:
        name, _, last = host.lower().rpartition(".")
        if last in (*SURE_TLDS, "localhost") or last.isdigit() or not more[0].islower():
            return Join.NO
        if last + more in SURE_TLDS:
            return Join.YES
        is_typo = name != "www" and any(_is_like(last, tld) for tld in COMMONEST_TLDS)
        may_be_own = not self.ends_clause and (is_word or (not name and more == self.rest))
        if _has_tld(host) or is_typo or may_be_own:
            return Join.NO
        return Join.YES if name == "www" or self.is_full else Join.MAYBE


def _has_tld(host: str) -> bool:
    """``www.example`` has none, whatever its last label is."""
    name, _, last = (host := host.removesuffix(".").lower()).rpartition(".")
    return last in TLDS and name != "www" and _WHOLE_HOST.fullmatch(host) is not None


def _is_like(label: str, tld: str) -> bool:
    """As ``con``, ``cmo`` and ``comm`` are like ``com``."""
    return len(label) in (3, 4) and label[0] == tld[0] and len(set(tld) - set(label)) < 2


def _delimiters(line: str, mark: str) -> int:
    return line.rstrip(mark).count(mark) - line.count(mark + " ")
