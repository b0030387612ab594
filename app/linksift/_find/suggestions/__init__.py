"""What a result with a note, or a near miss, probably should be.

Nothing here changes what is found. Most suggestions come from correcting the text around a match,
and having the kind's own finder read it again.
"""

import unicodedata
from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from itertools import compress
from operator import not_
from typing import NamedTuple

from linksift._context import Context
from linksift._context.recognition import contexts
from linksift._document import Document
from linksift._find.host_notes import HIDDEN, LIGATURE
from linksift._find.hosts import has_tld, host_of, is_ip
from linksift._find.suggestions import disguises, line_breaks, typing_errors
from linksift._find.suggestions.disguises import Disguise
from linksift._grammar import RESERVED_TLDS
from linksift._kinds import KINDS, Options
from linksift._matches import MatchTable, NearMissSpan


class Corrections(NamedTuple):
    """A kind that has a host gives these in the module ``suggestions`` of its package."""

    of_value: Callable[[str], str] = str
    disguises: Sequence[Disguise] = ()
    of_run_on: Callable[[str], str] = str


@cache
def _corrections(kind: str) -> Corrections:
    if not KINDS[kind].has_host:
        return Corrections()
    corrections: Corrections = import_module(f"linksift._find.{kind}.suggestions").CORRECTIONS
    return corrections


def suggested_value(value: str, kind: str) -> str:
    """The value as it was probably meant, which mostly is the value itself."""
    if not value.isascii():
        value = HIDDEN.sub("", value)
        value = LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), value)
    return value and _corrections(kind).of_value(value)


class Suggester:
    """Suggests for one kind. A finder may have made suggestions of its own, which stand."""

    def __init__(self, find: Callable[[Context, Options], MatchTable], options: Options) -> None:
        self._find = find
        self._options = options
        self._kind = options.kind

    def add_to_matches(self, matches: MatchTable, text: str) -> None:
        """Suggest for the matches that their surroundings put in doubt."""
        if not KINDS[self._kind].has_host:
            return
        if KINDS[self._kind].lower_case:
            self._add_by_capitals(matches)
        for start, end, value, notes in matches.noted():
            if "wrapped" in notes:
                needs_real_host = not KINDS[self._kind].is_link
                values = self._read(line_breaks.joined(text, start, end), needs_real_host)[:1]
            elif "run_on" in notes:
                values = (_corrections(self._kind).of_run_on(value),)
            else:
                continue
            if values and values != (value,):
                matches.suggestions.setdefault(start, self._suggested(values))

    def _add_by_capitals(self, matches: MatchTable) -> None:
        """A capital shows where a glued word starts, and is lost once the value is listed."""
        rows = zip(matches.starts, matches.values, strict=True)
        for start, value in compress(rows, map(not_, map(str.islower, matches.values))):
            if (meant := suggested_value(value, self._kind)) != value:
                matches.suggestions.setdefault(start, (meant,))
                if has_tld(host_of(value)):
                    matches.notes[start] = (*matches.notes.get(start, ()), "run_on")

    def near_misses(self, found: list[NearMissSpan], text: str) -> list[NearMissSpan]:
        """A finder's near misses with suggestions, and the addresses that are disguised."""
        if not KINDS[self._kind].has_host:
            return found
        # A log repeats its near misses, and reading one again costs far more than finding it.
        read = cache(self._read)
        undisguised = disguises.undisguised(text, _corrections(self._kind).disguises)
        disguised = [
            NearMissSpan(start, end, reason, self._suggested(values))
            for start, end, plain, reason in undisguised
            if (values := tuple(each for each in read(plain) if each not in text[start:end]))
        ]
        covered = {at for miss in disguised for at in range(miss.start, miss.end)}
        rest = (
            self._with_suggestions(miss, text, read) for miss in found if miss.start not in covered
        )
        return sorted([*disguised, *rest])

    def _with_suggestions(
        self, miss: NearMissSpan, text: str, read: Callable[[str], tuple[str, ...]]
    ) -> NearMissSpan:
        if miss.suggestions or miss.reason not in ("bad_host", "bad_local_part"):
            return miss
        written = text[miss.start : miss.end]
        for meant in typing_errors.as_meant(written), line_breaks.joined(text, *miss[:2]):
            if meant and meant != written and (values := read(meant)):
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
