"""Addresses that are written so that no program follows them: ``hxxp://``, ``[.]``, ``(at)``."""

import re
from collections.abc import Iterator

from linksift._context.decoded_text import DecodedText
from linksift._context.layout import Restoration, Restored, restore
from linksift._context.lines import line_after, line_before
from linksift._context.rare import Rare
from linksift._grammar import SURE_TLDS, TLDS, any_of

_Signs = tuple[Rare | re.Pattern[str], ...]

_REACH = 300
_STAND_IN = r" ?(?:[.@]|(?i:dot|at)|(?<=\[)(?::|://|/)) ?"
_BRACKETED = rf"(?:\[{_STAND_IN}\]|\({_STAND_IN}\)|\{{{_STAND_IN}\}})"
# A quotation may end in "[.]" too, so a space after the mark needs one before it.
_MARK = rf"(?: {_BRACKETED} ?|{_BRACKETED}(?: (?={any_of(SURE_TLDS)}\b))?)(?=[\w/\[])"
_SCHEME = r"\b(?i:h(?:xx|\*\*|__)p(?=s?\[?:)|fxp(?=\[?:))"
_SPELLED = r" (?:dot|DOT|at|AT) "
_EDIT = re.compile(f"{_MARK}|{_SCHEME}|{_SPELLED}")
_WORD = re.compile(rf"(?:{_SCHEME}|\w)(?:{_MARK}| (?:dot|DOT) (?=\w)|[^\s\"<>`|,;])*+")
# Each opens with a literal, which Python finds far faster than a choice.
_SIGNS: _Signs = (
    *(Rare(pair[0], rf"(?=[ .@:/dDaA]){_STAND_IN}\{pair[1]}") for pair in ("[]", "()", "{}")),
    *(re.compile(rf"{x}p(?=s?://)") for x in "xX"),
)
_LIVE_LINK = re.compile(r"(?:https?|ftp)://[\w.:@-]++[/?#]")
# A space is too common to search for.
_SPELLED_SIGNS = (
    *(re.compile(f"{word} (?<= {word} )") for word in ("dot", "DOT", "AT")),
    re.compile(r"at (?<=\w at )(?=[\w-]++\.[a-z])"),
)
# Not "a look at the dot com years". With a real dot, "at" alone needs a sign that it is an address.
_SPELLED_ADDRESS = re.compile(
    r"(?<![\w.+-])[\w.+-]++(?: (?:dot|DOT) \w++)*(?: (?:at|AT) |@)(?!(?:the|a|an|this|my) )"
    r"[\w-]++(?:\.[\w-]++)*(?: (?:dot|DOT) [\w-]++)++"
    r"|(?<![\w.+-])[a-z][\w.+-]*+ AT [a-z][\w-]*+(?:\.[\w-]++)++"
    r"|(?:(?<=<)|(?<=mail: )|(?<=From: )|(?<=^From ))[\w.+-]++ at [\w-]++(?:\.[\w-]++)++"
)
_EMAIL = re.compile(r"[^@/]++@(?:[\w-]++\.)+([A-Za-z]++)(?![\w@-])")


def undo_bracketed(decoded: DecodedText) -> None:
    """Undo the stand-ins in brackets, and schemes such as ``hxxp``."""
    restore(decoded, _disguised(decoded.text, _SIGNS, _WORD))


def undo_spelled_out(decoded: DecodedText) -> None:
    """Undo ``ana at example dot com``."""
    restore(decoded, _disguised(decoded.text, _SPELLED_SIGNS, _SPELLED_ADDRESS))


def _disguised(text: str, signs: _Signs, words: re.Pattern[str]) -> Iterator[Restoration]:
    done = searched = 0
    for at in sorted(found.start() for sign in signs for found in sign.finditer(text)):
        if at < max(done, searched):
            continue
        first = max(done, at - len(line_before(text, at, _REACH)))
        line = text[first:at] + line_after(text, at, _REACH)
        word = next((each for each in words.finditer(line) if each.end() > at - first), None)
        if word and word.start() <= at - first:
            done = first + word.end()
            if restoration := _plain(word[0], first + word.start()):
                yield restoration
        else:
            searched = first + (word.start() if word else min(len(line), at - first + _REACH // 2))


def _plain(word: str, start: int) -> Restoration | None:
    """Words only hide an email address from harvesters. Anything else is defanged."""
    marks = list(_EDIT.finditer(word))
    if not marks or _LIVE_LINK.search(word, 0, marks[0].start()):
        return None
    edits = [(start + mark.start(), start + mark.end(), _meaning(mark)) for mark in marks]
    stand_ins = [mark[0].strip(" []{}()").lower() for mark in marks]
    email = _EMAIL.match(_EDIT.sub(_meaning, word))
    is_email = bool(email and email[1].lower() in TLDS and not email[1].istitle())
    if is_email and set(stand_ins) <= {"at", "dot"}:
        return Restoration(start, start + len(word), edits)
    if not is_email and ("at" in stand_ins or marks[0][0].strip().lower() == "dot"):
        return None
    return Restoration(start, start + len(word), edits, Restored.DEFANGED)


def _meaning(mark: re.Match[str]) -> str:
    inner = mark[0].strip(" []{}()").lower()
    return {"dot": ".", "at": "@", "fxp": "ftp"}.get(inner, "http" if inner[0] == "h" else inner)
