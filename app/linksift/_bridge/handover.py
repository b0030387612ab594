"""Pass one kind's tables from a second worker, which has the same sources, to the first."""

from sys import getsizeof

from linksift._bridge import search
from linksift._bridge.replies import Reply
from linksift._bridge.sources import Sources

_MOST_COPIED = 56 << 20  # bytes of text in memory; two workers with more may pass a gigabyte


class Handover:
    """Each public method answers the request of its name."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources

    def kinds_to_share(self, _: bytes, kinds: list[str]) -> Reply:
        """Those for which a second worker pays. In a shorter text, the kinds share their work."""
        sources = self._sources.in_order()

        def unscanned(kind: str) -> int:
            return sum(len(source.text) for source in sources if not source.has_scan(kind))

        fits = sum(getsizeof(source.text) for source in sources) <= _MOST_COPIED
        return {"kinds": [kind for kind in kinds if fits and unscanned(kind) > search.MOST_SHARED]}

    def give_scans(self, _: bytes, kind: str) -> Reply:
        from _pickle import dumps  # the rest of `pickle` would add to a first visit

        scans = {source.id: source.give_scan(kind) for source in self._sources.in_order()}
        return {"data": dumps(scans)}

    def take_scans(self, data: bytes) -> Reply:
        """A search with the same options will only count them."""
        from _pickle import loads

        scans = loads(data)
        for source in self._sources.in_order():
            if scan := scans.get(source.id):
                source.take_scan(scan)
        return {}
