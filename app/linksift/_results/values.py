"""What can be said of a value alone: its spelling in the list, its key, its notes."""

from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Protocol, cast

from linksift._context import Context
from linksift._context.escapes import unescaped
from linksift._kinds import KINDS, Options
from linksift._matches import MatchTable
from linksift._results.cleaning import cleaner
from linksift._results.defanging import is_defanged, live

if TYPE_CHECKING:
    from linksift._find.suggestions import Suggester


class Finder(Protocol):
    """What the package of each kind provides."""

    def find(self, context: Context, options: Options) -> MatchTable:
        """The matches in a decoded text."""

    def keys(self, values: list[str], options: Options) -> list[str]:
        """For each value, what its repeats have in common."""

    def notes(self, value: str, options: Options) -> list[str]:
        """The notes that a value raises by itself."""


@cache
def finder_for(kind: str) -> Finder:
    """A kind's package, loaded when first needed."""
    return cast(Finder, import_module(f"linksift._find.{kind}"))


def suggester_for(options: Options) -> "Suggester":
    """Loaded when there is a note, which keeps the way to a first count short."""
    from linksift._find.suggestions import Suggester

    return Suggester(finder_for(options.kind).find, options)


def as_decoded(value: str, options: Options) -> str:
    """A listed value made live, and with its escapes undone also when ``decode`` is off."""
    return live(value) if options.decode else unescaped(value, options.kind).text


def noter(options: Options) -> Callable[[str, Options], list[str]]:
    """The function that gives the notes that a listed value raises by itself."""
    notes = finder_for(options.kind).notes

    def noted(value: str, read: Options) -> list[str]:
        if is_defanged(value):
            return [*notes(as_decoded(value, read), read), "defanged"]
        return notes(value if read.decode else as_decoded(value, read), read)

    return noted


def suggested(value: str, given: tuple[str, ...], options: Options) -> tuple[str, ...]:
    """What a listed value probably should be: by its surroundings, or else by itself."""
    return given or own_suggestions(as_decoded(value, options), options)


def own_suggestions(value: str, options: Options) -> tuple[str, ...]:
    """Only a value that is flagged has any, so that nothing plain is ever repaired."""
    from linksift._find.suggestions import suggested_value

    suggestion = suggested_value(value, options.kind)
    is_flagged = suggestion != value and finder_for(options.kind).notes(value, options)
    return (suggestion,) if suggestion and is_flagged else ()


def by_key(spellings: Iterable[str], options: Options) -> dict[str, list[str]]:
    """Each spelling, under the keys that these options may count it by."""
    finder, listed = finder_for(options.kind), lister(options)
    found: dict[str, list[str]] = {}
    for spelling in spellings:
        decoded = unescaped(spelling, options.kind).text or spelling
        as_it_is = spelling.lower() if KINDS[options.kind].lower_case else spelling
        for key in set(finder.keys([as_it_is, *listed([spelling, decoded])], options)):
            found.setdefault(key, []).append(spelling)
    return found


def lister(options: Options) -> Callable[[Iterable[str]], tuple[str, ...]]:
    """The function that spells decoded values as these options list them."""
    clean = cleaner(options) or str
    if KINDS[options.kind].lower_case:
        return lambda values: tuple(clean(value).lower() for value in values)
    return lambda values: tuple(map(clean, values))
