"""Mark links whose targets are known, wherever a text has them.

A PDF knows its targets but not where they are printed. The page's box knows those of a rich paste,
but its text may have been edited since.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from linksift._document import Document, Link, Role
from linksift._read.compose import Text, joined, marked
from linksift._read.targets import ADDRESS_START, AROUND, written

_ADDRESS = re.compile(rf"(?<![\w.+/-]){ADDRESS_START}\S*+")
_MOST_MARKS_AFTER = 4


class KnownLink(NamedTuple):
    target: str
    words: str = ""
    hidden: bool = False
    shortened: bool = False  # its words are a short form of it, and no address of their own


def with_links(text: str, links: Iterable[KnownLink]) -> Document:
    """The text, with a mark on each word that is one of the targets."""
    known: dict[str, tuple[Document, set[str]]] = {}
    for link in links:
        target = written(Link(link.target, link.words, link.hidden))
        short_forms = known.setdefault(target.text, (target, set()))[1]
        if link.shortened:
            short_forms.add(f"{link.words} ")
    parts: list[Text] = []
    position = 0
    for word in _ADDRESS.finditer(text) if known else ():
        spelling = next((each for each in _less_marks(word[0]) if each in known), None)
        if spelling is not None:
            target, short_forms = known[spelling]
            before = text[position : word.start()]
            short_form = max(filter(before.endswith, short_forms), key=len, default="")
            parts += before.removesuffix(short_form), marked(short_form, Role.ALIAS, ""), target
            position = word.start() + len(spelling)
    return joined([*parts, text[position:]])


def _less_marks(word: str) -> Iterable[str]:
    """A word, and then less each mark that a sentence may have put after it."""
    marks = min(len(word) - len(word.rstrip(AROUND)), _MOST_MARKS_AFTER)
    return (word[: len(word) - count] for count in range(marks + 1))
