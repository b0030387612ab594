"""The library's options as types. A test holds them to the tables in `_kinds`."""

from typing import TypedDict


class CommonKeywords(TypedDict, total=False):
    """All that a kind with no options of its own takes."""

    decode: bool
    repair: bool


class _LinkKeywords(CommonKeywords, total=False):
    bare: bool
    unwrap: bool


class UrlKeywords(_LinkKeywords, total=False):
    www: bool
    doi: bool
    strip_tracking: bool
    strip_credentials: bool
    any_scheme: bool
    base: str | None
    assets: bool
    merge: bool


class DomainKeywords(_LinkKeywords, total=False):
    strip_www: bool
    registrable: bool


class PhoneKeywords(CommonKeywords, total=False):
    region: str | None
    e164: bool


class Keywords(UrlKeywords, DomainKeywords, PhoneKeywords):
    """Those of all kinds."""
