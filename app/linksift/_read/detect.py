"""Tell a file's type from its first bytes, and only then from its name."""

import re

from linksift._read.encodings import choose_codec
from linksift._read.reading import DAMAGED, Unreadable

HEAD = 1 << 16

_CONTAINERS = {
    "gzip": rb"\x1f\x8b",
    "zip": rb"PK(?:\x03\x04|\x05\x06|\x07\x08)",
    "ole": rb"\xd0\xcf\x11\xe0",
    "pdf": rb"(?:\xef\xbb\xbf)?\s*%PDF-\d",
    "rtf": rb"(?:\xef\xbb\xbf)?\s*\{\\rtf",
}
# Each pattern is long enough that no ordinary text starts so.
_REFUSED = {
    "an image, not text": (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a.{0,16}[\0-\x08]|II\*\0|MM\0\*|RIFF....WEBP"
        rb"|BM....\0\0\0\0|....ftyp(?:hei|mif1|avif)|\0\0\x01\0.\0|8BPS\0"
    ),
    "sound or video, not text": (
        rb"ID3[\x02-\x04]|OggS\0|fLaC[\0\x80]|RIFF....(?:WAVE|AVI )|\0...ftyp|\x1aE\xdf\xa3"
    ),
    "an archive of an unsupported type: unpack it first": (
        rb"7z\xbc\xaf|Rar!\x1a|BZh\d1AY&SY|\xfd7zXZ|\x28\xb5\x2f\xfd|.{257}ustar(?:\0|  \0)"
    ),
    "a database, which is not supported: export it as CSV": rb"SQLite format 3\0|PAR1\x15",
    "an Outlook data file, which is not supported: export the mail as .eml or mbox": rb"!BDN.{4}SM",
}
_PACKED_NAME = re.compile(r"\.(?:doc[xm]|xls[xm]|ppt[xm]|od[tspg]|pdf|gz|zip)$", re.I)
_CONTROLS = re.compile(r"[\x01-\x06\x0e-\x1a\x1c-\x1f\x7f]")  # not those that terminals use
_HEADER_BLOCK = re.compile(r"(?>(?:[!-9;-~]+:.*\n(?>(?:[ \t].*\n)*))+)")
_MAIL_SIGNS = {"from", "mime-version", "received", "return-path", "content-transfer-encoding"}
_MAIL_MACHINERY = _MAIL_SIGNS - {"from"} | {"message-id", "content-type"}
_DECLARED = re.compile(
    rb"""<\?xml[^<>]{0,200}?encoding\s*=\s*["']([\w.:-]+)"""
    rb"""|<meta\b[^<>]{0,200}?charset\s*=\s*["']?([\w.:-]+)""",
    re.I,
)


def detect(head: bytes, name: str, override: str | None) -> tuple[str, str | None]:
    """The format, and the codec if it is text. Raise Unreadable for what no reader takes."""
    for container, signature in _CONTAINERS.items():
        if re.match(signature, head):
            return container, None
    if name.lower().endswith(".pdf") and b"%PDF-" in head[:1024]:
        return "pdf", None
    for cause, signature in _REFUSED.items():
        if re.match(signature, head, re.S):
            raise Unreadable(cause)
    codec = choose_codec(head, override)
    text = head.decode(codec or "utf-8", "replace").removeprefix("\ufeff")
    if _PACKED_NAME.search(name) and (len(head) < 8 or "\0" in text or _is_binary(text)):
        raise Unreadable(DAMAGED)
    if _is_binary(text):
        raise Unreadable("not text, and not a supported type of file")
    format = _text_format(re.sub(r"\r\n?", "\n", text).lstrip(), name.lower())
    if format in ("html", "xml") and (declared := _DECLARED.search(head)):
        codec = choose_codec(head, override, (declared[1] or declared[2]).decode())
    return format, codec


def misnamed(name: str, format: str) -> str | None:
    """A warning for text under a document's name, such as a failed download's error page."""
    ending = _PACKED_NAME.search(name)
    if ending and format in ("text", "html", "xml"):
        return f"it is named {ending[0]} but holds {format}, and was read as that"
    return None


def _is_binary(text: str) -> bool:
    """Text may use a control code or two as separators, and a crash leaves NULs in a log."""
    controls = _CONTROLS.findall(text)
    size = len(text) - text.count("\0")
    varied = len(set(controls)) > (2 if "\0" in text else 5)
    return len(controls) * (25 if varied else 2) > size


def _text_format(text: str, name: str) -> str:
    if re.match(r"BEGIN:(?:VCARD|VCALENDAR)[ \t]*\n", text, re.I):
        return "vcard"
    if first_line := re.match(r"From \S.*\n", text):
        headers = _header_names(text[first_line.end() :])
        dated = re.search(r"\d\d:\d\d", first_line[0])
        if headers and (dated or name.endswith((".mbox", ".mbx", ".eml"))):
            return "mbox"
    headers = _header_names(text)
    if headers & _MAIL_SIGNS and headers & _MAIL_MACHINERY and len(headers) > 1:
        return "mail"
    if headers and name.endswith((".eml", ".mht", ".mhtml")):
        return "mail"
    if text.startswith("<"):
        if re.search(r"<office:document\s", text[:1024]):
            return "flat-odf"
        if re.search(r"<(?:!doctype\s+html|html|head|body|meta)\b", text[:1024], re.I):
            return "html"
        if re.match(r"<\?xml|<!doctype|<!--|<[\w:.-]+[\s>]", text, re.I):
            return "xml"
    if name.endswith((".html", ".htm", ".xhtml")):
        return "html"
    if name.endswith((".vcf", ".ics")) and re.search(r"^BEGIN:V", text, re.I | re.M):
        return "vcard"
    return "xml" if name.endswith((".xml", ".svg")) else "text"


def _header_names(text: str) -> set[str]:
    block = _HEADER_BLOCK.match(text)
    return set(re.findall(r"^([!-9;-~]+):", block[0].lower(), re.M)) if block else set()
