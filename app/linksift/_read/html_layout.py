"""Whether CSS sets an inline element apart from the words beside it."""

import re
from collections.abc import Mapping
from operator import or_
from typing import NamedTuple

_MOST_RULES_PER_KEY = 20


class Layout(NamedTuple):
    apart: bool = False
    children_apart: bool = False
    hidden: bool = False

    def combined(self, other: "Layout") -> "Layout":
        return Layout(*map(or_, self, other)) if other is not _INLINE else self


_INLINE = Layout()
_PROPERTY = r"(?i)\b"
# In the order of Layout's fields.
_DECLARATIONS = (
    re.compile(
        rf"{_PROPERTY}(?:display\s*+:\s*+(?:block|flex|grid|table|list-item|flow-root|inline-)"
        r"|float\s*+:\s*+(?:left|right)|position\s*+:\s*+(?:absolute|fixed)"
        # Less than three pixels only frames a highlight.
        r"|(?:margin|padding)-(?:left|right|inline[\w-]*+)\s*+:\s*+"
        r"(?:(?:[3-9]|[1-9]\d++)[\d.]*+p[xt]|[0.]*+[1-9][\d.]*+r?em))"
    ),
    re.compile(rf"{_PROPERTY}display\s*+:\s*+(?:inline-)?(?:flex|grid)"),
    re.compile(rf"{_PROPERTY}display\s*+:\s*+none"),
)
_RULE = re.compile(r"([^{}]*+)(?:\{([^{}]*+)\}|[{}]|\Z)")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.S)
_SIMPLE_SELECTOR = re.compile(r"[\w\s.#>*-]++")
_KEY = re.compile(r"[.#]?[\w-]++|\*")
_VOID = re.compile(r"area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr")


class _StyleRule(NamedTuple):
    own: frozenset[str]  # the tag, classes and id that the element must have
    ancestors: frozenset[str]
    layout: Layout


class _Element(NamedTuple):
    keys: list[str]  # its tag, then its id and classes
    layout: Layout


class OpenElements:
    """The elements that are open at a point in a page, each with its layout."""

    def __init__(self) -> None:
        self._rules: dict[str, list[_StyleRule]] = {}
        self._stack: list[_Element] = []
        self._open_keys: dict[str, int] = {}
        self._hidden = 0

    @property
    def hidden(self) -> bool:
        return self._hidden > 0

    def add_style_sheet(self, css: str) -> None:
        """Only selectors of tags, classes and ids count. Any media query is taken to hold."""
        for rule in _RULE.finditer(_COMMENT.sub("", css)):
            # What a sheet hides, it mostly shows again on another size of screen.
            if any(layout := _declared(rule[2] or "")._replace(hidden=False)):
                for selector in filter(_SIMPLE_SELECTOR.fullmatch, rule[1].lower().split(",")):
                    self._add_rule(selector.replace(">", " ").split(), layout)

    def open(self, tag: str, attributes: Mapping[str, str], *, inline: bool) -> Layout:
        """Open an element, and return its layout."""
        keys = [tag]
        if self._rules:
            keys += ("*", f"#{attributes.get('id', '').lower()}")
            keys += (f".{name}" for name in attributes.get("class", "").lower().split())
        layout = _declared(attributes.get("style", ""))
        for key in keys:
            for rule in self._rules.get(key, ()):
                if rule.own.issubset(keys) and all(map(self._open_keys.get, rule.ancestors)):
                    layout = layout.combined(rule.layout)
        if self._stack and self._stack[-1].layout.children_apart:
            layout = layout._replace(apart=True)
        if layout.hidden and not inline:
            layout = layout._replace(hidden=False)  # a block cannot stand inside an address
        if not _VOID.fullmatch(tag):
            self._stack.append(_Element(keys, layout))
            self._count(self._stack[-1], 1)
        return layout

    def close(self, tag: str) -> Layout:
        """Close an element and any left open inside it. Return their layouts together."""
        layout = _INLINE
        while self._open_keys.get(tag):
            self._count(element := self._stack.pop(), -1)
            layout = layout.combined(element.layout)
            if element.keys[0] == tag:
                break
        return layout

    def _count(self, element: _Element, change: int) -> None:
        for key in element.keys:
            self._open_keys[key] = self._open_keys.get(key, 0) + change
        self._hidden += change * element.layout.hidden

    def _add_rule(self, compounds: list[str], layout: Layout) -> None:
        if compounds and (own := _KEY.findall(compounds[-1])):
            ancestors = frozenset(_KEY.findall(" ".join(compounds[:-1])))
            rules = self._rules.setdefault(own[-1], [])
            if len(rules) < _MOST_RULES_PER_KEY:
                rules.append(_StyleRule(frozenset(own), ancestors, layout))


def _declared(style: str) -> Layout:
    if not style or not any(found := [bool(each.search(style)) for each in _DECLARATIONS]):
        return _INLINE
    return Layout(*found)
