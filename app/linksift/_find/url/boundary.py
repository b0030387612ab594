"""Where a link's path, query and fragment end.

This is the termination algorithm of UTS #58, plus one rule for markup: what opens a link
closes it, be it a quote or an emphasis mark. At a comma, a semicolon or a bar, the rules decide.
"""

import re

from linksift._context import Context
from linksift._context.lines import before, line_after, line_before
from linksift._data import characters as table
from linksift._find.chars import ALNUM, CLOSER_OF, INVISIBLE, SENTENCE_MARKS, STOPS, Run, skip
from linksift._find.rules import Drop
from linksift._find.url.candidates import End, Link
from linksift._find.url.rules import CUT, OWN_COMMA, RULES
from linksift._grammar import LINK_START, LISTED_SCHEME, LONGEST_SCHEME

_BODY = Run(ALNUM + r"!#$%&+\-./=?@^_~", table.LINK)
_TRAILING = SENTENCE_MARKS + "*|" + INVISIBLE + "".join(CLOSER_OF)
_NEXT_LINK = re.compile(LINK_START)
_GLUED_SCHEME = re.compile(
    r"(?:[\u2190-\u21ff]|(?<=[A-Za-z0-9.!])|(?<=[^\x00-\x7f]))(?<!%[0-9A-Fa-f]{2})"
    rf"{LISTED_SCHEME}$"
)
# A DOI made from a SICI (ANSI Z39.56) has angle brackets in it.
_REST_OF_SICI = re.compile(r"<\d*+:[^\s<>]{1,60}+>\d\.\d\.[A-Za-z]{2};\d-[\w#]")
# A filter's argument, a part of a file's name, and a list of JSON in a query.
_OWN_BRACKETS = re.compile(
    r"\([^\s()<>\"]{1,500}+\)(?=[:/]\w)|（[^\s（）]{1,40}+）(?=[\w-]{0,40}+\.[a-z]{3,4}\b)"
    r"""|(?<==)[\[{]++"[^\s"]*+"(?>(?:[^\s"&]++"[^\s"]*+"){0,40})[^\s"&]*(?<=[\]}])"""
)
_PROOFPOINT_KEY = re.compile(r"(?<=__);[\w=-]*+!")
# A one-word label, a Markdown footnote, or a citation after a file's extension.
_SHORT_LABEL = re.compile(
    r"\[(?:[A-Z][a-z]{2,}+\^?|\^\w++|(?:(?<=\.\w{3}\[)|(?<=\.html\[))\d++)?\]"
)
_WORD_LABEL = re.compile(r"(?<=[a-z0-9])\[[a-z]{3,}+\]")
_PAIRED_UNDERSCORES = re.compile(r"[./#](_++)[A-Za-z0-9]\w*?(?<!_)\1\Z")  # "#object.__init__"
# In reStructuredText, ".. _" starts a link's name and no emphasis.
_OPEN_EMPHASIS = re.compile(
    r"(?:^|[\s(\[>*])(?<!\.\. )(_{1,3}|~{1,2}|(?:==|\+\+|\^|\$)$)(?=[^\s_~]|$)(?!.*\1(?![^\W_]))"
)


class Tail:
    """Reads the part of one link that follows its host and port."""

    def __init__(self, text: str, start: int, context: Context) -> None:
        self.notes: tuple[str, ...] = ()
        self.rule = ""  # the one that decided at a delimiter
        self._text = text
        self._start = start
        self._context = context
        self._opener = before(text, start)
        self._brackets: list[int] = []  # where the open ones are
        self._query_seen = False  # or a fragment, in the text up to _searched
        self._searched = start
        self._owns_commas = False

    def end(self, path: int) -> int:
        """Where the link ends, given where its path starts."""
        text = self._text
        position = path
        while (position := _BODY.end(text, position)) < len(text):
            if own := _OWN_BRACKETS.match(text, position):
                position = own.end()
                continue
            if (cut := self._cut_at(position)) is not None:
                position = cut
                break
            position += 1
        return skip(_REST_OF_SICI, text, self._trimmed(path, self._without_label(position)))

    def _cut_at(self, at: int) -> int | None:
        """Where the link ends on account of the character at ``at``; None if it goes on."""
        text = self._text
        mark = text[at]
        if mark in CLOSER_OF and mark not in STOPS:
            if text.startswith("[/", at) or _NEXT_LINK.match(text, at + 1):
                return at
            self._brackets.append(at)
            return None
        if self._brackets and mark == CLOSER_OF[text[self._brackets[-1]]]:
            opener = self._brackets.pop()
            markdown = text.startswith("](", at) and _NEXT_LINK.match(text, at + 2)
            return opener if markdown else None
        if mark == ":":
            return self._glued_link(at)
        if mark in ",;|":
            return at if self._ends_at_delimiter(at) else None
        if mark in "'’":
            return None if self._is_apostrophe(at) else at
        if mark == "*":
            return at if self._closes_emphasis(at) else None
        return at

    def _in_query(self, at: int) -> bool:
        if not self._query_seen:
            seen = self._text[self._searched : at]
            self._query_seen, self._searched = "?" in seen or "#" in seen, at
        return self._query_seen

    def _glued_link(self, colon: int) -> int | None:
        """A second link with no space before it. After "/" or "=" it is part of the first."""
        if not self._text.startswith("://", colon):
            return None
        found = _GLUED_SCHEME.search(
            self._text, max(self._start, colon - LONGEST_SCHEME - 1), colon
        )
        return found.start() if found else None

    def _is_apostrophe(self, at: int) -> bool:
        text = self._text
        inside_word = text[at + 1 : at + 2].isalnum()
        if text[at] == "’":
            return inside_word and text[at - 1].isalpha()
        if inside_word or self._brackets:
            return True
        return self._opener != "'" and not text.startswith(("','", "';", "'+", "'/>"), at)

    def _closes_emphasis(self, at: int) -> bool:
        if self._text.startswith("*/", at) and self._text[at - 1].isalpha():
            return True  # the end of a comment
        if self._text.startswith("**", at):
            return line_before(self._text, self._start).count("**") % 2 == 1
        return self._opener == "*" and not self._text[at + 1 : at + 2].isalnum()

    def _ends_at_delimiter(self, at: int) -> bool:
        text = self._text
        if text[at + 1 : at + 2] in STOPS or at + 1 == len(text):
            return True
        if _NEXT_LINK.match(text, at + 1 + text.startswith(("+", "*"), at + 1)):
            return True
        if _PROOFPOINT_KEY.match(text, at):
            return False
        link = Link(text, self._context, self._start, at)
        link.in_brackets, link.in_query = bool(self._brackets), self._in_query(at)
        link.owns_commas = self._owns_commas
        rule = RULES.decide(link, End.BAR if text[at] == "|" else End.COMMA)
        assert rule  # the last one always fits
        self._owns_commas |= rule is OWN_COMMA and not link.is_opened_by_delimiter
        if isinstance(rule, Drop):
            self.rule = rule.name
            return True
        if rule.decision.notes or not self.notes:
            self.notes, self.rule = rule.decision.notes, rule.on_record
        return rule.decision is CUT

    def _without_label(self, end: int) -> int:
        """Leave out a bracketed label, as in AsciiDoc's ``https://example.com/a[the guide]``."""
        text = self._text
        if self._brackets and end - (opener := self._brackets[-1]) < 100:
            rest = line_after(text, end) if text.startswith((" ", '"', ", ", "; "), end) else ""
            inside, closer, _ = rest.partition(CLOSER_OF[text[opener]])
            if not closer or text[opener] in inside:
                return end
            if text[opener - 1] in "_=-":  # "/wiki/Mercury_(a planet)"
                self.notes = ("partial",)
            return opener
        last = before(text, end, 100).rstrip(".,;:!?")
        if not last.endswith("]") or self._in_query(end):
            return end
        opener = text.rfind("[", max(self._start, end - 100), end)
        if opener < 0 or not last.endswith(text[opener : text.find("]", opener, end) + 1]):
            return end
        asciidoc = before(text, self._start, 7).endswith(("link:", "image:", "image::"))
        if asciidoc or text[opener - 1] in ".," or _SHORT_LABEL.match(text, opener):
            return opener if text[opener - 1] != "_" else end
        if _WORD_LABEL.match(text, opener):
            self.notes = ("run_on",)
        return end

    def _trimmed(self, path: int, end: int) -> int:
        text = self._text
        tail = text[path:end]
        if text.startswith(">", end) and self._opener != "<":
            tail = tail.rstrip("-")  # an arrow, or the end of a comment
        if text.startswith("=>", end - 1) and self._opener not in ("<", "="):
            tail = tail[:-1]
        tail = tail.rstrip(_TRAILING)
        if tail.endswith(("_", "~", "=", "+", "^", "$")) and not _PAIRED_UNDERSCORES.search(
            tail[-100:]
        ):
            # A link's own last character, unless emphasis was opened before it.
            for opened in _OPEN_EMPHASIS.findall(line_before(text, self._start))[::-1]:
                tail = tail.removesuffix(opened).rstrip(_TRAILING)
        return path + len(tail)
