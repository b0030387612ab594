"""Placeholders such as ``[EMAIL-3]``, and the key that turns them back."""

import json
import re
from collections import Counter
from collections.abc import Callable, Mapping

KEY_VERSION = 1
# A reply in Markdown may escape the brackets. The quotes are a placeholder's own in JSON.
_PLACEHOLDER = re.compile(r'("?)\\?\[([A-Z]++-\d++)\\?\]\1')
_WRITTEN = re.compile(r"\[([A-Z]++)-(\d++)\\?\]")


class Placeholders:
    """One for each value, numbered within its kind in the order of the text."""

    def __init__(self, key: Mapping[str, str], identity: Callable[[str, str], str]) -> None:
        self.key = dict(key)
        self.counts: Counter[str] = Counter()
        self._last: Counter[str] = Counter()
        self._taken: set[str] = set()  # by the text itself
        self._used: set[str] = set()
        self._of: dict[tuple[str, str], str] = {}
        for placeholder, spelling in key.items():
            if found := _WRITTEN.fullmatch(placeholder):
                kind = found[1].lower()
                self._of[kind, identity(kind, spelling)] = placeholder

    def avoid(self, text: str) -> None:
        """Never give out one that this text holds."""
        self._taken.update(f"[{kind}-{number}]" for kind, number in _WRITTEN.findall(text))

    def of(self, kind: str, identity: str, spelling: str, is_json_number: bool) -> str:
        placeholder = self._of.get((kind, identity))
        if not placeholder or (placeholder in self._taken and placeholder not in self._used):
            placeholder = self._of[kind, identity] = self._next(kind)
            self.key[placeholder] = spelling
            if is_json_number:
                self.key[f'"{placeholder}"'] = spelling
        if placeholder not in self._used:
            self._used.add(placeholder)
            self.counts[kind] += 1
        return f'"{placeholder}"' if is_json_number else placeholder

    def _next(self, kind: str) -> str:
        while True:
            self._last[kind] += 1
            placeholder = f"[{kind.upper()}-{self._last[kind]}]"
            if placeholder not in self._taken and placeholder not in self.key:
                return placeholder


def restore(text: str, key: Mapping[str, str]) -> str:
    """The text with each placeholder of the key turned back. Any other stays.

    >>> restore("Ask [EMAIL-1] or [EMAIL-2].", {"[EMAIL-1]": "ana@example.com"})
    'Ask ana@example.com or [EMAIL-2].'
    """

    def value(found: re.Match[str]) -> str:
        quote, placeholder = found[1], f"[{found[2]}]"
        if (quoted := f"{quote}{placeholder}{quote}") in key:
            plain = key[quoted]
        elif placeholder in key:
            plain = f"{quote}{key[placeholder]}{quote}"
        else:
            return found[0]
        # A backslash is the text's own, as in "CORP\[WORD-1]", unless both brackets have one.
        return "\\" + plain if found[0].count("\\") == 1 and found[0][0] == "\\" else plain

    return _PLACEHOLDER.sub(value, text)


def key_json(key: Mapping[str, str]) -> str:
    """A key as a file holds it."""
    return json.dumps({"version": KEY_VERSION, "placeholders": key}, indent=2) + "\n"


def read_key(data: bytes) -> dict[str, str]:
    """The reverse of `key_json`. Raise ValueError for anything else."""
    try:
        stored = json.loads(data)
        key = dict(stored["placeholders"])
        is_key = stored["version"] == KEY_VERSION and {*map(type, key.values())} <= {str}
    except (ValueError, TypeError, KeyError, RecursionError):
        is_key = False
    if not is_key:
        raise ValueError("not a key that linksift has written")
    return key
