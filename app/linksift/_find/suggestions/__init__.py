"""What a result with a note, or a near miss, probably should be.

Nothing here changes what is found. Most suggestions come from correcting the text around a match,
and having the kind's own finder read it again.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import NamedTuple

from linksift._context import Context
from linksift._context.decoded_text import DecodedText
from linksift._context.recognition import contexts
from linksift._document import Document, Role
from linksift._find.host_notes import HIDDEN
from linksift._find.hosts import has_tld, host_of, is_ip
from linksift._find.suggestions import typing_errors
from linksift._grammar import RESERVED_TLDS
from linksift._kinds import KINDS, Options
from linksift._matches import MatchTable, NearMissSpan


class Corrections(NamedTuple):
    """A kind that has a host gives these in the module ``suggestions`` of its package."""

    of_value: Callable[[str], str] = str
    of_run_on: Callable[[str], str] = str
    # Near misses that the finder passes over. Each suggestion is a text that is yet to be read.
    more_near_misses: Callable[[str], list[NearMissSpan]] | None = None


@cache
def _corrections(kind: str) -> Corrections:
    if not KINDS[kind].has_host:
        return Corrections()
    corrections: Corrections = import_module(f"linksift._find.{kind}.suggestions").CORRECTIONS
    return corrections


def suggested_value(value: str, kind: str) -> str:
    """The value as it was probably meant, which mostly is the value itself."""
    value = value if value.isascii() else HIDDEN.sub("", value)
    return value and _corrections(kind).of_value(value)


class Suggester:
    """Suggests for one kind. A finder may have made suggestions of its own, which stand."""

    def __init__(self, find: Callable[[Context, Options], MatchTable], options: Options) -> None:
        self._find = find
        self._options = options
        self._kind = options.kind

    def add_to_matches(self, matches: MatchTable, decoded: DecodedText) -> None:
        """Suggest for the matches that their surroundings put in doubt."""
        if not KINDS[self._kind].has_host:
            return
        for start, _, value, notes in matches.noted():
            if "run_on" in notes and (meant := _corrections(self._kind).of_run_on(value)) != value:
                matches.suggestions.setdefault(start, self._suggested((meant,)))
        matches.near_misses.sort()
        for start, end, role, joined in decoded.marks:
            if role is Role.MAY_GO_ON:
                self._add_joined(matches, start, end, joined)

    def _add_joined(self, matches: MatchTable, start: int, end: int, joined: str) -> None:
        """An address that may go on in another line gets a note, unless that changes nothing."""
        values = self._read(joined, not KINDS[self._kind].is_link)[:1]
        row = bisect_right(matches.ends, start)
        if row == len(matches.values) or (first := matches.starts[row]) >= end:
            at = bisect_left(misses := matches.near_misses, (start,))
            if at < len(misses) and misses[at].start < end:
                misses[at] = misses[at]._replace(suggestions=values)
        elif values and values[0] != matches.values[row]:
            matches.notes[first] = (*matches.notes.get(first, ()), "wrapped")
            if "=3D" not in joined:  # quoted-printable, whose escapes were not undone either
                matches.suggestions[first] = values

    def near_misses(self, found: list[NearMissSpan], text: str) -> list[NearMissSpan]:
        """A finder's near misses with suggestions, and those that need a search of their own."""
        if not KINDS[self._kind].has_host:
            return found
        # A log repeats its near misses, and reading one again costs far more than finding it.
        read = cache(self._read)
        search = _corrections(self._kind).more_near_misses
        more = [
            miss._replace(suggestions=self._suggested(values))
            for miss in (search(text) if search else ())
            if (values := read(miss.suggestions[0]))
            and values[0] not in text[miss.start : miss.end]
        ]
        covered = {at for miss in more for at in range(miss.start, miss.end)}
        rest = (
            self._with_suggestions(miss, text, read) for miss in found if miss.start not in covered
        )
        return sorted([*more, *rest])

    def _with_suggestions(
        self, miss: NearMissSpan, text: str, read: Callable[[str], tuple[str, ...]]
    ) -> NearMissSpan:
        if miss.suggestions or miss.reason not in ("bad_host", "bad_local_part"):
            return miss
        written = text[miss.start : miss.end]
        if (meant := typing_errors.as_meant(written)) != written and (values := read(meant)):
            return miss._replace(suggestions=self._suggested(values))
        return miss

    def _read(self, text: str, needs_real_host: bool = True) -> tuple[str, ...]:
        """What the finder lists in a corrected text."""
        if not text:
            return ()
        shared = next(contexts([Document(text)], joining=self._options.decode))
        context = shared.for_kind(self._kind)
        values = dict.fromkeys(self._find(context, self._options).values)
        return tuple(value for value in values if not needs_real_host or _has_real_host(value))

    def _suggested(self, values: tuple[str, ...]) -> tuple[str, ...]:
        """One value may have two faults, as ``ana@gmial,com`` has."""
        return tuple(suggested_value(value, self._kind) for value in values)


def _has_real_host(value: str) -> bool:
    host = host_of(value)
    return (
        has_tld(host)
        or is_ip(host)
        or ("." in host and host.lower().rpartition(".")[2] in RESERVED_TLDS)
    )
