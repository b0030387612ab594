"""Addresses that are written so that no program follows them: ``hxxp://``, ``[.]``, ``(at)``."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from linksift._context.lines import line_after, line_before

_REACH = 1000  # within a chunk's overlap
_SPELLED_REACH = 100
_STAND_IN = r" ?(?:[.@]|(?i:dot|at)|(?<=\[)(?::|://|/)) ?"
_MARK = re.compile(rf" ?[\[({{]{_STAND_IN}[\])}}] ?")
_SCHEME = re.compile(r"(?i)\b(?:h(?:xx|\*\*|__)p(?=s?://)|fxp(?=://))")
_WORD = re.compile(rf"(?:{_MARK.pattern}|[^\s\"<>`|])++")
# Each opens with a literal, which Python finds far faster than a choice.
_SIGNS = (
    *(re.compile(rf"\{pair[0]}{_STAND_IN}\{pair[1]}") for pair in ("[]", "()", "{}")),
    re.compile(r"://(?:(?<=[xX*_][pP]://)|(?<=[xX*_][pP][sS]://))"),
    re.compile("＠"),
)
# "http//", "https:/" and "https:// " are no disguise, but they hide a link as well.
_BROKEN_SCHEME = re.compile(r"http(?!s?://\w)(s?)(?:;?//|:/(?!/)|:// (?=[\w-]++\.\w)|: //)(?=\w)")
_WORD_WITH_BROKEN_SCHEME = re.compile(rf"\b{_BROKEN_SCHEME.pattern}[^\s\"<>`|]++")
# A space is too common to search for.
_SPELLED_SIGNS = (
    *(re.compile(f"{word} (?<= {word} )") for word in ("dot", "DOT", "AT")),
    re.compile(r"at (?<=\w at )(?=[\w-]++\.[a-z])"),
)
# Not "a look at the dot com years". With a real dot, "at" alone needs a sign that it is an address.
_SPELLED = re.compile(
    r"(?<![\w.+-])[\w.+-]++(?: (?:dot|DOT) \w++)*(?: (?:at|AT) |@)(?!(?:the|a|an|this|my) )"
    r"[\w-]++(?:\.[\w-]++)*(?: (?:dot|DOT) [\w-]++)++"
    r"|(?<![\w.+-])[a-z][\w.+-]*+ AT [a-z][\w-]*+(?:\.[\w-]++)++"
    r"|(?:(?<=<)|(?<=mail: )|(?<=From: )|(?<=^From ))[\w.+-]++ at [\w-]++(?:\.[\w-]++)++"
)

Disguise = tuple[re.Pattern[str], re.Pattern[str]]  # a sign, and the word that holds it
DEFANGED = [(sign, _WORD) for sign in _SIGNS]
SPELLED_OUT = [(sign, _SPELLED) for sign in _SPELLED_SIGNS]
BROKEN_SCHEME = _BROKEN_SCHEME, _WORD_WITH_BROKEN_SCHEME


def undisguised(text: str, disguises: Iterable[Disguise]) -> Iterator[tuple[int, int, str, str]]:
    """The span of each word that has a disguise in it, the word without, and the reason's code."""
    signs = {found.start(): word for sign, word in disguises for found in sign.finditer(text)}
    done = 0
    for at in sorted(signs):
        if at < done:
            continue
        reach = _SPELLED_REACH if signs[at] is _SPELLED else _REACH
        first = max(done, at - len(line_before(text, at, reach)))
        line = text[first:at] + line_after(text, at, reach)
        word = next((each for each in signs[at].finditer(line) if each.end() > at - first), None)
        if word and word.start() <= at - first:
            done = first + word.end()
            start, written = _trimmed(first + word.start(), word[0])
            reason = "bad_scheme" if word.re is _WORD_WITH_BROKEN_SCHEME else "defanged"
            yield start, start + len(written), _plain(written), reason
        else:
            done = at


def _trimmed(start: int, word: str) -> tuple[int, str]:
    """Less the marks of the sentence around it."""
    inner = word.lstrip(" ([{'*“‘")
    closers = "".join(
        pair[1] for pair in ("()", "[]") if inner.count(pair[1]) > inner.count(pair[0])
    )
    return start + len(word) - len(inner), inner.rstrip(" .,;:!?'*”’。" + closers)


def _plain(word: str) -> str:
    def mark(found: re.Match[str]) -> str:
        inner = found[0].strip(" []{}()").lower()
        return {"dot": ".", "at": "@"}.get(inner, inner)

    if "＠" in word:
        word = unicodedata.normalize("NFKC", word)
    word = _BROKEN_SCHEME.sub(r"http\1://", word, count=1) if word.startswith("http") else word
    word = re.sub(" (?:dot|DOT|at|AT) ", mark, _MARK.sub(mark, word))
    return _SCHEME.sub(lambda found: "http" if len(found[0]) == 4 else "ftp", word)
