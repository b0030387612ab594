"""What `--each` writes of a provisional chunk, whose last lines the next chunk reads again."""

import re

from linksift._cli.reporting import probably, shortened, where
from linksift._cli.terminal import Terminal
from linksift._document import Role, Wrapping
from linksift._export import Row
from linksift._results.batch import Batch
from linksift._results.matches import Matches

_REACH = 2000  # within a chunk's overlap
_UNFINISHED = re.compile(
    r"""(?:
        (?i:href|src|action)\s*+=\s*+(?:"[^"<>]*+|'[^'<>]*+)  # an attribute's value
      | <(?:\w++://|www\.)(?:[^\s<>]*+[ ]?\n[ ]*+){1,3}       # a link in angle brackets
      | (?<![^\n])[^\n]{70,75}=\n  # the soft break of a full line, if more shows quoted-printable
    )\Z""",
    re.VERBOSE,
)


def ready_end(batch: Batch) -> int:
    """Where in the chunk the text starts that by its syntax goes on in a line yet to come."""
    chunk, copy = batch.chunk, batch.context.decoded
    if not chunk.unsettled:
        return chunk.end
    text = copy.text
    wrappings = {
        mark.data for mark in copy.marks if mark.role is Role.ESCAPED and mark.end == len(text)
    }
    is_flowed = wrappings & {Wrapping.FLOWED, Wrapping.FLOWED_INSIDE_WORDS}
    if (
        not text.endswith("\n")  # a soft break was undone
        or Wrapping.FOLDED in wrappings
        or (is_flowed and text.endswith(" \n"))
    ):
        start = text.rfind("\n", 0, -1) + 1
    elif unfinished := _UNFINISHED.search(text, max(0, len(text) - _REACH)):
        start = unfinished.start()
    else:
        return chunk.end
    (written,), _ = copy.restore([start], [start])
    return max(written, chunk.settled_end)


class EarlyRows:
    """The rows of one kind that were written before the lines after them had come."""

    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        # By start in the source and value. None stands for a row that was taken back.
        self._rows: dict[tuple[int, str], Row | None] = {}

    def new(self, matches: Matches, own: list[tuple[int, Row]], end: int) -> list[tuple[int, Row]]:
        """Those of a chunk's rows, with their starts, that lie before ``end`` and are not out."""
        chunk, shift = matches.batch.chunk, matches.shift
        early = {} if matches.is_first else self._rows
        if not (early or chunk.unsettled):
            self._rows = {}
            return own
        now = {(start + shift, row.value): row for start, row in own}
        for key, row in early.items():
            if row and key[0] < end + shift:
                self._correct(row, now.get(key))
                early[key] = now.get(key)
        new = {key: row for key, row in now.items() if key not in early and key[0] < end + shift}
        settled = chunk.settled_end + shift
        self._rows = {key: row for key, row in (early | new).items() if key[0] >= settled}
        return [(start - shift, row) for (start, _), row in new.items()]

    def _correct(self, written: Row, now: Row | None) -> None:
        opening = f"{where(written.file, written.line)}: later lines"
        value = shortened(written.value)
        if now is None:
            self._terminal.notice(f"{opening} show that {value} should not have been written")
        elif notes := [note for note in now.notes if note not in written.notes]:
            doubt = f"put {value} in doubt: {' '.join(notes)}."
            self._terminal.notice(f"{opening} {doubt}{probably(now.suggestions)}")
