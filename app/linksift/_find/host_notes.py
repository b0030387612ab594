"""The notes that a host or a whole address raises by itself."""

import re
from functools import cache

from linksift._data import characters as table
from linksift._find.chars import INVISIBLE, class_body
from linksift._find.hosts import MAX_LABEL, fits_dns, has_tld, is_ip, to_unicode
from linksift._grammar import TLDS

# Joiners are part of the spelling in Arabic and Indic scripts, and of emoji sequences.
HIDDEN = re.compile(
    rf"(?![\u200c\u200d])[{INVISIBLE}]|(?<![\u0600-\u0dff\u2600-\u27bf\ufe0f\U0001f000-\U0001faff])[\u200c\u200d]"
)
# A label made only of these Cyrillic letters reads as a Latin one.
_READS_AS_LATIN = re.compile(r"[асԁеһіјӏорԛѕԝху0-9-]{4,}")
_PLAIN = re.compile(rf"(?!.*xn--)[a-z0-9.-]{{1,{MAX_LABEL}}}+")


def host_notes(host: str) -> list[str]:
    """The notes on a host."""
    name, _, last = host.rpartition(".")
    if name and last in TLDS and _PLAIN.fullmatch(host):
        return []
    notes = []
    if "." in host and not has_tld(host) and not is_ip(host):
        notes.append("unknown_tld")
    if not fits_dns(host):
        notes.append("unusual")
    if not (host := to_unicode(host)).isascii():
        *labels, tld = host.split(".")
        disguised = tld.isascii() and any(map(_READS_AS_LATIN.fullmatch, labels))
        if disguised or any(map(mixes_scripts, [*labels, tld])):
            notes.append("lookalike")
    return notes


def character_notes(value: str) -> list[str]:
    """The notes on an address's characters."""
    if value.isascii():
        return []
    notes = ["invisible"] if HIDDEN.search(value) else []
    # The replacement character stands for bytes that were lost in decoding.
    return [*notes, "unusual"] if "\ufffd" in value else notes


def mixes_scripts(word: str) -> bool:
    """Whether one word has letters from two scripts that look alike."""
    return not word.isascii() and sum(bool(script.search(word)) for script in _scripts()) > 1


@cache
def _scripts() -> list[re.Pattern[str]]:
    others = (table.CYRILLIC, table.GREEK, table.ARMENIAN, table.CHEROKEE)
    bodies = ["A-Za-z" + class_body(table.LATIN), *map(class_body, others)]
    return [re.compile(f"[{body}]") for body in bodies]
