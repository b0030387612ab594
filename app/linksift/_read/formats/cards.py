"""vCard (RFC 6350, and version 2.1) and iCalendar (RFC 5545), one property to a line."""

import binascii
import re
from collections.abc import Iterator

from linksift._document import Cell, Document, Escapes, Link, Role
from linksift._grammar import LINK_START, words
from linksift._read.builder import TextBuilder
from linksift._read.charsets import declared_codec
from linksift._read.compose import Text, joined, marked
from linksift._read.decoding import Decoder, decode_part, narrow_override
from linksift._read.formats.card_parameters import with_parameters
from linksift._read.formats.mail_versions import without_repeats
from linksift._read.grid import one_line
from linksift._read.html_text import write_html
from linksift._read.reading import Reading
from linksift._read.targets import usable_target, written

_PROPERTY = re.compile(rb'(?:[\w-]++\.)?([\w-]++)((?:;(?>(?:[^":]++|"[^"]*+")*))?):')
_ADDRESS_PROPERTY = re.compile(rb"(?:[\w-]++\.)?(?:URL|EMAIL)[;:]", re.I)
_CHARSET = re.compile(rb'CHARSET="?([\w-]+)')
_BASE64 = re.compile(rb"ENCODING=B\b|BASE64")
# Identifiers and a program's own settings look like addresses and domains, and are neither.
_LEFT_OUT = words(
    "UID PRODID RELATED-TO X-ABUID CLIENTPIDMAP X-WR-RELCALID TZID TZURL X-MS-OL-DESIGN"
)
# In these, the white space at a fold belongs to the value (vCard 2.1, section 2.1.3).
_OLD_VERSION = re.compile(rb"[\r\n]VERSION:[ \t]*+(?:2\.1|1\.0)", re.I)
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
        lines = _Card(number, decoder, reading).lines(card[0])
        parts.append(marked(joined(lines), Role.DECODED, Escapes.WRAPPING | Escapes.BACKSLASHES))
        position = card.end()
    return joined([*parts, decoder.decode(data[position:])])


def _unfolded(lines: list[bytes], *, keeps_spaces: bool) -> Iterator[list[bytes]]:
    """Unfold before decoding: a fold may fall inside a character."""
    parts: list[bytes] = []
    quoted = address = False
    for line in lines:
        if quoted and parts[-1].rstrip().endswith(b"="):
            parts[-1] = parts[-1].rstrip()[:-1]
            parts.append(line)
        elif parts and line.startswith((b" ", b"\t")):
            if address:  # it holds no spaces, so any at a fold are padding
                parts[-1] = parts[-1].rstrip()
                parts.append(line.lstrip())
            else:
                parts.append(line if keeps_spaces else line[1:])
        else:
            if parts:
                yield parts
            parts = [line]
            quoted = b"QUOTED-PRINTABLE" in line.partition(b":")[0].upper()
            address = _ADDRESS_PROPERTY.match(line) is not None
    if parts:
        yield parts


class _Card:
    """One card or calendar."""

    def __init__(self, number: int, decoder: Decoder, reading: Reading) -> None:
        self._number = number
        self._decoder = decoder
        self._reading = reading
        self._description = ""  # of the event that is being read

    def lines(self, source: bytes) -> Iterator[Text]:
        keeps_spaces = _OLD_VERSION.search(source) is not None
        lines = source.splitlines()
        # Spaces after BEGIN show that something has padded every line, those at a fold too.
        if padding := lines[0][len(lines[0].rstrip()) :]:
            lines = [line.removesuffix(padding) for line in lines]
        for folded in _unfolded(lines, keeps_spaces=keeps_spaces):
            yield self._property(b"".join(folded))
            yield "\n" * len(folded)

    def _property(self, line: bytes) -> Text:
        start = _PROPERTY.match(line)
        if not start or line.startswith(b"//", start.end()):
            return self._decoder.decode(line)
        name, parameters, value = start[1].decode().upper(), start[2].upper(), line[start.end() :]
        if name in _LEFT_OUT or _BASE64.search(parameters) or value.startswith((b"data:", b"cid:")):
            return ""
        if b"QUOTED-PRINTABLE" in parameters:
            value = binascii.a2b_qp(value)
        text = self._decoded(value, parameters)
        if name in _LISTS:
            text = re.sub(r"(?<!\\);", "\n", text)
        text = _ESCAPE.sub(lambda escape: "\n" if escape[1] in "nN" else escape[1], text)
        if name in ("BEGIN", "END", "VERSION"):
            self._description = ""
            return joined([f"{name}: ", one_line(text)])
        if name == "DESCRIPTION":
            self._description = text
        if name == "X-ALT-DESC" and b"TEXT/HTML" in parameters:
            shown = one_line(self._formatted_description(text))
        else:
            if b"@" in parameters or b"//" in parameters or b";CN=" in parameters:
                text = with_parameters(name, self._decoded(start[2], parameters), text)
            shown = _shown(name, text)
        return joined([f"{name}: ", marked(shown, Role.CELL, Cell(self._number, name))])

    def _decoded(self, data: bytes, parameters: bytes) -> str:
        charset = _CHARSET.search(parameters)
        if charset and (codec := declared_codec(charset[1].decode())):
            return decode_part(data, self._reading, codec)
        return data.decode() if data.isascii() else self._decoder.decode(data)

    def _formatted_description(self, html: str) -> Document:
        """Outlook repeats the description as a web page, whose links may be the only news."""
        out = TextBuilder(self._reading)
        write_html(html, out, attributes=True)
        page = marked(out.finish(), Role.DECODED, Escapes.ENTITIES)
        _, news = without_repeats([Document(self._description), page])
        return news


def _shown(name: str, text: str) -> Text:
    is_one_link = name == "URL" and not _SEVERAL_LINKS.search(text.strip())
    if is_one_link and (target := usable_target(text)):
        return written(Link(target, ""))
    return one_line(text)
