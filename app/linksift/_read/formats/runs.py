"""Paragraphs of runs, as Word, PowerPoint, drawings and comments store them (ECMA-376)."""

from linksift._document import Document
from linksift._read.builder import TextBuilder
from linksift._read.formats.package import Relationship, external_target
from linksift._read.formats.xml_walk import Attributes, Walker, attribute
from linksift._read.reading import Reading
from linksift._read.targets import field_target, with_anchor

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "sym": " "}


def read_runs(data: bytes, links: dict[str, Relationship], reading: Reading) -> Document:
    runs = _Runs(links, reading)
    runs.walk(data)
    return runs.out.finish()


class _Runs(Walker):
    # Fallback repeats a text box for old programs; del and moveFrom are tracked deletions;
    # pPr holds tab stops, which are not tabs; rt and rPh are pronunciation guides.
    skipped = frozenset({"Fallback", "del", "moveFrom", "pPr", "rPrChange", "rt", "rPh"})

    def __init__(self, links: dict[str, Relationship], reading: Reading) -> None:
        self.out = TextBuilder(reading)
        self._outer: list[TextBuilder] = []
        self._links = links
        self._reading = reading
        self._fields: list[list[str]] = []  # the instruction of each open field
        self._link_field = 0  # how many were open when one of them began a link
        self._run_is_link = False
        self._raised = self._was_raised = False

    def start(self, tag: str, attributes: Attributes) -> None:
        out = self.out
        if tag in _CHARACTERS:
            out.write(_CHARACTERS[tag])
        elif tag == "r":
            self._raised = False
        elif tag == "vertAlign":
            self._raised = attribute(attributes, "val") == "superscript"
        elif tag == "rPr" and attributes.get("baseline", "0") != "0":
            self._raised = True
        elif tag == "hyperlink":
            out.open_link(with_anchor(self._target(attributes), attribute(attributes, "anchor")))
        elif tag == "hlinkClick":
            if self.path[-2:] == ["r", "rPr"]:
                out.open_link(self._target(attributes))
                self._run_is_link = True
            elif self.path[-1] != "endParaRPr":  # on a picture or a shape
                out.open_link(self._target(attributes))
                out.close_link()
        elif tag == "shape" and "href" in attributes:
            out.open_link(attributes["href"])
            out.close_link()
        elif tag == "fldSimple":
            out.open_link(field_target(attribute(attributes, "instr") or ""))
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
        if tag in ("p", "text"):
            self.out.end_line()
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
            self.out.write(text.replace("\xad", ""))
        elif parent == "instrText" and self._fields:
            self._fields[-1].append(text)

    def _target(self, attributes: Attributes) -> str | None:
        return external_target(self._links, attribute(attributes, "id"))

    def _field_mark(self, mark: str | None) -> None:
        if mark == "begin":
            self._fields.append([])
        elif self._fields:
            if target := field_target("".join(self._fields[-1])):
                self.out.open_link(target)
                self._link_field = len(self._fields)
            self._fields[-1].clear()
            if mark == "end":
                if self._link_field == len(self._fields):
                    self.out.close_link()
                    self._link_field = 0
                self._fields.pop()
