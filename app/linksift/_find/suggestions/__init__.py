"""What a flagged result or a near miss probably should be.

Nothing here changes what is found. Most suggestions come from mending the text around a doubt,
and having the kind's own finder read it again.
"""

from collections.abc import Callable
from functools import cache
from itertools import compress
from operator import not_

from linksift._context import Context
from linksift._context.recognition import contexts
from linksift._document import Document
from linksift._find.hosts import has_tld, host_of, is_ip
from linksift._find.suggestions import disguises, line_breaks, typing_errors
from linksift._find.suggestions.glued import link_without_glued
from linksift._find.suggestions.values import mended_value
from linksift._grammar import RESERVED_TLDS
from linksift._kinds import KINDS, Options
from linksift._matches import MatchTable, NearMissSpan

__all__ = ["Suggester", "mended_value"]


class Suggester:
    """Suggests for one kind. A finder may have made suggestions of its own, which stand."""

    def __init__(self, find: Callable[[Context, Options], MatchTable], options: Options) -> None:
        self._find = find
        self._options = options
        self._kind = options.kind

    def add_to_matches(self, hits: MatchTable, text: str) -> None:
        """Suggest for the matches that their surroundings put in doubt."""
        if not KINDS[self._kind].has_host:
            return
        if KINDS[self._kind].lower_case:
            self._add_by_capitals(hits)
        for start, end, value, notes in hits.noted():
            if "wrapped" in notes:
                values = self._read(line_breaks.joined(text, start, end), self._kind != "url")[:1]
            elif "run_on" in notes and self._kind == "url":
                values = (link_without_glued(value),)
            elif "run_on" in notes and self._kind == "email":
                values = (typing_errors.without_words_before(value),)
            else:
                continue
            if values and values != (value,):
                hits.suggestions.setdefault(start, self._mended(values))

    def _add_by_capitals(self, hits: MatchTable) -> None:
        """A capital shows where a glued word starts, and is lost once the value is listed."""
        matches = zip(hits.starts, hits.values, strict=True)
        for start, value in compress(matches, map(not_, map(str.islower, hits.values))):
            if (mended := mended_value(value, self._kind)) != value:
                hits.suggestions.setdefault(start, (mended,))
                if has_tld(host_of(value)):
                    hits.notes[start] = (*hits.notes.get(start, ()), "run_on")

    def near_misses(self, found: list[NearMissSpan], text: str) -> list[NearMissSpan]:
        """A finder's near misses with suggestions, and the addresses that are disguised."""
        if not KINDS[self._kind].has_host:
            return found
        # A log repeats its near misses, and reading one again costs far more than finding it.
        read = cache(self._read)
        disguised = [
            NearMissSpan(start, end, reason, self._mended(values))
            for start, end, plain, reason in disguises.undisguised(text, self._kind)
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
        for mended in typing_errors.mended(written), line_breaks.joined(text, *miss[:2]):
            if mended and mended != written and (values := read(mended)):
                return miss._replace(suggestions=self._mended(values))
        return miss

    def _read(self, text: str, needs_real_host: bool = True) -> tuple[str, ...]:
        """What the finder lists in a mended text."""
        if not text:
            return ()
        shared = next(contexts([Document(text)], joining=self._options.decode))
        context = shared.for_kind(self._kind)
        values = dict.fromkeys(self._find(context, self._options).values)
        return tuple(value for value in values if not needs_real_host or _has_real_host(value))

    def _mended(self, values: tuple[str, ...]) -> tuple[str, ...]:
        """One value may have two faults, as ``ana@gmial,com`` has."""
        return tuple(mended_value(value, self._kind) for value in values)


def _has_real_host(value: str) -> bool:
    host = host_of(value)
    return (
        has_tld(host)
        or is_ip(host)
        or ("." in host and host.lower().rpartition(".")[2] in RESERVED_TLDS)
    )
