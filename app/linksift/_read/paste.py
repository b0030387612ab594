"""A rich paste: the browser's own text, with the targets that its HTML hides written into it."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

from linksift._document import MAX_TEXT, Document, Link, ReadError, Role
from linksift._read.builder import ShowLink, TextBuilder
from linksift._read.compose import Text, marked, stripped, text_of
from linksift._read.html_text import write_html
from linksift._read.known_links import KnownLink
from linksift._read.reading import Reading, TooLarge, Unreadable
from linksift._read.targets import Shown, address_key, how_shown, show_link, spelled_out

_NO_WORDS = "\ufffc"  # keeps the place of a link around a picture
_SEAM = "\x1f"  # white space that only a style makes, and that browsers do not copy
_CONTEXT = 24  # characters that tell one "here" from another
_DRIFT = 2000  # how far the browser's text may have run ahead of ours, or behind
_UNCOMPARED = re.compile(rf"[\s\xad{_NO_WORDS}]++")
_COMPARED = re.compile(rf"[^\s\xad{_NO_WORDS}]++")
_IN_WORD = re.compile(r"(?<=[A-Za-z0-9])\w")
_WORD_GOES_ON = re.compile(r"[./@_-]?[A-Za-z0-9]")
_AMERICAN = re.compile(r"\(?\d{3}[)./-] ?\d{3}[ .-]\d{4}")  # found with no region
_REST_OF_WORD = re.compile(r"\S*+")
_AT_SEAM = re.compile(rf"(?<!\S)\S++(?=[^\S{_SEAM}]*+{_SEAM}\s*+(\S++))")
_MAY_BE_ADDRESS = re.compile(r"[@\d]|\w\.\w")
# The two words at a seam, if they are parts of one address or single letters.
_ONE_WORD = re.compile(r"(?:[@=?&_-]|://) | [@./?_-]|\. [a-z]|\A. .\Z")

T = TypeVar("T")


class Paste(NamedTuple):
    """The text for the box, and the links in it."""

    text: str
    links: list[KnownLink]
    hidden_links: int


def read_rich_paste(html: str, plain: str) -> Paste:
    """The clipboard's plain version is kept whole, so that it never gives less than by itself.

    >>> read_rich_paste('See <a href="https://example.com/">our shop</a>', "See our shop").text
    'See our shop https://example.com/'
    """
    if not plain.strip():
        text, marks, *_ = stripped(_rendered(html, show_link), " \n")
        found = (mark.data for mark in marks if mark.role is Role.LINK)
        links = [KnownLink(link.target, link.words, link.hidden) for link in found]
        return Paste(text, links, sum(link.hidden for link in links))
    rendered = _rendered(html, _words_alone, _SEAM)
    plain = _with_insertions(plain, [(at, " ") for at in _lost_gaps(rendered, plain)])
    visible, plain_end = spelled_out(plain), len(plain.rstrip())
    insertions: list[tuple[int, str]] = []
    links, hidden = [], 0
    spans = ((start, end, link) for start, end, role, link in rendered.marks if role is Role.LINK)
    for start, end, link in _placed(spans, rendered.text, plain):
        if start is None:
            # An address bar gives the address as the text, and the title as the words.
            if address_key(link.target) not in visible:
                links.append(KnownLink(link.target, link.words, hidden=True))
                insertions.append((plain_end, f"\n{link.spelling}"))
                hidden += 1
            continue
        shown = Shown.NOT_AT_ALL if _is_glued(plain, start, end) else _how_shown(link)
        if shown in (Shown.EXACTLY, Shown.AS_TYPED):
            links.append(KnownLink(link.target, link.words))
            continue
        shortened = shown is not Shown.NOT_AT_ALL
        links.append(KnownLink(link.target, plain[start:end], hidden=True, shortened=shortened))
        insertions.append(_insertion(plain, end, link.spelling, at_once=shortened))
        hidden += shown is not Shown.NATIONALLY
    return Paste(_with_insertions(plain, insertions), links, hidden)


def _lost_gaps(rendered: Document, plain: str) -> Iterator[int]:
    """Where the browser has glued an address to a badge, a button or a floated item beside it."""
    seams = (
        (*word.span(), word[1])
        for word in (_AT_SEAM.finditer(rendered.text) if _SEAM in rendered.text else ())
        if _MAY_BE_ADDRESS.search(pair := f"{word[0]} {word[1]}") and not _ONE_WORD.search(pair)
    )
    for start, end, following in _placed(seams, rendered.text, plain):
        if start is not None and plain[end : end + 1].lower() == following[0].lower():
            yield end


def _how_shown(link: Link) -> Shown:
    """Words give way to their target only where they would give less or worse by themselves."""
    shown = how_shown(link.words, link.target)
    if shown is Shown.EXACTLY and link.spelling != link.target:
        return Shown.SHORTENED  # they end at its first space
    if shown is Shown.NATIONALLY and ":+1" in link.target and _AMERICAN.fullmatch(link.words):
        return Shown.AS_TYPED
    whole = "…" not in link.words and "..." not in link.words
    if shown is Shown.SHORTENED and whole and address_key(link.words) != address_key(link.target):
        return Shown.NOT_AT_ALL  # example.com is another domain than www.example.com
    return shown


def _rendered(html: str, show: ShowLink, seam: str = "") -> Document:
    reading = Reading("The pasted text")
    out = TextBuilder(reading, show, seam)
    try:
        if len(html) > MAX_TEXT:
            raise TooLarge
        write_html(html, out)
        return out.finish()
    except Unreadable as cause:
        raise ReadError(reading.describe(cause.code, **cause.values)) from None


def _words_alone(words: Text, target: str) -> tuple[Document, bool]:
    text = text_of(words)
    parts = text.strip()
    if _SEAM in parts and address_key(whole := parts.replace(_SEAM, "")) == address_key(target):
        text = text.replace(parts, whole)  # the target itself, styled in parts
    link = Link(target, text.replace(_SEAM, " ").strip())
    return marked(text if link.words else text + _NO_WORDS, Role.LINK, link), False


def _placed(
    spans: Iterable[tuple[int, int, T]], ours: str, plain: str
) -> Iterator[tuple[int | None, int, T]]:
    """Where spans of our text are in the browser's. The start is None for one that is not."""
    theirs, positions = _squeezed(plain), _Positions(plain)
    context = ""
    ours_done = done = expected = 0
    for start, end, data in spans:
        words, passed = _squeezed(ours[start:end]), _squeezed(ours[ours_done:end])
        context = (context + passed)[-max(_CONTEXT, len(words)) :]
        ours_done, expected = end, expected + len(passed)
        found = None
        for wanted in filter(None, (context, words)) if context else ("",):
            low = max(0, max(done + len(words), expected - _DRIFT) - len(wanted))
            found = _nearest_end(theirs, wanted, low, expected)
            if found is not None:
                break
        if found is None:
            yield None, 0, data
        else:
            first = positions.start_of(found - len(words)) if words else None
            last = positions.end_of(found)
            done = expected = found
            yield last if first is None else first, last, data


def _nearest_end(text: str, wanted: str, low: int, expected: int) -> int | None:
    """The end of the occurrence that ends nearest to where it is expected."""
    later = text.find(wanted, max(low, expected - len(wanted)), expected + _DRIFT)
    ends = [at + len(wanted) for at in (later, text.rfind(wanted, low, expected)) if at >= 0]
    return min(ends, key=lambda end: abs(end - expected), default=None)


def _squeezed(text: str) -> str:
    """Style sheets change spacing and letter case, so neither is compared."""
    squeezed = _UNCOMPARED.sub("", text)
    lowered = squeezed.replace("İ", "i").lower().replace("ς", "σ")
    return lowered if len(lowered) == len(squeezed) else squeezed


class _Positions:
    """Maps rising positions in a squeezed text back to the text."""

    def __init__(self, text: str) -> None:
        self._words = _COMPARED.finditer(text)
        self._word_end = self._count = 0

    def end_of(self, count: int) -> int:
        """Where the first ``count`` characters end."""
        while self._count < count:
            word = next(self._words)
            self._word_end, self._count = word.end(), self._count + len(word[0])
        return self._word_end - (self._count - count)

    def start_of(self, index: int) -> int:
        return self.end_of(index + 1) - 1


def _is_glued(text: str, start: int, end: int) -> bool:
    """Whether a link's words are only a part of a word, so that they are not found as they are."""
    return start < end and bool(_WORD_GOES_ON.match(text, end) or _IN_WORD.match(text, start))


def _insertion(plain: str, end: int, target: str, *, at_once: bool) -> tuple[int, str]:
    """A target follows its words. It never goes inside a word, which may be an address."""
    if not at_once and end:
        rest = _REST_OF_WORD.match(plain, end, end + _DRIFT)
        end = rest.end() if rest else end
    after = " " if plain[end : end + 1].strip() else ""
    return end, f"{' ' if end else ''}{target}{after}"


def _with_insertions(text: str, insertions: list[tuple[int, str]]) -> str:
    parts: list[str] = []
    position = 0
    previous = None
    for insertion in sorted(insertions, key=lambda each: each[0]):
        if insertion != previous:
            parts += text[position : insertion[0]], insertion[1]
        position, previous = insertion[0], insertion
    return "".join([*parts, text[position:]])
