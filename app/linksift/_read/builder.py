"""Collect a formatted document's words, links and table cells as plain text."""

from linksift._read.reading import Reading
from linksift._read.targets import show_link, usable_target


def one_line(cell: str) -> str:
    """A cell's text, fit for a tab-separated row. Its lines stay visibly apart."""
    if "\n" not in cell and "\t" not in cell and "\r" not in cell:
        return cell.strip()
    lines = cell.replace("\t", "\n").splitlines()
    return " | ".join(filter(None, map(str.strip, lines)))


class TextBuilder:
    """Runs of text are joined as they come, since formatting may change inside an address."""

    def __init__(self, reading: Reading) -> None:
        self.hidden_targets: list[str] = []
        self._reading = reading
        self._pieces: list[str] = []
        self._asides: list[str] = []
        self._target: str | None = None
        self._link_start = 0
        self._link_closed = False
        self._gap = False
        self._cell_start: int | None = None
        self._row: list[str] = []

    def write(self, text: str) -> None:
        if not text:
            return
        if self._link_closed:
            self._place_link()
        if self._gap:
            self._gap = False
            if not text[0].isspace() and not self._after_space():
                self._pieces.append(" ")
        self._reading.count_written(len(text))
        self._pieces.append(text)

    def write_counted(self, lines: str) -> None:
        """Add whole lines that have been counted towards the limit already."""
        self.start_line()
        self._pieces.append(lines)

    def gap(self) -> None:
        """Keep what comes next apart from what came before."""
        self._gap = True

    def end_line(self) -> None:
        self.write("\n")
        self._write_asides()

    def start_line(self) -> None:
        if self._link_closed:
            self._place_link()
        if self._pieces and not self._pieces[-1].endswith("\n"):
            self.end_line()

    def add_aside(self, text: str) -> None:
        """A note or a text box follows its paragraph: it may be anchored inside an address."""
        self._asides.append(text)

    def open_link(self, target: str | None) -> None:
        target = usable_target(target)
        # Editors cut one link into several wherever its formatting changes.
        if target != self._target:
            self._place_link()
            self._target, self._link_start = target, len(self._pieces)
        self._link_closed = False

    def close_link(self) -> None:
        self._link_closed = self._target is not None

    def start_table(self) -> None:
        """A cell that holds a table is only layout, so its text stays as it is."""
        self._place_link()
        start, self._cell_start = self._cell_start, None
        inside = "" if start is None else self._take(start)
        self.end_row()
        self.write(inside)
        self.start_line()

    def start_cell(self) -> None:
        self.end_cell()
        self._place_link()
        self._cell_start = len(self._pieces)

    def end_cell(self) -> None:
        if self._cell_start is not None:
            self._place_link()
            self._write_asides()
            self._row.append(self._take(self._cell_start))
            self._cell_start = None

    def end_row(self) -> None:
        self.end_cell()
        row, self._row = self._row, []
        if row:
            line = row[0].strip() if len(row) == 1 else "\t".join(map(one_line, row))
            self.write_counted(line + "\n")

    def finish(self) -> str:
        self.end_row()
        self._place_link()
        self._write_asides()
        return self._take(0)

    def _write_asides(self) -> None:
        asides, self._asides = self._asides, []
        for aside in filter(None, map(str.strip, asides)):
            self.write_counted(aside + "\n")

    def _after_space(self) -> bool:
        return not self._pieces or self._pieces[-1][-1].isspace()

    def _take(self, start: int) -> str:
        text = "".join(self._pieces[start:])
        del self._pieces[start:]
        return text

    def _place_link(self) -> None:
        target, self._target, self._link_closed = self._target, None, False
        if target is None:
            return
        text, hidden = show_link(self._take(self._link_start), target)
        if hidden:
            self._reading.count_written(len(target))
            self._reading.hidden_links += 1
            self.hidden_targets.append(target)
        if not self._after_space() and not text[0].isspace():
            self._pieces.append(" ")
        self._pieces.append(text)
        self._gap = True
