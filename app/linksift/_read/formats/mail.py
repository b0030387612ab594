"""Mail messages and mbox files: the people in the headers, the body and the attachments."""

import binascii
import re
from collections.abc import Iterator
from email import message_from_bytes
from email.message import Message
from email.policy import Compat32

from linksift._read.builder import TextBuilder
from linksift._read.encodings import decode
from linksift._read.files import read_attachment
from linksift._read.html_text import write_html
from linksift._read.reading import Reading, Unreadable, check_depth
from linksift._read.targets import address_key

# The other headers are a server's bookkeeping, full of ids that look like addresses.
_SHOWN_HEADERS = re.compile(
    r"(?:resent-)?(?:from|sender|to|cc|bcc)|reply-to|subject|delivered-to|x-original-to"
    r"|list-(?:archive|help|owner|post|subscribe|unsubscribe)|disposition-notification-to"
    r"|x-failed-recipients|(?:final|original)-recipient|content-location",
    re.I,
)
# A sender and a date, so that a body's "From here on:" starts no message.
_SEPARATOR = re.compile(
    rb"^From (?=[^\n]*\d\d:\d\d|(?:-|MAILER-DAEMON|[^\s@]++@\S++)\s*\n)[^\n]*+\n(?=[\w-]++:(?!//))",
    re.M,
)
_ENCODED_WORD = re.compile(rb"=\?([\w.:-]+)(?:\*[\w-]+)?\?([bq])\?([^?]*)\?=(?:\s+(?==\?))?", re.I)
# Forwarded mail quotes its ids in the body, and plain text names its pictures by theirs.
_QUOTED_IDS = re.compile(
    r"\bcid:[^\s\]>\"')]+"
    r"|\b(?:message-id|in-reply-to|references|content-id):(?:[\s>]*+<[^<>\s@]++@[^<>\s]++>)+",
    re.I,
)
_SIGNATURE = re.compile(r"application/(?:x-)?(?:pkcs7|pgp)-signature")
_ENCRYPTED = re.compile(r"multipart/encrypted|application/(?:x-)?pkcs7-mime")
_WORD = re.compile(r'[^\s<>"\[\]]+')


class _Policy(Compat32):
    """For the headers that describe a part. The shown ones are read raw, at any length."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        return value[:2048]  # the standard library takes quadratic time over parameters


def read_mail(data: bytes, reading: Reading, depth: int, *, mbox: bool) -> str:
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    sources = _SEPARATOR.split(data) if mbox else [data]
    messages = (message_from_bytes(source, policy=_Policy()) for source in sources if source)
    return "\n".join(_message(message, reading, depth) for message in messages)


def _message(message: Message, reading: Reading, depth: int) -> str:
    headers = "".join(
        f"{name}: {_header(value, reading)}\n"
        for name, value in message.raw_items()
        if _SHOWN_HEADERS.fullmatch(name)
    )
    # With no empty line before it, a link at the start of the body looks like a header.
    links = (f"{name}:{value}\n" for name, value in message.raw_items() if value.startswith("//"))
    return f"{headers}{''.join(links)}\n{_body(message, reading, depth)}\n"


def _header(value: str, reading: Reading) -> str:
    """Unfold, and decode RFC 2047 words."""
    raw = re.sub(rb"[\r\n]+", b"", value.encode("utf-8", "surrogateescape"))
    if raw.isascii() and b"=?" not in raw:
        return raw.decode()
    runs: list[tuple[str | None, bytearray]] = []
    for charset, data in _header_words(raw):
        if runs and runs[-1][0] == charset:  # a character may be split between two words
            runs[-1][1].extend(data)
        elif data:
            runs.append((charset, bytearray(data)))
    return "".join(decode(bytes(data), reading, charset) for charset, data in runs)


def _header_words(raw: bytes) -> Iterator[tuple[str | None, bytes]]:
    position = 0
    for word in _ENCODED_WORD.finditer(raw):
        try:
            if word[2] in b"bB":
                data = binascii.a2b_base64(word[3] + b"==")
            else:
                data = binascii.a2b_qp(word[3], header=True)
        except binascii.Error:
            continue
        yield None, raw[position : word.start()]
        yield word[1].decode().lower(), data
        position = word.end()
    yield None, raw[position:]


def _body(part: Message, reading: Reading, depth: int) -> str:
    kind = part.get_content_type()
    if _ENCRYPTED.fullmatch(kind):
        reading.warn("a message is encrypted or sealed, so only its headers were read")
        return ""
    if part.is_multipart():
        return _parts(part, reading, depth)
    # A picture with a Content-ID is part of the layout, like one in a Word file.
    inline = "content-id" in part and part.get_content_disposition() != "attachment"
    if _SIGNATURE.fullmatch(kind) or (inline and kind.startswith("image/")):
        return ""
    data = _payload(part, part.get("content-transfer-encoding", ""))
    if any("Base64Length" in type(defect).__name__ for defect in part.defects):
        reading.warn("a part of a message is damaged or incomplete")
        return ""
    name = _header(part.get_filename() or "", reading)
    if kind in ("text/plain", "text/html") and not name.lower().endswith((".vcf", ".eml", ".ics")):
        return _QUOTED_IDS.sub("", _text(part, data, reading))
    if kind.startswith("text/") and (charset := part.get_content_charset()):
        data = b"\xef\xbb\xbf" + decode(data, reading, charset).encode("utf-8", "replace")
    return read_attachment(data, name or f"attachment ({kind})", reading, depth)


def _payload(part: Message, transfer_encoding: str) -> bytes:
    quoted = transfer_encoding.strip().lower() == "quoted-printable"
    del part["content-transfer-encoding"]
    part["content-transfer-encoding"] = "8bit" if quoted else transfer_encoding.strip()
    data = part.get_payload(decode=True)
    if not isinstance(data, bytes):
        return b""
    # Servers may pad a line after its soft break (RFC 2045, section 6.7), which Python misses.
    return binascii.a2b_qp(re.sub(rb"=[ \t]++(?=\r?\n)", b"=", data)) if quoted else data


def _parts(container: Message, reading: Reading, depth: int) -> str:
    parts = [part for part in container.get_payload() if isinstance(part, Message)]
    if any("CloseBoundary" in type(defect).__name__ for defect in container.defects):
        reading.warn("a message is incomplete: its end is missing")
    if container.get_content_maintype() == "message":
        try:
            check_depth(depth + 1)
        except Unreadable as cause:
            reading.warn(f"an attached message is {cause}")
            return ""
        return "\n".join(_attached(container, part, reading, depth) for part in parts)
    texts = [_body(part, reading, depth) for part in parts]
    if container.get_content_subtype() == "alternative":
        texts = list(_without_repeats(texts))
    return "\n".join(filter(None, texts))


def _attached(container: Message, message: Message, reading: Reading, depth: int) -> str:
    # RFC 2046 forbids encoding an attached message, but some programs do it.
    if container.get("content-transfer-encoding", "").strip().lower() == "base64":
        return read_attachment(_payload(message, "base64"), "attached.eml", reading, depth)
    return _message(message, reading, depth + 1)


def _text(part: Message, data: bytes, reading: Reading) -> str:
    text = decode(data, reading, part.get_content_charset())
    if part.get_content_subtype() == "html":
        out = TextBuilder(reading)
        write_html(text, out, attributes=True)
        return out.finish()
    if str(part.get_param("delsp")).lower() == "yes":  # RFC 3676: wrapped, even inside words
        return re.sub(r"(?<!^--) \n(?:>+ ?| )?", "", text, flags=re.M)
    return text


def _without_repeats(versions: list[str]) -> Iterator[str]:
    """Versions of one body say the same, so each later one gives only what is new in it."""
    seen: set[str] = set()

    def unless_seen(word: re.Match[str]) -> str:
        return "" if re.search(r"@|//|\w\.[^\W\d]", word[0]) and _key(word[0]) in seen else word[0]

    for version in versions:
        if seen:
            lines = (line for line in version.split("\n") if not _keys(line) <= seen)
            yield "\n".join(_WORD.sub(unless_seen, line) for line in lines)
        else:
            yield version
        seen |= _keys(version)


def _key(word: str) -> str:
    # A bare name in one version must not stand in for a link in the other.
    return ("//" if "://" in word else "") + address_key(word.strip("*_"))


def _keys(text: str) -> set[str]:
    return {_key(word) for word in _WORD.findall(text) if re.search(r"[@\d]|\w\.\w|//", word)}
