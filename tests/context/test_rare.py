import random
import re

import pytest

from linksift._context.rare import Rare


@pytest.mark.parametrize(
    ("sign", "rest"),
    [("\\", r"\\?a"), ("^", r"(?<=a.)(?P<x>b)(?P=x)"), ("[", r"[^\[\]]*+\]"), ("’", "")],
)
def test_it_finds_what_the_plain_pattern_does(sign, rest):
    chance = random.Random(1)
    rare, plain = Rare(sign, rest), re.compile(re.escape(sign) + rest)
    texts = ["".join(chance.choices(f"{sign}ab]\n", k=chance.randrange(30))) for _ in range(500)]
    texts.append(f"{sign}c" * 1200 + f"a{sign}bb]{sign}a")  # more than are passed in one step
    expected = [[(each.span(), each.groups()) for each in plain.finditer(text)] for text in texts]
    assert expected[-1]
    assert [[(each.span(), each.groups()) for each in rare.finditer(t)] for t in texts] == expected
