"""A fast path gives what the full reading gives, in the surroundings that the rules are about."""

import random

import pytest

import linksift
from linksift._kinds import OPTIONS, TextOption
from rule_tables import OPENING, ROWS, examples, split, turn_off_fast_paths
from test_properties import addresses_in_context, texts

PLAIN = {
    "url": [
        "https://example.com",
        "http://a.example.de/b?c=1",
        "www.example.org/a",
        "http://a.Then",
    ],
    "email": ["ana@example.com", "7a.b@mail.example.de", "ana@localhost"],
    "domain": ["example.com", "beispiel.de", "user.org", "https://example.de/a", "a@example.de"],
    "phone": ["202-555-0143", "2025550143", "+44 20 7946 0958", "+442079460958", "020 7946 0958"],
    "ip": ["192.168.0.1", "93.184.216.34", "4.5.3.1", "10.2.0.0", "1.2.3.256", "::ffff:1.2.3.4"],
}
TEXT_VALUES = {"region": "GB", "base": "https://example.com/"}


def around_the_rules(kind, rng):
    """Each example with plain addresses as its candidate, then its sides beside any others."""
    own = [
        split(each)
        for of, rule in ROWS
        if of == kind
        for each in (rule.example, rule.counter_example)
    ]
    parts = examples()
    yield from ("".join(each) for each in parts)
    yield from (before + plain + after for before, _, after in own for plain in PLAIN[kind])
    for _ in range(150):
        candidate = rng.choice([*PLAIN[kind], rng.choice(own)[1]])
        yield rng.choice(parts)[0] + candidate + rng.choice(parts)[2]


def assert_agreement(cases, kind, options, monkeypatch):
    quick = [linksift.extract(OPENING + text, kind, **options) for text in cases]
    turn_off_fast_paths(monkeypatch)
    for text, result in zip(cases, quick, strict=True):
        assert linksift.extract(OPENING + text, kind, **options) == result, text
    assert sum(result.total for result in quick) > len(cases) // 10


def each_option(kind):
    """The defaults, each option changed by itself, and all of them changed."""
    changed = {
        each.name: TEXT_VALUES[each.name]
        if isinstance(each, TextOption)
        else not each.defaults[kind]
        for each in OPTIONS
        if kind in each.defaults
    }
    return [{}, *({name: value} for name, value in changed.items()), changed]


@pytest.mark.parametrize(
    ("kind", "options"), [(kind, each) for kind in PLAIN for each in each_option(kind)], ids=str
)
def test_around_every_rule_under_every_option(kind, options, monkeypatch):
    cases = [*around_the_rules(kind, random.Random(str(options)))]
    assert_agreement(cases, kind, options, monkeypatch)


@pytest.mark.parametrize("kind", ["url", "email", "domain"])
def test_on_random_fragments(kind, monkeypatch):
    assert_agreement([*texts(5, 6000), *addresses_in_context(6, 4000)], kind, {}, monkeypatch)


@pytest.mark.parametrize(
    ("text", "kind", "value", "notes"),
    [
        ("See also beispiel.de import duties", "domain", "beispiel.de", ()),
        ("See https://exam.Then we go", "url", "https://exam.Then", ("unknown_tld",)),
    ],
)
def test_both_readings_give_the_right_value(text, kind, value, notes, monkeypatch):
    assert_agreement([text], kind, {}, monkeypatch)
    assert [(each.value, each.notes) for each in linksift.find(text, kind)] == [(value, notes)]
