"""Email addresses that share one host, and those that Cloudflare hides in a page."""

import re
from collections.abc import Iterator

from linksift._context.decoded_text import DecodedText
from linksift._context.layout import Restoration, Restored, restore
from linksift._context.lookbehind import Lookbehind
from linksift._context.rare import Rare

_HOST_AFTER_GROUP = Rare("@", r"(?:(?<=[}\]]@)|(?<=\} @))[\w-]++(?:\.[\w-]++)+")
# As in a paper's list of authors, which may be wrapped.
_SEPARATOR = r"\s{0,2}[,;|]\s{0,3}"
_GROUP = Lookbehind(rf"[{{\[] ?[\w.+'-]++(?:{_SEPARATOR}[\w.+'-]++)+ ?[}}\]] ?", 300)
_BETWEEN_NAMES = re.compile(rf"[{{\[] ?|(?P<comma>{_SEPARATOR})| ?[}}\]] ?")
# The first byte is the key with which the others are mixed.
_PROTECTED = re.compile(r'(?:data-cfemail="|/email-protection#)((?:[0-9a-f]{2}){6,255}+)\b')


def undo_groups(decoded: DecodedText) -> None:
    """Write ``{ana,bo}@example.com`` out."""
    restore(decoded, _groups(decoded.text))


def undo_protection(decoded: DecodedText) -> None:
    """Decode the addresses that a browser would show for ``[email protected]``."""
    if "/cdn-cgi/l/email-protection" in decoded.text or "data-cfemail=" in decoded.text:
        restore(decoded, filter(None, map(_unprotected, _PROTECTED.finditer(decoded.text))))


def _groups(text: str) -> Iterator[Restoration]:
    for host in _HOST_AFTER_GROUP.finditer(text):
        if group := _GROUP.match(text, host.start()):
            marks = _BETWEEN_NAMES.finditer(text, group.start, host.start())
            edits = [(*mark.span(), f"{host[0]} " if mark["comma"] else "") for mark in marks]
            edits[0] = (*edits[0][:2], " ")
            yield Restoration(group.start, host.end(), edits, Restored.GROUP)


def _unprotected(found: re.Match[str]) -> Restoration | None:
    key, *mixed = bytes.fromhex(found[1])
    address = bytes(byte ^ key for byte in mixed).decode(errors="replace").partition("?")[0]
    if "@" not in address or not address.isprintable():
        return None
    start, end = found.span(1)
    # The spaces part it from the link that holds it.
    return Restoration(start, end, [(start - 1, start, " "), (start, end, address)])
