"""Exact lists of the URLs, email addresses, domains, phone numbers and IP addresses in a text."""

from importlib import import_module

__version__ = "0.2.0"

# Not typing's: that import is slow, and comes before the command can catch Ctrl-C.
TYPE_CHECKING = False

__all__ = [
    "Contact",
    "Document",
    "Item",
    "Match",
    "NearMiss",
    "ReadError",
    "Redacted",
    "Result",
    "contacts",
    "decode_entities",
    "encode_entities",
    "extract",
    "find",
    "parse_url",
    "read_document",
    "redact",
    "remove_duplicate_lines",
    "restore",
]

if TYPE_CHECKING:
    from linksift._companions import (
        decode_entities,
        encode_entities,
        parse_url,
        remove_duplicate_lines,
    )
    from linksift._contacts import Contact, contacts
    from linksift._document import Document, ReadError
    from linksift._library import Item, Match, NearMiss, Result, extract, find
    from linksift._read import read_document
    from linksift._redaction import Redacted, redact, restore
else:
    # Names load on first use, which keeps the page's start short.
    def __getattr__(name: str) -> object:
        if name in __all__:
            for home in (
                "_document",
                "_library",
                "_read",
                "_companions",
                "_contacts",
                "_redaction",
            ):
                module = import_module(f"linksift.{home}")
                if hasattr(module, name):
                    return globals().setdefault(name, getattr(module, name))
        raise AttributeError(f"module 'linksift' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
