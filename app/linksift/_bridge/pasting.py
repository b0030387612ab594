"""A rich paste. The page keeps its links, and sends them back with the text of the box."""

import json
from typing import Any

from linksift._bridge.replies import Refused, Reply, coded
from linksift._document import Document, ReadError


def rich_paste(data: bytes) -> Reply:
    from linksift._read.paste import read_rich_paste

    html, plain = json.loads(data)
    try:
        return read_rich_paste(html, plain)._asdict()
    except ReadError as error:
        raise Refused("input", coded(error.args[0])) from None


def pasted_document(text: str, links: list[list[Any]] | None) -> Document:
    """A text, with marks on the links that rich pastes have brought into it."""
    if not links:
        return Document(text)
    from linksift._read.known_links import KnownLink, with_links

    return with_links(text, (KnownLink(*link) for link in links))
