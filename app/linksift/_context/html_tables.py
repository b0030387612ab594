"""The rows of the tables in HTML source."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import unescape

from linksift._context.column_names import are_names
from linksift._context.html_syntax import INLINE, INSIDE_TAG
from linksift._context.tables import Record, TableRow

_TABLE_TAG = re.compile(rf"(?is)<!--.*?(?:-->|\Z)|<(/?)(table|t[rdh])(?=[\s>]){INSIDE_TAG}>?")
_TAG = re.compile(
    rf"(?is)<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)|</?([a-z][^\s/>]*+){INSIDE_TAG}>?"
)


@dataclass(slots=True)
class _Table:
    names: Sequence[str] = ()
    edges: list[int] = field(default_factory=list)  # where each cell of the open row starts


class HtmlTables:
    """Those of one chunk. ``names`` are the columns of the table in which it starts."""

    def __init__(self, text: str, names: Sequence[str], next_start: int | None) -> None:
        self.records: list[Record] = []  # the rows under a header, in order
        self.names_for_next = names
        self._text = text
        tables = [_Table(names)]
        for tag in _TABLE_TAG.finditer(text) if "<" in text else ():
            name, table = (tag[2] or "").lower(), tables[-1]
            if name == "table" and not tag[1]:
                table.edges = []  # a row that holds a table is only layout
                tables.append(_Table())
            elif name in ("tr", "table"):
                self._end_row(table, tag.start())
                if name == "table":
                    tables[-1:] = [] if len(tables) > 1 else [_Table()]
            elif name and not tag[1]:
                table.edges.append(tag.start())
            if tag.start() < (next_start or 0):
                self.names_for_next = tables[-1].names
        self._end_row(tables[-1], len(text))

    def _end_row(self, table: _Table, end: int) -> None:
        edges, table.edges = table.edges, []
        if len(edges) < 2:
            return
        spans = zip(edges, [*edges[1:], end], strict=True)
        cells = [_shown(self._text[start:stop]) for start, stop in spans]
        if not table.names:
            table.names = tuple(cells) if are_names(cells) else ()
        elif len(cells) == len(table.names):  # merged cells are not under their names
            self.records.append(Record(TableRow("", edges[0], edges[1:], table.names), end, cells))


def _shown(html: str) -> str:
    text = _TAG.sub(lambda tag: "" if INLINE.fullmatch((tag[2] or "").lower()) else " ", html)
    return " ".join(unescape(text).split())
