"""The companion tools: URL parts, line lists and HTML entities."""

from linksift._companions.entities import decode_entities, encode_entities
from linksift._companions.lines import UniqueLines, remove_duplicate_lines
from linksift._companions.url_parts import UrlParts, parse_url

__all__ = [
    "UniqueLines",
    "UrlParts",
    "decode_entities",
    "encode_entities",
    "parse_url",
    "remove_duplicate_lines",
]
