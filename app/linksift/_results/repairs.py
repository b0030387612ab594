"""Put suggestions, or what the user wrote, in the place of what they mend."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from linksift._context.escapes.reader_marks import STAND_IN
from linksift._document import LOST
from linksift._kinds import Options
from linksift._matches import MatchTable, NearMissSpan
from linksift._results.values import by_key, finder_for, lister, own_suggestions

# The page's mends, by the spelling that each was made on. None takes the suggestions.
Mends = Mapping[str, Sequence[str] | None]
# What a suggestion settles. Any other doubt about a match's surroundings still holds.
_SETTLED = ("wrapped", "run_on", "partial", "cut", "unusual")


class Repair(NamedTuple):
    values: tuple[str, ...]
    note: str


def miss_value(text: str, miss: NearMissSpan) -> str:
    """A near miss as it is shown."""
    return text[miss.start : miss.end].replace(STAND_IN, LOST)


class Repairer:
    """Takes every suggestion if the option `repair` is on, and else only what the mends name."""

    def __init__(self, options: Options, mends: Mends) -> None:
        self._options = options
        self._finder = finder_for(options.kind)
        self._listed = lister(options)
        # Of two mends of one result, the later stands.
        self._mends = {key: mends[each[-1]] for key, each in by_key(mends, options).items()}

    def apply(self, hits: MatchTable, text: str) -> tuple[MatchTable, dict[int, str]]:
        """The hits with the chosen repairs, and what each repaired one was, by its start."""
        mended, originals = MatchTable(), {}
        found = [
            (start, end, value, False)
            for start, end, value in zip(hits.starts, hits.ends, hits.values, strict=True)
        ]
        repairs: dict[int, Repair] = {}
        for miss in hits.near_misses:
            value = miss_value(text, miss)
            if miss.start not in repairs and (
                repair := self._choose(value, miss.suggestions, True)
            ):
                repairs[miss.start] = repair
                found.append((miss.start, miss.end, value, True))
            else:
                mended.near_misses.append(miss)
        for start, end, value, is_miss in sorted(found):
            notes = () if is_miss else hits.notes.get(start, ())
            suggestions = () if is_miss else hits.suggestions.get(start, ())
            if mended.ends:  # a near miss may lie around a match, and spans must rise
                end = max(end, mended.ends[-1])
            repair = repairs[start] if is_miss else self._choose(value, suggestions, False)
            if repair is None:
                mended.add(value, start, end, notes, suggestions)
                continue
            originals[start] = value
            kept = (repair.note, *(note for note in notes if note not in _SETTLED))
            for each in repair.values:
                mended.add(each, start, end, kept)
        return mended, originals

    def _choose(self, value: str, given: tuple[str, ...], is_near_miss: bool) -> Repair | None:
        repair = self._repair(value, given, is_near_miss)
        if repair is None or not self._mends:
            return repair
        # The user may go on to edit what a mend gave.
        seen, values, note = {self._key(value)}, [], repair.note
        waiting = list(reversed(repair.values))
        while waiting:
            key = self._key(each := waiting.pop())
            if key in seen or not (written := self._mends.get(key)):
                values.append(each)
            else:
                waiting += reversed(written)
                seen.add(key)
                note = "edited"
        return Repair(tuple(values), note)

    def _repair(self, value: str, given: tuple[str, ...], is_near_miss: bool) -> Repair | None:
        if not self._options.repair:
            if (key := self._key(value)) not in self._mends:
                return None
            if (written := self._mends[key]) is not None:
                return Repair(tuple(written), "edited")
        values = given if given or is_near_miss else own_suggestions(value, self._options)
        return Repair(values, "repaired") if values else None

    def _key(self, value: str) -> str:
        return self._finder.keys(list(self._listed((value,))), self._options)[0]
