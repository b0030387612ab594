"""The headers of a message that people read, and the servers that it has passed."""

import re
from collections.abc import Iterator
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import quote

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
ID_HEADER = "(?:message-id|in-reply-to|references|content-id)"
_IDS = re.compile(ID_HEADER, re.I)
_NEEDS_QUOTES = re.compile(r'[()<>@,;:"\[\]\\]')  # RFC 5322, section 3.2.3
# RFC 2369, section 2: white space inside the brackets is no part of the link.
_LIST_LINK = re.compile(r"<[^<>]*+>")
# The standard library takes quadratic time over a long run of encoded words.
_SOME_WORDS = re.compile(r".{1,4096}?(?:\Z|(?<=[,>])\s)|.{1,4096}(?<=\s)|\S++", re.S)


def shown_headers(
    message: Message, reading: Reading, *, is_surely_mail: bool
) -> Iterator[tuple[str, Text]]:
    """Each one's name and its line. In a note that only starts like mail, no line is left out."""
    headers = list(message.raw_items())
    is_surely_mail = is_surely_mail or _was_sent(headers)
    for name, value in headers:
        if value.startswith("//"):  # with no empty line before it, a link looks like a header
            yield name, f"{name}:{value}\n"
        elif _FOR_PEOPLE.fullmatch(name) or not (is_surely_mail or _is_syntax(name, value)):
            yield name, _line(name, header_text(value, reading))
        elif TRACE_HEADER.fullmatch(name) and (passed := servers(header_text(value, reading))):
            yield name, f"{name}: {passed}\n"


def _line(name: str, text: str) -> Text:
    if name.lower().startswith("list-"):
        text = _LIST_LINK.sub(lambda link: "".join(link[0].split()), text)
    line = f"{name}: {text}\n"
    if _ADDRESS_HEADER.fullmatch(name):
        return Document(line, list(mailbox_marks(line, len(name) + 1, len(line))))
    return line


def header_text(value: str, reading: Reading) -> str:
    """Unfold, and decode RFC 2047 words."""
    # As Latin-1, bytes outside any encoded word pass through the standard library unchanged.
    raw = re.sub(rb"[\r\n]+", b"", value.encode("utf-8", "surrogateescape")).decode("latin-1")
    if raw.isascii() and "=?" not in raw:
        return raw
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
    values = {name.lower(): value.replace("\r", "") for name, value in reversed(headers)}
    has_id = re.match(MESSAGE_ID, values.get("message-id", "").strip())
    return bool(
        re.match(RECEIVED, values.get("received", ""), re.I)
        or (has_id and values.keys() & {"mime-version", "return-path", "references"})
    )


def _is_syntax(name: str, value: str) -> bool:
    return bool(_MIME.fullmatch(name) or (_IDS.fullmatch(name) and re.search(MESSAGE_ID, value)))
