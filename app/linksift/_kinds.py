"""The kinds, options, notes and errors that the page, the command and the library share."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

KINDS = ("url", "email", "domain", "phone")


class ReadError(ValueError):
    """A file cannot be read. The message names the file and the cause."""


class Option(NamedTuple):
    """One row of the options table."""

    name: str
    defaults: Mapping[str, bool | None]  # by kind; None marks an option that takes text
    label: str


OPTIONS = (
    Option("www", {"url": True}, "Also find addresses that start with www."),
    Option("bare", {"url": False, "domain": True}, "Also find bare domains, like example.com"),
    Option("decode", dict.fromkeys(KINDS, True), "Undo escapes, like &amp; and \\/"),
    Option("strip_www", {"domain": False}, "Drop a leading www."),
    Option("registrable", {"domain": False}, "Reduce to the registrable domain"),
    Option("region", {"phone": None}, "Region for numbers with no +"),
    Option("e164", {"phone": False}, "List numbers in E.164, like +12025550143"),
    Option(
        "unwrap",
        {"url": False, "domain": False},
        "Unwrap Safe Links, Proofpoint and Google redirects",
    ),
    Option("strip_tracking", {"url": False}, "Drop tracking parameters"),
    Option("strip_credentials", {"url": False}, "Drop user names and passwords"),
)


class Options(NamedTuple):
    """A kind with its checked options. Those of other kinds are off."""

    kind: str
    www: bool = False
    bare: bool = False
    decode: bool = False
    strip_www: bool = False
    registrable: bool = False
    region: str | None = None
    e164: bool = False
    unwrap: bool = False
    strip_tracking: bool = False
    strip_credentials: bool = False


def check_options(kind: str, given: Mapping[str, object]) -> Options:
    """Fill in the defaults. Raise ValueError for a wrong kind, option or value."""
    if kind not in KINDS:
        raise ValueError(f"unknown kind {kind!r}: use one of {', '.join(KINDS)}")
    defaults = {option.name: option.defaults[kind] for option in OPTIONS if kind in option.defaults}
    switches = {name: default for name, default in defaults.items() if default is not None}
    for name, value in given.items():
        if name not in defaults:
            known = any(option.name == name for option in OPTIONS)
            fault = f"option {name!r} is for another kind" if known else f"unknown option {name!r}"
            raise ValueError(f"{fault}: kind {kind!r} takes {', '.join(defaults)}")
        if name in switches:
            if not isinstance(value, bool):
                raise ValueError(f"option {name!r} must be True or False, not {value!r}")
            switches[name] = value
    return Options(kind, region=_check_region(given.get("region")), **switches)


def _check_region(region: object) -> str | None:
    if region is None:
        return None
    from phonenumbers import SUPPORTED_REGIONS

    if not isinstance(region, str) or region.upper() not in SUPPORTED_REGIONS:
        raise ValueError(f"unknown region {region!r}: use a two-letter code such as US, GB or DE")
    return region.upper()


# Why a listed result is worth a second look.
NOTES = {
    "credentials": "Holds a password.",
    "unknown_tld": "Its ending is not a known top-level domain.",
    "lookalike": "Mixes look-alike letters from different scripts.",
    "disguised": "What looks like its host is only a user name. The host comes after the @.",
    "invisible": "Has an invisible character inside.",
    "cut": "Looks cut short by “…”.",
    "wrapped": "May be split across two lines.",
    "partial": "The text around it suggests that the address is longer.",
    "run_on": "May include some of the text beside it.",
    "file_like": "Could be a file name or code, not a domain.",
    "login": "Could be a login on a server, not a mailbox.",
    "unusual": "Has a character that addresses rarely have.",
    "reference": "Follows a word like “order” or “invoice”, so it may not be a phone number.",
    "invalid_number": "No numbering plan allows this number.",
    "other_region": "Written like a North American number, but another region is set.",
    "no_area_code": "Seems to lack an area code.",
}

# Why a near miss is in the "could not read" list.
REASONS = {
    "bad_host": "The host is incomplete or malformed.",
    "bad_port": "The port is not a number from 0 to 65535.",
    "bad_local_part": "The part before the @ is masked, incomplete or malformed.",
    "login": "Looks like a user name and password, not a mailbox.",
    "file_or_code": "More likely a file name or code than a domain.",
    "needs_region": "Looks like a national number. Set its region to read it.",
    "bad_number": "Has too many digits for one phone number.",
}


def in_note_order(codes: Collection[str]) -> tuple[str, ...]:
    """The codes once each, in the order of NOTES."""
    return tuple(code for code in NOTES if code in codes) if codes else ()
