"""What a reader's marks change in the decoded text."""

import re

from linksift._context.decoded_text import DecodedText, split_at, split_within
from linksift._document import LOST, Role

# A Latin letter that no language uses. In place of a lost one, it keeps the address whole.
STAND_IN = "\u02ac"
_LOST_IN_WORD = re.compile(rf"{LOST}(?<!{LOST}{LOST}){LOST}*+(?=[^\W\d]|[@.-]\w)(?!www\.)")


def undo_aliases(decoded: DecodedText) -> None:
    """Read each aliased span as what it stands for."""
    aliases = [mark for mark in decoded.marks if mark.role is Role.ALIAS]
    parts = split_at(decoded.text, ((mark.start, mark.end) for mark in aliases))
    decoded.replace(parts, (mark.data for mark in aliases))


def restore_targets(decoded: DecodedText) -> None:
    """The text spells a target as one word. The result is the target as its link has it."""
    links = [
        (start, end, link.target)
        for start, end, role, link in decoded.marks
        if role is Role.LINK
        and end - start > len(link.target)
        and decoded.text[start:end] == link.spelling
    ]
    decoded.replace(
        split_at(decoded.text, (link[:2] for link in links)), (link[2] for link in links)
    )


def bridge_damage(decoded: DecodedText) -> None:
    """Let finders read across lost bytes, so that they report a whole address and not its end."""
    parts = split_within(decoded.text, decoded.spans(Role.DAMAGED), _LOST_IN_WORD)
    decoded.replace(parts, (STAND_IN * len(lost) for lost in parts[1::2]))


def drop_hidden_targets(decoded: DecodedText) -> None:
    """A web link that a reader wrote out must not come between a number and its words."""
    text = decoded.text
    spans = [
        (start - text.endswith(" ", 0, start), end)
        for start, end, role, link in decoded.marks
        if role is Role.LINK and link.hidden and "//" in link.target
    ]
    decoded.replace(split_at(text, spans), [""] * len(spans))
