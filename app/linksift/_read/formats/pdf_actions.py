"""PDF: the addresses that an annotation's actions lead to (ISO 32000 12.6)."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import urljoin

from linksift._read.formats.pdf_objects import as_text, entry
from linksift._read.targets import usable_target

_MOST_ACTIONS = 100  # of one annotation; they may form a circle, and annotations may share them


def action_targets(annotation: Any, base: str) -> Iterator[str]:
    """`base` is the document's own, for relative links."""
    on_events = entry(annotation, "/AA")
    waiting = [entry(on_events, "/U"), entry(on_events, "/D"), entry(annotation, "/A")]
    seen: set[int] = set()
    while waiting and len(seen) < _MOST_ACTIONS:
        if not isinstance(action := waiting.pop(), dict) or id(action) in seen:
            continue
        seen.add(id(action))
        if target := usable_target(_address(action, base)):
            yield target
        following = entry(action, "/Next")
        if isinstance(following, list):
            waiting += (each.get_object() for each in reversed(following[:_MOST_ACTIONS]))
        else:
            waiting.append(following)


def _address(action: Any, base: str) -> str:
    if address := as_text(entry(action, "/URI")):
        with suppress(ValueError):
            return usable_target(address) or urljoin(base, address)
    file = entry(action, "/F")  # which GoToR and Launch open, and SubmitForm sends to
    return as_text(entry(file, "/UF") or entry(file, "/F") or file)
