"""The text that HTML shows, with its link targets. Nothing is rendered or loaded.

`html.parser` is not used: it turns `&copy=2` into `©=2`, raises on some of Word's
conditional sections, and takes quadratic time on unclosed tags.
"""

import re

from linksift._companions.entities import decode_entities
from linksift._context.html_syntax import ATTRIBUTE, INLINE, INSIDE_TAG
from linksift._document import Link
from linksift._read.builder import TextBuilder
from linksift._read.html_layout import Layout, OpenElements
from linksift._read.targets import usable_target, written

_TOKEN = re.compile(
    r"<!--(?:-?>|.*?(?:-->|\Z))"
    r"|<(script|style|title|xml|template)(?=[\s>]).*?(?:</\1\s*>|\Z)"
    r"|<[!?][^>]*+>?"
    rf"|<(/?)([a-z][^\s/>]*+)({INSIDE_TAG})>?",
    re.I | re.S,
)
_WANTED_ATTRIBUTE = re.compile(r"(?i:href|style|class|id|value)\s*+=|//|@")
_SPACES = re.compile(r"[ \t\n\r\f]+")
_KEEPS_LINES = re.compile(r"white-space(?:-collapse)?:\s*(?:pre|break-spaces)")
_BLOCK = re.compile(
    r"address|article|aside|blockquote|caption|center|d[dlt]|div|fig.*|footer|form|h[1-6r]|header"
    r"|li|main|nav|[ou]l|option|p|pre|section|summary"
)
_ASSETS = ("src", "background")
_TOOLTIPS = ("title", "alt")
_FIELDS_WITHOUT_TEXT = ("hidden", "password", "checkbox", "radio")


def write_html(html: str, out: TextBuilder, *, attributes: bool = False) -> None:
    """With `attributes`, also write the addresses of pictures and forms, and those in tooltips."""
    writer = _HtmlWriter(out)
    position = 0
    for token in _TOKEN.finditer(html):
        writer.text(html[position : token.start()])
        position = token.end()
        if (token[1] or "").lower() == "style":
            writer.elements.add_style_sheet(token[0].partition(">")[2])
        elif token[3] and token[2]:
            writer.end_tag(token[3].lower())
        elif token[3]:
            values = _attributes(token[4]) if _WANTED_ATTRIBUTE.search(token[4]) else {}
            writer.start_tag(token[3].lower(), values)
            if attributes and ("@" in token[4] or "//" in token[4]):
                _write_addresses(values, out)
    writer.text(html[position:])


class _HtmlWriter:
    def __init__(self, out: TextBuilder) -> None:
        self.elements = OpenElements()
        self._out = out
        self._verbatim, self._verbatim_depth = "", 0  # the element that keeps its white space
        self._after_space = True

    def text(self, text: str) -> None:
        if not self._verbatim_depth:
            text = _SPACES.sub(" ", text)
            text = text.lstrip(" ") if self._after_space else text
        if not text:
            return
        shown = decode_entities(text).replace("\xad", "")
        if self.elements.hidden:
            self._out.add_aside(shown)  # it may be a decoy inside an address
        else:
            self._after_space = text[-1] in " \n"
            self._out.write(shown)

    def start_tag(self, tag: str, attributes: dict[str, str]) -> None:
        if self._verbatim_depth:
            self._verbatim_depth += tag == self._verbatim
        elif tag == "pre" or _KEEPS_LINES.search(attributes.get("style", "")):
            self._verbatim, self._verbatim_depth = tag, 1
        inline = INLINE.fullmatch(tag) is not None
        self._separate(tag, self.elements.open(tag, attributes, inline=inline), closing=False)
        if tag in ("a", "area"):
            self._out.open_link(usable_target(attributes.get("href")))
        if tag == "area":
            self._out.close_link()
        elif tag == "input" and attributes.get("type", "").lower() not in _FIELDS_WITHOUT_TEXT:
            self._out.write(attributes.get("value", ""))
            self._out.gap()

    def end_tag(self, tag: str) -> None:
        if self._verbatim_depth and tag == self._verbatim:
            self._verbatim_depth -= 1
        if tag == "a":
            self._out.close_link()
        self._separate(tag, self.elements.close(tag), closing=True)

    def _separate(self, tag: str, layout: Layout, *, closing: bool) -> None:
        if not INLINE.fullmatch(tag):
            self._after_space |= _write_break(tag, closing, self._out)
        # A button stands in the line, and so do the items of a menu.
        if (layout.apart and not layout.hidden) or tag in ("button", "li"):
            self._out.set_apart()


def _write_addresses(attributes: dict[str, str], out: TextBuilder) -> None:
    for name in (*_ASSETS, "action"):
        if target := usable_target(attributes.get(name)):
            out.add_aside(written(Link(target, "", hidden=True, asset=name in _ASSETS)))
    for name in _TOOLTIPS if "href" not in attributes else ():  # a link's repeat its target
        if "@" in (tooltip := attributes.get(name, "")) or "//" in tooltip:
            out.add_aside(tooltip)


def _write_break(tag: str, closing: bool, out: TextBuilder) -> bool:
    """Separate the words around a tag. Return whether a new line or cell starts."""
    if tag in ("td", "th"):
        out.end_cell() if closing else out.start_cell()
    elif tag == "table":
        out.end_table() if closing else out.start_table()
    elif tag == "tr":
        out.end_row()
    elif tag == "br":
        out.end_line()
    elif _BLOCK.fullmatch(tag):
        out.start_line()
    else:
        out.gap()
        return False
    return True


def _attributes(source: str) -> dict[str, str]:
    found = reversed(ATTRIBUTE.findall(source))  # the first of a name wins
    return {name.lower(): decode_entities("".join(value)) for name, *value in found}
