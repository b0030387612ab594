"""Keep what other modules work out from an object, as `cached_property` keeps its own."""

from collections.abc import Callable
from typing import Any, Self, TypeVar

_Found = TypeVar("_Found")


class Findings:
    def once(self, read: Callable[[Self], _Found]) -> _Found:
        """What ``read`` gives for this object. Only the first caller waits for it."""
        known: dict[object, Any] = vars(self).setdefault("_findings", {})
        if read not in known:
            known[read] = read(self)
        found: _Found = known[read]
        return found
