"""Tell the ZIP-based formats apart, and read the parts of Office Open XML in order."""

from linksift._read.files import read_attachment
from linksift._read.formats.odf import read_odf
from linksift._read.formats.package import Package
from linksift._read.formats.runs import read_runs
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


def read_office(data: bytes, reading: Reading, depth: int) -> str:
    package = Package(data, reading)
    if "content.xml" in package and ("mimetype" in package or "META-INF/manifest.xml" in package):
        return read_odf(package, reading)
    if "encrypted-package" in package:  # LibreOffice's whole-file encryption
        return read_odf(package, reading)
    declared = [
        link.target for link in package.relationships("").values() if link.kind == "officeDocument"
    ]
    main = next(iter(declared or [part for part in _MAIN_PARTS if part in package]), "")
    format = _FORMATS.get(main.partition("/")[0].lower())
    if format is None:
        raise Unreadable("a ZIP archive, which is not supported: unpack it first")
    if main.endswith(".bin"):
        raise Unreadable("a binary Excel file, which is not supported: save it as .xlsx")
    reading.format = format
    package.check_size()
    return "\n".join(filter(None, _Parts(package, reading, depth).read(main, format)))


class _Parts:
    def __init__(self, package: Package, reading: Reading, depth: int) -> None:
        self._package = package
        self._reading = reading
        self._depth = depth
        self._seen: set[str] = set()
        self._texts: list[str] = []

    def read(self, main: str, format: str) -> list[str]:
        if format == "docx":
            self._read_part(main)
            return self._texts
        links = self._package.relationships(main)
        workbook = Workbook(self._package, links, self._reading) if format == "xlsx" else None
        for parent, row in find_elements(self._package.read(main), "sheet", "sldId"):
            if parent in ("sheets", "sldIdLst") and (id := attribute(row, "id")):
                self._read_part(links[id].target, workbook)
        return self._texts

    def _read_part(self, name: str, workbook: Workbook | None = None) -> None:
        if name.lower() in self._seen:
            return
        self._seen.add(name.lower())
        data, links = self._package.read(name), self._package.relationships(name)
        if workbook:
            self._texts.append(workbook.read_sheet(data, links))
        else:
            self._texts.append(read_runs(data, links, self._reading))
        inner = [link for link in links.values() if not link.external]
        # Excel repeats threaded comments as old-style ones.
        threaded = any(link.kind == "threadedComment" for link in inner)
        for kind in _SIDE_PARTS:
            for link in inner:
                if link.kind != kind or (threaded and kind == "comments"):
                    continue
                if link.target not in self._package:
                    self._reading.warn(f"its part {link.target} is missing")
                # A master lists every layout, used or not.
                elif not (kind == "slideLayout" and "slidemaster" in name.lower()):
                    self._read_part(link.target)
        for link in inner:
            if link.kind in ("aFChunk", "package") and link.target not in self._seen:
                self._seen.add(link.target)
                data = self._package.read(link.target)
                self._texts.append(read_attachment(data, link.target, self._reading, self._depth))
