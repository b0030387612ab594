"""The library's kinds and options as types. A test holds them to the tables in `_kinds`."""

from typing import Literal, TypedDict

KindName = Literal["url", "email", "domain", "phone"]


class _CommonKeywords(TypedDict, total=False):
    decode: bool
    repair: bool


class _LinkKeywords(_CommonKeywords, total=False):
    bare: bool
    unwrap: bool


class UrlKeywords(_LinkKeywords, total=False):
    www: bool
    strip_tracking: bool
    strip_credentials: bool
    any_scheme: bool
    base: str | None
    assets: bool
    merge: bool


class EmailKeywords(_CommonKeywords, total=False):
    pass


class DomainKeywords(_LinkKeywords, total=False):
    strip_www: bool
    registrable: bool


class PhoneKeywords(_CommonKeywords, total=False):
    region: str | None
    e164: bool


class Keywords(UrlKeywords, EmailKeywords, DomainKeywords, PhoneKeywords):
    """Those of all kinds."""
