"""Mark links whose targets are known, wherever a text has them.

A PDF knows its targets but not where they are printed. The page's box knows those of a rich paste,
but its text may have been edited since.
"""

import re
from collections import deque
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from linksift._document import Document, Link, Role
from linksift._read.compose import Text, joined, marked
from linksift._read.targets import ADDRESS_START, AROUND, written

_ADDRESS = re.compile(rf"(?<![\w.+/-]){ADDRESS_START}\S*+")
_MOST_MARKS_AFTER = 4
_MOST_TRIED = 32  # links to one target, so that time stays linear


class KnownLink(NamedTuple):
    target: str
    words: str = ""
    hidden: bool = False
    shortened: bool = False  # its words are a short form of it, and no address of their own


def with_links(text: str, links: Iterable[KnownLink]) -> Document:
    """The text, with a mark on each word that is one of the targets."""
    known: dict[str, tuple[deque[Link], set[str]]] = {}
    for each in links:
        link = Link(each.target, each.words, each.hidden)
        alike, short_forms = known.setdefault(link.spelling, (deque(), set()))
        alike.append(link)
        if each.shortened:
            short_forms.add(f"{link.words} ")
    parts: list[Text] = []
    position = 0
    for word in _ADDRESS.finditer(text) if known else ():
        spelling = next((each for each in _less_marks(word[0]) if each in known), None)
        if spelling is not None:
            alike, short_forms = known[spelling]
            before = text[position : word.start()]
            target = written(_link_after(before, alike))
            short_form = max(filter(before.endswith, short_forms), key=len, default="")
            parts += before.removesuffix(short_form), marked(short_form, Role.ALIAS, ""), target
            position = word.start() + len(spelling)
    return joined([*parts, text[position:]])


def _link_after(before: str, alike: deque[Link]) -> Link:
    """Of the links to one target, the one whose words stand before it, or else the next in turn."""
    before = before.rstrip()
    near = enumerate(islice(alike, _MOST_TRIED))
    fits = (
        (len(link.words), -at) for at, link in near if link.words and before.endswith(link.words)
    )
    alike.rotate(max(fits, default=(0, 0))[1] - 1)
    return alike[-1]


def _less_marks(word: str) -> Iterable[str]:
    """A word, and then less each mark that a sentence may have put after it."""
    marks = min(len(word) - len(word.rstrip(AROUND)), _MOST_MARKS_AFTER)
    return (word[: len(word) - count] for count in range(marks + 1))
