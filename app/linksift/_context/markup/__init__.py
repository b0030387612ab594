"""The links in the source of HTML and Markdown: their targets, their words, and what is loaded.

Only labels and a link audit ask, so an ordinary search never loads this.
"""

import re
from collections.abc import Iterator
from operator import attrgetter

from linksift._context.decoded_text import DecodedText, span_at
from linksift._context.html_syntax import INSIDE_TAG
from linksift._context.markup import html_tags, markdown
from linksift._context.markup.targets import Target

_NAMED_TAG = r"(?:a|area|base|link|meta|img|source)(?=[\s/>])"
_TAG_WITH_ADDRESS = r"[a-z][^\s/<>]*+(?=\s[^<>]*?(?://|src|poster|action|background|data\s*+=))"
# One pass, so that neither language is read inside the other's code, comments and scripts.
# The pattern opens with one class, which is searched for far faster than a choice of branches.
_TOKEN = re.compile(
    rf"""[<`\[](?:
        (?<=<)(?:
            (?P<comment>!--(?:-?>|.*?(?:-->|\Z)))
          | (?P<raw>script|style)(?=[\s>])(?P<opening>{INSIDE_TAG})(?P<code>.*?)(?:</(?P=raw)|\Z)
          | (?P<tag>{_NAMED_TAG}|{_TAG_WITH_ADDRESS})(?P<inside>{INSIDE_TAG})>?
        )
      | (?<=`)(?:(?<![^\s>]`)(?P<fence>``++)(?=[^`\n]*+\n).*?(?:`(?P=fence)|\Z)|[^`\n]{{1,200}}+`)
      | (?<=\[)(?=[^\[\]]{{0,999}}+[\[\]])(?P<bracket>)
    )""",
    re.I | re.S | re.VERBOSE,
)
# The inside of a link or meta tag in which a page names itself.
_NAMES_ITSELF = re.compile(
    r"""\s(?:rel|property|name|itemprop)\s*+=\s*+["']?
    (?:canonical|shortlink|amphtml|(?:og:|twitter:|al:web:)?url)(?![\w:-])""",
    re.I | re.VERBOSE,
)
_SAVED_FROM = re.compile(r"saved from url=\(\d+\)(\S+)|SingleFile\s+url: (\S+)")


class Markup:
    """The markup of one chunk. Its positions are in the decoded text."""

    def __init__(self, decoded: DecodedText, lead: str, next_start: int | None) -> None:
        """``lead`` opens the comment, script or code block in which the chunk starts."""
        self.targets: list[Target] = []  # in order
        self.loaded: list[tuple[int, int]] = []  # scripts, styles, pictures, its own address
        self.addresses: dict[str, str] = {}  # "base", "saved", "canonical": what the page states
        self.lead_for_next = ""
        self._source = lead + decoded.markup
        self._decoded = decoded
        self._shift = len(lead)
        self._next_start = next_start
        self.targets = [
            target._replace(start=self._position(target.start), end=self._position(target.end))
            for target in sorted(self._read(), key=attrgetter("start"))
        ]

    def target_at(self, position: int) -> Target | None:
        """The target that holds a position."""
        return span_at(self.targets, position)

    def is_loaded(self, position: int) -> bool:
        """Whether the address here is one that the page loads or its own, and no link to follow."""
        if span_at(self.loaded, position):
            return True
        target = self.target_at(position)
        return target is not None and target.asset

    def _position(self, in_source: int) -> int:
        return self._decoded.from_markup(max(0, in_source - self._shift))

    def _read(self) -> Iterator[Target]:
        links = markdown.Links(self._source)
        for token in _TOKEN.finditer(self._source):
            if token["bracket"] is not None:
                links.read_at(token.start())
            elif token["tag"] or token["raw"]:
                tag = html_tags.Tag(
                    token, *(("tag", "inside") if token["tag"] else ("raw", "opening"))
                )
                yield from tag.targets()
                if tag.is_loaded() or _names_itself(token):
                    self.loaded.append((self._position(token.start()), self._position(token.end())))
                if stated := tag.stated_address():
                    self.addresses.setdefault(*stated)
            elif token["comment"] and (saved := _SAVED_FROM.search(token[0])):
                self.addresses.setdefault("saved", saved[1] or saved[2])
                self.loaded.append((self._position(token.start()), self._position(token.end())))
            if token["comment"] or token["raw"] or token["fence"]:
                self._carry_over(token)
        yield from links.targets()

    def _carry_over(self, token: re.Match[str]) -> None:
        start, end = map(self._position, token.span())
        if self._next_start is not None and start < self._next_start < end:
            opening = f"<{token['raw']}>" if token["raw"] else f"`{token['fence']}\n"
            self.lead_for_next = "<!-- " if token["comment"] else opening


def _names_itself(token: re.Match[str]) -> bool:
    tag = (token["tag"] or "").lower()
    return tag == "base" or (tag in ("link", "meta") and bool(_NAMES_ITSELF.search(token[0])))
