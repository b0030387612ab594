"""Put suggestions, or what the user wrote, in the place of what they mend."""

from collections.abc import Callable
from typing import NamedTuple

from linksift._document import LOST
from linksift._find.hits import Hits, NearMissSpan
from linksift._structure.escapes.reader_marks import STAND_IN

# What a suggestion settles. Any other doubt about a match's surroundings still holds.
_SETTLED = ("wrapped", "run_on", "partial", "cut", "unusual")


class Repair(NamedTuple):
    values: tuple[str, ...]
    note: str


# Given a value, its suggestions, and whether it is a near miss. None leaves it as it is.
Choose = Callable[[str, tuple[str, ...], bool], Repair | None]


def miss_value(text: str, miss: NearMissSpan) -> str:
    """A near miss as it is shown."""
    return text[miss.start : miss.end].replace(STAND_IN, LOST)


def repaired(hits: Hits, text: str, choose: Choose) -> tuple[Hits, dict[int, str]]:
    """The hits with the chosen repairs, and what each repaired one was, by its start."""
    mended, originals = Hits(), {}
    found = [
        (start, end, value, False)
        for start, end, value in zip(hits.starts, hits.ends, hits.values, strict=True)
    ]
    repairs: dict[int, Repair] = {}
    for miss in hits.near_misses:
        value = miss_value(text, miss)
        if miss.start not in repairs and (repair := choose(value, miss.suggestions, True)):
            repairs[miss.start] = repair
            found.append((miss.start, miss.end, value, True))
        else:
            mended.near_misses.append(miss)
    for start, end, value, is_miss in sorted(found):
        notes = () if is_miss else hits.notes.get(start, ())
        suggestions = () if is_miss else hits.suggestions.get(start, ())
        if mended.ends:  # a near miss may lie around a match, and spans must rise
            end = max(end, mended.ends[-1])
        repair = repairs[start] if is_miss else choose(value, suggestions, False)
        if repair is None:
            mended.add(value, start, end, notes, suggestions)
            continue
        originals[start] = value
        kept = (repair.note, *(note for note in notes if note not in _SETTLED))
        for each in repair.values:
            mended.add(each, start, end, kept)
    return mended, originals
