"""Cut a document where each inner file starts, so that no table or mail part runs on into it."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from linksift._document import Document, Mark, Place, Role


def by_inner_file(parts: Iterable[Document]) -> Iterator[Iterator[Document]]:
    """The parts from the start of one inner file to the start of the next."""
    for _, run in groupby(_numbered(parts), itemgetter(0)):
        yield map(itemgetter(1), run)


def _numbered(parts: Iterable[Document]) -> Iterator[tuple[int, Document]]:
    number = offset = 0
    open_files: list[tuple[Place, int]] = []  # with their ends; a stream repeats a file's mark
    for part in parts:
        start = 0
        marks: list[Mark] = []
        for mark in part.marks:
            if mark.role is Role.PLACE and mark.data.kind == "file":
                open_files = [(file, end) for file, end in open_files if end >= offset + mark.start]
                if not any(file is mark.data for file, _ in open_files):
                    yield number, _between(start, mark.start, part.text, marks)
                    number, start = number + 1, mark.start
                    marks = [each for each in marks if each.end > start]
                open_files.append((mark.data, offset + mark.end))
            marks.append(mark)
        yield number, _between(start, len(part.text), part.text, marks) if start else part
        offset += len(part.text)


def _between(start: int, end: int, text: str, marks: list[Mark]) -> Document:
    inside = [
        Mark(max(first, start) - start, min(last, end) - start, role, data)
        for first, last, role, data in marks
        if max(first, start) < end
    ]
    return Document(text[start:end], inside)
