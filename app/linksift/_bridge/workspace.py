"""The searches of the page's sources. Each public method answers the request of its name."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager

from linksift._bridge import excerpts
from linksift._bridge.as_written import is_restored
from linksift._bridge.assessment import account, assessment, with_suggestions
from linksift._bridge.packs import PackNeeded
from linksift._bridge.replies import Refused, Reply
from linksift._bridge.search import Collate, Query, Search, Unticked, View, with_stated_base
from linksift._bridge.sources import Sources
from linksift._kinds import CONTACT_KINDS, KINDS, Options
from linksift._results import view as views
from linksift._results.defanging import is_defanged
from linksift._results.repairs import Repairs
from linksift._sheets.comparison import is_compared

_TOP_HOSTS = 6


class Workspace:
    def __init__(self, collate: Collate | None = None) -> None:
        self._searches: dict[str, Search] = {}
        self._asked: dict[str, tuple[Query, object]] = {}  # what each was last started for
        self._collate = collate
        self.sources = Sources(changed=self._searches.clear)

    def scan(
        self,
        _: bytes,
        kind: str,
        options: Mapping[str, object],
        repairs: Repairs | None = None,
        others: Sequence[int] = (),
        compare: str = "not_in",
        region_is_remembered: bool = False,
    ) -> Reply:
        """Do one slice of a search. The last slice brings the counts.

        With no base, a stated one is used. An empty one asks for none at all.
        """
        base = options.get("base")
        options = {name: value for name, value in options.items() if name != "base" or value}
        query = Query(
            Options(kind, options), repairs or {}, frozenset(others), compare, region_is_remembered
        )
        if kind not in self._searches or self._asked[kind] != (query, base):
            self._start(query, seeks_base=base is None and KINDS[kind].is_link)
            self._asked[kind] = query, base
        with self._search(kind, complete=False) as search:
            if not search.scan_a_slice():
                return {"progress": search.progress}
            counts = {"found": search.tally.found, "repeats": search.tally.repeats}
            return {"progress": 1, "counts": counts}

    def select(self, _: bytes, kind: str, view: View, unticked: list[str]) -> Reply:
        """Set the view that rows, the assessment and excerpts follow."""
        with self._search(kind) as search:
            search.set_view(view, unticked)
            tally, shown, ticked = search.tally, search.selection.shown, search.selection.ticked
            filters = view.get("domain", ""), view.get("exclude_domain", "")
            return {
                "shown": len(shown),
                "region_withheld": search.options != search.query.options,
                "unticked": len(shown) - len(ticked),
                "hosts": views.top_hosts(tally, ticked, _TOP_HOSTS) if view.get("group") else [],
                "unclear": views.unclear_terms(tally, *filters) if KINDS[kind].has_host else [],
            }

    def rows(self, _: bytes, kind: str, start: int, stop: int, context: bool) -> Reply:
        with self._search(kind) as search:
            shown = search.selection.shown
            rows = [_row(search, item, context) for item in shown[start:stop]]
            if search.view.get("group"):
                previous = views.host(search.tally, shown[start - 1]) if start and rows else ""
                for row in rows:
                    if (host := views.host(search.tally, row["item"])) != previous:
                        row["group"] = {"host": host, "size": search.selection.group_sizes[host]}
                        previous = host
            return {"rows": rows, "labelled": search.tally.has_labels_at_hand}

    def spellings(self, _: bytes, kind: str, value: str) -> Reply:
        """What the page keeps of an untick or a repair."""
        with self._search(kind) as search:
            return {"spellings": search.spellings(value)}

    def assessment(self, _: bytes, kind: str, browser_region: str | None = None) -> Reply:
        """Do one slice of counting the flagged. The last slice brings the whole assessment."""
        with self._search(kind) as search:
            return (
                {"assessment": assessment(search, browser_region)}
                if search.assess_a_slice()
                else {}
            )

    def details(self, _: bytes, kind: str) -> Reply:
        """Do one slice of reading labels and unlisted links. The last brings the hints."""
        with self._search(kind) as search:
            if not search.detail_a_slice():
                return {}
            relative, base = search.tally.relative_hint()
            misses, keep = search.other.near_misses, search.query.compare == "also_in"
            compared = sum(is_compared(miss, keep=keep) for miss in misses)
            other = {"found": search.other.found + compared, "unread": len(misses) - compared}
            bare, example = search.tally.bare_hint()
            hints = {"relative": relative, "base": base, "bare": bare, "bare_example": example}
            return {"details": hints | {"other": other, "base_in_use": search.options.base}}

    def with_suggestions(self, _: bytes, kind: str, defanged: bool = False) -> Reply:
        with self._search(kind) as search:
            while not search.assess_a_slice():
                pass
            return {"values": with_suggestions(search, defanged=defanged)}

    def excerpt(self, _: bytes, kind: str, id: int, length: int) -> Reply:
        """The start of a source, with its matches."""
        with self._search(kind) as search:
            if source := search.source_by_id.get(id):
                return excerpts.excerpt(search, source, 0, length)
        raise Refused("stale")

    def locate(self, _: bytes, kind: str, item: int, nth: int) -> Reply:
        with self._search(kind) as search:
            return excerpts.place(search, item, nth)

    def export(
        self,
        _: bytes,
        format: str,
        kinds: list[str],
        view: View,
        unticked: Unticked,
        each: bool = False,
    ) -> Reply:
        """What is shown and ticked, for the clipboard or a file."""
        from linksift._bridge.exports import exported

        with self._searches_to_export(kinds, format) as searches:
            return exported(searches, format, view, unticked, each=each)

    def account(self, _: bytes, kinds: list[str], view: View, unticked: Unticked) -> Reply:
        """Do one slice of an export's account, which the export itself does not wait for."""
        with self._searches_to_export(kinds, "lines") as searches:
            if not all(search.assess_a_slice() for search in searches):
                return {}
            return {"account": account(searches, view, unticked)}

    def contacts(
        self, _: bytes, format: str, view: View, unticked: Unticked, **keeping: bool
    ) -> Reply:
        """A file of the contacts, or with the format "preview" the first of them."""
        from linksift._bridge.exports import exported_contacts

        with self._searches_to_export(CONTACT_KINDS, format) as searches:
            return exported_contacts(searches, format, view, unticked, self._collate, **keeping)

    def host_totals(self, _: bytes, kind: str, view: View, unticked: list[str]) -> Reply:
        """A CSV file of the hosts of what is shown and ticked."""
        from linksift._export.host_totals import host_totals

        with self._search(kind) as search:
            hosts = views.top_hosts(search.tally, search.select(view, unticked).ticked, None)
            return {"count": len(hosts), "data": b"".join(host_totals(hosts, "csv", to_file=True))}

    def link_changes(self, _: bytes, kind: str) -> Reply:
        """A CSV file of what the sources have lost and added, against those to compare with."""
        from linksift._bridge.link_changes import exported_changes

        with self._search(kind) as search:
            return exported_changes(self.sources.in_order(), search.query)

    def _start(self, query: Query, *, seeks_base: bool) -> None:
        """Replace a kind's search, unless it is of the same query."""
        sources, kind = self.sources.in_order(), query.options.kind
        if seeks_base:
            query = with_stated_base(query, sources)
        if kind not in self._searches or self._searches[kind].query != query:
            self._searches[kind] = Search(sources, query, self._collate)

    @contextmanager
    def _searches_to_export(self, kinds: Sequence[str], format: str) -> Iterator[list[Search]]:
        if format == "xlsx":  # asks for its pack now, before any search is touched
            from linksift._export import export

            list(export([], format))
        with ExitStack() as stack:
            yield [stack.enter_context(self._search(kind)) for kind in kinds]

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


def _row(search: Search, item: int, with_context: bool) -> Reply:
    tally = search.tally
    value, original = tally.values[item], tally.original(item)
    notes = tally.notes(item)
    row = {
        "item": item,
        "value": value,
        "label": tally.label(item) if tally.has_labels_at_hand else "",
        "count": tally.count(item),
        "spellings": tally.spellings(item),
        "notes": notes,
        "suggestions": tally.suggestions(item) if notes else (),
        "defanged": is_defanged(value) and bool(tally.suggestions(item)),
        "repaired_as": search.repaired_as(item),
        "unticked_as": search.selection.unticked_as(item),
        "original": None if original == value else original,
        "restored": is_restored(tally, item, tally.read_as.get(tally.keys[item], tally.options)),
    }
    if with_context:
        row["place"], _, _ = excerpts.location(search, item)
    return row
