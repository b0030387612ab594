"""The requests of the companion tools."""

from linksift._bridge.replies import Refused, Reply


def parse_url(data: bytes) -> Reply:
    from linksift import _companions

    try:
        url = _companions.parse_url(data.decode())
    except ValueError as error:
        raise Refused("input", f"This is not a URL: {error}.") from None
    international = url.unicode_host != url.host
    parts = [
        ("Scheme", url.scheme),
        ("User", url.username),
        ("Password", url.password),
        ("Host", url.unicode_host),
        ("Host in punycode", url.host if international else ""),
        ("Port", "" if url.port is None else str(url.port)),
        ("Path", url.path),
        ("Query", url.query),
        ("Fragment", url.fragment),
        *(("Warning", warning) for warning in url.warnings),
    ]
    return {"parts": [part for part in parts if part[1]], "query": url.query_pairs}


def remove_duplicate_lines(data: bytes, **options: bool) -> Reply:
    from linksift import _companions

    kept = _companions.remove_duplicate_lines(data.decode(), **options)
    counts = {"found": kept.found, "repeats": kept.repeats, "empty": kept.empty}
    return {**counts, "data": kept.text.encode()}


def convert_entities(data: bytes, decode: bool, **options: bool) -> Reply:
    from linksift._companions import decode_entities, encode_entities

    text = data.decode()
    converted = decode_entities(text) if decode else encode_entities(text, **options)
    return {"data": converted.encode()}
