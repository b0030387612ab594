"""Character classes, and runs of them in either direction."""

import re
from functools import cache, cached_property

from linksift._context.lines import before
from linksift._data import characters as table


def _ranges(listing: str) -> list[tuple[int, int]]:
    parts = (word.partition("-") for word in listing.split())
    return [(int(first, 16), int(last or first, 16)) for first, _, last in parts]


def _members(listing: str) -> str:
    return "".join(chr(at) for first, last in _ranges(listing) for at in range(first, last + 1))


def class_body(listing: str) -> str:
    """A generated class, as the inside of a regular expression's brackets."""
    return "".join(f"{chr(first)}-{chr(last)}" for first, last in _ranges(listing))


ALNUM = "A-Za-z0-9"
HAN = r"\u4e00-\u9fff"
INVISIBLE = _members(table.INVISIBLE)
SENTENCE_MARKS = ".,;:!?'" + _members(table.SOFT)
STOPS = frozenset(_members(table.STOP) + '"<>`\\\x7f' + "".join(map(chr, range(0x21))))
# The commonest stops, for the patterns that take ordinary addresses in one step.
COMMON_STOPS = r'\x00-\x20"<>`\xa0«»“”。，、；：！？（）「」《》【】'
CLOSER_OF = {"(": ")", "[": "]", "{": "}"} | {
    chr(opener): chr(closer) for opener, closer in _ranges(table.BRACKETS)
}
_GLUED_PREPOSITION = re.compile(r"[\u0590-\u06ff]++-?(?=[A-Za-z])")  # Hebrew and Arabic


class Run:
    """A run of some ASCII characters and a generated class.

    The class is large and slow to compile, so it waits until a text needs it.
    """

    def __init__(self, ascii_body: str, listing: str) -> None:
        self._ascii_body = ascii_body
        self._listing = listing
        self._narrow = re.compile(f"[{ascii_body}]*+")

    @cached_property
    def _wide(self) -> re.Pattern[str]:
        return re.compile(f"[{self._ascii_body}{class_body(self._listing)}]*+")

    def end(self, text: str, position: int) -> int:
        """Where the run that starts at ``position`` ends."""
        found = self._narrow.match(text, position)
        end = found.end() if found else position
        following = text[end : end + 1]
        if following > "\x7f" and following not in STOPS:
            return skip(self._wide, text, end)
        return end

    def start(self, text: str, position: int, floor: int = 0) -> int:
        """Where the run that ends at ``position`` starts, not before ``floor``."""
        # Patterns only read forwards, so read reversed windows.
        while position > floor:
            window = text[max(floor, position - 80) : position][::-1]
            length = self.end(window, 0)
            position -= length
            if length < len(window):
                break
        return position


def skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    """The end of the pattern's match at ``position``, or ``position`` when there is none."""
    found = pattern.match(text, position)
    return found.end() if found else position


@cache
def unspaced() -> re.Pattern[str]:
    """Matches a run of letters from scripts that are written without spaces."""
    return re.compile(f"[{class_body(table.UNSPACED)}]+")


def is_unspaced(character: str) -> bool:
    """Whether a character belongs to a script that is written without spaces."""
    return character >= "\u0e00" and unspaced().match(character) is not None


def is_word(character: str) -> bool:
    """Whether a letter or digit here would be part of the same word as the ASCII beside it."""
    return character.isalnum() and not is_unspaced(character)


def after_unspaced(word: str) -> int:
    """Where an address starts in a word that may open with a sentence: ``请联系li`` gives 3."""
    if word.isascii():
        return 0
    if preposition := _GLUED_PREPOSITION.match(word):
        return preposition.end()
    last = max((found.end() for found in unspaced().finditer(word)), default=0)
    rest = word[last:].lstrip(INVISIBLE)
    return len(word) - len(rest) if rest[:1].isascii() and rest[:1].isalnum() else 0


def may_open_with_sentence(text: str, start: int) -> bool:
    """Whether an address starts with more unspaced letters than a name has, and unmarked."""
    if not is_unspaced(text[start]) or " " <= before(text, start) <= "~":
        return False
    return skip(unspaced(), text[start : start + 5], 0) == 5
