"""What an email address with a note probably should be."""

import re
import unicodedata

from linksift._find.email.local_parts import GLUED_PREFIX, PHONE_END
from linksift._find.host_typos import meant_host, meant_provider
from linksift._find.suggestions import Corrections

_LIST_NUMBER = re.compile(r"\d\d?\.(?=[^\W\d])")


def _as_meant(address: str) -> str:
    local, at, host = address.rpartition("@")
    if not local.startswith('"'):
        local = _plain(re.sub("’|''", "'", local))
    local = local[glued.end() :] if (glued := GLUED_PREFIX.match(local)) else local
    return f"{local}{at}{meant_provider(meant_host(_plain(host)))}"


def _plain(text: str) -> str:
    """Without full-width letters. Accents stay as they are composed."""
    plain = unicodedata.normalize("NFKC", text)
    return text if plain == unicodedata.normalize("NFC", text) else plain


def _without_words_before(address: str) -> str:
    """An address less a list's number, the word before a dash, or the end of a phone number."""
    local, _, host = address.rpartition("@")
    glued = PHONE_END.match(local) or _LIST_NUMBER.match(local)
    return f"{local[glued.end() :] if glued else local.rpartition('--')[2] or local}@{host}"


CORRECTIONS = Corrections(_as_meant, _without_words_before)
