"""What the matches were before layout or a disguise was undone."""

from bisect import bisect_left, bisect_right

from linksift._context.decoded_text import DecodedText, Span
from linksift._context.layout import Restored
from linksift._document import Role
from linksift._matches import MatchTable


def add_originals(table: MatchTable, decoded: DecodedText, changed: dict[int, Span]) -> None:
    """Keep the written text of each restored or ``changed`` match, and say which are defanged."""
    spans = dict(changed)
    for start, end, role, sort in decoded.marks:
        if role is not Role.RESTORED:
            continue
        for row in range(bisect_right(table.ends, start), bisect_left(table.starts, end)):
            first, last = own = table.starts[row], table.ends[row]
            if sort is Restored.DEFANGED:
                table.defanged.add(first)
                table.suggestions[first] = (table.values[row],)
            # One name of a group says nothing without the others.
            spans[first] = (min(start, first), max(end, last)) if sort is Restored.GROUP else own
    starts, ends = decoded.restore([s for s, _ in spans.values()], [e for _, e in spans.values()])
    written = (decoded.written[first:last] for first, last in zip(starts, ends, strict=True))
    table.originals = dict(zip(spans, written, strict=True))


def changed_by_rules(table: MatchTable, text: str) -> dict[int, Span]:
    """The span of each match that a rule lists as another value, by its start."""
    rows = ((bisect_left(table.starts, start), start) for start in table.rules)
    return {
        start: (start, table.ends[row])
        for row, start in rows
        if table.starts[row : row + 1] == [start]
        and text[start : table.ends[row]] != table.values[row]
    }
