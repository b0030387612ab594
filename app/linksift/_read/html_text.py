"""The text that HTML shows, with its link targets. Nothing is rendered or loaded.

`html.parser` is not used: it turns `&copy=2` into `©=2`, raises on some of Word's
conditional sections, and takes quadratic time on unclosed tags.
"""

import re

from linksift._companions.entities import decode_entities
from linksift._read.builder import TextBuilder
from linksift._read.targets import usable_target

_TOKEN = re.compile(
    r"<!--(?:-?>|.*?(?:-->|\Z))"
    r"|<(script|style|title|xml|template)(?=[\s>]).*?(?:</\1\s*>|\Z)"
    r"|<[!?][^>]*+>?"
    r"""|<(/?)([a-z][^\s/>]*+)((?>(?:[^>=]++|=\s*+(?:"[^"]*+"?|'[^']*+'?)?)*))>?""",
    re.I | re.S,
)
_ATTRIBUTE = re.compile(r"""([^\s=/]++)(?:\s*+=\s*+(?:"([^"]*+)"?|'([^']*+)'?|(\S*+)))?""")
_SPACES = re.compile(r"[ \t\n\r\f]+")
_KEEPS_LINES = re.compile(r"white-space(?:-collapse)?:\s*(?:pre|break-spaces)")
# Only these may change the look in the middle of a word. Any other tag parts words.
_INLINE = re.compile(
    r"a|abbr|b|bd[io]|big|cite|code|em|font|i|ins|kbd|mark|nobr|s|samp|small|span|strike|strong"
    r"|tt|u|var|wbr"
)
_BLOCK = re.compile(
    r"address|article|aside|blockquote|caption|center|d[dlt]|div|fig.*|footer|form|h[1-6r]|header"
    r"|li|main|nav|[ou]l|option|p|pre|section|summary"
)
_OTHER_ADDRESSES = ("src", "background", "action", "title", "alt")


def write_html(html: str, out: TextBuilder, *, attributes: bool = False) -> None:
    """With `attributes`, also write the addresses of pictures and those in tooltips."""
    position = 0
    verbatim, verbatim_depth = "", 0  # the element that keeps its white space
    after_space = True

    def write_text(text: str) -> None:
        nonlocal after_space
        if not verbatim_depth:
            text = _SPACES.sub(" ", text)
            text = text.lstrip(" ") if after_space else text
        if text:
            after_space = text[-1] in " \n"
            out.write(decode_entities(text).replace("\xad", ""))

    for token in _TOKEN.finditer(html):
        write_text(html[position : token.start()])
        position = token.end()
        if not token[3]:
            continue
        closing, tag, rest = bool(token[2]), token[3].lower(), token[4]
        if verbatim_depth and tag == verbatim:
            verbatim_depth += -1 if closing else 1
        elif not (verbatim_depth or closing) and (tag == "pre" or _KEEPS_LINES.search(rest)):
            verbatim, verbatim_depth = tag, 1
        if tag in ("a", "area") and not closing:
            out.open_link(_attributes(rest).get("href"))
        if tag == "area" or (tag == "a" and closing):
            out.close_link()
        elif not _INLINE.fullmatch(tag):
            after_space = _write_break(tag, closing, out) or after_space
        if attributes and ("@" in rest or "//" in rest):
            values = _attributes(rest)
            for name in _OTHER_ADDRESSES:
                value = values.get(name, "")
                if name in ("title", "alt"):  # on a link they mostly repeat its target
                    if "href" not in values and ("@" in value or "//" in value):
                        out.add_aside(value)
                else:
                    out.add_aside(usable_target(value) or "")
    write_text(html[position:])


def _write_break(tag: str, closing: bool, out: TextBuilder) -> bool:
    """Part the words around a tag. Return whether a new line or cell starts."""
    if tag in ("td", "th"):
        out.end_cell() if closing else out.start_cell()
    elif tag == "table" and not closing:
        out.start_table()
    elif tag in ("tr", "table"):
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
    found = reversed(_ATTRIBUTE.findall(source))  # the first of a name wins
    return {name.lower(): decode_entities("".join(value)) for name, *value in found}
