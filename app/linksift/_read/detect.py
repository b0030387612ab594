"""Tell a file's type from its first bytes, and only then from its name."""

import re
from functools import lru_cache
from typing import Any

from linksift._read.charsets import charset_in_markup
from linksift._read.decoding import choose_codec
from linksift._read.formats import FORMATS, REFUSED, Format
from linksift._read.reading import Unreadable

HEAD = 1 << 16

_PACKED_NAME = re.compile(r"\.(?:doc[xm]|xls[xm]|ppt[xm]|od[tspg]|pdf|t?gz|zip)$", re.I)
_TEXT_NAME = re.compile(
    r"\.(?:txt|[ct]sv|md|jsonl?|xml|html?|emlx?|mbox|msg|vcf|ics|ldif|rtf|xls)$", re.I
)
_REFUSED = re.compile(
    b"|".join(b"(?P<%s>%s)" % (code.encode(), each) for code, each in REFUSED.items()), re.S
)
_CONTROLS = re.compile(r"[\x01-\x06\x0e-\x1a\x1c-\x1f\x7f]")  # not those that terminals use


def detect(head: bytes, name: str, override: str | None) -> tuple[Format, str | None]:
    """The format, and the codec if it is text. Raise Unreadable for what no reader takes."""
    if format := _format_of(head, name):
        return format, None
    if refused := _REFUSED.match(head):
        raise Unreadable(str(refused.lastgroup))
    codec = choose_codec(head, override)
    text = head.decode(codec or "utf-8", "replace").removeprefix("\ufeff")
    if _PACKED_NAME.search(name) and (len(head) < 8 or "\0" in text or _is_binary(text)):
        raise Unreadable("damaged")
    if _is_binary(text):
        raise not_text("binary", name)
    format = _format_of(text.replace("\r\n", "\n").replace("\r", "\n").lstrip(), name)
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


def _format_of(head: bytes | str, name: str) -> Format | None:
    _, dot, extension = name.rpartition(".")
    for signature, format in _signatures(isinstance(head, str), dot and dot + extension.lower()):
        if signature.match(head):
            return format
    return None


@lru_cache(maxsize=256)
def _signatures(of_text: bool, extension: str) -> list[tuple[re.Pattern[Any], Format]]:
    """Those to try, in order. A folder asks for the same ones thousands of times."""
    rows = []
    for format in FORMATS:
        rows.append((format.signature, format))
        if extension in format.extensions:
            rows.append((format.weaker_signature, format))
    return [(re.compile(each), format) for each, format in rows if isinstance(each, str) == of_text]


def _is_binary(text: str) -> bool:
    """Text may use a control code or two as separators, and a crash leaves NULs in a log."""
    controls = _CONTROLS.findall(text)
    size = len(text) - text.count("\0")
    varied = len(set(controls)) > (2 if "\0" in text else 5)
    return len(controls) * (25 if varied else 2) > size
