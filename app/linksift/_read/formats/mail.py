"""A mail message: the people in the headers, the body and the attachments."""

import binascii
import re
from collections.abc import Iterable
from email.message import Message
from io import BytesIO

from linksift._context.escapes.wrapping import flowed_breaks
from linksift._document import Document, Escapes, Role, Wrapping
from linksift._read.builder import TextBuilder
from linksift._read.charsets import charset_in_markup, declared_codec, is_wide
from linksift._read.compose import joined, marked, without
from linksift._read.decoding import decode_part
from linksift._read.detect import HEAD
from linksift._read.formats import MAIL_EXTENSIONS, MBOX_EXTENSIONS, MESSAGE_ID
from linksift._read.formats.mail_headers import ID_HEADERS, header_text, shown_headers
from linksift._read.formats.mail_parsing import Header, parsed
from linksift._read.formats.mail_versions import without_repeats
from linksift._read.html_text import write_html
from linksift._read.reading import Parts, Reading, Unreadable

_AFTER_ID_HEADER = [rf"(?<=\b({name}):)" for name in ID_HEADERS]
# Forwarded mail quotes its ids in the body, and plain text names its pictures by theirs. The search
# is for the colon, and the last group is the name before it.
_QUOTED_IDS = re.compile(
    r""":(?:(?<=\b(cid):)[^\s\]>"')]+"""
    rf"|(?:{'|'.join(_AFTER_ID_HEADER)})(?:[\s>]*+{MESSAGE_ID})+)",
    re.I,
)
_SIGNATURE = re.compile(r"application/(?:x-)?(?:pkcs7|pgp)-signature")
_ENCRYPTED = re.compile(r"multipart/encrypted|application/(?:x-)?pkcs7-mime")
_TEXT_TYPES = ("text/plain", "text/html")
_ATTACHED = "attached.eml"
_NOTHING = Document("")


def read_mail(data: bytes | bytearray, reading: Reading) -> Document:
    named = reading.name.lower().endswith(MAIL_EXTENSIONS + MBOX_EXTENSIONS)
    return _message(*parsed(data), reading, is_surely_mail=named)


def _message(
    fields: Iterable[Header], message: Message, reading: Reading, *, is_surely_mail: bool = True
) -> Document:
    shown = shown_headers(fields, reading, is_surely_mail=is_surely_mail)
    headers = joined(line for _, line in shown)
    reading.count_written(len(headers.text))
    return joined([headers, _body(message, reading), ""], "\n")


def _body(part: Message, reading: Reading) -> Document:
    kind = part.get_content_type()
    if _ENCRYPTED.fullmatch(kind):
        reading.warn("sealed_message")
        return _NOTHING
    if part.is_multipart():
        return _parts(part, reading)
    # A picture with a Content-ID is part of the layout, like one in a Word file.
    inline = "content-id" in part and part.get_content_disposition() != "attachment"
    if _SIGNATURE.fullmatch(kind) or (inline and kind.startswith("image/")):
        return _NOTHING
    name = _file_name(part, reading)
    if "x-apple-content-length" in part and not str(part.get_payload()).strip():
        if not kind.startswith("image/"):  # Apple Mail keeps it in another folder
            reading.warn("missing_part", part=name or kind)
        return _NOTHING
    if name or kind not in _TEXT_TYPES:
        name = name or f"({kind})"  # the page shows it in any language
        return reading.attached(name, _attachment(part, name, reading))
    try:
        return _text(part, reading)
    except Unreadable as cause:
        if cause.code != "damaged_message":
            raise
        reading.warn(cause.code)
        return _NOTHING


def _file_name(part: Message, reading: Reading) -> str:
    has_one = _type_mentions(part, "name") or "content-disposition" in part
    return header_text(part.get_filename() or "", reading) if has_one else ""


def _type_mentions(part: Message, word: str) -> bool:
    """It spares most parts the parsing of their parameters, which is slow."""
    return word in part.get("content-type", "").lower()


def _attachment(part: Message, name: str, reading: Reading) -> Parts:
    kind = part.get_content_type()
    if kind in _TEXT_TYPES and not name.lower().endswith((".vcf", ".eml", ".ics", ".ldif")):
        yield _text(part, reading)
        return
    data = _payload(part)
    if kind.startswith("text/") and (charset := part.get_content_charset()):
        data = b"\xef\xbb\xbf" + decode_part(data, reading, charset).encode("utf-8", "replace")
    yield from reading.inner_parts(BytesIO(data), name)


def _transfer_encoding(part: Message) -> str:
    return part.get("content-transfer-encoding", "").strip().lower()


def _payload(part: Message, transfer_encoding: str = "") -> bytes:
    transfer_encoding = transfer_encoding or _transfer_encoding(part)
    quoted = transfer_encoding == "quoted-printable"
    del part["content-transfer-encoding"]
    part["content-transfer-encoding"] = "8bit" if quoted else transfer_encoding
    data = part.get_payload(decode=True)
    if any("Base64Length" in type(defect).__name__ for defect in part.defects):
        raise Unreadable("damaged_message")
    if not isinstance(data, bytes):
        return b""
    # Servers may pad a line after its soft break (RFC 2045, section 6.7), which Python misses.
    return binascii.a2b_qp(re.sub(rb"=[ \t]++(?=\r?\n)", b"=", data)) if quoted else data


def _parts(container: Message, reading: Reading) -> Document:
    parts = [part for part in container.get_payload() if isinstance(part, Message)]
    if any("CloseBoundary" in type(defect).__name__ for defect in container.defects):
        reading.warn("cut_message")
    if container.get_content_maintype() == "message":
        return joined((_attached(container, part, reading) for part in parts), "\n")
    bodies = [_body(part, reading) for part in parts]
    if container.get_content_subtype() == "alternative":
        bodies = list(without_repeats(bodies))
    return joined((body for body in bodies if body.text), "\n")


def _attached(container: Message, message: Message, reading: Reading) -> Document:
    name = _file_name(container, reading) or _ATTACHED
    # RFC 2046 forbids encoding an attached message, but some programs do it.
    if _transfer_encoding(container) == "base64":
        return reading.attached(name, _encoded_message(message, reading))
    try:
        with reading.nested():
            if container.get_content_subtype() in ("rfc822", "global"):
                return reading.attached(name, _forwarded(message, reading))
            return _message(message.raw_items(), message, reading)  # a report on a delivery
    except Unreadable as cause:
        if cause.code != "too_deep":
            raise
        reading.warn("message_too_deep", **cause.values)
        return _NOTHING


def _forwarded(message: Message, reading: Reading) -> Parts:
    yield _message(message.raw_items(), message, reading)


def _encoded_message(message: Message, reading: Reading) -> Parts:
    yield from reading.inner_parts(BytesIO(_payload(message, "base64")), _ATTACHED)


def _text(part: Message, reading: Reading) -> Document:
    was_encoded = _transfer_encoding(part) in ("quoted-printable", "base64")
    data = _payload(part)
    text = (_html if part.get_content_subtype() == "html" else _plain)(part, data, reading)
    ids = _QUOTED_IDS.finditer(text.text)
    text = without(text, ((each.start(each.lastindex or 0), each.end()) for each in ids))
    return marked(text, Role.DECODED, Escapes.WRAPPING) if was_encoded else text


def _html(part: Message, data: bytes, reading: Reading) -> Document:
    charset = declared_codec(part.get_content_charset()) or _own_charset(data)
    out = TextBuilder(reading)
    write_html(decode_part(data, reading, charset), out, attributes=True)
    return marked(out.finish(), Role.DECODED, Escapes.ENTITIES)


def _own_charset(html: bytes) -> str | None:
    """A declaration that could be read as ASCII is not in UTF-16."""
    codec = declared_codec(charset_in_markup(html[:HEAD]))
    return None if is_wide(codec) else codec


def _plain(part: Message, data: bytes, reading: Reading) -> Document:
    reading.count_written(len(data))
    text = decode_part(data, reading, part.get_content_charset())
    if not _type_mentions(part, "flowed") or str(part.get_param("format")).lower() != "flowed":
        return Document(text)
    inside_words = str(part.get_param("delsp")).lower() == "yes"
    wrapping = Wrapping.FLOWED_INSIDE_WORDS if inside_words else Wrapping.FLOWED
    return without(Document(text), flowed_breaks(text, (0, len(text)), wrapping))
