"""vCard (RFC 6350, and version 2.1) and iCalendar (RFC 5545), one property to a line."""

import binascii
import re
from collections.abc import Iterator

from linksift._document import Cell, Document, Escapes, Link, Role
from linksift._grammar import LINK_START
from linksift._read.charsets import declared_codec
from linksift._read.compose import Text, joined, marked
from linksift._read.decoding import Decoder, decode_part, narrow_override
from linksift._read.grid import one_line
from linksift._read.reading import Reading
from linksift._read.targets import usable_target, written

_PROPERTY = re.compile(rb'(?:[\w-]++\.)?([\w-]++)((?:;(?>(?:[^":]++|"[^"]*+")*))?):')
_ADDRESS_PROPERTY = re.compile(rb"(?:[\w-]++\.)?(?:URL|EMAIL)[;:]", re.I)
_CHARSET = re.compile(rb'CHARSET="?([\w-]+)')
_BASE64 = re.compile(rb"ENCODING=B\b|BASE64")
# Identifiers look like addresses and domains, and are neither.
_IDENTIFIERS = {"UID", "PRODID", "RELATED-TO", "X-ABUID", "CLIENTPIDMAP", "X-WR-RELCALID"}
_LISTS = {"N", "ADR", "ORG"}
_ESCAPE = re.compile(r"\\([nN!-/:-@\[-`{-~])")
_SEVERAL_LINKS = re.compile(rf"\s|[,;|]{LINK_START}")
_CARD = re.compile(
    rb"BEGIN:(VCARD|VCALENDAR)[ \t]*+[\r\n].*?(?:(?<=[\r\n])END:\1[ \t]*+(?:\r\n?|\n)?|\Z)",
    re.I | re.S,
)


def read_cards(data: bytes, reading: Reading) -> Document:
    """Each property is put on the line where it starts. Text between cards stays as it is."""
    data = data.removeprefix(b"\xef\xbb\xbf")
    decoder = Decoder(narrow_override(reading), reading, whole=data)
    parts: list[Text] = []
    position = 0
    for number, card in enumerate(_CARD.finditer(data), 1):
        parts.append(decoder.decode(data[position : card.start()]))
        lines: list[Text] = []
        for folded in _unfolded(card[0].splitlines()):
            lines += _property(b"".join(folded), number, decoder, reading), "\n" * len(folded)
        parts.append(marked(joined(lines), Role.DECODED, Escapes.WRAPPING | Escapes.BACKSLASHES))
        position = card.end()
    return joined([*parts, decoder.decode(data[position:])])


def _unfolded(lines: list[bytes]) -> Iterator[list[bytes]]:
    """Unfold before decoding: a fold may fall inside a character."""
    parts: list[bytes] = []
    quoted = address = False
    for line in lines:
        if quoted and parts[-1].rstrip().endswith(b"="):
            parts[-1] = parts[-1].rstrip()[:-1]
            parts.append(line)
        elif parts and line.startswith((b" ", b"\t")):
            if address:  # it holds no spaces, so any at a fold are padding
                parts[-1], line = parts[-1].rstrip(), b" " + line.lstrip()
            parts.append(line[1:])
        else:
            if parts:
                yield parts
            parts = [line]
            quoted = b"QUOTED-PRINTABLE" in line.partition(b":")[0].upper()
            address = _ADDRESS_PROPERTY.match(line) is not None
    if parts:
        yield parts


def _property(line: bytes, card: int, decoder: Decoder, reading: Reading) -> Text:
    start = _PROPERTY.match(line)
    if not start or line.startswith(b"//", start.end()):
        return decoder.decode(line)
    name, parameters, value = start[1].decode().upper(), start[2].upper(), line[start.end() :]
    if name in _IDENTIFIERS or _BASE64.search(parameters) or value.startswith((b"data:", b"cid:")):
        return ""
    if b"QUOTED-PRINTABLE" in parameters:
        value = binascii.a2b_qp(value)
    charset = _CHARSET.search(parameters)
    if charset and (codec := declared_codec(charset[1].decode())) not in (None, "utf-8"):
        text = decode_part(value, reading, codec)
    else:
        text = value.decode() if value.isascii() else decoder.decode(value)
    if name in _LISTS:
        text = re.sub(r"(?<!\\);", "\n", text)
    text = _ESCAPE.sub(lambda escape: "\n" if escape[1] in "nN" else escape[1], text)
    shown = one_line(text)
    if (
        name == "URL"
        and not _SEVERAL_LINKS.search(text.strip())
        and (target := usable_target(text))
    ):
        shown = written(Link(target, ""))
    if name not in ("BEGIN", "END", "VERSION"):
        shown = marked(shown, Role.CELL, Cell(card, name))
    return joined([f"{name}: ", shown])
