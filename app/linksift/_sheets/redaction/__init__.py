"""A copy of a text with placeholders for what must not be shared, and the way back.

It takes two passes, so that a value which is found once is also replaced where it stood earlier.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from linksift._context.recognition import contexts
from linksift._document import Document
from linksift._sheets.redaction.finding import DEFAULT_KINDS, HIDDEN_KINDS, Finder, Found
from linksift._sheets.redaction.placeholders import Placeholders, key_json, read_key, restore

__all__ = ["DEFAULT_KINDS", "HIDDEN_KINDS", "Redactor", "key_json", "read_key", "restore"]

_JSON_START = re.compile(r"\ufeff?\s*+(?:\{\s*+\"|\[\s*+[\[{\"\d])")
_BEFORE_JSON_VALUE = re.compile(r'":\s*+\Z')
_BEFORE_ITEM = re.compile(r"[\[,]\s*+\Z")
_JSON_NUMBER = re.compile(r"[1-9]\d*+(?=\s*+[,}\]])")
_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
_REACH = 2000


class Redactor:
    """``keep`` has the values of each kind that stay. With an earlier ``key``, it goes on."""

    def __init__(
        self,
        kinds: Iterable[str] = DEFAULT_KINDS,
        *,
        words: Iterable[str] = (),
        keep: Mapping[str, Iterable[str]] | None = None,
        region: str | None = None,
        key: Mapping[str, str] | None = None,
    ) -> None:
        self._finder = Finder(kinds, words, keep or {}, region)
        self._placeholders = Placeholders(key or {}, self._finder.identity)

    @property
    def key(self) -> dict[str, str]:
        """The first spelling of what each placeholder stands for."""
        return self._placeholders.key

    @property
    def counts(self) -> Counter[str]:
        """How many values of each kind were replaced."""
        return self._placeholders.counts

    def learn(self, parts: Iterable[Document]) -> Iterator[None]:
        """The first pass over one source, with a step for each chunk."""
        for context in contexts(parts, joining=True):
            self._finder.learn(context)
            self._placeholders.avoid(context.chunk.text)
            yield

    def redact(self, parts: Iterable[Document]) -> Iterator[str]:
        """The second pass. All but the replaced values stays as it is written."""
        passed, is_json = 0, None  # a value may reach into the next chunk's own part
        for context in contexts(parts, joining=True):
            text, _, start, end, _ = context.chunk
            is_json = bool(_JSON_START.match(text)) if is_json is None else is_json
            pieces: list[str] = []
            done = start + passed
            for found in self._finder.find(context):
                if found.end > done and found.start < end:
                    first = max(done, found.start)
                    pieces += text[done:first], self._placeholder(text, first, found, is_json)
                    done = found.end
            passed = max(0, done - end)
            yield "".join([*pieces, text[done:end]])

    def _placeholder(self, text: str, start: int, found: Found, is_json: bool) -> str:
        number = _JSON_NUMBER.match(text, start)
        is_bare = bool(number and number.end() == found.end and _is_json(text, start, is_json))
        return self._placeholders.of(found.kind, found.identity, text[start : found.end], is_bare)


def _is_json(text: str, start: int, in_json_text: bool) -> bool:
    """Whether digits are a number of JSON, in whose place only a string would parse."""
    lead = text[max(0, start - _REACH) : start]
    if _BEFORE_JSON_VALUE.search(lead, len(lead) - 40):
        return not lead.rstrip().endswith('\\":')
    if not (in_json_text and _BEFORE_ITEM.search(lead, len(lead) - 40)):
        return False
    return '"' not in _STRING.sub("", lead.rpartition("\n")[2])
