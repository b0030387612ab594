"""Collect a formatted document's words, links and tables as a Document."""

from collections.abc import Callable
from itertools import pairwise

from linksift._document import Document, Link, Place, Role
from linksift._read import grid
from linksift._read.compose import Text, joined, lightest, marked, stripped, text_of
from linksift._read.reading import Reading
from linksift._read.targets import relative_target, show_link, typed_target

# Given a link's words and its target: the text for it, and whether the words hid the target.
ShowLink = Callable[[Text, str], tuple[Document, bool]]

_LONGEST_HEADING = 80


class TextBuilder:
    """Runs of text are joined as they come, since formatting may change inside an address."""

    def __init__(self, reading: Reading, show: ShowLink = show_link, seam: str = "") -> None:
        """`seam` is white space that shows where `set_apart` was called."""
        self._reading = reading
        self._show = show
        self._seam, self._at_seam = seam, False
        self._runs: list[Text] = []  # none is empty
        self._asides: list[Text] = []
        self._target: str | None = None
        self._is_relative = False
        self._sections: list[tuple[int, str]] = []  # the first run and the heading of each
        self._link_start = 0
        self._link_closed = False
        self._gap = False
        self._cell_start: int | None = None
        self._row: list[Text] = []
        self._rows: list[Text] = []

    @property
    def in_cell(self) -> bool:
        return self._cell_start is not None

    def write(self, text: str) -> None:
        if not text:
            return
        if self._link_closed:
            self._place_link()
        self._place_rows()
        if self._at_seam:
            self._at_seam = False
            self._runs.append(self._seam)
        if self._gap:
            self._gap = False
            if not text[0].isspace() and not self._after_space():
                self._runs.append(" ")
        self._reading.count_written(len(text))
        self._runs.append(text)

    def write_counted(self, lines: Text) -> None:
        """Add whole lines that have been counted towards the limit already."""
        self.start_line()
        self._place_rows()
        if text_of(lines):
            self._runs.append(lines)

    def gap(self) -> None:
        """Keep what comes next apart from what came before."""
        self._gap = True

    def set_apart(self) -> None:
        """A gap that only a style makes."""
        self._gap, self._at_seam = True, bool(self._seam)

    def end_line(self) -> None:
        self.write("\n")
        self._write_asides()

    def start_line(self) -> None:
        if self._link_closed:
            self._place_link()
        if self._runs and not text_of(self._runs[-1]).endswith("\n"):
            self.end_line()

    def add_aside(self, aside: Text) -> None:
        """A note or a text box follows its paragraph: it may be anchored inside an address."""
        if text_of(aside):
            self._asides.append(aside)

    def start_section(self) -> None:
        """A heading begins, and `name_section` gives its words. One in a table is no landmark."""
        if not self.in_cell:
            self._place_link()
            self._place_rows()
            self._sections.append((len(self._runs), ""))

    def name_section(self, heading: str) -> None:
        if not self._sections or self._sections[-1][1]:
            return
        start, _ = self._sections.pop()
        # A place is never cleaned, so it must hold no address with a password.
        name = " ".join(word for word in heading.split() if "@" not in word)
        if len(name) > _LONGEST_HEADING:
            name = name[: _LONGEST_HEADING - 1] + "…"
        if name:
            self._sections.append((start, name))

    def open_link(self, target: str | None, *, may_be_relative: bool = False) -> None:
        relative = relative_target(target) if may_be_relative else None
        target = relative or typed_target(target)
        # Editors cut one link into several wherever its formatting changes.
        if target != self._target:
            self._place_link()
            self._place_rows()
            self._target, self._link_start = target, len(self._runs)
            self._is_relative = relative is not None
        self._link_closed = False

    def close_link(self) -> None:
        self._link_closed = self._target is not None

    def start_table(self) -> None:
        """A cell that holds a table is only layout, so its text stays as it is."""
        self._place_link()
        start, self._cell_start = self._cell_start, None
        inside = "" if start is None else self._take(start)
        self.end_table()
        self.write_counted(inside)
        self.start_line()

    def start_cell(self) -> None:
        self.end_cell()
        self._place_link()
        if not (self._row or self._rows):
            self.start_line()
        self._cell_start = len(self._runs)

    def end_cell(self) -> None:
        if self._cell_start is not None:
            self._place_link()
            self._write_asides()
            self._reading.count_written(1)  # its tab
            self._row.append(self._take(self._cell_start))
            self._cell_start = None

    def end_row(self, *, drop_empty_cell: bool = False) -> None:
        self.end_cell()
        cells, self._row = self._row, []
        if drop_empty_cell and cells and not text_of(cells[-1]).strip():
            cells.pop()
        # One cell is a frame around any text, unless it is a heading between the rows of a table.
        if len(cells) > 1 or (cells and self._rows and "\n" not in text_of(cells[0]).strip()):
            self._rows.append(grid.row(cells))
        elif cells:
            self.write_counted(joined([stripped(cells[0]), "\n"]))

    def end_table(self) -> None:
        self.end_row()
        self._place_rows()

    def finish(self) -> Document:
        self.end_table()
        self._place_link()
        self._write_asides()
        if not self._sections:
            return joined(self._runs)
        edges = pairwise([(0, ""), *self._sections, (len(self._runs), "")])
        sections = ((joined(self._runs[start:end]), name) for (start, name), (end, _) in edges)
        return joined(
            marked(text, Role.PLACE, Place("heading", name)) if name else text
            for text, name in sections
        )

    def _write_asides(self) -> None:
        asides, self._asides = self._asides, []
        for aside in map(stripped, asides):
            if aside.text:
                self.write_counted(joined([aside, "\n"]))

    def _after_space(self) -> bool:
        return not self._runs or text_of(self._runs[-1])[-1].isspace()

    def _take(self, start: int) -> Text:
        taken = joined(self._runs[start:])
        del self._runs[start:]
        return lightest(taken)

    def _place_rows(self) -> None:
        """Whatever comes outside a cell ends the table before it."""
        if self._rows and not self.in_cell:
            rows, self._rows = self._rows, []
            self.write_counted(grid.table(rows))

    def _place_link(self) -> None:
        target, self._target, self._link_closed = self._target, None, False
        if target is None:
            return
        if self._is_relative:  # only a base makes it an address, so the text keeps just its words
            words = self._take(self._link_start) or " "
            self._runs.append(marked(words, Role.LINK, Link(target, text_of(words).strip())))
            return
        link, hidden = self._show(self._take(self._link_start), target)
        if hidden:
            self._reading.count_written(len(target))
            self._reading.hidden_links += 1
        if not self._after_space() and not link.text[0].isspace():
            self._runs.append(" ")
        self._runs.append(link)
        self._gap = True
