"""Model-labelled examples, with each expected match marked inside its input.

``⟦…⟧`` marks a match. ``⟦…⟧{a,b}`` gives its notes, and it has no others.
"""

import re

import linksift

_MARK = re.compile(r"⟦(.*?)⟧(?:\{([a-z_,]+)\})?", re.DOTALL)


def unmarked(example):
    return _MARK.sub(r"\1", example)


def mark(text, kind, **options):
    """The text with what linksift finds in it marked."""
    parts, position = [], 0
    for match in linksift.find(text, kind=kind, **options):
        notes = "{" + ",".join(match.notes) + "}" if match.notes else ""
        parts.append(f"{text[position : match.start]}⟦{match.raw}⟧{notes}")
        position = match.end
    return "".join(parts) + text[position:]


def check(example, kind, **options):
    found = mark(unmarked(example), kind, **options)
    assert found == example, f"{options}\nfound    {found!r}\nexpected {example!r}"


def values(text, kind="url", **options):
    return [match.value for match in linksift.find(text, kind=kind, **options)]


def near_misses(text, kind, **options):
    result = linksift.extract(text, kind=kind, **options)
    assert not result.items
    return [(miss.value, miss.reason) for miss in result.unread]
