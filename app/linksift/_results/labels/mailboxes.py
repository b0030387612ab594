"""``Name <address>``, in the headers of mail and elsewhere (RFC 5322, section 3.4)."""

import re
from collections.abc import Iterator
from functools import cached_property

from linksift._context.decoded_text import span_at
from linksift._grammar import words
from linksift._results.labels.owners import Owner, as_name

# The fields that name a sender or a recipient, also as mail programs quote them in a reply.
_FIELD = (
    "(?:resent-)?(?:from|sender|to|cc|bcc)|reply-to|organizer|attendee"
    "|von|an|kopie|de|à|para|da|van|aan|发件人|收件人|抄送"
)
_HEADER = re.compile(
    rf"[\r\n][> \t*]{{0,20}}+(?i:{_FIELD})[ ]?[:：]\**+"
    r"([^\r\n]*+(?>(?:\r?\n[ \t]++(?![\w-]++:)[^\r\n]*+)*))"
)
_ADDRESS = r"""[^\s<>()\[\],;:"@]{1,200}+@[^\s<>()\[\],;:"@]++"""
_QUOTED = r'"(?P<quoted>(?>(?:[^"\\]{1,200}+|\\.){0,20}))"'
# Outlook repeats an address as a link, inside the brackets or in their place.
_BRACKETED = (
    rf"[<\[]\s?(?i:mailto:|smtp:)?{_ADDRESS}"
    rf"(?:[ ]?<mailto:{_ADDRESS}>|[ ]mailto:\S++(?<!>))?\s?[>\]]"
)
_IN_HEADER = re.compile(
    rf"(?P<bracketed>{_BRACKETED})|{_QUOTED}"
    rf"""|(?<![^\s,;:])(?P<bare>{_ADDRESS})(?![ ]*+[<\[])(?:\s*+\((?P<comment>[^()]*+)\))?"""
)
_ELSEWHERE = re.compile(_BRACKETED.replace(r"[<\[]", "<", 1))
_QUOTED_BEFORE = re.compile(rf"{_QUOTED}\Z")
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
_LIST_LINE = re.compile(rf"[ \t]*+{_ADDRESS}[,; \t]*+\r?")
_REACH = 200
_MOST_WORDS = 6

_Mailbox = tuple[int, int, str]  # the span of its address, and its name


class Mailboxes:
    """The mailboxes of one chunk."""

    def __init__(self, text: str) -> None:
        self._text = text

    @property
    def exist(self) -> bool:
        return bool(self._in_headers or self._elsewhere)

    def owner(self, position: int) -> Owner | None:
        """A sender or a recipient, who may have no name, or anyone else who has one."""
        for mailboxes in self._in_headers, self._elsewhere:
            if mailbox := span_at(mailboxes, position):
                start, end, before = mailbox
                if mailboxes is self._in_headers:
                    return Owner(start, _decoded(before))
                return Owner(start, name) if (name := self._name_before(start, end)) else None
        return None

    def is_in_header(self, position: int) -> bool:
        return span_at(self._in_headers, position) is not None

    def line_of_list(self, position: int) -> Owner | None:
        """An address on a line of its own, beside another, is a row of one cell."""
        start = max(0, position - 2 * _REACH)
        *above, left = self._text[start:position].split("\n")
        right, *below = self._text[position : position + 2 * _REACH].split("\n")
        is_listed = _LIST_LINE.fullmatch(left + right) and any(
            map(_LIST_LINE.fullmatch, above[-1:] + below[:1])
        )
        return Owner(position) if is_listed else None

    @cached_property
    def _in_headers(self) -> list[_Mailbox]:
        text = "\n" + self._text
        headers = _HEADER.finditer(text) if "@" in text else ()
        return [
            (start - 1, end - 1, name)
            for header in headers
            for start, end, name in _mailboxes(text, *header.span(1))
        ]

    @cached_property
    def _elsewhere(self) -> list[_Mailbox]:
        return [(*found.span(), "") for found in _ELSEWHERE.finditer(self._text)]

    def _name_before(self, start: int, end: int) -> str:
        """Outside a header only quotes, or capitals, show where a name starts."""
        before = self._text[max(0, start - _REACH) : start].rstrip(" ")
        if (quoted := _QUOTED_BEFORE.search(before)) and "\n" not in quoted[0]:
            return as_name(_unquoted(quoted["quoted"]))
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


def _mailboxes(text: str, position: int, end: int) -> Iterator[_Mailbox]:
    """Those of one header. A name may have a comma with no quotes, as Outlook writes it."""
    for part in _IN_HEADER.finditer(text, position, end):
        if part["bare"]:
            yield *part.span("bare"), part["comment"] or ""
        elif part["bracketed"]:
            name = text[position : part.start()]
            if '"' not in name and "=?" not in name:  # a group's name, or someone with no address
                name = re.split("[;:] ", name)[-1]
            yield *part.span(), _unquoted(name.strip().lstrip(",;").lstrip())
        else:
            continue
        position = part.end()


def _unquoted(name: str) -> str:
    """Inner quotes may have lost their backslashes already, so only the outer ones go."""
    for quote in "\"'":
        name = name[1:-1] if name[:1] == quote == name[1:][-1:] else name
    return re.sub(r"\\(.)", r"\1", name).strip()


def _decoded(name: str) -> str:
    """Pasted source still has its encoded words (RFC 2047)."""
    if "=?" in name and len(name) < 4 * _REACH:
        from email.headerregistry import HeaderRegistry

        name = str(HeaderRegistry()("Subject", " ".join(name.split())))
    return as_name(name)
