"""The objects in a text that holds JSON, with the position of each value.

`json` gives no positions, and refuses a chunk that starts or ends inside a document.
"""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

_OBJECT = re.compile(r'\{\s*+"[^"\n]{0,200}+"\s*+:')
_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_TOKEN = re.compile(
    rf"[\s,]*+(?:(?P<key>{_STRING})\s*+:\s*+)?"
    rf"(?P<value>{_STRING}|[][{{}}]|-?\d[\d.eE+-]*+|true|false|null)"
)
_DEEPEST = 50


class Node(NamedTuple):
    """A value, and its key in the object that holds it."""

    key: str
    start: int
    end: int  # of a plain value, or of the bracket that opens any other
    text: str  # a plain value's, or that bracket
    children: "list[Node] | None" = None


def json_objects(text: str) -> Iterator[Node]:
    """The outermost objects. One that is cut short has what came before the cut."""
    position = 0
    while found := _OBJECT.search(text, position):
        position = found.start() + 1
        members: list[Node] = []
        stack = [members]
        while 0 < len(stack) < _DEEPEST and (token := _TOKEN.match(text, position)):
            position, value = token.end(), token["value"]
            if value in "]}":
                stack.pop()
                continue
            children: list[Node] | None = [] if value in "[{" else None
            key = _plain(token["key"] or "")
            stack[-1].append(Node(key, *token.span("value"), _plain(value), children))
            if children is not None:
                stack.append(children)
        yield Node("", found.start(), found.start() + 1, "{", members)


def _plain(value: str) -> str:
    if value[:1] != '"':
        return "" if value == "null" else value
    try:
        text = json.loads(value, strict=False) if "\\" in value else value[1:-1]
    except ValueError:
        text = value[1:-1]
    return text.encode(errors="replace").decode().strip()  # half a surrogate pair is valid JSON
