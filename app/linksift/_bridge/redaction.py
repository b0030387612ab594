"""The redacted copy, in slices. The page keeps the key, so that it outlasts this worker."""

import json
from collections.abc import Callable, Generator, Mapping, Sequence
from functools import partial
from time import monotonic
from typing import Any

from linksift._bridge import search
from linksift._bridge.replies import Refused, Reply
from linksift._bridge.source import Source
from linksift._bridge.sources import Sources
from linksift._context.chunks import CHUNK
from linksift._document import Document

_KEPT_EXTENSIONS = ("csv", "tsv", "json", "jsonl", "ndjson", "log")

# Each step has its text and the progress. The end has the counts and the key.
_Steps = Generator[tuple[str, float], None, tuple[Mapping[str, int], bytes]]


class Redaction:
    """Each public method answers the request of its name."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._start: Callable[[], _Steps] | None = None
        self._steps: _Steps | None = None

    def start_redaction(self, key: bytes, ids: list[int], **choices: Any) -> Reply:
        """Begin a copy of these sources, and drop any that is under way."""
        wanted = set(ids)
        read = [source for source in self._sources.in_order() if source.id in wanted]
        self._start, self._steps = partial(_steps, read, key, choices), None
        whole = sum(not source.document.losses for source in read)
        return {"unread": len(ids) - whole, "extension": _extension(read)}

    def redact(self, _: bytes) -> Reply:
        """The next slice of the copy. The last brings the counts, and the key before its text."""
        if not self._start:
            raise Refused("stale")
        is_first, steps = self._steps is None, self._steps or self._start()
        self._steps = None  # after an error, or a wait for a pack, the copy starts over
        reply: Reply = {"is_first": is_first}
        texts: list[str] = []
        deadline = monotonic() + search.SLICE_SECONDS
        try:
            while not texts or monotonic() < deadline:
                text, reply["progress"] = next(steps)
                texts.append(text)
            self._steps, key = steps, b""
        except StopIteration as end:
            self._start = None
            reply["counts"], key = end.value
        return reply | {"key_size": len(key), "data": key + "".join(texts).encode()}


def restore(data: bytes, key_size: int) -> Reply:
    """`data` is the key, and then the text."""
    from linksift._sheets import redaction

    text = redaction.restore(data[key_size:].decode(), _key(data[:key_size]))
    return {"data": text.encode()}


def key_file(key: bytes) -> Reply:
    from linksift._sheets.redaction import key_json

    return {"data": key_json(_key(key)).encode()}


def _key(data: bytes) -> dict[str, str]:
    return dict(json.loads(data or b"{}"))


def _steps(sources: Sequence[Source], key: bytes, choices: dict[str, Any]) -> _Steps:
    from linksift._sheets.redaction import Redactor

    redactor = Redactor(**choices, key=_key(key))
    documents: list[Document] = []
    for source in sources:
        if len(sources) > 1 and source.name:  # a file's name may hold an address too
            gap = "\n\n" if documents else ""
            documents.append(Document(f"{gap}==> {source.name} <==\n"))
        elif documents:
            documents.append(Document("\n\n"))
        documents.append(source.document)
    total, done = 2 * sum(len(document.text) for document in documents) or 1, 0
    for run_pass in (redactor.learn, redactor.redact):
        for document in documents:
            end = done + len(document.text)
            for text in run_pass([document]):
                done = min(end, done + CHUNK)
                yield text or "", done / total
    return redactor.counts, json.dumps(redactor.key).encode()


def _extension(sources: Sequence[Source]) -> str:
    """Only a file that is its own text keeps its extension."""
    if len(sources) != 1 or sources[0].document.format != "text":
        return "txt"
    extension = sources[0].name.rpartition(".")[2].lower()
    return extension if extension in _KEPT_EXTENSIONS else "txt"
