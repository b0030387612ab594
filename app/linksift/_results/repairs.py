"""Edit a table of matches: put suggestions, or what the user wrote, in the place of some rows."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import accumulate, compress, count
from typing import NamedTuple

from linksift._document import Document
from linksift._kinds import Options
from linksift._matches import MatchTable
from linksift._results.defanging import defanged
from linksift._results.matches import Matches
from linksift._results.sources import Source, source_chunks
from linksift._results.values import by_key, finder_for, lister, own_suggestions

# The page's repairs, by the spelling that each was made on. None takes the suggestions.
Repairs = Mapping[str, Sequence[str] | None]
# What a suggestion settles. Any other note about a match's surroundings still holds.
_SETTLED = ("wrapped", "run_on", "partial", "cut", "unusual")


class _Edit(NamedTuple):
    """The rows that take the place of a match or a near miss."""

    start: int
    is_near_miss: bool
    end: int
    original: str
    values: tuple[str, ...]
    notes: tuple[str, ...]
    rule: str


class Repairer:
    """Takes every suggestion if the option `repair` is on, and else only the repairs given."""

    def __init__(self, options: Options, repairs: Repairs) -> None:
        self._options = options
        self._listed = lister(options)
        self._is_address = cache(partial(_is_address, options))
        # Of two repairs of one result, the later stands.
        self._repairs = {key: repairs[each[-1]] for key, each in by_key(repairs, options).items()}

    def apply(self, matches: Matches) -> Matches:
        """An edited copy, so that undoing needs no scan. One with nothing to edit is not copied."""
        table, edited = matches.table, MatchTable()
        edits = sorted([*self._of_matches(table), *self._of_near_misses(matches, edited)])
        if not edits:
            return matches
        edited.notes, edited.suggestions = dict(table.notes), dict(table.suggestions)
        edited.other_schemes, edited.originals = table.other_schemes, table.originals
        edited.defanged = table.defanged - {edit.start for edit in edits}
        done = 0
        for start, is_near_miss, end, _, values, notes, rule in edits:
            edited.take(table, done, start + is_near_miss)
            done = start + 1
            if not is_near_miss:
                edited.suggestions.pop(start, None)
            for value in values:
                edited.add(value, start, end, notes, rule=rule)
        edited.take(table, done, matches.own.stop)
        # A near miss may lie around a match, and spans must rise.
        edited.ends = list(accumulate(edited.ends, max))
        originals = {**{edit.start: edit.original for edit in edits}, **matches.repaired}
        repaired = Matches(edited, self._options, matches.chunk, matches.own, originals)
        repaired.reread = matches.reread
        repaired.pack({})
        return repaired

    def _of_matches(self, table: MatchTable) -> Iterator[_Edit]:
        named = self._named(table.values)
        for row in compress(count(), map(named.__contains__, table.values)):
            value, start = table.values[row], table.starts[row]
            suggestions = table.suggestions.get(start) or own_suggestions(value, self._options)
            values, own = self._replacement(value, suggestions)
            if values:
                notes = *own, *(each for each in table.notes.get(start, ()) if each not in _SETTLED)
                rule = table.rules.get(start, "")
                was = defanged(value) if start in table.defanged else value
                yield _Edit(start, False, table.ends[row], was, values, notes, rule)

    def _of_near_misses(self, matches: Matches, edited: MatchTable) -> Iterator[_Edit]:
        """Those that stay near misses go to the edited table."""
        texts = [miss.value for miss in matches.near_misses]
        named, last = self._named(texts), -1
        for miss, text in zip(matches.near_miss_spans, texts, strict=True):
            is_wanted = text in named and miss.start != last
            values, notes = self._replacement(text, miss.suggestions) if is_wanted else ((), ())
            if values:
                yield _Edit(last := miss.start, True, miss.end, text, values, notes, miss.rule)
            else:
                edited.near_misses.append(miss)

    def _named(self, values: list[str]) -> set[str]:
        """Those that are to be repaired, if they can be."""
        if self._options.repair:
            return set(values)
        unique = list(set(values))
        return set(compress(unique, map(self._repairs.__contains__, self._keys(unique))))

    def _replacement(
        self, value: str, suggestions: tuple[str, ...]
    ) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The values to list, and their notes. The user may go on to edit what a repair gave."""
        if not self._repairs:
            return suggestions, ("repaired",)
        (key,) = self._keys([value])
        written = self._repairs.get(key)
        first, note = (suggestions, "repaired") if written is None else (written, "edited")
        seen, values, waiting = {key}, [], list(reversed(first))
        while waiting:
            (key,) = self._keys([each := waiting.pop()])
            written = self._repairs.get(key, ()) if key not in seen else ()
            if further := own_suggestions(each, self._options) if written is None else written:
                waiting += reversed(further)
                seen.add(key)
                note = "edited" if written else note
            else:
                values.append(each)
        # A near miss that is added as it is has had its look.
        typed = [each for each in values if note == "edited" and each.split() != value.split()]
        is_known = all(map(self._is_address, typed))
        return tuple(values), (note,) if is_known else (note, "unrecognised")

    def _keys(self, values: list[str]) -> list[str]:
        return finder_for(self._options.kind).keys(list(self._listed(values)), self._options)


def _is_address(options: Options, value: str) -> bool:
    """Whether all of a value is one match of its kind, by the widest reading."""
    (chunk, *_) = source_chunks(Source(), [Document(value)], joining=False)
    context = chunk.context.for_kind(options.kind)
    table = finder_for(options.kind).find(context, options.changed(bare=True, any_scheme=True))
    return list(zip(table.starts, table.ends, strict=True)) == [(0, len(context.text))]
