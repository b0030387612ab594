"""Whether CSS sets an inline element apart from the words beside it."""

import re
from collections import Counter
from collections.abc import Mapping
from enum import Flag, auto
from typing import NamedTuple

_MOST_RULES_PER_KEY = 20


class Layout(Flag):
    APART = auto()
    CHILDREN_APART = auto()
    HIDDEN = auto()


_NONE = Layout(0)
_PROPERTY = r"(?i)(?<![\w-])"
_DECLARATIONS = {
    Layout.APART: re.compile(
        rf"{_PROPERTY}(?:display\s*+:\s*+(?:block|flex|grid|table|list-item|flow-root|inline-)"
        r"|float\s*+:\s*+(?:left|right)|position\s*+:\s*+(?:absolute|fixed)"
        # Less than three pixels only frames a highlight.
        r"|(?:margin|padding)-(?:left|right|inline[\w-]*+)\s*+:\s*+"
        r"(?:(?:[3-9]|[1-9]\d++)[\d.]*+p[xt]|[0.]*+[1-9][\d.]*+r?em))"
    ),
    Layout.CHILDREN_APART: re.compile(rf"{_PROPERTY}display\s*+:\s*+(?:inline-)?(?:flex|grid)"),
    Layout.HIDDEN: re.compile(rf"{_PROPERTY}display\s*+:\s*+none"),
}
_RULE = re.compile(r"([^{}]*+)(?:\{([^{}]*+)\}|[{}])")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.S)
_SIMPLE_SELECTOR = re.compile(r"[\w\s.#>*-]++")
_KEY = re.compile(r"[.#]?[\w-]++|\*")
_VOID = re.compile(r"area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr")


class _Rule(NamedTuple):
    own: frozenset[str]  # the tag, classes and id that the element must have
    ancestors: frozenset[str]
    layout: Layout


class _Element(NamedTuple):
    tag: str
    keys: frozenset[str]
    layout: Layout


class OpenElements:
    """The elements that are open at a point in a page, each with its layout."""

    def __init__(self) -> None:
        self._rules: dict[str, list[_Rule]] = {}
        self._stack: list[_Element] = []
        self._open_keys: Counter[str] = Counter()
        self._hidden = 0

    @property
    def hidden(self) -> bool:
        return self._hidden > 0

    def add_style_sheet(self, css: str) -> None:
        """Only selectors of tags, classes and ids count. Any media query is taken to hold."""
        for rule in _RULE.finditer(_COMMENT.sub("", css)):
            # What a sheet hides, it mostly shows again on another size of screen.
            if layout := _declared(rule[2] or "") & ~Layout.HIDDEN:
                for selector in filter(_SIMPLE_SELECTOR.fullmatch, rule[1].lower().split(",")):
                    self._add_rule(selector.replace(">", " ").split(), layout)

    def open(self, tag: str, attributes: Mapping[str, str], *, inline: bool) -> Layout:
        """Open an element, and return its layout."""
        classes = (f".{name}" for name in attributes.get("class", "").lower().split())
        keys = frozenset([tag, "*", f"#{attributes.get('id', '').lower()}", *classes])
        layout = _declared(attributes.get("style", ""))
        for rule in (rule for key in keys for rule in self._rules.get(key, ())):
            if rule.own <= keys and all(self._open_keys[key] for key in rule.ancestors):
                layout |= rule.layout
        if self._stack and Layout.CHILDREN_APART in self._stack[-1].layout:
            layout |= Layout.APART
        if not inline:
            layout &= ~Layout.HIDDEN  # a block cannot stand inside an address
        if not _VOID.fullmatch(tag):
            self._stack.append(_Element(tag, keys, layout))
            self._open_keys.update(keys)
            self._hidden += Layout.HIDDEN in layout
        return layout

    def close(self, tag: str) -> Layout:
        """Close an element and any left open inside it. Return their layouts together."""
        layout = _NONE
        while self._open_keys[tag]:
            element = self._stack.pop()
            self._open_keys.subtract(element.keys)
            self._hidden -= Layout.HIDDEN in element.layout
            layout |= element.layout
            if element.tag == tag:
                break
        return layout

    def _add_rule(self, compounds: list[str], layout: Layout) -> None:
        if compounds and (own := _KEY.findall(compounds[-1])):
            ancestors = frozenset(_KEY.findall(" ".join(compounds[:-1])))
            rules = self._rules.setdefault(own[-1], [])
            if len(rules) < _MOST_RULES_PER_KEY:
                rules.append(_Rule(frozenset(own), ancestors, layout))


def _declared(style: str) -> Layout:
    layout = _NONE
    for each, declaration in _DECLARATIONS.items() if style else ():
        if declaration.search(style):
            layout |= each
    return layout
