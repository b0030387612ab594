"""The owners of vCards, pasted or read from a file."""

import re
from bisect import bisect_right
from functools import cached_property

from linksift._results.credentials import link_without_password
from linksift._results.labels.owners import Owner, as_name

_CARD = re.compile(r"BEGIN: ?(?i:VCARD)\b.*?(?=[\r\n](?:END|BEGIN): ?(?i:VCARD)\b|\Z)", re.S)
_PROPERTY = re.compile(r"(?<=[\r\n])(?:[\w-]++\.)?([\w-]++)(;[^:\r\n]*+)?:[ ]?([^\r\n]*+)")
# A reader has put vertical tabs for the semicolons.
_BETWEEN_PARTS = re.compile(r"(?<!\\);|\v")
_ESCAPE = re.compile(r"\\([,;:\\])")


class Cards:
    """The cards of one chunk."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._last: tuple[int, Owner, list[re.Match[str]]] | None = None

    @cached_property
    def _spans(self) -> list[tuple[int, int]]:
        return [card.span() for card in _CARD.finditer(self._text)]

    @property
    def exist(self) -> bool:
        return bool(self._spans)

    def holds(self, position: int) -> bool:
        at = bisect_right(self._spans, (position, 0)) - 1
        return at >= 0 and position < self._spans[at][1]

    def owner(self, position: int) -> Owner | None:
        """For a position in a card. An address in its note, say, may be anyone's."""
        start, end = self._spans[bisect_right(self._spans, (position, 0)) - 1]
        if self._last is None or self._last[0] != start:
            properties = list(_PROPERTY.finditer(self._text, start, end))
            self._last = start, _owner(start, properties), properties
        _, owner, properties = self._last
        at = bisect_right(properties, position, key=re.Match.start) - 1
        if at < 0 or properties[at][1].upper() not in ("EMAIL", "TEL", "URL"):
            return None
        return owner._replace(is_fax="FAX" in (properties[at][2] or "").upper())


def _owner(start: int, properties: list[re.Match[str]]) -> Owner:
    values = {each[1].upper(): each[3] for each in reversed(properties)}
    family, given, middle, _, suffix, *_ = [*_parts(values.get("N", "")), *[""] * 4]
    name = as_name(_ESCAPE.sub(r"\1", values.get("FN", ""))) or as_name(
        f"{given} {middle} {family} {suffix}"
    )
    website = link_without_password(_ESCAPE.sub(r"\1", values.get("URL", "")).strip())
    if not given:  # a reader leaves out empty parts at the start, so one alone may be either
        family = ""
    return Owner(start, name, given, family, _parts(values.get("ORG", ""))[0], website)


def _parts(value: str) -> list[str]:
    return [as_name(_ESCAPE.sub(r"\1", part)) for part in _BETWEEN_PARTS.split(value)]
