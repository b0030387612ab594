"""Paragraphs of runs, as Word, PowerPoint, drawings and comments store them (ECMA-376)."""

import re
from collections.abc import Container

from linksift._document import Document
from linksift._read.builder import TextBuilder
from linksift._read.formats.package import Relationship, external_target
from linksift._read.formats.xml_walk import Attributes, Walker, attribute
from linksift._read.reading import Reading
from linksift._read.targets import field_target, with_anchor

_HEADING = re.compile(r"heading ?\d|title", re.I)
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "sym": " "}


def heading_styles(data: bytes) -> set[str]:
    """Their ids are in the author's language, but their names are always in English."""
    styles = _Styles()
    styles.walk(data)
    return styles.headings


class _Styles(Walker):
    skipped = frozenset({"latentStyles", "rPr", "tblStylePr"})

    def __init__(self) -> None:
        self.headings: set[str] = set()
        self._id = ""

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "style":
            self._id = attribute(attributes, "styleId") or ""
        elif self._id and _makes_heading(tag, attributes, self.headings):
            self.headings.add(self._id)


def _makes_heading(tag: str, attributes: Attributes, styles: Container[str]) -> bool:
    if tag not in ("name", "basedOn", "pStyle", "outlineLvl"):
        return False
    value = attribute(attributes, "val") or ""
    if tag == "outlineLvl":
        return value != "9"  # body text
    return value in styles or _HEADING.fullmatch(value) is not None


def read_runs(
    data: bytes, links: dict[str, Relationship], reading: Reading, headings: Container[str] = ()
) -> Document:
    runs = _Runs(links, reading, headings)
    runs.walk(data)
    return runs.out.finish()


class _Runs(Walker):
    # Fallback repeats a text box for old programs; del and moveFrom are tracked deletions;
    # rt and rPh are pronunciation guides.
    skipped = frozenset({"Fallback", "del", "moveFrom", "pPrChange", "rPrChange", "rt", "rPh"})

    def __init__(
        self, links: dict[str, Relationship], reading: Reading, headings: Container[str]
    ) -> None:
        self.out = TextBuilder(reading)
        self._headings = headings
        self._heading: list[str] | None = None  # the words so far, in a heading
        self._in_properties = False  # of a paragraph; its tab stops are not tabs
        self._outer: list[TextBuilder] = []
        self._links = links
        self._reading = reading
        self._fields: list[list[str]] = []  # the instruction of each open field
        self._link_field = 0  # how many were open when one of them began a link
        self._run_is_link = False
        self._raised = self._was_raised = False

    def start(self, tag: str, attributes: Attributes) -> None:
        out = self.out
        if self._in_properties:
            is_new = self._heading is None and not self._outer
            if is_new and _makes_heading(tag, attributes, self._headings):
                self._heading = []
                out.start_section()
        elif tag == "pPr":
            self._in_properties = True
        elif tag in _CHARACTERS:
            self._write(_CHARACTERS[tag])
        elif tag == "r":
            self._raised = False
        elif tag == "vertAlign":
            self._raised = attribute(attributes, "val") == "superscript"
        elif tag == "rPr" and attributes.get("baseline", "0") != "0":
            self._raised = True
        elif tag == "hyperlink":
            self._open_link(with_anchor(self._target(attributes), attribute(attributes, "anchor")))
        elif tag == "hlinkClick":
            if self.path[-2:] == ["r", "rPr"]:
                self._open_link(self._target(attributes))
                self._run_is_link = True
            elif self.path[-1] != "endParaRPr":  # on a picture or a shape
                self._open_link(self._target(attributes))
                out.close_link()
        elif tag == "shape" and "href" in attributes:
            self._open_link(attributes["href"])
            out.close_link()
        elif tag == "fldSimple":
            self._open_link(field_target(attribute(attributes, "instr") or ""))
        elif tag == "fldChar":
            self._field_mark(attribute(attributes, "fldCharType"))
        elif tag in ("drawing", "pict"):
            self._outer.append(out)
            self.out = TextBuilder(self._reading)
        elif tag == "tbl":
            out.start_table()
        elif tag == "tc":
            out.start_cell()

    def end(self, tag: str) -> None:
        if self._in_properties:
            self._in_properties = tag != "pPr"
        elif tag in ("p", "text"):
            self.out.end_line()
            if self._heading is not None and not self._outer:
                self.out.name_section("".join(self._heading))
                self._heading = None
        elif tag in ("hyperlink", "fldSimple") or (tag == "r" and self._run_is_link):
            self.out.close_link()
            self._run_is_link = False
        elif tag in ("drawing", "pict"):
            aside, self.out = self.out.finish(), self._outer.pop()
            self.out.add_aside(aside)
        elif tag in ("footnoteReference", "endnoteReference"):
            self.out.gap()
        elif tag == "tc":
            self.out.end_cell()
        elif tag == "tr":
            self.out.end_row()
        elif tag == "tbl":
            self.out.end_table()

    def text(self, text: str, parent: str) -> None:
        if parent == "t" or (parent == "text" and not text.isspace()):
            if self._raised != self._was_raised:  # a note's number is no part of an address
                self._was_raised = self._raised
                self.out.gap()
            self._write(text.replace("\xad", ""))
        elif parent == "instrText" and self._fields:
            self._fields[-1].append(text)

    def _write(self, text: str) -> None:
        self.out.write(text)
        if self._heading is not None and not self._outer:
            self._heading.append(text)

    def _open_link(self, target: str | None) -> None:
        self.out.open_link(target, may_be_relative=True)

    def _target(self, attributes: Attributes) -> str | None:
        return external_target(self._links, attribute(attributes, "id"))

    def _field_mark(self, mark: str | None) -> None:
        if mark == "begin":
            self._fields.append([])
        elif self._fields:
            if target := field_target("".join(self._fields[-1])):
                self._open_link(target)
                self._link_field = len(self._fields)
            self._fields[-1].clear()
            if mark == "end":
                if self._link_field == len(self._fields):
                    self.out.close_link()
                    self._link_field = 0
                self._fields.pop()
