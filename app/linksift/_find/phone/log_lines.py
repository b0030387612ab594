"""The lines of a log that need no reading, found in bulk.

On a line that is proven to be a log's, the rules drop all digits that have no label and are not
unmistakable. So only the lines on which such digits may stand are read.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from linksift._context import Context, logs
from linksift._context.decoded_text import Span
from linksift._context.lookbehind import REACH, mirrored
from linksift._context.signs import prefilter
from linksift._document import Role
from linksift._find.phone import labels
from linksift._find.phone.candidates import Surroundings
from linksift._find.phone.digit_chains import FEWEST, IN_RUN, SEPARATOR
from linksift._find.phone.rules import LABELS, RULES

_LABEL_SIGNS = prefilter(
    rule.trigger.sign for rule in RULES.rules if rule in LABELS and rule.trigger.sign
)


def parts_to_read(around: Surroundings, shape: bytes, wanted: Iterable[int]) -> Iterator[Span]:
    """All of a text but such lines, unless they hold one of the ``wanted`` positions."""
    text, done = around.text, 0
    stretches = logs.proven_lines(text)
    if stretches and not _has_phone_column(around.context):
        places = sorted([*wanted, *_possible_numbers(around, shape)], reverse=True)
        for start, end in stretches:
            while places and places[-1] < end:
                if (place := places.pop()) >= start:
                    yield done, start
                    done, start = text.rfind("\n", 0, place) + 1, text.index("\n", place) + 1
            yield done, start
            done = end
    yield done, len(text)


def _has_phone_column(context: Context) -> bool:
    cells = {str(mark.data.column) for mark in context.decoded.marks if mark.role is Role.CELL}
    return any(map(labels.names_phone_column, cells.union(*context.tables.names())))


def _possible_numbers(around: Surroundings, shape: bytes) -> Iterator[int]:
    """A position in or beside each number that a log's line may keep."""
    backwards, last = shape[::-1].lower().decode(), len(shape) - 1
    for pattern in _in_the_reversed_shape():
        yield from (last - found.start(1) for found in pattern.finditer(backwards) if found[1])
    for pattern in _in_the_text(has_region=bool(around.region or around.countries.exist)):
        yield from (found.start() for found in pattern.finditer(around.text))


@cache
def _in_the_reversed_shape() -> list[re.Pattern[str]]:
    """A run after a label or a "+", a North American number, and a run that is not all ASCII."""
    # A shape has "?" for each character above ASCII, and a label may have any of them.
    leads = labels.MAY_END_IN_PHONE_WORD, _LABEL_SIGNS.before, rf"\+|\?[^0]{{0,{REACH}}}"
    lead = mirrored("|".join(leads))
    # Here a run takes in the separators before it, which any label allows.
    part = IN_RUN.replace("?", "")
    passed_over = f"(?:0{part}{{0,{FEWEST - 2}}}+(?!{part})|{part}++(?!{lead}))"
    patterns = [
        f"(?>(?:[^0]*+{passed_over})*)[^0]*+(0{part}*+)?",
        f"0000(?<!00000)({SEPARATOR}{{0,3}}+000{SEPARATOR}{{1,4}}+000)",
        rf"\?(?!\?)({SEPARATOR}{{0,{REACH}}}+0)",
    ]
    return [*map(re.compile, patterns)]


@cache
def _in_the_text(*, has_region: bool) -> list[re.Pattern[str]]:
    """A label after a number, and with a region the groups that it may print."""
    patterns = [
        rf"{mark}(?<=[\d) ]{mark})(?=[^\W\d]++(?![\d-]))(?<=(?={_LABEL_SIGNS.after}).)"
        for mark in labels.MARKS_AFTER
    ]
    national = r"[0(\x80-\uffff](?<![0-9]0)(?:[^\w\n]{0,5}+\d){8}"
    return [*map(re.compile, patterns + [national] * has_region)]
