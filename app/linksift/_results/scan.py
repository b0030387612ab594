"""One kind's scan of one text: unescape each piece, find in it, and map the spans back."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property
from importlib import import_module
from typing import Protocol, cast

from linksift._find.hits import Hits
from linksift._kinds import Options
from linksift._structure.escapes import Unescaper, unescaped
from linksift._structure.tables import Tables
from linksift._structure.working_copy import WorkingCopy


class Finder(Protocol):
    """What the module of each kind provides."""

    def find(self, text: str, tables: Tables, options: Options) -> Hits:
        """The matches in a working copy."""

    def reshaper(self, options: Options) -> Callable[[str], str] | None:
        """What the options do to a value, if anything."""

    def keys(self, values: list[str], options: Options) -> list[str]:
        """For each value, what its repeats have in common."""

    def notes(self, value: str, options: Options) -> list[str]:
        """The doubts that a value raises by itself."""


class Batch:
    """The matches in one piece. Their places in the piece as written are worked out on demand."""

    def __init__(self, piece: str, copy: WorkingCopy, hits: Hits) -> None:
        self.piece = piece
        self.values = hits.values
        self.originals = hits.values  # the values before the options reshaped them
        # By the match's place among the values.
        self.notes = {bisect_left(hits.starts, at): own for at, own in hits.notes.items() if own}
        self._copy = copy
        self._hits = hits

    @cached_property
    def spans(self) -> tuple[list[int], list[int]]:
        """The starts and the ends of the matches."""
        return self._copy.restore(self._hits.starts, self._hits.ends)

    def unread(self) -> list[tuple[str, int, str]]:
        """The value, start and reason of each near miss."""
        misses = sorted(self._hits.unread)
        places, _ = self._copy.restore([miss[0] for miss in misses], [miss[1] for miss in misses])
        return [
            (self._copy.text[start:end], place, reason)
            for (start, end, reason), place in zip(misses, places, strict=True)
        ]


def finder_for(kind: str) -> Finder:
    """A kind's module, loaded when first needed."""
    return cast(Finder, import_module(f"linksift._find.{kind}"))


def value_notes(value: str, options: Options) -> list[str]:
    """The doubts that a listed value raises by itself."""
    return finder_for(options.kind).notes(value if options.decode else unescaped(value), options)


class Scanner:
    """Scans the pieces of one text, in order."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._finder = finder_for(options.kind)
        self._reshape = self._finder.reshaper(options)
        self._unescaper = Unescaper(joining=options.decode, contact_links=options.kind != "url")
        self._tables = Tables()

    def scan(self, piece: str) -> Batch:
        """The matches in the next piece."""
        copy = self._unescaper.copy(piece)
        self._tables.begin(copy.text)
        batch = Batch(piece, copy, self._finder.find(copy.text, self._tables, self._options))
        if not self._options.decode:
            spans = zip(*batch.spans, strict=True)
            batch.values = batch.originals = [piece[start:end] for start, end in spans]
        if self._reshape:
            batch.values = list(map(self._reshape, batch.originals))
        return batch
