"""HTML's entities, and the tags that may stand inside an address."""

import re
from functools import lru_cache

from linksift._structure.working_copy import WorkingCopy, split_within

_ENTITY = re.compile(r"(&(?:[A-Za-z][A-Za-z0-9]{1,30}+|#[0-9]{1,7}+|#[xX][0-9A-Fa-f]{1,6}+);)")
_COMMON_ENTITIES = {"&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&nbsp;": "\xa0"}

# A break hint, or a highlight on a part of an address. Other tags part words.
_INNER_MARKUP = re.compile(
    r"""<(?=[wbemisu!])(?: wbr[ ]?/?> | !--[ ]-->
      | (?:(?<=[\w/.@-]<)(?P<inside>))?
        (?P<tag>b|i|u|em|strong|mark|span)(?:[ ][^<>]{0,100}+)?>[a-z0-9@._-]{1,40}+</(?P=tag)>
        (?(inside)(?=\.?[a-z0-9/@])|(?=[a-z0-9._-]{0,40}+@))
    )""",
    re.VERBOSE,
)
_TAG = re.compile(r"<[^<>]*+>")


def undo_entities(copy: WorkingCopy) -> None:
    """Undo the entities that end in ";"."""
    if "&" in copy.text:
        copy.undo(_ENTITY.split(copy.text), _entity)


def undo_inner_tags(copy: WorkingCopy) -> None:
    """Join ``exam<wbr>ple.com`` and ``<b>jo</b>hn@example.com``."""
    if "<" in copy.text:
        spans = (found.span() for found in _INNER_MARKUP.finditer(copy.text))
        copy.undo(split_within(copy.text, spans, _TAG), lambda _: "")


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
