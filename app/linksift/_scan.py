"""One kind's scan of one text: unescape each piece, find in it, and map the spans back."""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple, Protocol, cast

from linksift._find.hits import Hits
from linksift._find.tables import Tables
from linksift._model import Options
from linksift._unescape import Unescaper, unescaped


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


class Batch(NamedTuple):
    """The matches in one piece, as columns. Spans point into the piece as written."""

    values: list[str]
    originals: list[str]  # the values before the options reshaped them
    starts: list[int]
    ends: list[int]
    notes: dict[int, tuple[str, ...]]
    unread: list[tuple[str, int, str]]  # value, start and reason


def finder_for(kind: str) -> Finder:
    """A kind's module, loaded when first needed."""
    return cast(Finder, import_module(f"linksift._find.{kind}s"))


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
        hits = self._finder.find(copy.text, self._tables, self._options)
        starts, ends = copy.restore(hits.starts, hits.ends)
        originals = hits.values
        if not self._options.decode:
            originals = [piece[start:end] for start, end in zip(starts, ends, strict=True)]
        values = list(map(self._reshape, originals)) if self._reshape else originals

        misses = sorted(hits.unread)
        places, _ = copy.restore([miss[0] for miss in misses], [miss[1] for miss in misses])
        unread = [
            (copy.text[start:end], place, reason)
            for (start, end, reason), place in zip(misses, places, strict=True)
        ]
        return Batch(values, originals, starts, ends, hits.notes, unread)
