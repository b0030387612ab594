"""The requests of the companion tools."""

from linksift._bridge.replies import Refused, Reply, coded
from linksift._bridge.search import Collate


def parse_url(data: bytes) -> Reply:
    from linksift import _companions
    from linksift._companions.cells import pasted_cell

    try:
        url = _companions.parse_url(data.decode())
    except ValueError as error:
        raise Refused("input", coded(error.args[0])) from None
    international = url.unicode_host != url.host
    parts = {
        "scheme": url.scheme,
        "user": url.username,
        "password": url.password,
        "host": url.unicode_host,
        "punycode": url.host if international else "",
        "port": "" if url.port is None else str(url.port),
        "path": url.path,
        "query": url.query,
        "fragment": url.fragment,
    }
    # The lines of the copy. The page puts each part's name before it, in its own language.
    lines = [pasted_cell(value) for value in parts.values() if value]
    lines += ["\t".join(map(pasted_cell, pair)) for pair in url.query_pairs]
    return {
        "data": "\n".join(lines).encode(),
        "parts": [part for part in parts.items() if part[1]],
        "query": url.query_pairs,
        "warnings": list(map(coded, url.warnings)),
    }


def remove_duplicate_lines(
    collate: Collate | None, data: bytes, language: str, **options: bool
) -> Reply:
    from linksift import _companions

    kept = _companions.remove_duplicate_lines(data.decode(), **options)
    lines = list(kept.lines)
    if collate and options.get("sort"):
        lines = [lines[at] for at in collate(language, lines)]
    counts = {"found": kept.found, "repeats": kept.repeats, "empty": kept.empty}
    return {**counts, "data": "\n".join(lines).encode()}


def convert_entities(data: bytes, decode: bool, **options: bool) -> Reply:
    from linksift._companions import decode_entities, encode_entities

    text = data.decode()
    converted = decode_entities(text) if decode else encode_entities(text, **options)
    return {"data": converted.encode()}
