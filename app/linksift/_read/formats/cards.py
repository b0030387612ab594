"""vCard (RFC 6350, and version 2.1) and iCalendar (RFC 5545), one property to a line."""

import binascii
import re
from collections.abc import Iterator

from linksift._context.card_properties import (
    ATTENDEES,
    PROPERTY_HEAD,
    STRUCTURED,
    Property,
    person_of,
)
from linksift._document import Document, Escapes, Link, Role
from linksift._grammar import LINK_START, words
from linksift._read.builder import TextBuilder
from linksift._read.charsets import declared_codec
from linksift._read.compose import Text, joined, marked, text_of
from linksift._read.decoding import Decoder, decode_part, narrow_override
from linksift._read.formats.card_parameters import with_parameters
from linksift._read.formats.mail_versions import without_repeats
from linksift._read.grid import one_line
from linksift._read.html_text import write_html
from linksift._read.reading import Reading
from linksift._read.targets import usable_target, written

_ADDRESS_PROPERTY = re.compile(rb"(?:[\w-]++\.)?(?:URL|EMAIL)[;:]", re.I)
_CHARSET = re.compile(r'CHARSET="?([\w-]+)')
_BASE64 = re.compile(r"ENCODING=B\b|BASE64")
# Identifiers and a program's own settings look like addresses and domains, and are neither.
_LEFT_OUT = words(
    "UID PRODID RELATED-TO X-ABUID CLIENTPIDMAP X-WR-RELCALID TZID TZURL X-MS-OL-DESIGN"
)
# In these, the white space at a fold belongs to the value (vCard 2.1, section 2.1.3).
_OLD_VERSION = re.compile(rb"[\r\n]VERSION:[ \t]*+(?:2\.1|1\.0)", re.I)
_ESCAPE = re.compile(r"\\([nN!-/:-@\[-`{-~])")
_SEVERAL_LINKS = re.compile(rf"\s|[,;|]{LINK_START}")
# A card that lacks its end stops at the next.
_CARD = re.compile(
    rb"BEGIN:(VCARD|VCALENDAR)[ \t]*+[\r\n].*?"
    rb"(?:(?<=[\r\n])(?:END:\1[ \t]*+(?:\r\n?|\n)?|(?=BEGIN:\1))|\Z)",
    re.I | re.S,
)


def read_cards(data: bytes, reading: Reading) -> Document:
    """Each property is put on the line where it starts. Text between cards stays as it is."""
    data = data.removeprefix(b"\xef\xbb\xbf")
    decoder = Decoder(narrow_override(reading), reading, whole=data)
    parts: list[Text] = []
    position = 0
    for card in _CARD.finditer(data):
        parts.append(decoder.decode(data[position : card.start()]))
        parts.append(_Card(decoder, reading).read(card[0], is_calendar=card[1].upper() != b"VCARD"))
        reading.count_written(sum(len(text_of(part)) for part in parts[-2:]))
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

    def __init__(self, decoder: Decoder, reading: Reading) -> None:
        self._decoder = decoder
        self._reading = reading
        self._description = ""  # of the event that is being read
        self._properties: list[Property] = []

    def read(self, source: bytes, *, is_calendar: bool) -> Document:
        text = joined(self._lines(source))
        text = text if is_calendar else marked(text, Role.CARD, person_of(self._properties))
        return marked(text, Role.DECODED, Escapes.WRAPPING | Escapes.BACKSLASHES)

    def _lines(self, source: bytes) -> Iterator[Text]:
        keeps_spaces = _OLD_VERSION.search(source) is not None
        lines = source.splitlines()
        # Spaces after BEGIN show that something has padded every line, those at a fold too.
        if padding := lines[0][len(lines[0].rstrip()) :]:
            lines = [line.removesuffix(padding) for line in lines]
        for folded in _unfolded(lines, keeps_spaces=keeps_spaces):
            yield self._property(b"".join(folded))
            yield "\n" * len(folded)

    def _property(self, line: bytes) -> Text:
        head = PROPERTY_HEAD.match(line.decode("latin-1"))  # a character for each byte
        if not head:
            return self._decoder.decode(line)
        name, parameters = head["name"].upper(), head["parameters"].upper()
        value = line[head.end() :]
        if name in _LEFT_OUT or _BASE64.search(parameters) or value.startswith((b"data:", b"cid:")):
            return ""
        if "QUOTED-PRINTABLE" in parameters:
            value = binascii.a2b_qp(value)
        text = self._decoded(value, parameters)
        components = re.split(r"(?<!\\);", text) if name in STRUCTURED else [text]
        components = [_ESCAPE.sub(_unescaped, each) for each in components]
        text = "\n".join(components)
        if name in ("BEGIN", "END", "VERSION"):
            self._description = ""
            return joined([f"{name}: ", one_line(text)])
        if name == "DESCRIPTION":
            self._description = text
        as_written = head["parameters"]
        if not as_written.isascii():
            as_written = self._decoded(as_written.encode("latin-1"), parameters)
        read = Property(name, components, as_written)
        self._properties.append(read)
        if name == "X-ALT-DESC" and "TEXT/HTML" in parameters:
            shown = one_line(self._formatted_description(text))
        else:
            has_addresses = name in ATTENDEES or "@" in parameters or "//" in parameters
            shown = shown_value(name, with_parameters(read, text) if has_addresses else text)
        return joined([f"{name}: ", marked(shown, Role.CELL, read.cell)])

    def _decoded(self, data: bytes, parameters: str) -> str:
        charset = _CHARSET.search(parameters)
        if charset and (codec := declared_codec(charset[1])):
            return decode_part(data, self._reading, codec)
        return data.decode() if data.isascii() else self._decoder.decode(data)

    def _formatted_description(self, html: str) -> Document:
        """Outlook repeats the description as a web page, whose links may be the only news."""
        out = TextBuilder(self._reading)
        write_html(html, out, attributes=True)
        page = marked(out.finish(), Role.DECODED, Escapes.ENTITIES)
        _, news = without_repeats([Document(self._description), page])
        return news


def _unescaped(escape: re.Match[str]) -> str:
    return "\n" if escape[1] in "nN" else escape[1]


def shown_value(name: str, value: Text) -> Text:
    text = text_of(value)
    is_one_link = name == "URL" and not _SEVERAL_LINKS.search(text.strip())
    if is_one_link and (target := usable_target(text)):
        return written(Link(target, ""))
    return one_line(value)
