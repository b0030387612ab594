"""The codes of notes and near misses. The page has their words in static/messages/."""

from collections.abc import Collection

# Why a listed result is worth a second look. docs/notes.md explains each.
NOTES = (
    "credentials",
    "unknown_tld",
    "lookalike",
    "disguised",
    "invisible",
    "cut",
    "wrapped",
    "partial",
    "run_on",
    "file_like",
    "version_like",
    "login",
    "unusual",
    "reference",
    "invalid_number",
    "other_region",
    "no_area_code",
    "no_country_code",
    "message_id",
    "mistyped",
    "misleading",
    "saved_copy",
    "unrecognised",
    "defanged",
    "repaired",
    "edited",
)
REPAIRED = frozenset(["repaired", "edited"])

# Why a near miss is in the "could not read" list, as the command says it.
REASONS = {
    "bad_host": "The host is incomplete or malformed.",
    "bad_port": "The port is not a number from 0 to 65535.",
    "bad_local_part": "The part before the @ is masked, incomplete or malformed.",
    "login": "Looks like a login on a server, not a mailbox.",
    "file_or_code": "More likely a file name or code than a domain.",
    "needs_region": "Looks like a national number. Set its region to read it.",
    "bad_number": "Has too few or too many digits for one phone number.",
    "rounded": "A spreadsheet took it for a quantity, and digits may be lost.",
    "reference": "Could be a phone number, but stands where an id or order number would.",
    "damaged": "Has characters that could not be decoded. The file may mix encodings.",
    "bad_scheme": "The :// is mistyped.",
    "bad_ip": "A part is above 255 or has a leading zero.",
    "version_or_code": "More likely a version, a section number or code than an IP address.",
}


def in_note_order(codes: Collection[str]) -> tuple[str, ...]:
    """The codes once each, in the order of NOTES."""
    return tuple(code for code in NOTES if code in codes) if codes else ()
