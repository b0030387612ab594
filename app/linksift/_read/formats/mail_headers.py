"""The headers of a message that people read, and the servers that it has passed."""

import re
from collections.abc import Iterable, Iterator
from email.errors import HeaderParseError
from email.header import decode_header
from email.utils import quote
from functools import lru_cache

from linksift._context.address_lists import ADDRESS_HEADER, mailbox_marks
from linksift._context.person_names import as_name
from linksift._document import Document, Person, Role
from linksift._read.compose import Text, joined, marked
from linksift._read.decoding import decode_part
from linksift._read.formats import MESSAGE_ID, RECEIVED
from linksift._read.formats.mail_trace import TRACE_HEADER, servers
from linksift._read.reading import Reading

# The other headers are a server's bookkeeping, full of ids that look like addresses.
_FOR_PEOPLE = re.compile(
    rf"{ADDRESS_HEADER}|subject|delivered-to|x-original-to"
    r"|list-(?:archive|help|owner|post|subscribe|unsubscribe)|disposition-notification-to"
    r"|x-failed-recipients|(?:final|original)-recipient|content-location",
    re.I,
)
_ADDRESS_HEADER = re.compile(ADDRESS_HEADER, re.I)
_MIME = re.compile(r"mime-version|content-(?:type|transfer-encoding|disposition)", re.I)
ID_HEADERS = ("message-id", "in-reply-to", "references", "content-id")
_NEEDS_QUOTES = re.compile(r'[()<>@,;:"\[\]\\]')  # RFC 5322, section 3.2.3
# RFC 2369, section 2: white space inside the brackets is no part of the link.
_LIST_LINK = re.compile(r"<[^<>]*+>")
# The standard library takes quadratic time over a long run of encoded words.
_SOME_WORDS = re.compile(r".{1,4096}?(?:\Z|(?<=[,>])\s)|.{1,4096}(?<=\s)|\S++", re.S)


def shown_headers(
    fields: Iterable[tuple[str, str]], reading: Reading, *, is_surely_mail: bool
) -> Iterator[tuple[str, Text]]:
    """Each one's name and its line. In a note that only starts like mail, no line is left out."""
    headers = list(fields)
    is_surely_mail = is_surely_mail or _was_sent(headers)
    for name, value in headers:
        is_for_people, is_trace = _sort_of(name)
        if value.startswith("//"):  # with no empty line before it, a link looks like a header
            yield name, f"{name}:{value}\n"
        elif is_for_people or not (is_surely_mail or _is_syntax(name, value)):
            yield name, _line(name, header_text(value, reading))
        elif is_trace and (passed := servers(header_text(value, reading))):
            yield name, f"{name}: {passed}\n"


@lru_cache(maxsize=256)
def _sort_of(name: str) -> tuple[bool, bool]:
    return bool(_FOR_PEOPLE.fullmatch(name)), bool(TRACE_HEADER.fullmatch(name))


@lru_cache(maxsize=1024)  # a mailbox repeats its people and lists
def _line(name: str, text: str) -> Text:
    if name.lower().startswith("list-"):
        text = _LIST_LINK.sub(lambda link: "".join(link[0].split()), text)
    line = f"{name}: {text}\n"
    if _ADDRESS_HEADER.fullmatch(name):
        return Document(line, list(mailbox_marks(line, len(name) + 1, len(line))))
    return line


def header_text(value: str, reading: Reading) -> str:
    """Unfold, and decode RFC 2047 words."""
    value = value.replace("\r", "").replace("\n", "")
    if value.isascii() and "=?" not in value:
        return value
    # As Latin-1, bytes outside any encoded word pass through the standard library unchanged.
    raw = value.encode("utf-8", "surrogateescape").decode("latin-1")
    return "".join(_decoded(words[0], reading) for words in _SOME_WORDS.finditer(raw))


def mailbox(name: str, address: str) -> Text:
    """A person as a header has them, marked. The standard library would encode the name."""
    person = Person(as_name(name))
    if _NEEDS_QUOTES.search(name):
        name = f'"{quote(name)}"'
    if name and address:
        return joined([name, marked(f"<{address}>", Role.MAILBOX, person)], " ")
    return name or marked(address, Role.MAILBOX, person)


def _decoded(words: str, reading: Reading) -> str:
    try:
        runs = decode_header(words)
    except HeaderParseError:
        runs = [(words, None)]
    return "".join(
        decode_part(
            run.encode("latin-1") if isinstance(run, str) else run,
            reading,
            charset and charset.partition("*")[0],  # RFC 2231 adds a language
        )
        for run, charset in runs
    )


def _was_sent(headers: list[tuple[str, str]]) -> bool:
    """A server leaves its trace, and a mail program gives an id beside its other headers."""
    values = {name.lower(): value for name, value in reversed(headers)}
    if re.match(RECEIVED, values.get("received", "").replace("\r", ""), re.I):
        return True
    has_id = re.match(MESSAGE_ID, values.get("message-id", "").strip())
    return bool(has_id and values.keys() & {"mime-version", "return-path", "references"})


def _is_syntax(name: str, value: str) -> bool:
    is_id = name.lower() in ID_HEADERS and re.search(MESSAGE_ID, value)
    return bool(is_id or _MIME.fullmatch(name))
