"""vCard (RFC 6350, and version 2.1) and iCalendar (RFC 5545), one property to a line."""

import binascii
import re
from collections.abc import Iterator

from linksift._read.builder import one_line
from linksift._read.encodings import decode
from linksift._read.reading import Reading

_PROPERTY = re.compile(rb'(?:[\w-]++\.)?([\w-]++)((?:;(?>(?:[^":]++|"[^"]*+")*))?):')
_ADDRESS_PROPERTY = re.compile(rb"(?:[\w-]++\.)?(?:URL|EMAIL)[;:]", re.I)
_CHARSET = re.compile(rb'CHARSET="?([\w-]+)')
_BASE64 = re.compile(rb"ENCODING=B\b|BASE64")
# Identifiers look like addresses and domains, and are neither.
_IDENTIFIERS = {"UID", "PRODID", "RELATED-TO", "X-ABUID", "CLIENTPIDMAP", "X-WR-RELCALID"}
_LISTS = {"N", "ADR", "ORG"}
_ESCAPE = re.compile(r"\\([nN,;:\\])")


def read_cards(data: bytes, reading: Reading) -> str:
    """Each property is put on the line where it starts in the file."""
    lines = _unfolded(data.removeprefix(b"\xef\xbb\xbf").splitlines())
    return "".join(_property(b"".join(parts), reading) + "\n" * len(parts) for parts in lines)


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


def _property(line: bytes, reading: Reading) -> str:
    start = _PROPERTY.match(line)
    if not start or line.startswith(b"//", start.end()):
        return decode(line, reading)
    name, parameters, value = start[1].decode().upper(), start[2].upper(), line[start.end() :]
    if name in _IDENTIFIERS or _BASE64.search(parameters) or value.startswith((b"data:", b"cid:")):
        return ""
    if b"QUOTED-PRINTABLE" in parameters:
        value = binascii.a2b_qp(value)
    charset = _CHARSET.search(parameters)
    if charset or not value.isascii():
        text = decode(value, reading, charset[1].decode() if charset else None)
    else:
        text = value.decode()
    if name in _LISTS:
        text = re.sub(r"(?<!\\);", "\n", text)
    text = _ESCAPE.sub(lambda escape: "\n" if escape[1] in "nN" else escape[1], text)
    return f"{name}: {one_line(text)}"
