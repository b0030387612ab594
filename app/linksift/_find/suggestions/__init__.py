"""What a flagged result or a near miss probably should be."""

from collections.abc import Callable

from linksift._find.hits import Hits
from linksift._kinds import Options
from linksift._structure import Structure

Find = Callable[[Structure, Options], Hits]


def add_suggestions(find: Find, structure: Structure, options: Options) -> Hits:
    return find(structure, options)


def value_suggestions(value: str, kind: str) -> tuple[str, ...]:
    return ()
