"""The mailboxes in a header's value, in a file or pasted (RFC 5322, section 3.4).

The standard library's parser gives no positions, and refuses the lists that Outlook writes.
"""

import re
from collections.abc import Iterator

from linksift._context.person_names import as_name
from linksift._document import Mark, Person, Role

ADDRESS_HEADER = "(?:resent-)?(?:from|sender|to|cc|bcc)|reply-to"
ADDRESS = r"""[^\s<>()\[\],;:"@]{1,200}+@[^\s<>()\[\],;:"@]++"""
QUOTED = r'"(?P<quoted>(?>(?:[^"\\]{1,200}+|\\.){0,20}))"'
# Outlook repeats an address as a link, inside the brackets or in their place.
AFTER_BRACKET = (
    rf"\s?(?i:mailto:|smtp:)?{ADDRESS}"
    rf"(?:[ ]?<mailto:{ADDRESS}>|[ ]mailto:\S++(?<!>))?\s?[>\]]"
)
_TOKEN = re.compile(
    rf"(?P<bracketed>[<\[]{AFTER_BRACKET})|{QUOTED}"
    rf"""|(?<![^\s,;:])(?P<bare>{ADDRESS})(?![ ]*+[<\[])(?:\s*+\((?P<comment>[^()]*+)\))?"""
)
# A colon or a semicolon, and what may hold one that separates nothing.
_SEPARATOR = re.compile(
    r'"[^"]*+"|\([^()]*+\)|=\?[^\s?]++\?.\?[^\s?]*+|&#?\w++;|(?:://|mailto:|tel:)\S*+'
    r"|(?P<mark>[;:]\s?)"
)
_LONGEST_ENCODED_NAME = 800  # the standard library takes quadratic time over encoded words


def mailbox_marks(text: str, position: int, end: int) -> Iterator[Mark]:
    """A mark on each address. A name may have a comma with no quotes, as Outlook writes it."""
    group_end = text.rfind(";", position, end)
    for token in _TOKEN.finditer(text, position, end):
        if token["bare"]:
            yield Mark(*token.span("bare"), Role.MAILBOX, _person(token["comment"] or ""))
        elif token["bracketed"]:
            name = _own_name(text[position : token.start()], in_group=token.end() <= group_end)
            name = unquoted(name.strip().lstrip(",;").lstrip())
            yield Mark(*token.span(), Role.MAILBOX, _person(name))
        else:
            continue
        position = token.end()


def _own_name(words: str, *, in_group: bool) -> str:
    """Less a group's name, or someone with no address, before it."""
    start = 0
    for found in _SEPARATOR.finditer(words):
        if found["mark"] and (in_group or found[0] != ":"):
            start = found.end()
    return words[start:]


def unquoted(name: str) -> str:
    """Inner quotes may have lost their backslashes already, so only the outer ones go."""
    for quote in "\"'":
        name = name[1:-1] if name[:1] == quote == name[1:][-1:] else name
    return re.sub(r"\\(.)", r"\1", name).strip()


def _person(name: str) -> Person:
    """Pasted source still has its encoded words (RFC 2047)."""
    if "=?" in name and len(name) < _LONGEST_ENCODED_NAME:
        from email.headerregistry import HeaderRegistry

        name = str(HeaderRegistry()("Subject", " ".join(name.split())))
    return Person(as_name(name))
