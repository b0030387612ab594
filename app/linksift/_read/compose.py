"""Put marked texts together and take them apart, with their marks kept in place."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any

from linksift._document import Document, Mark, Role

# Most cells and runs have no marks, and a plain string is far lighter.
Text = str | Document


def text_of(part: Text) -> str:
    return part if isinstance(part, str) else part.text


def lightest(document: Document) -> Text:
    """The plain string, unless there are marks to keep."""
    return document if document.marks else document.text


def joined(parts: Iterable[Text], separator: str = "") -> Document:
    """Like ``separator.join(parts)``."""
    texts: list[str] = []
    marks: list[Mark] = []
    offset = 0
    for part in parts:
        if not isinstance(part, str):
            for start, end, role, data in part.marks:
                marks.append(Mark(start + offset, end + offset, role, data))
            part = part.text
        texts.append(part)
        offset += len(part) + len(separator)
    return Document(separator.join(texts), marks)


def marked(part: Text, role: Role, data: Any = None) -> Document:
    """The text with one more mark over all of it, unless it is empty."""
    document = Document(part) if isinstance(part, str) else part
    if not document.text:
        return document
    return Document(document.text, [Mark(0, len(document.text), role, data), *document.marks])


def sliced(part: Text, start: int, end: int) -> Document:
    """Like ``text[start:end]``."""
    document = Document(part) if isinstance(part, str) else part
    marks = [
        Mark(max(first, start) - start, min(last, end) - start, role, data)
        for first, last, role, data in document.marks
        if first < end and last > start
    ]
    return Document(document.text[start:end], marks)


def stripped(part: Text, characters: str | None = None) -> Document:
    """Like ``text.strip(characters)``."""
    if isinstance(part, str):
        return Document(part.strip(characters))
    text = part.text
    start = len(text) - len(text.lstrip(characters))
    return sliced(part, start, max(start, len(text.rstrip(characters))))


def without(document: Document, spans: Iterable[tuple[int, int]]) -> Document:
    """The text less some spans, which are in order and apart. Marks inside them go too."""
    text, cuts = document.text, list(spans)
    if not cuts:
        return document
    starts, ends = zip(*cuts, strict=True)
    removed = list(accumulate((end - start for start, end in cuts), initial=0))

    def moved(position: int) -> int:
        count = bisect_right(starts, position)
        return position - removed[count] + (max(0, ends[count - 1] - position) if count else 0)

    kept = (text[start:end] for start, end in zip((0, *ends), (*starts, len(text)), strict=True))
    marks = (Mark(moved(start), moved(end), *rest) for start, end, *rest in document.marks)
    return Document("".join(kept), [mark for mark in marks if mark.start < mark.end])


def cut_after(separator: str, texts: Iterable[str]) -> Iterator[str]:
    """The same text, in parts of which all but the last end in a separator."""
    held: list[str] = []
    for text in texts:
        ended, found, rest = text.rpartition(separator)
        if found:
            yield "".join([*held, ended, found])
            held.clear()
        held.append(rest)
    yield "".join(held)
