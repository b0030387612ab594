"""Tell the ZIP-based formats apart, and read the parts of Office Open XML in order."""

from collections.abc import Collection, Container, Iterable, Iterator
from contextlib import suppress
from xml.parsers.expat import ExpatError

from linksift._document import Document, Escapes, Place, Role
from linksift._read.compose import joined, marked
from linksift._read.formats.odf import read_odf
from linksift._read.formats.package import Package
from linksift._read.formats.runs import heading_styles, read_runs
from linksift._read.formats.xlsx import Workbook
from linksift._read.formats.xml_walk import attribute, find_elements
from linksift._read.reading import Reading, Unreadable

_MAIN_PARTS = {
    "word/document.xml": "docx",
    "xl/workbook.xml": "xlsx",
    "ppt/presentation.xml": "pptx",
}
_FORMATS = {part.partition("/")[0]: format for part, format in _MAIN_PARTS.items()}
# Parts with text of their own, in the order in which they follow the part that refers to them.
_SIDE_PARTS = (
    *("drawing", "diagramData", "footnotes", "endnotes", "header", "footer"),
    *("notesSlide", "threadedComment", "comments", "slideLayout", "slideMaster"),
)


def is_office(names: Collection[str]) -> bool:
    """Whether a ZIP file with these members is an Office Open XML or OpenDocument package."""
    parts = {name.replace("\\", "/").lower() for name in names}
    if _is_odf(parts) or not parts.isdisjoint(_MAIN_PARTS):
        return True
    # The main part may have another name, such as word/document2.xml or xl/workbook.bin.
    return "_rels/.rels" in parts and any(part.partition("/")[0] in _FORMATS for part in parts)


def _is_odf(parts: Container[str]) -> bool:
    if "encrypted-package" in parts:  # LibreOffice's whole-file encryption
        return True
    return "content.xml" in parts and ("mimetype" in parts or "meta-inf/manifest.xml" in parts)


def read_office(package: Package, reading: Reading) -> Document:
    if _is_odf(package):
        return read_odf(package, reading)
    declared = [
        link.target for link in package.relationships("").values() if link.kind == "officeDocument"
    ]
    main = next(iter(declared or [part for part in _MAIN_PARTS if part in package]), "")
    format = _FORMATS.get(main.partition("/")[0].lower())
    if format is None:
        raise Unreadable("damaged")
    if main.endswith(".bin"):
        raise Unreadable("binary_excel")
    reading.format = format
    package.check_size(streamed=format == "xlsx")
    return _Parts(package, reading).read(main, format)


class _Parts:
    def __init__(self, package: Package, reading: Reading) -> None:
        self._package = package
        self._reading = reading
        self._seen: set[str] = set()
        self._headings: set[str] = set()  # the ids of their styles
        self._workbook: Workbook | None = None

    def read(self, main: str, format: str) -> Document:
        links = self._package.relationships(main)
        if format == "docx":
            for link in links.values():
                if link.kind == "styles" and link.target in self._package:
                    with suppress(ExpatError):  # the text is whole without its styles
                        self._headings = heading_styles(self._package.read(link.target))
                    break
            return _lines(self._with_side_parts(main))
        if format == "xlsx":
            self._workbook = Workbook(self._package, links, self._reading)
        places: list[Document] = []
        for parent, row in find_elements(self._package.read(main), "sheet", "sldId"):
            if parent in ("sheets", "sldIdLst") and (id := attribute(row, "id")):
                number = len(places) + 1
                name = row.get("name") or f"Sheet{number}"
                place = Place("sheet", name) if self._workbook else Place("slide", number)
                parts = self._with_side_parts(links[id].target, "sheet")
                places.append(marked(_lines(parts), Role.PLACE, place))
        return _lines(places)

    def _with_side_parts(
        self, name: str, kind: str = "", *, threaded: bool = False
    ) -> Iterator[Document]:
        if name.lower() in self._seen:
            return
        self._seen.add(name.lower())
        links = self._package.relationships(name)
        if self._workbook and kind == "sheet":
            own = self._workbook.read_sheet(name, links)
        elif self._workbook and kind in ("comments", "threadedComment"):
            own = self._workbook.read_comments(name, threaded=threaded)
        else:
            own = read_runs(self._package.read(name), links, self._reading, self._headings)
        yield marked(own, Role.DECODED, Escapes.ENTITIES)
        inner = [link for link in links.values() if not link.external]
        threaded = any(link.kind == "threadedComment" for link in inner)
        for kind in _SIDE_PARTS:
            for link in inner:
                if link.kind != kind:
                    continue
                if link.target not in self._package:
                    self._reading.warn("missing_part", part=link.target)
                # A master lists every layout, used or not.
                elif not (kind == "slideLayout" and "slidemaster" in name.lower()):
                    yield from self._with_side_parts(link.target, kind, threaded=threaded)
        for link in inner:
            if link.kind in ("aFChunk", "package") and link.target not in self._seen:
                self._seen.add(link.target)
                yield self._reading.attachment(self._package.read(link.target), link.target)


def _lines(parts: Iterable[Document]) -> Document:
    return joined((part for part in parts if part.text), "\n")
