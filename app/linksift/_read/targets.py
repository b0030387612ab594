"""Decide how a hyperlink's target is shown beside its words."""

import re
from urllib.parse import quote, unquote

_ADDRESS = re.compile(r"(?!file:)[a-z][a-z0-9+.-]*://|mailto:|tel:|sms:|callto:|www\.|//\w", re.I)
_PREFIX = re.compile(r"\A(?:(?:https?|ftp)://|mailto:)", re.I)
_FIELD_WORD = re.compile(r'"([^"]*)"|(\S+)')
_AROUND = "\"'()<>[]{}.,;:!?“”‘’«»"


def usable_target(target: str | None) -> str | None:
    """The target as one word, or None if it points into the document or onto a disk."""
    target = re.sub(r"[\t\n\r]", "", target or "").strip()
    if not _ADDRESS.match(target):
        return None
    # A browser sends these escaped. Left bare, they would end the link early.
    return re.sub(r'[\s"<>`]', lambda found: quote(found[0]), target)


def field_target(instruction: str) -> str | None:
    r"""The target of a Word field such as HYPERLINK "https://example.com/" \l "top"."""
    words = (quoted or bare for quoted, bare in _FIELD_WORD.findall(instruction))
    if next(words, "").upper() != "HYPERLINK":
        return None
    target = anchor = ""
    for word in words:
        if word == "\\l":
            anchor = next(words, "")
        elif word in ("\\o", "\\t", "\\*"):
            next(words, "")
        elif not word.startswith("\\"):
            target = target or word
    return with_anchor(target, anchor)


def with_anchor(target: str | None, anchor: str | None) -> str | None:
    """Office stores a link's fragment apart from the rest."""
    return f"{target}#{anchor}" if target and anchor and "#" not in target else target


def address_key(address: str) -> str:
    """Equal for spellings that an editor makes when it turns typed text into a link."""
    address = _PREFIX.sub("", address.strip(_AROUND))
    host, slash, rest = address.partition("/")
    if "@" in host and (query := host.partition("?")[2]) and "@" not in unquote(query):
        return unquote(host.partition("?")[0]).lower()
    return unquote(host.lower() + slash + rest).rstrip("/")


def spelled_out(text: str) -> set[str]:
    """The keys of the addresses that can be found in the text without any link."""
    words = (word.strip(_AROUND) for word in re.split(r'[\s<>"]+', text))
    return {address_key(word) for word in words if "@" in word or _ADDRESS.match(word)}


def show_link(words: str, target: str) -> tuple[str, bool]:
    """Text in which the address occurs once, and whether the words hid it."""
    shown = words.strip()
    key = address_key(target)
    if key in spelled_out(shown):
        return words, False
    if target.lower().startswith("tel:") and re.fullmatch(r"[\d\s()+./-]+", shown):
        digits = re.sub(r"\D", "", shown.replace("(0)", "")).lstrip("0")
        dialled = re.sub(r"\D", "", unquote(target))
        if digits and dialled.endswith(digits):
            complete = shown.startswith("+") or ("+" not in target and not shown.isdigit())
            return (words if complete else words.replace(shown, target)), False
    elif shown and _abbreviates(shown, key):
        return words.replace(shown, target), True
    if target.endswith(tuple(".,;:!?")):
        target = f"<{target}>"  # shows that the mark is the link's own, which earns it a note
    return f"{words.rstrip()} {target}{words[len(words.rstrip()) :]}".lstrip(" "), True


def _abbreviates(shown: str, key: str) -> bool:
    """Words like example.com or example.com/a/very/lo… would be a second, wrong result."""
    start, *ends = re.split(r"…|\.\.\.", shown, maxsplit=1)
    start, key = address_key(start).removeprefix("www."), key.removeprefix("www.")
    if ends:
        return "." in start and key.startswith(start) and key.endswith(ends[0].rstrip("/"))
    return start == key or ("@" in start and key.startswith(f"{start}?"))  # mailto: with a cc
