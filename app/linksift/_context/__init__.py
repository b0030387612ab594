"""The context of a text, as finders ask about it.

A reader's marks come with the document. Recognisers add those of pasted text: mail parts and cards
before any escape is undone; link targets, tables, fields and code only when a finder asks.
"""

import re
from copy import copy as shallow_copy
from functools import cached_property
from typing import TYPE_CHECKING

from linksift._context import escapes
from linksift._context.carrying import Carried, may_open_markup
from linksift._context.chunks import OVERLAP, Chunk
from linksift._context.decoded_text import DecodedText, Span, Undo, span_at
from linksift._context.delimited import delimited_end, ends_at_inner_quote, escaped_quotes
from linksift._context.findings import Findings
from linksift._context.layout import Restored
from linksift._context.tables import TableRow, Tables
from linksift._document import Mark, Role
from linksift._kinds import KINDS

# A search for links needs no markup, code or fields, so it starts without them.
if TYPE_CHECKING:
    from linksift._context.cards import Cards
    from linksift._context.html_tables import HtmlTables
    from linksift._context.markup import Markup

_WRITTEN_REACH = OVERLAP - 512  # leaves room for the span itself
_MOST_WAITING = 3  # chunks
_URL_ATTRIBUTES = ("href", "src", "HREF", "SRC", "action=")
# These two are faster than `in`, which is slow on so few characters.
_ANCHOR_END = re.compile("</[aA]")
_INLINE_LINK = re.compile(r"\]\(")
# The target in a definition of Markdown, which ends its line. A log has "sshd[812]: " too.
_DEFINITION = re.compile(r"""\]:\s{0,9}+(?=\S{0,999}?[./#])\S{1,9999}+[ ]?(?:["'(\r\n]|\Z)""")


class Context(Findings):
    """The decoded text of one chunk. All positions are in its text."""

    def __init__(self, chunk: Chunk, decoded: DecodedText, previous: "Context | None") -> None:
        self.chunk = chunk
        self.decoded = decoded
        self.text = decoded.text
        self._next_start = None if chunk.next_start is None else decoded.project(chunk.next_start)
        marks = [mark for mark in decoded.marks if mark.role is Role.TABLE]
        self.tables: Tables = Tables(
            decoded.text, marks, previous.tables if previous else None, self._next_start
        )
        self._previous = previous
        self._carried = Carried()  # stands in for the previous one
        self._variants: dict[Undo, Context | None] = {}

    def for_kind(self, kind: str) -> "Context":
        """With that kind's own escapes undone too. Most texts have none, so kinds share one."""
        context = self
        for layer in escapes.last_layers(KINDS[kind]):
            context = context._with_undone(layer) or context
        return context

    def _with_undone(self, layer: Undo) -> "Context | None":
        if layer not in self._variants:
            other = shallow_copy(self.decoded)
            variant = Context(self.chunk, other, self._previous) if other.apply(layer) else None
            if variant and not self._previous:
                variant._take(self._carried)
            self._variants[layer] = variant
        return self._variants[layer]

    @cached_property
    def has_anchors(self) -> bool:
        """Those of HTML. One character is found far faster than several, so that comes first."""
        return "<" in self.text and _ANCHOR_END.search(self.text) is not None

    @cached_property
    def has_inline_links(self) -> bool:
        """Those of Markdown."""
        return _INLINE_LINK.search(self.text) is not None

    @cached_property
    def may_have_markup(self) -> bool:
        """A quick test that spares most texts the reading of their markup."""
        text = self.text
        is_html = "<" in text and any(name in text for name in _URL_ATTRIBUTES)
        return is_html or self.has_inline_links or _DEFINITION.search(text) is not None

    @cached_property
    def markup(self) -> "Markup":
        """The links of HTML and Markdown."""
        from linksift._context.markup import Markup

        lead = self._previous.markup.lead_for_next if self._previous else self._carried.markup
        return Markup(self.decoded, lead, self._next_start)

    @cached_property
    def cards(self) -> "Cards":
        """The vCards and calendars."""
        from linksift._context.cards import Cards

        return Cards(self.decoded)

    @cached_property
    def html_tables(self) -> "HtmlTables":
        """Those of HTML source. Their positions are in the text as written."""
        from linksift._context.html_tables import HtmlTables

        names = self._previous.html_tables.names_for_next if self._previous else ()
        return HtmlTables(self.decoded.written, names, self.chunk.next_start)

    def release(self, kept: int = _MOST_WAITING) -> None:
        """A script may have opened in an earlier chunk, so a few wait until markup is asked for."""
        if not kept:
            self._previous = None
        elif self._previous:
            self._previous.release(kept - 1)

    def detach(self, *, markup: bool) -> None:
        """Take what is open from the previous chunk now, so that any process can scan this one.

        Call it on each chunk in turn. Say if ``markup`` will be asked for, which is slow to read.
        It leaves out `html_tables`, which only contacts need.
        """
        if previous := self._previous:
            edge = previous._next_start or 0
            is_open = markup and (
                previous._carried.markup or may_open_markup(previous.decoded, edge)
            )
            lead = previous.markup.lead_for_next if is_open else ""
            self._take(Carried(previous.tables.lead_for_next(), lead))

    def _take(self, carried: Carried) -> None:
        self._carried, self._previous = carried, None
        self.tables.take(carried.table)

    @cached_property
    def marked_targets(self) -> dict[int, int]:
        """The end of each link target that a reader has marked, by its start."""
        return {
            start: end
            for start, end, role, link in self.decoded.marks
            if role is Role.LINK and self.text[start:end] == link.target
        }

    def is_defanged(self, position: int) -> bool:
        """Whether its author defanged the address here."""
        return span_at(self._defanged, position) is not None

    def target_end(self, start: int) -> int | None:
        """Where the link that starts here ends, if a mark or its markup says so."""
        return self.marked_targets.get(start) or delimited_end(self.decoded, start)

    def cut_targets(self, starts: list[int], ends: list[int]) -> list[int]:
        """The starts of those links that look whole in the text, and are not."""
        escaped = self._escaped_quotes if starts else None
        cut = ends_at_inner_quote(self.text, escaped, starts, ends) if escaped else []
        if targets := self.marked_targets:
            links = zip(starts, ends, strict=True)
            cut += (start for start, end in links if targets.get(start, end) != end)
        return cut

    def rows(self, position: int) -> list[TableRow]:
        """The ways to read the line at a position as a table's row."""
        return self.tables.rows(position)

    def column_name(self, position: int) -> str | None:
        """The name of the column that holds a position, if it has one."""
        if self._cells and (cell := span_at(self._cells, position)):
            return str(cell.data.column)
        return self.tables.column_name(position)

    def field_name(self, start: int) -> str:
        """The key or the tag of the value that starts here, if it has one."""
        from linksift._context import fields

        return fields.key_before(self.text, start)

    def list_name(self, start: int, end: int) -> str:
        """The name of a value's column, or the heading of its list, if it has one."""
        from linksift._context import fields

        if not fields.is_whole_value(self.text, start, end):
            return ""
        column = None if fields.is_indented(self.text, start) else self.column_name(start)
        return column or fields.heading_above(self.written_around(start, end)[0])

    def values_beside(self, start: int, end: int) -> list[str]:
        """The nearest dotted values in the same list: in its column, or else on its line."""
        from linksift._context import columns, fields

        text = self.text
        if fields.is_cell_value(text, start, end):
            rows = [] if fields.is_indented(text, start) else self.rows(start)
            cells = columns.column_values(text, start, next(iter(rows), None), fields.REACH)
            values = [*filter(None, map(fields.dotted_value, cells))]
            if own := next((each for each in values if text[start:end] in each), None):
                values.remove(own)
            if values:
                return values
        return fields.values_on_line(text, start, end)

    def written_around(self, start: int, end: int) -> tuple[str, str]:
        """As much text on each side of a span as every chunk has. Overlaps count it as written."""
        (start,), (end,) = self.decoded.restore([start], [end])
        text = self.decoded.written
        return text[max(0, start - _WRITTEN_REACH) : start], text[end : start + _WRITTEN_REACH]

    @cached_property
    def _escaped_quotes(self) -> set[int]:
        return escaped_quotes(self.decoded)

    @cached_property
    def _defanged(self) -> list[Span]:
        return sorted(self.decoded.spans(Role.RESTORED, Restored.DEFANGED))

    @cached_property
    def _cells(self) -> list[Mark]:
        return [mark for mark in self.decoded.marks if mark.role is Role.CELL]
