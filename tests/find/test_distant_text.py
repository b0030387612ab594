"""Unrelated text, two paragraphs before or after, changes no result."""

import random

import pytest

import linksift
from find import (
    test_domains,
    test_emails,
    test_name_context,
    test_phone_lists,
    test_phones,
    test_urls,
)
from marked import unmarked
from rule_tables import examples

# A link to the same name is related text, and speaks for a name from further away.
TEXTS = [
    text
    for text in [
        *map("".join, examples()),
        *map(unmarked, test_urls.TABLES + test_urls.NOT_TABLES + test_urls.DELIMITED),
        *map(unmarked, test_urls.DOUBTS + test_emails.DOUBTS + test_emails.ADDRESSES),
        *map(unmarked, test_domains.NOT_DOMAINS + test_name_context.EXAMPLES),
        *map(unmarked, test_phones.NUMBERS + test_phones.DOUBTS + test_phones.NOT_NUMBERS),
        *map(unmarked, test_phone_lists.LABELLED + test_phone_lists.UNREAD),
    ]
    if "example.rs" not in text
]
ROUNDS = 3
BETWEEN = [
    "Some words here.",
    "Well, that is all for now.",
    "Notes",
    "One line.\nAnother; no more.",
]


def results(text, kind, options, start, end):
    """What is found in a part of a text, with positions from that part's start."""
    matches = [
        (each.start - start, each.value, each.notes, each.suggestions, each.label)
        for each in linksift.find(text, kind, **options)
        if start <= each.start < end
    ]
    lines = range(text.count("\n", 0, start) + 1, text.count("\n", 0, end) + 2)
    unread = linksift.extract(text, kind, **options).unread
    return matches, {(miss.value, miss.reason) for miss in unread if miss.line in lines}


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        *((kind, {}) for kind in ("url", "email", "domain", "phone")),
        ("phone", {"region": "GB"}),
        ("phone", {"e164": True}),
    ],
    ids=str,
)
def test_text_two_paragraphs_away_changes_nothing(kind, options):
    rng = random.Random(kind)
    telling = [text for text in TEXTS if "\r" not in text]
    own = [text for text in telling if any(results(text, kind, options, 0, len(text)))]
    assert len(own) > 30
    for text in own * ROUNDS:
        between = f"\n\n{rng.choice(BETWEEN)}\n\n"
        above, below = rng.choice(telling) + between, between + rng.choice(telling)
        alone = between + text + between
        expected = results(alone, kind, options, len(between), len(between + text))
        whole = above + text + below
        found = results(whole, kind, options, len(above), len(above + text))
        assert found[0] == expected[0], repr(whole)
        # A near miss is reported once, on its first line.
        others = results(above, kind, options, 0, len(above))[1]
        assert found[1] - others == expected[1] - others, repr(whole)
