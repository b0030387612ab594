"""The library's two entry points, and what they return."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from heapq import merge
from operator import attrgetter
from typing import Any, Literal, TypeVar, Unpack, cast, overload

from linksift._context.chunks import CHUNK
from linksift._document import Document, Role
from linksift._keywords import (
    CommonKeywords,
    DomainKeywords,
    Keywords,
    PhoneKeywords,
    UrlKeywords,
)
from linksift._kinds import KindName, Options, options_of_each
from linksift._results.columns import Results
from linksift._results.matches import Matches, as_reported
from linksift._results.places import in_english
from linksift._results.scan import Scanner
from linksift._results.sources import Source, source_chunks
from linksift._results.tally import FEW_TABLES, Tally

_Class = TypeVar("_Class", bound=type)


def _on_demand(cls: _Class) -> _Class:
    """Let ``label`` and ``place`` be given as functions, which are called when first read."""
    for name in ("label", "place"):
        slot = vars(cls)[name]
        setattr(cls, name, property(partial(_read_slot, slot), slot.__set__))
    return cls


def _read_slot(slot: Any, owner: object) -> str:
    if not isinstance(stored := slot.__get__(owner), str):
        slot.__set__(owner, stored := stored())
    return str(stored)


def _place(results: Results, row: int) -> str:
    return in_english(results.location(row).place)


def _later(read: Callable[..., str], *arguments: object) -> Any:
    return partial(read, *arguments)


@_on_demand
@dataclass(frozen=True, slots=True)
class Match:
    """One address at one place. ``raw == text[start:end]``; ``value`` has escapes undone."""

    value: str
    raw: str
    start: int
    end: int
    notes: tuple[str, ...]
    suggestions: tuple[str, ...]  # what it probably should be
    label: str  # the words of its link, or its owner's name
    kind: KindName
    place: str = ""  # its page, slide, cell, message or inner file


@_on_demand
@dataclass(frozen=True, slots=True)
class Item:
    """A unique value, with the start and end of each of its matches."""

    value: str
    count: int
    spans: Sequence[tuple[int, int]]
    notes: tuple[str, ...]
    suggestions: tuple[str, ...]
    label: str
    place: str = ""  # of its first match


@dataclass(frozen=True, slots=True)
class NearMiss:
    """Text that is almost an address, and the code for why it is not listed."""

    value: str
    reason: str
    line: int
    suggestions: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Result:
    """A collection of the unique values in order of first appearance, with the near misses."""

    items: Sequence[Item]
    total: int
    unread: Sequence[NearMiss]

    def __len__(self) -> int:
        return len(self.items)

    def __iter__(self) -> Iterator[Item]:
        return iter(self.items)

    def __contains__(self, value: object) -> bool:
        """Whether it has this item, or one with this value."""
        return any(value in (item.value, item) for item in self.items)

    @property
    def found(self) -> int:
        """How many unique values there are."""
        return len(self.items)

    @property
    def repeats(self) -> int:
        """How many matches repeat an earlier one."""
        return self.total - self.found


@overload
def extract(
    text: str | Document, kind: Literal["url"] = "url", **options: Unpack[UrlKeywords]
) -> Result: ...
@overload
def extract(
    text: str | Document, kind: Literal["domain"], **options: Unpack[DomainKeywords]
) -> Result: ...
@overload
def extract(
    text: str | Document, kind: Literal["phone"], **options: Unpack[PhoneKeywords]
) -> Result: ...
@overload
def extract(text: str | Document, kind: KindName, **options: Unpack[CommonKeywords]) -> Result: ...
def extract(text: str | Document, kind: str = "url", **options: object) -> Result:
    """The unique addresses of one kind: "url", "email", "domain", "phone" or "ip".

    >>> result = extract("See https://example.com/a, then (https://example.com/a).")
    >>> [(item.value, item.count) for item in result.items]
    [('https://example.com/a', 2)]
    """
    document = as_document(text)
    if _are_several(kind):
        raise ValueError(f"extract takes one kind, not {kind!r}: call it for each, or use find")
    tally, source = Tally(Options(kind, options)), Source()
    is_short = len(document.text) <= FEW_TABLES * CHUNK  # its chunks stay, for the labels
    kept = source_chunks(source, [document], joining=tally.options.decode) if is_short else None
    spans: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for matches in Scanner(tally.options).scan_document(source, document, kept):
        tally.add(matches)
        for key, start, end in zip(matches.keys, *matches.spans, strict=True):
            spans[key].append((start + matches.shift, end + matches.shift))
        tally.gather("near_misses")
    items, has_places = [], any(mark.role is Role.PLACE for mark in document.marks)
    for item, (value, own) in enumerate(zip(tally.values, spans.values(), strict=True)):
        notes = tally.notes(item)
        suggestions = tally.suggestions(item) if notes else ()
        label, place = _later(tally.label, item), has_places and _later(_place, tally, item)
        items.append(Item(value, len(own), tuple(own), notes, suggestions, label, place or ""))
    near_misses = tuple(
        NearMiss(miss.value, miss.reason, miss.line, miss.suggestions)
        for miss in as_reported(tally.near_misses, [tally.options])
    )
    return Result(tuple(items), tally.total, near_misses)


@overload
def find(
    text: str | Document, kind: Literal["url"] = "url", **options: Unpack[UrlKeywords]
) -> Iterator[Match]: ...
@overload
def find(
    text: str | Document, kind: Literal["domain"], **options: Unpack[DomainKeywords]
) -> Iterator[Match]: ...
@overload
def find(
    text: str | Document, kind: Literal["phone"], **options: Unpack[PhoneKeywords]
) -> Iterator[Match]: ...
@overload
def find(
    text: str | Document, kind: KindName, **options: Unpack[CommonKeywords]
) -> Iterator[Match]: ...
@overload
def find(
    text: str | Document, kind: Iterable[KindName], **options: Unpack[Keywords]
) -> Iterator[Match]: ...
def find(
    text: str | Document, kind: str | Iterable[str] = "url", **options: object
) -> Iterator[Match]:
    """Every match of one kind or of several, in order, repeats included.

    >>> [(match.value, match.start) for match in find("An jörg@example.de.", kind="email")]
    [('jörg@example.de', 3)]
    """
    # Not a generator itself, so that wrong arguments fail at the call.
    kinds = kind if _are_several(kind) else [kind]
    return _matches(as_document(text), options_of_each(kinds, options))


def _are_several(kind: object) -> bool:
    return isinstance(kind, Iterable) and not isinstance(kind, str | bytes)


def as_document(text: str | Document) -> Document:
    if isinstance(text, Document):
        return text
    if not isinstance(text, str):
        raise TypeError(
            f"text must be a str or a Document, not {type(text).__name__}: "
            "see read_document for bytes"
        )
    return Document(text)


def _matches(document: Document, all_options: list[Options]) -> Iterator[Match]:
    scanners = [*map(Scanner, all_options)]
    for chunk in source_chunks(Source(), [document], joining=all_options[0].decode):
        kinds = (_of_one_chunk(scanner.scan(chunk)) for scanner in scanners)
        yield from merge(*kinds, key=attrgetter("start"))


def _of_one_chunk(each: Matches) -> Iterator[Match]:
    text, shift, kind = each.context.chunk.text, each.shift, cast(KindName, each.options.kind)
    for at, (value, start, end) in enumerate(zip(each.values, *each.spans, strict=True)):
        raw, notes = text[start:end], each.notes(at)
        suggestions, label = each.suggestions(at) if notes else (), _later(each.label, at)
        place = _later(_place, each, at) if each.chunk.places.exist else ""
        yield Match(value, raw, start + shift, end + shift, notes, suggestions, label, kind, place)
