"""Markdown's links and pictures (CommonMark, sections 4.7, 6.3 and 6.4)."""

import re
from collections.abc import Iterator
from functools import partial

from linksift._context.markup.html_tags import shown_text
from linksift._context.markup.targets import Target, Words

_WORDS = r"(?P<words>(?>(?:[^\[\]\n]{1,999}+|\n(?!\s*\n)|\[[^\[\]]{0,999}+\]){0,20}))"
_DESTINATION = (
    r"(?:<(?P<angled>[^<>\n]*+)>|(?P<plain>(?>(?:[^\s()]{1,9999}+|\([^\s()]{0,999}+\))+)))"
)
_LINK = re.compile(
    rf"""\[{_WORDS}\](?:
        \([ ]*+{_DESTINATION}(?=[ ]*+\)|\s++["'(])
      | :[ ]*+(?:\r?\n[ ]*+)?<?(?P<defined>[^\s<>]++)>?(?=[ ]*+(?:["'(\r\n]|\Z))
      | \[(?P<reference>[^\[\]]{{0,999}}+)\]
    )?""",
    re.VERBOSE,
)
# Programs and patterns have brackets too: "handlers[name](event)", "[a-z](x|y)", "[INFO]: done".
_IN_PROGRAM = re.compile(r"[A-Za-z0-9)\]\\]")
_LIKE_A_PATH = re.compile(r"\#|[^|]*?\w(?:/|\.[A-Za-z]|:)|\.{0,2}/")
_NAME = re.compile(r"[\w-]++")
_PLAIN_WORDS = re.compile(r"[`\w][`\w ]{2,}")
_PICTURE = re.compile(r"!\[([^\[\]]*+)\](?:\([^()]*+\)|\[[^\[\]]*+\])?")
# Code keeps its marks. Elsewhere an escape loses its backslash, and emphasis goes.
_INLINE_MARKS = re.compile(
    r"`++([^`]++)`++|\\([!-/:-@\[-`{-~])|(\*{1,3}|~~|(?<!\w)_{1,3})(?=\S)(.+?)(?<=\S)\3(?!\w)"
)


class Links:
    """The links of one text. A reference may stand before or after its definition."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._inline: list[Target] = []
        self._definitions: list[tuple[str, tuple[int, int]]] = []
        self._references: dict[str, tuple[str, bool]] = {}  # its words, and if it is a picture

    def read_at(self, start: int) -> None:
        """Read what an opening bracket starts."""
        source = self._source
        if not (link := _LINK.match(source, start)):
            return
        words, is_picture = link["words"], source.endswith("!", 0, start)
        if link["defined"]:
            opens_line = source[max(0, start - 4) : start].rstrip(" >")[-1:] in ("", "\n", "\r")
            if opens_line and _LIKE_A_PATH.match(link["defined"]) and not words.startswith("^"):
                self._definitions.append((_name(words), link.span("defined")))
        elif (group := link.lastgroup) in ("angled", "plain"):
            in_program = _IN_PROGRAM.fullmatch(source, max(0, start - 1), start) or source.endswith(
                "?.", 0, start
            )
            is_sure = "://" in link[group]
            is_page = _NAME.fullmatch(link[group]) and _PLAIN_WORDS.fullmatch(words)  # or a folder
            if is_sure or (not in_program and (_LIKE_A_PATH.match(link[group]) or is_page)):
                self._inline.append(_target(link.span(group), words, is_picture))
        else:
            self._references.setdefault(_name(link["reference"] or words), (words, is_picture))

    def targets(self) -> Iterator[Target]:
        yield from self._inline
        for name, span in self._definitions:
            yield _target(span, *self._references.get(name, ("", False)))


def words_of(written: str) -> Words:
    """What a link shows, given all that stands between its brackets."""
    if text := _plain(_PICTURE.sub("", written)):
        return Words(text)
    return Words(_plain(_PICTURE.sub(r"\1", written)), is_picture=True)


def _target(span: tuple[int, int], words: str, is_picture: bool) -> Target:
    return (
        Target(*span, asset=True) if is_picture else Target(*span, False, partial(words_of, words))
    )


def _name(reference: str) -> str:
    return " ".join(reference.casefold().split())


def _plain(written: str) -> str:
    return shown_text(_INLINE_MARKS.sub(_unmarked, written))


def _unmarked(marked: re.Match[str]) -> str:
    if literal := marked[1] or marked[2]:
        return literal.replace("&", "&amp;").replace("<", "&lt;")
    return _INLINE_MARKS.sub(_unmarked, marked[4])
