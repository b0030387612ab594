"""Tell a file's type from its first bytes, and only then from its name."""

import re
from typing import AnyStr

from linksift._read.charsets import charset_in_markup
from linksift._read.decoding import choose_codec
from linksift._read.formats import FORMATS, REFUSED, Format
from linksift._read.reading import Unreadable

HEAD = 1 << 16

_PACKED_NAME = re.compile(r"\.(?:doc[xm]|xls[xm]|ppt[xm]|od[tspg]|pdf|t?gz|zip)$", re.I)
_TEXT_NAME = re.compile(
    r"\.(?:txt|[ct]sv|md|jsonl?|xml|html?|emlx?|mbox|msg|vcf|ics|ldif|rtf|xls)$", re.I
)
_CONTROLS = re.compile(r"[\x01-\x06\x0e-\x1a\x1c-\x1f\x7f]")  # not those that terminals use


def detect(head: bytes, name: str, override: str | None) -> tuple[Format, str | None]:
    """The format, and the codec if it is text. Raise Unreadable for what no reader takes."""
    if format := _format_of(head, name):
        return format, None
    for code, signature in REFUSED.items():
        if re.match(signature, head, re.S):
            raise Unreadable(code)
    codec = choose_codec(head, override)
    text = head.decode(codec or "utf-8", "replace").removeprefix("\ufeff")
    if _PACKED_NAME.search(name) and (len(head) < 8 or "\0" in text or _is_binary(text)):
        raise Unreadable("damaged")
    if _is_binary(text):
        raise not_text("binary", name)
    format = _format_of(re.sub(r"\r\n?", "\n", text).lstrip(), name)
    assert format  # the last one fits any text
    if format.name in ("html", "xml") and (declared := charset_in_markup(head)):
        codec = choose_codec(head, override, declared)
    return format, codec


def not_text(code: str, name: str) -> Unreadable:
    """In a folder or an archive, a program is passed over, but a garbled list is a loss."""
    return Unreadable("garbled" if _TEXT_NAME.search(name) else code)


def false_extension(name: str, format: Format) -> str | None:
    """A document's extension on a file that holds text, such as a failed download's error page."""
    extension = _PACKED_NAME.search(name)
    return (
        extension[0] if extension and format.streams and isinstance(format.signature, str) else None
    )


def _format_of(head: AnyStr, name: str) -> Format | None:
    for format in FORMATS:
        signatures = [format.signature]
        if name.lower().endswith(format.extensions):
            signatures.append(format.weaker_signature)
        if any(isinstance(each, type(head)) and re.match(each, head) for each in signatures):
            return format
    return None


def _is_binary(text: str) -> bool:
    """Text may use a control code or two as separators, and a crash leaves NULs in a log."""
    controls = _CONTROLS.findall(text)
    size = len(text) - text.count("\0")
    varied = len(set(controls)) > (2 if "\0" in text else 5)
    return len(controls) * (25 if varied else 2) > size
