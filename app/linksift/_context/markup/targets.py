"""What HTML and Markdown both give."""

from collections.abc import Callable
from typing import NamedTuple


class Words(NamedTuple):
    """What a link shows."""

    text: str
    is_picture: bool = False  # the text only describes it


class Target(NamedTuple):
    """An address that markup delimits, which may be relative."""

    start: int
    end: int
    asset: bool = False
    words: Callable[[], Words] = lambda: Words("")  # worked out only for a label
