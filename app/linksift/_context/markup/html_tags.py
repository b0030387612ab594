"""The addresses in one tag of HTML, and the words of a link."""

import re
from collections.abc import Iterator
from functools import partial
from html import unescape

from linksift._context.html_syntax import ATTRIBUTE, INLINE, INSIDE_TAG
from linksift._context.markup.targets import Target, Words
from linksift._grammar import words

_LOADING_TAGS = words(
    "audio embed frame iframe image img input object script source style track use video"
)
# The link types of HTML, section 4.6.7, that are external resources, and Apple's icons.
_LOADING_REL = re.compile(r"stylesheet|icon|image|manifest|pre(?:load|fetch|connect|render)", re.I)
_LOADED_META = re.compile(r"image|logo|thumbnail|video|audio|player", re.I)
_LOADING_ATTRIBUTE = re.compile(r"(?:data-[\w-]*?)?(?:src|srcset)|poster|background")
# The other attributes that hold an address, and their tags.
_TAGS_OF = {"href": ("a", "area", "link"), "action": ("form",), "data": ("object",)}
_CANDIDATE = re.compile(r"([^\s,](?:\S*[^\s,])?)(?:\s[^,]*+)?")  # of a srcset, with its size
_END_OF_LINK = re.compile(r"<(/?)a(?=[\s>])", re.I)
_INNER_TAG = re.compile(
    rf"<!--.*?(?:-->|\Z)|<(script|style|title)\b.*?(?:</\1>|\Z)|</?([a-z][^\s/>]*+){INSIDE_TAG}>?",
    re.I | re.S,
)
_DESCRIPTION = re.compile(
    r"""\s(?:alt|aria-label)\s*+=\s*+(?:"([^"]++)"|'([^']++)')|<title\b[^<>]*+>([^<]++)""", re.I
)


class Tag:
    """An opening tag, given the groups of a match that hold its name and the rest."""

    def __init__(self, token: re.Match[str], name: str, inside: str) -> None:
        self._token = token
        self._name = token[name].lower()
        found = list(ATTRIBUTE.finditer(token.string, *token.span(inside)))
        # The first of a name wins.
        self._spans = {
            each[1].lower(): each.span(last)
            for each in reversed(found)
            if (last := each.lastindex or 1) > 1
        }

    def targets(self) -> Iterator[Target]:
        source = self._token.string
        for name, (start, end) in self._spans.items():
            if _LOADING_ATTRIBUTE.fullmatch(name):
                if name.endswith("srcset"):
                    candidates = _CANDIDATE.finditer(source, start, end)
                    yield from (Target(*each.span(1), asset=True) for each in candidates)
                else:
                    yield Target(start, end, asset=True)
            elif self._name in _TAGS_OF.get(name, ()):
                shows = self._name in ("a", "area")
                yield (
                    Target(start, end, False, partial(_words, self._token))
                    if shows
                    else Target(start, end)
                )

    def is_loaded(self) -> bool:
        """Whether every address in it is one that the page loads."""
        if self._name == "link":
            return _LOADING_REL.search(self._value("rel")) is not None
        if self._name == "meta":
            about = self._value("property") + self._value("name") + self._value("itemprop")
            return _LOADED_META.search(about) is not None
        return self._name in _LOADING_TAGS

    def stated_address(self) -> tuple[str, str] | None:
        """The page's base or its canonical address, if this tag gives one."""
        is_canonical = self._name == "link" and self._value("rel").lower() == "canonical"
        if (is_canonical or self._name == "base") and (address := self._value("href")):
            return "canonical" if is_canonical else "base", address.replace("&amp;", "&")
        return None

    def _value(self, name: str) -> str:
        return self._token.string[slice(*self._spans.get(name, (0, 0)))].strip()


def shown_text(source: str) -> str:
    """The words that a part of HTML shows, on one line."""
    if "<" in source:
        source = _INNER_TAG.sub(lambda tag: "" if _is_inside_word(tag[2]) else " ", source)
    return " ".join(unescape(source).replace("\xad", "").split())


def _is_inside_word(tag: str | None) -> bool:
    return tag is None or bool(INLINE.fullmatch(tag := tag.lower())) or tag in ("sub", "sup")


def _words(opening: re.Match[str]) -> Words:
    source, start = opening.string, opening.end()
    end = _END_OF_LINK.search(source, start) if opening["tag"].lower() == "a" else None
    content = source[start : end.start()] if end and end[1] else ""
    if text := shown_text(content):
        return Words(text)
    described = _DESCRIPTION.search(opening[0] + content)
    return Words(shown_text("".join(described.groups(""))) if described else "", is_picture=True)
