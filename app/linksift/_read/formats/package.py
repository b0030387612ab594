"""The ZIP package of an office file: its parts, and the relationships between them."""

import posixpath
import zipfile
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from linksift._document import MAX_TEXT
from linksift._read.formats.xml_walk import find_elements
from linksift._read.reading import CHUNK, Reading, TooLarge, Unreadable

# A sheet's XML is up to 50 times its packed size, and is mostly tags. A bomb's is 1,000 times.
_USUAL_RATIO = 100


class Relationship(NamedTuple):
    kind: str  # the last word of its type, such as "hyperlink" or "header"
    target: str  # an address if external, else a part's name
    external: bool


class Package:
    def __init__(self, archive: zipfile.ZipFile, size: int, reading: Reading) -> None:
        self._archive = archive
        self._reading = reading
        self._size = size
        # Part names are blind to letter case, and some writers use backslashes.
        self._parts = {
            part.filename.replace("\\", "/").lower(): part for part in self._archive.infolist()
        }

    def __contains__(self, name: object) -> bool:
        return str(name).lower() in self._parts

    def check_size(self, *, streamed: bool = False) -> None:
        """Refuse at once, not after parsing the parts that come before the limit."""
        parts = [part for name, part in self._parts.items() if name.endswith(".xml")]
        if sum(_excess(part) if streamed else part.file_size for part in parts) > MAX_TEXT:
            raise TooLarge
        if sum(part.compress_size for part in self._parts.values()) > self._size:
            raise Unreadable("damaged")  # parts that share their data could each claim a ratio

    def read(self, name: str) -> bytes:
        part = self._readable(name)
        self._reading.count_unpacked(part.file_size)
        with self._archive.open(part) as file:
            return file.read(part.file_size + 1)

    def stream(self, name: str) -> Iterator[bytes]:
        """For a part that is never held whole. Its reader counts what it keeps."""
        part = self._readable(name)
        self._reading.count_unpacked(_excess(part))
        with self._archive.open(part) as file:
            while chunk := file.read(CHUNK):
                yield chunk

    def _readable(self, name: str) -> zipfile.ZipInfo:
        part = self._parts[name.lower()]
        if part.flag_bits & 1:
            raise Unreadable("encrypted")
        # Office files use no other method, and zipfile cannot bound the others' output.
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Unreadable("damaged")
        return part

    def relationships(self, name: str) -> dict[str, Relationship]:
        """By id. The package's own have the name ""."""
        folder, file = posixpath.split(name)
        listing = posixpath.join(folder, "_rels", f"{file}.rels")
        if listing not in self:
            return {}
        found = {}
        for _, row in find_elements(self.read(listing), "Relationship"):
            target, external = row.get("Target", ""), row.get("TargetMode") == "External"
            if not external:
                target = posixpath.normpath(posixpath.join("/", folder, target)).lstrip("/")
                target = target if target in self else unquote(target)
            kind = row.get("Type", "").rpartition("/")[2]
            found[row.get("Id", "")] = Relationship(kind, target, external)
        return found


def _excess(part: zipfile.ZipInfo) -> int:
    return max(0, part.file_size - _USUAL_RATIO * part.compress_size)


def external_target(relationships: dict[str, Relationship], id: str | None) -> str | None:
    found = relationships.get(id or "")
    return found.target if found and found.external else None
