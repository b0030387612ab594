"""HTML's entities, and the tags that may stand inside an address."""

import re
from functools import lru_cache, partial

from linksift._context.decoded_text import DecodedText, split_within
from linksift._context.rare import Rare
from linksift._document import Escapes

_ENTITY = re.compile(r"(&(?:[A-Za-z][A-Za-z0-9]{1,30}+|#[0-9]{1,7}+|#[xX][0-9A-Fa-f]{1,6}+);)")
_COMMON_ENTITIES = {"&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&nbsp;": "\xa0"}

# A break hint, or a highlight on a part of an address. Other tags separate words.
_INNER_MARKUP = Rare(
    "<",
    r"""(?=[wbemisu!])(?: wbr[ ]?/?> | !--[ ]-->
      | (?:(?<=[\w/.@-]<)(?P<inside>))?
        (?P<tag>b|i|u|em|strong|mark|span)(?:[ ][^<>]{0,100}+)?>[a-z0-9@._-]{1,40}+</(?P=tag)>
        (?(inside)(?=\.?[a-z0-9/@])|(?=[a-z0-9._-]{0,40}+@))
    )""",
    re.VERBOSE,
)
_TAG = re.compile(r"<[^<>]*+>")
_SOURCE_TAG = re.compile(r"""<(?:/[a-z][a-z0-9]*+>|br[ /]*+>|[a-z]++ [a-z-]++=["'])""")
_SOURCE_REACH = 500


def undo_entities(decoded: DecodedText) -> None:
    """Undo the entities that end in ";"."""
    if "&" in (text := decoded.text) and ";" in text:
        parts = _ENTITY.split(text)
        decoded.undo(parts, _entity, Escapes.ENTITIES, partial(_is_in_source, text))
        if decoded.text is not text:
            decoded.has_escaped_quotes = not {'"', "'"}.isdisjoint(map(_entity, set(parts[1::2])))


def undo_inner_tags(decoded: DecodedText) -> None:
    """Join ``exam<wbr>ple.com`` and ``<b>jo</b>hn@example.com``."""
    spans = (found.span() for found in _INNER_MARKUP.finditer(decoded.text))
    decoded.undo(split_within(decoded.text, spans, _TAG), lambda _: "")


def _is_in_source(text: str, position: int) -> bool:
    """A cell or a paragraph may itself hold HTML source, whose entities no reader has undone."""
    start = max(0, position - _SOURCE_REACH)
    start = max(start, text.rfind("\n", start, position))
    line_end = text.find("\n", position, position + _SOURCE_REACH)
    end = line_end if line_end >= 0 else position + _SOURCE_REACH
    return _SOURCE_TAG.search(text, start, end) is not None


@lru_cache(maxsize=1024)
def _entity(escape: str) -> str:
    if escape in _COMMON_ENTITIES:
        return _COMMON_ENTITIES[escape]
    import html
    from html.entities import html5

    # html.unescape would also read "&copy" out of "&copyright;".
    if escape[1] != "#":
        return html5.get(escape[1:], escape)
    return html.unescape(escape) or " "
