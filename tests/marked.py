"""Model-labelled examples, with what is expected marked inside the input.

``⟦…⟧`` marks a match. ``⟦…⟧{a,b}`` gives its notes, and it has no others.
``⟬…⟭{reason}`` marks a near miss, and the example has no others.
"""

import re

import linksift

_MATCH = re.compile(r"⟦(.*?)⟧(?:\{([a-z_,]+)\})?", re.DOTALL)
_NEAR_MISS = re.compile(r"⟬(.*?)⟭\{([a-z_]+)\}", re.DOTALL)


def unmarked(example):
    return _MATCH.sub(r"\1", _NEAR_MISS.sub(r"\1", example))


def mark(text, kind, **options):
    """The text with what linksift finds in it marked."""
    parts, position = [], 0
    for match in linksift.find(text, kind=kind, **options):
        notes = "{" + ",".join(match.notes) + "}" if match.notes else ""
        parts.append(f"{text[position : match.start]}⟦{match.raw}⟧{notes}")
        position = match.end
    return "".join(parts) + text[position:]


def check(example, kind, **options):
    text, expected = unmarked(example), _NEAR_MISS.sub(r"\1", example)
    found = mark(text, kind, **options)
    assert found == expected, f"{options}\nfound    {found!r}\nexpected {expected!r}"
    found, expected = near_misses(text, kind, **options), _NEAR_MISS.findall(example)
    assert found == expected, f"{options} {example!r}\nnear misses {found}\nexpected {expected}"


def values(text, kind="url", **options):
    return [match.value for match in linksift.find(text, kind=kind, **options)]


def suggestions(text, kind, **options):
    """What each flagged result and near miss probably should be, if that is known."""
    result = linksift.extract(text, kind, **options)
    return {
        each.value: each.suggestions for each in (*result.items, *result.unread) if each.suggestions
    }


def near_misses(text, kind, **options):
    return [(miss.value, miss.reason) for miss in linksift.extract(text, kind, **options).unread]
