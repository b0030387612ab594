"""Whether ``name@host`` is a mailbox, a login on a server or the ID of a message."""

import re

from linksift._find.chars import line_before
from linksift._find.rules import LISTED, NOT_AN_ADDRESS, Rule, always, near_miss, noted
from linksift._grammar import EMAIL_SCHEME

_COMMAND_LENGTH = 60  # how much of its line is evidence about an address
_REMOTE_PATH = re.compile(r":(?:/(?!/)|~|\.\.?/|[A-Za-z_][\w./-]{0,100}+(?<=\.git))")
_RELATIVE_PATH = re.compile(r":[A-Za-z_][\w.-]{0,100}+/(?!/)")
_ANSWERED_MESSAGE = re.compile(r"\b(?:[Mm]essage|[Aa]rticle) <\Z|\bnews:\Z")
_PORT = re.compile(r":\d{2,5}\b")
_LOGIN_COMMAND = re.compile(r"\b(?:ssh|sftp|mosh)(?: -\w++(?: \S++)??)* \Z")
_COPY_COMMAND = re.compile(r"\b(?:scp|rsync) ")
_WORD_AND_COLON = re.compile(r"([\w.-]++):\Z")
_EMAIL_SCHEME = re.compile(rf".*{EMAIL_SCHEME}")
_LABEL = re.compile(
    r"(?i).*mail.*|.*contact.*|to|from|b?cc|reply.*|se?nder|smtp|user|group|member|id|author|[a-z]"
)
_ACCOUNT = re.compile(r"admin|root|guest|username|login|postgres|anonymous")
_PASSWORD = re.compile(
    r"(?i)(?:my|your|top)?_?(?:p[a@]ss(?:w[o0]?r?d)?|pwd?|s[e3]cr[e3]t|token)\d*"
)


class Address:
    """A well-formed address, and what stands around it."""

    def __init__(self, text: str, start: int, at: int, end: int) -> None:
        self.local_part = text[start:at]
        self.line = line_before(text, start, _COMMAND_LENGTH)
        self.rest = text[end : end + 110]  # enough for the first part of a path
        word = _WORD_AND_COLON.search(self.line) if self.line.endswith(":") else None
        self.prefix = word[1] if word else ""  # a label, or a user name


RULES: tuple[Rule[Address], ...] = (
    Rule(
        "a remote path",
        lambda address: (
            _REMOTE_PATH.match(address.rest) and not _EMAIL_SCHEME.fullmatch(address.prefix)
        ),
        NOT_AN_ADDRESS,
        "⟦deploy@example.com⟧:/var/www",
    ),
    Rule(
        "a Git remote",
        lambda address: address.local_part == "git" and re.match(r":\S", address.rest),
        NOT_AN_ADDRESS,
        "⟦git@example.com⟧:site",
    ),
    Rule(
        "a relative path in a copy",
        lambda address: _RELATIVE_PATH.match(address.rest) and _COPY_COMMAND.search(address.line),
        NOT_AN_ADDRESS,
        "scp a.txt ⟦ana@example.com⟧:www/site",
    ),
    Rule(
        "a relative path, or words after a colon",
        lambda address: (
            _RELATIVE_PATH.match(address.rest) and not _EMAIL_SCHEME.fullmatch(address.prefix)
        ),
        near_miss("login"),
        "⟦ana@example.com⟧:sales/support",
    ),
    Rule(
        "the message that a reply quotes",
        lambda address: (
            _ANSWERED_MESSAGE.search(address.line) and re.search(r"\d", address.local_part)
        ),
        noted("message_id"),
        "In message <⟦CAF3x9=a@mail.example.com⟧>, Ana writes:",
    ),
    Rule(
        "a word for a password after a user name",
        lambda address: (
            address.prefix
            and _PASSWORD.fullmatch(address.local_part)
            and "mail" not in address.prefix.lower()
        ),
        near_miss("login"),
        "⟦user:password@example.com⟧",
    ),
    Rule(
        "after a label",
        lambda address: (
            address.prefix and (_LABEL.fullmatch(address.prefix) or not address.prefix.islower())
        ),
        LISTED,
        "to:⟦ana7@example.com⟧",
    ),
    Rule(
        "after an account's name, or after a user name and before a port or a path",
        lambda address: (
            _ACCOUNT.fullmatch(address.prefix)
            or (address.prefix and (_PORT.match(address.rest) or address.rest.startswith("/")))
        ),
        near_miss("login"),
        "⟦admin:hunter2@example.com⟧",
    ),
    Rule(
        "a name after a word",
        lambda address: address.prefix and address.local_part.replace(".", "").isalpha(),
        LISTED,
        "owner:⟦bo@example.com⟧",
    ),
    Rule(
        "something else after a word",
        lambda address: address.prefix,
        noted("login"),
        "bob:⟦x9@example.com⟧",
    ),
    Rule(
        "a database's connection string",
        lambda address: address.line.endswith("/") and _PORT.match(address.rest),
        NOT_AN_ADDRESS,
        "thin:scott/⟦tiger@db.example.com⟧:1521",
    ),
    Rule(
        "the destination of a copy",
        lambda address: address.rest.startswith(":") and _COPY_COMMAND.search(address.line),
        noted("login"),
        "scp a.txt ⟦ana@example.com⟧:",
    ),
    Rule(
        "after a login command",
        lambda address: _LOGIN_COMMAND.search(address.line),
        noted("login"),
        "ssh ⟦root@example.com⟧",
    ),
    Rule("any other address", always, LISTED, "Ask ⟦ana@example.com⟧"),
)
