"""The kind "email"."""

import re
import unicodedata

from linksift._context import Context
from linksift._find.email.addresses import read_addresses
from linksift._find.email.local_parts import GLUED_PREFIX
from linksift._find.host_notes import character_notes, host_notes, mixes_scripts
from linksift._find.host_typos import meant_provider
from linksift._find.hosts import is_plain_ascii, to_unicode
from linksift._kinds import Options
from linksift._matches import MatchTable

_MAX_ADDRESS = 254  # RFC 5321, section 4.5.3.1.3
# A date and a time, as mail programs start a Message-ID.
_TIME_STAMP = re.compile(r"(?:19|20)\d\d[01]\d[0-3]\d[0-2]\d[0-5]\d(?:[0-5]\d)?[.$-]\w")
# Only its host can be in doubt.
_PLAIN = re.compile(r"[A-Za-z][A-Za-z0-9._+-]{0,63}+@[A-Za-z0-9.-]{1,63}+")


def find(context: Context, options: Options) -> MatchTable:
    """The email addresses in a text."""
    return context.once(read_addresses)[0].copy()


def keys(values: list[str], options: Options) -> list[str]:
    """Addresses are repeats when equal but for case, composed accents and IDNA spelling."""
    lowered = list(map(str.lower, values))
    if is_plain_ascii("".join(lowered)):
        return lowered
    return [key if is_plain_ascii(key) else _international_key(key) for key in lowered]


def _international_key(address: str) -> str:
    local, _, host = address.rpartition("@")
    return f"{unicodedata.normalize('NFC', local)}@{to_unicode(host)}"


def notes(value: str, options: Options) -> list[str]:
    """The notes on an address."""
    local, _, host = value.rpartition("@")
    found = host_notes(host)
    if meant_provider(host) != host:
        found.append("mistyped")
    if _PLAIN.fullmatch(value):
        return found
    found += character_notes(value)
    if len(value) > _MAX_ADDRESS or (local[:1] != '"' and re.search(r"[!$%*’]|''", local)):
        found.append("unusual")
    if GLUED_PREFIX.match(local):
        found.append("run_on")
    if _TIME_STAMP.match(local):
        found.append("message_id")
    if not local.isascii() and any(map(mixes_scripts, re.split(r"[._+-]", local))):
        found.append("lookalike")
    if not value.isascii() and not unicodedata.is_normalized(
        "NFKC", unicodedata.normalize("NFC", value)
    ):
        found.append("unusual")  # full-width letters, for one
    return found
