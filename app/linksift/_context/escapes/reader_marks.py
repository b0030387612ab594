"""What a reader's marks change in the decoded text."""

import re

from linksift._context.decoded_text import DecodedText, split_at, split_within
from linksift._document import LOST, Role

# A Latin letter that no language uses. In place of a lost one, it keeps the address whole.
STAND_IN = "\u02ac"
_LOST_IN_WORD = re.compile(rf"{LOST}(?<!{LOST}{LOST}){LOST}*+(?=[^\W\d]|[@.-]\w)(?!www\.)")


def undo_aliases(copy: DecodedText) -> None:
    """Read each aliased span as what it stands for."""
    aliases = [mark for mark in copy.marks if mark.role is Role.ALIAS]
    parts = split_at(copy.text, ((mark.start, mark.end) for mark in aliases))
    copy.replace(parts, (mark.data for mark in aliases))


def restore_targets(copy: DecodedText) -> None:
    """The text spells a target as one word. The result is the target as its link has it."""
    links = [
        (start, end, link.target)
        for start, end, role, link in copy.marks
        if role is Role.LINK
        and end - start > len(link.target)
        and copy.text[start:end] == link.spelling
    ]
    copy.replace(split_at(copy.text, (link[:2] for link in links)), (link[2] for link in links))


def bridge_damage(copy: DecodedText) -> None:
    """Let finders read across lost bytes, so that they report a whole address and not its end."""
    parts = split_within(copy.text, copy.spans(Role.DAMAGED), _LOST_IN_WORD)
    copy.replace(parts, (STAND_IN * len(lost) for lost in parts[1::2]))


def drop_hidden_targets(copy: DecodedText) -> None:
    """A web link that a reader wrote out must not come between a number and its words."""
    text = copy.text
    spans = [
        (start - text.endswith(" ", 0, start), end)
        for start, end, role, link in copy.marks
        if role is Role.LINK and link.hidden and "//" in link.target
    ]
    copy.replace(split_at(text, spans), [""] * len(spans))
