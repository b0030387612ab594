"""The companion tools: URL parts, line lists and HTML entities."""

from linksift._tools.entities import decode_entities, encode_entities
from linksift._tools.lines import UniqueLines, remove_duplicate_lines
from linksift._tools.url_parts import UrlParts, parse_url

__all__ = [
    "UniqueLines",
    "UrlParts",
    "decode_entities",
    "encode_entities",
    "parse_url",
    "remove_duplicate_lines",
]
