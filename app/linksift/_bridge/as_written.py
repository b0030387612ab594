"""Put back what was written, for results that the defaults have restored or unwrapped."""

import re
from collections.abc import Iterable
from copy import copy
from functools import lru_cache

from linksift._document import Document
from linksift._kinds import Options
from linksift._results.cleaning import AsWritten
from linksift._results.columns import Results
from linksift._results.matches import Matches
from linksift._results.scan import Scanner
from linksift._results.sources import Source, source_chunks
from linksift._results.values import by_key, lister


def is_restored(results: Results, row: int, options: Options) -> bool:
    """Whether a row differs from its original by more than the cleaning that the user chose."""
    value, original = results.values[row], results.original(row)
    return original != value and lister(options.changed(unwrap=False))([original]) != (value,)


class Reverter:
    """Each match of the results that are named gets its own written reading."""

    def __init__(self, options: Options, spellings: Iterable[str]) -> None:
        self._options = options
        self._keys = by_key(spellings, options)
        self._plain = options.changed(decode=False, unwrap=False, doi=False, base=None)
        self._reading = lru_cache(maxsize=1024)(self._read)

    def apply(self, matches: Matches) -> Matches:
        """An edited copy, as a repair makes one."""
        table, options = matches.table, self._options
        rows = [
            row
            for row, key in enumerate(matches.keys)
            if key in self._keys
            and is_restored(matches, row, matches.read_as.get(table.starts[row], options))
        ]
        if not rows:
            return matches
        edited, was, done = copy(table), dict(matches.repaired), 0
        edited.values, edited.starts, edited.ends, edited.rules = [], [], [], {}
        edited.suggestions, edited.near_misses = dict(table.suggestions), matches.near_miss_spans
        for row in rows:
            start = table.starts[row]
            edited.take(table, done, start)
            edited.suggestions.pop(start, None)
            original = matches.original(row)
            # What is found in a defanged address would be a live part of it.
            is_whole = start in table.defanged
            for value in (
                [_one_line(original)] if is_whole else self._reading(original, matches.values[row])
            ):
                edited.add(AsWritten(value), start, table.ends[row])
            was[start], done = matches.values[row], start + 1
        edited.take(table, done, matches.own.stop)
        edited.defanged = table.defanged - was.keys()
        reverted = Matches(edited, options, matches.chunk, matches.own, was)
        reverted.reread = matches.reread
        reverted.pack({})
        return reverted

    def _read(self, original: str, value: str) -> list[str]:
        """What is listed in the original when nothing is undone, or else all of it."""
        scanner = Scanner(self._plain)
        chunks = source_chunks(Source(), [Document(original)], joining=False)
        found = [each for chunk in chunks for each in scanner.scan(chunk).values]
        return found if found and found != [value] else [_one_line(original)]


def _one_line(text: str) -> str:
    return re.sub(r"\s*[\r\n]\s*", " ", text)
