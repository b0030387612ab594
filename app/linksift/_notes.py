"""The codes of notes and near misses, with their wording."""

from collections.abc import Collection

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
    "damaged": "Has characters that could not be decoded. The file may mix encodings.",
}


def in_note_order(codes: Collection[str]) -> tuple[str, ...]:
    """The codes once each, in the order of NOTES."""
    return tuple(code for code in NOTES if code in codes) if codes else ()
