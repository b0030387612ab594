"""The texts and files that the page has handed over."""

from collections.abc import Callable
from io import BytesIO
from typing import Any

from linksift._bridge.packs import PackNeeded
from linksift._bridge.pasting import pasted_document
from linksift._bridge.replies import Refused, Reply, coded
from linksift._bridge.source import Source
from linksift._document import MAX_TEXT, ReadError

_SLICE = 1 << 20  # each read from disk is a call to the browser


class Sources:
    """Each public method but `in_order` answers the request of its name."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._order: list[int] = []
        self._wanted: set[int] = set()
        self._by_id: dict[int, Source] = {}
        self._size = 0  # of all their texts

    def in_order(self) -> list[Source]:
        return [self._by_id[id] for id in self._order if id in self._by_id]

    def arrange(self, _: bytes, ids: list[int]) -> Reply:
        """Name the sources to search, in order, and drop all others."""
        if ids != self._order:
            self._order, self._wanted = ids, set(ids)
            self._by_id = {id: self._by_id[id] for id in ids if id in self._by_id}
            self._size = sum(len(source.text) for source in self._by_id.values())
            self._changed()
        return {"room": self._room()}

    def set_text(
        self, data: bytes, id: int, name: str, links: list[list[Any]] | None = None
    ) -> Reply:
        self._keep(Source(id, name, pasted_document(data.decode(), links)))
        return {}

    def set_file(self, data: bytes | str, id: int, name: str, encoding: str | None = None) -> Reply:
        """`data` is the file's content, or the path of a large one."""
        from linksift._read.files import read_whole

        if id not in self._wanted:  # it was removed while a pack loaded
            raise Refused("stale")
        try:
            with open(data, "rb", _SLICE) if isinstance(data, str) else BytesIO(data) as file:
                document = read_whole(file, name, encoding)
        except ReadError as error:
            raise Refused("input", coded(error.args[0])) from None
        self._keep(Source(id, name, document))
        return {
            "format": document.format,
            "encoding": document.encoding,
            "guessed": document.guessed,
            "hidden_links": document.hidden_links,
            "warnings": list(map(coded, document.warnings)),
        }

    def set_files(self, data: bytes, files: list[dict[str, Any]]) -> Reply:
        """Small files, one after another. The page sends one that gets no answer by itself."""
        contents = BytesIO(data)
        facts: list[Reply | None] = []
        for file in files:
            try:
                facts.append(self.set_file(contents.read(file.pop("size")), **file))
            except Refused as refusal:
                facts.append(refusal.reply if refusal.reply["error"] == "input" else None)
            except (Exception, PackNeeded):
                facts.append(None)
        return {"facts": facts}

    def expect_file(self, _: bytes) -> Reply:
        """Load the reader and compile the formats' signatures, ahead of the first file."""
        from linksift._read.files import read_document

        read_document(b"text")
        return {}

    def _room(self, apart_from: int | None = None) -> int:
        replaced = len(self._by_id[apart_from].text) if apart_from in self._by_id else 0
        return MAX_TEXT - self._size + replaced

    def _keep(self, source: Source) -> None:
        room = self._room(apart_from=source.id)
        if len(source.text) > room:
            values = {"megabytes": MAX_TEXT >> 20, "size": len(source.text)}
            raise Refused("input", {"code": "no_room", "where": source.name, "values": values})
        self._by_id[source.id] = source
        self._size = MAX_TEXT - room + len(source.text)
        self._changed()
