"""What a value shows by itself to be wrong with it."""

import re
import unicodedata

from linksift._find.email.local_parts import GLUED_PREFIX
from linksift._find.host_notes import HIDDEN, LIGATURE
from linksift._find.host_typos import meant_host, meant_provider
from linksift._find.hosts import host_span


def mended_value(value: str, kind: str) -> str:
    """The value as it was probably meant, which mostly is the value itself."""
    if not value.isascii():
        value = LIGATURE.sub(lambda found: _plain(found[0]), HIDDEN.sub("", value))
    if kind == "email":
        local, at, host = value.rpartition("@")
        if not local.startswith('"'):
            local = _plain(re.sub("’|''", "'", local))
        local = local[glued.end() :] if (glued := GLUED_PREFIX.match(local)) else local
        return f"{local}{at}{meant_provider(meant_host(_plain(host)))}"
    if kind == "phone" or not value:
        return value
    start, end = host_span(value)
    return value[:start] + meant_host(value[start:end]) + value[end:]


def _plain(text: str) -> str:
    """Without ligatures and full-width letters. Accents stay as they are composed."""
    plain = unicodedata.normalize("NFKC", text)
    return text if plain == unicodedata.normalize("NFC", text) else plain
