"""The page's sources and their searches. Each public method answers the request of its name."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from itertools import chain
from typing import TYPE_CHECKING, Any

from linksift._bridge import excerpts
from linksift._bridge.packs import PackNeeded
from linksift._bridge.pasting import pasted_document
from linksift._bridge.replies import Refused, Reply
from linksift._bridge.search import Search, Source
from linksift._document import ReadError
from linksift._kinds import Options
from linksift._notes import NOTES, REASONS
from linksift._results import view as views
from linksift._results.tally import Tally

if TYPE_CHECKING:
    from linksift._results.export import Row

_TOP_HOSTS = 6
_NEAR_MISSES_SHOWN = 200
_CONTENT = ("text", "marks")  # a file's stays in the worker

View = Mapping[str, Any]  # the keyword arguments of view.select


class Workspace:
    def __init__(self) -> None:
        self._order: list[int] = []
        self._sources: dict[int, Source] = {}
        self._searches: dict[str, Search] = {}
        self._views: dict[str, View] = {}

    def arrange(self, _: bytes, ids: list[int]) -> Reply:
        """Name the sources to search, in order, and drop all others."""
        if ids != self._order:
            self._order = ids
            self._sources = {id: self._sources[id] for id in ids if id in self._sources}
            self._searches.clear()
        return {}

    def set_text(
        self, data: bytes, id: int, name: str, links: list[list[Any]] | None = None
    ) -> Reply:
        self._keep(Source(id, name, pasted_document(data.decode(), links)))
        return {}

    def set_file(self, data: bytes, id: int, name: str, encoding: str | None = None) -> Reply:
        from linksift._read import read_document

        try:
            document = read_document(data, name, encoding=encoding)
        except ReadError as error:
            raise Refused("input", str(error)) from None
        self._keep(Source(id, name, document))
        return {key: value for key, value in document._asdict().items() if key not in _CONTENT}

    def scan(self, _: bytes, kind: str, options: Mapping[str, object]) -> Reply:
        """Do one slice of a search. The last slice brings the counts."""
        checked = Options(kind, options)
        if kind not in self._searches or self._searches[kind].options != checked:
            sources = [self._sources[id] for id in self._order if id in self._sources]
            self._searches[kind] = Search(sources, checked)
        with self._search(kind, complete=False) as search:
            if not search.scan_a_slice():
                return {"progress": search.progress}
            counts = {"found": search.tally.found, "repeats": search.tally.repeats}
            return {"progress": 1, "counts": counts}

    def select(self, _: bytes, kind: str, view: View, unticked: list[str]) -> Reply:
        """Set the view that `rows` pages through."""
        with self._search(kind) as search:
            shown = search.select(view)
            self._views[kind] = view
            hosts = views.top_hosts(search.tally, shown, _TOP_HOSTS) if view.get("group") else []
            left_out = len(shown) - len(_ticked(search, shown, unticked))
            return {"shown": len(shown), "unticked": left_out, "hosts": hosts}

    def rows(self, _: bytes, kind: str, start: int, stop: int, context: bool) -> Reply:
        with self._search(kind) as search:
            view = self._views[kind]
            shown = search.select(view)
            rows = [_row(search, item, context) for item in shown[start:stop]]
            if view.get("group"):
                previous = views.host(search.tally, shown[start - 1]) if start and rows else ""
                for row in rows:
                    if (host := views.host(search.tally, row["item"])) != previous:
                        row["group"] = previous = host
            return {"rows": rows}

    def doubts(self, _: bytes, kind: str) -> Reply:
        """Do one slice of counting the flagged. The last slice brings the near misses too."""
        with self._search(kind) as search:
            if not search.assess_a_slice():
                return {}
            misses = search.tally.near_misses
            listed = misses[:_NEAR_MISSES_SHOWN]
            doubts = {
                "flagged": search.flagged,
                "needs_region": sum(miss.reason == "needs_region" for miss in misses),
                "near_miss_total": len(misses),
                "near_misses": [
                    miss._asdict() | {"reason": REASONS[miss.reason]} for miss in listed
                ],
            }
            return {"doubts": doubts}

    def excerpt(self, _: bytes, kind: str, id: int, length: int) -> Reply:
        """The start of a source, with its matches."""
        with self._search(kind) as search:
            for index, source in enumerate(search.sources):
                if source.id == id:
                    return excerpts.excerpt(search, index, 0, length)
        raise Refused("stale")

    def locate(self, _: bytes, kind: str, item: int, nth: int) -> Reply:
        with self._search(kind) as search:
            return excerpts.place(search, search.span(item, nth))

    def export(
        self, _: bytes, format: str, kinds: list[str], view: View, unticked: Mapping[str, list[str]]
    ) -> Reply:
        """What is shown and ticked, for the clipboard or a file."""
        from linksift._results.export import FORMATS, export, export_text

        if format == "xlsx":
            list(export([], format))  # asks for its pack now, before any search is touched
        with ExitStack() as stack:
            searches = [stack.enter_context(self._search(kind)) for kind in kinds]
            items = [
                _ticked(search, search.select(view), unticked.get(search.options.kind, []))
                for search in searches
            ]
            to_rows = views.rows if FORMATS[format].has_columns else _bare_rows
            rows = chain.from_iterable(map(to_rows, (each.tally for each in searches), items))
            near_misses = (
                (search.options.kind, *miss)
                for search in searches
                for miss in search.tally.near_misses
            )
            if FORMATS[format].separator:
                data = "".join(export_text(rows, format)).encode()
            else:
                data = b"".join(export(rows, format, near_misses=near_misses))
            return {"count": sum(map(len, items)), "data": data}

    def _keep(self, source: Source) -> None:
        others = sum(len(kept.text) for kept in self._sources.values() if kept.id != source.id)
        if others:  # a source on its own was checked when it was chosen or read
            from linksift._read import MAX_TEXT

            if others + len(source.text) > MAX_TEXT:
                raise Refused(
                    "input",
                    f"{source.name or 'The text'} does not fit: the page’s limit is "
                    f"{MAX_TEXT >> 20} MB of text in all. The linksift command reads more.",
                )
        self._sources[source.id] = source
        self._searches.clear()

    @contextmanager
    def _search(self, kind: str, *, complete: bool = True) -> Iterator[Search]:
        """A kind's search. One that is interrupted starts over, so it is never half right."""
        if kind not in self._searches:
            raise Refused("stale")
        search = self._searches[kind]
        try:
            while complete and not search.scan_a_slice():
                pass
            yield search
        except (Exception, PackNeeded):
            search.restart()
            raise


def _ticked(search: Search, items: list[int], unticked: list[str]) -> list[int]:
    left_out, values = set(unticked), search.tally.values
    return [item for item in items if values[item] not in left_out] if left_out else items


def _bare_rows(tally: Tally, items: list[int]) -> Iterator["Row"]:
    """Rows for the formats that hold values alone. Notes and places are most of a row's cost."""
    from linksift._results.export import Row

    return (Row("", tally.values[item], 0, "", 0, (), "") for item in items)


def _row(search: Search, item: int, with_context: bool) -> Reply:
    tally = search.tally
    value, original = tally.values[item], tally.original(item)
    row = {
        "item": item,
        "value": value,
        "count": tally.counts[item],
        "notes": [NOTES[code] for code in tally.notes(item)],
        "original": None if original == value else original,
    }
    if with_context:
        file, line = tally.location(item)
        context = excerpts.context(search, search.first_span(item))
        row["place"] = {"file": file, "line": line, "context": context}
    return row
