"""What the matches were before layout or a disguise was undone."""

from bisect import bisect_left, bisect_right

from linksift._context.decoded_text import DecodedText
from linksift._context.layout import Restored
from linksift._document import Role
from linksift._matches import MatchTable


def add_originals(table: MatchTable, decoded: DecodedText) -> None:
    """Keep the written text of each restored match, and say which matches were defanged."""
    spans: dict[int, tuple[int, int]] = {}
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
    for start, (first, last) in spans.items():
        (first,), (last,) = decoded.restore([first], [last])
        table.originals[start] = decoded.written[first:last]


def changed_by_rules(table: MatchTable, text: str) -> dict[int, str]:
    """The text of each match that a rule lists as another value."""
    rows = ((bisect_left(table.starts, start), start) for start in table.rules)
    return {
        start: written
        for row, start in rows
        if table.starts[row : row + 1] == [start]
        and (written := text[start : table.ends[row]]) != table.values[row]
    }
