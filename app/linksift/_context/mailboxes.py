"""``Name <address>`` in pasted text: in the headers of mail, and in prose."""

import re
from functools import cached_property

from linksift._context.address_lists import (
    ADDRESS,
    ADDRESS_HEADER,
    AFTER_BRACKET,
    QUOTED,
    mailbox_marks,
    unquoted,
)
from linksift._context.decoded_text import Span, span_at
from linksift._context.person_names import as_name
from linksift._document import Mark, Person, Role
from linksift._grammar import words

# The headers as mail programs quote them in a reply or an invitation.
_QUOTED_HEADER = "organizer|attendee|von|an|kopie|de|à|para|da|van|aan|发件人|收件人|抄送"
_HEADER = re.compile(
    rf"[\r\n][> \t*]{{0,20}}+(?i:{ADDRESS_HEADER}|{_QUOTED_HEADER})[ ]?[:：]\**+"
    r"([^\r\n]*+(?>(?:\r?\n[ \t]++(?![\w-]++:)[^\r\n]*+)*))"
)
_BRACKETED = re.compile(f"<{AFTER_BRACKET}")
_QUOTED_BEFORE = re.compile(rf"{QUOTED}\Z")
_LAST_CLAUSE = re.compile(r"""(?:[^\r\n\t\v,;:<>|"=\[\]*#/(]|\([^()\r\n]*+\))*+\Z""")
# Between semicolons, a name may have a comma.
_IN_OUTLOOKS_LIST = re.compile(
    r"(?:(?P<earlier>>; ?)|(?<![^\r\n]))(?P<name>[\w'’ -]{1,40}+, [\w'’. -]++)\Z"
)
_TIME_OF_REPLY = re.compile(r"\d\d(?:\s?[AP]M)?(?: [-+]\d{4})?(?: Uhr)?(?: schrieb)? ")
_SENTENCE_END = re.compile(r".*(?<!\bMrs)(?<!\bProf)(?<=[a-z]{3})[.!?] ")
_ENDS_CLAUSE = re.compile(
    r"""[ ]*+(?:[\r\n\t\v,;|"'(]|\Z|(?:wrote|writes|schrieb|a écrit|escribió)\b)"""
)
_PARTICLES = words("al bin da de del della den der di do dos du el la le ten ter van von y zu")
_LIST_LINE = re.compile(rf"[ \t]*+{ADDRESS}[,; \t]*+\r?")
_REACH = 200
_MOST_WORDS = 6


class Mailboxes:
    """Those of one chunk. Each is a mark like a reader's, and is parsed when it is asked for."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._last_header: tuple[Span, list[Mark]] | None = None

    @property
    def may_exist(self) -> bool:
        return bool(self._headers or self._bracketed)

    def in_header(self, position: int) -> Mark | None:
        """A sender or a recipient, who may have no name."""
        if not (header := span_at(self._headers, position)):
            return None
        if not self._last_header or self._last_header[0] != header:
            self._last_header = header, list(mailbox_marks(self._text, *header))
        return span_at(self._last_header[1], position)

    def in_prose(self, position: int) -> Mark | None:
        """An address in angle brackets, if a name stands before it."""
        if (span := span_at(self._bracketed, position)) and (name := self._name_before(*span)):
            return Mark(*span, Role.MAILBOX, Person(name))
        return None

    def is_line_of_list(self, position: int) -> bool:
        """Whether an address has a line of its own, beside another that has."""
        start = max(0, position - 2 * _REACH)
        *above, left = self._text[start:position].split("\n")
        right, *below = self._text[position : position + 2 * _REACH].split("\n")
        beside = above[-1:] + below[:1]
        return bool(_LIST_LINE.fullmatch(left + right)) and any(map(_LIST_LINE.fullmatch, beside))

    @cached_property
    def _headers(self) -> list[Span]:
        """Their values."""
        found = _HEADER.finditer("\n" + self._text)
        return [(header.start(1) - 1, header.end(1) - 1) for header in found]

    @cached_property
    def _bracketed(self) -> list[Span]:
        return [found.span() for found in _BRACKETED.finditer(self._text)]

    def _name_before(self, start: int, end: int) -> str:
        """Outside a header only quotes, or capitals, show where a name starts."""
        before = self._text[max(0, start - _REACH) : start].rstrip(" ")
        if (quoted := _QUOTED_BEFORE.search(before)) and "\n" not in quoted[0]:
            return as_name(unquoted(quoted["quoted"]))
        listed = _IN_OUTLOOKS_LIST.search(before)
        if listed and (listed["earlier"] or self._text.startswith(";", end)):
            return as_name(listed["name"])
        clause = found[0] if (found := _LAST_CLAUSE.search(before)) else ""
        lead = _TIME_OF_REPLY.match(clause) or _SENTENCE_END.match(clause)
        parts = clause[lead.end() if lead else 0 :].split()
        count = 0
        for part in reversed(parts):
            is_named = part[0] == "(" or (part[0].isalpha() and not part[0].islower())
            if not (is_named or (count and part in _PARTICLES)) or "@" in part:
                break
            count += 1
        name = parts[len(parts) - count :]
        while name and name[0] in _PARTICLES:
            del name[0]
        # A sentence's first word has a capital too: "Ask Ana <ana@example.com> about it."
        opens_sentence = count == len(parts) and not _ENDS_CLAUSE.match(self._text, end)
        return "" if opens_sentence or len(name) > _MOST_WORDS else " ".join(name)
