"""A hyperlink's target, and how it is written beside its words."""

import re
from enum import Enum, auto
from urllib.parse import unquote

from linksift._document import Document, Link, Mark, Role
from linksift._grammar import (
    CONTACT_SCHEME,
    EMAIL_SCHEME,
    IGNORED_IN_URL,
    LISTED_SCHEME,
    PHONE_SCHEME,
    POPULAR_TLDS,
    SURE_TLDS,
    any_of,
)
from linksift._read.compose import Text, joined, marked, sliced, text_of, without

ADDRESS_START = rf"(?i:(?!file:)[a-z][a-z0-9+.-]{{0,30}}+://|{CONTACT_SCHEME}:|www\.|//\w)"
AROUND = "\"'()<>[]{}.,;:!?“”‘’«»"  # what a sentence puts beside an address

_ADDRESS = re.compile(ADDRESS_START)
_PREFIX = re.compile(rf"\A(?:{LISTED_SCHEME}://|{EMAIL_SCHEME}:)")
_CONTACT = re.compile(rf"{CONTACT_SCHEME}:")
_PHONE = re.compile(rf"{PHONE_SCHEME}:")
# With no path, only its last label tells a host from a file beside the document.
_WITHOUT_SCHEME = re.compile(
    r"(?:[\w.+-]++@)?(?:[\w-]++\.)++"
    rf"(?:[a-z]{{2,}}+/\S*+|(?:[a-z]{{2}}|{any_of(SURE_TLDS | POPULAR_TLDS)})(?:[?#]\S*+)?)",
    re.I,
)
_RELATIVE = re.compile(r"(?![A-Za-z][A-Za-z0-9+.-]*+:)[^#\\]")
_FIELD_WORD = re.compile(r'"([^"]*)"|(\S+)')


def usable_target(target: str | None) -> str | None:
    """The target as a browser takes it, or None if it points into the document or onto a disk."""
    target = IGNORED_IN_URL.sub("", target or "").strip()
    return target if _ADDRESS.match(target) else None


def typed_target(target: str | None) -> str | None:
    """The same in an office file, whose author may have typed an address with no scheme."""
    target = (target or "").strip()
    return target if _WITHOUT_SCHEME.fullmatch(target) else usable_target(target)


def relative_target(target: str | None) -> str | None:
    """The target, if it is a path that a site would resolve, and no bookmark or disk.

    It is spelled so that it cannot pass for a host with no scheme.
    """
    target = (target or "").strip()
    if not _RELATIVE.match(target) or typed_target(target):
        return None
    return target if target[0] in "/?" else f"./{target}"


def written(link: Link) -> Document:
    """A link's target, marked."""
    return marked(link.spelling, Role.LINK, link)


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
    address = _PREFIX.sub("", address.strip(AROUND))
    host, slash, rest = address.partition("/")
    if "@" in host and (query := host.partition("?")[2]) and "@" not in unquote(query):
        return unquote(host.partition("?")[0]).lower()
    return unquote(host.lower() + slash + rest).rstrip("/")


def spelled_out(text: str) -> set[str]:
    """The keys of the addresses that can be found in the text without any link."""
    words = (word.strip(AROUND) for word in re.split(r'[\s<>"]+', text))
    return {address_key(word) for word in words if "@" in word or _ADDRESS.match(word)}


class Shown(Enum):
    """How much of a link's target its words show."""

    EXACTLY = auto()
    AS_TYPED = auto()  # as an editor takes it: with no scheme, or no final slash
    SHORTENED = auto()
    NATIONALLY = auto()  # a phone number, less its country code or its spaces
    NOT_AT_ALL = auto()


def how_shown(words: str, target: str) -> Shown:
    shown = words.strip()
    before, found, after = shown.partition(target)
    beside = before.rpartition(" ")[2] + after.partition(" ")[0]
    if found and not beside.strip(AROUND):
        return Shown.EXACTLY
    key = address_key(target)
    # In the words, a finder would take a link's last mark for the sentence's.
    owns_last_mark = target[-1] in ".,;:!?" and not _CONTACT.match(target)
    if key in spelled_out(shown) and not owns_last_mark:
        return Shown.AS_TYPED
    if _PHONE.match(target) and re.fullmatch(r"[\d\s()+./-]+", shown):
        digits = re.sub(r"\D", "", shown.replace("(0)", "")).lstrip("0")
        if digits and re.sub(r"\D", "", unquote(target)).endswith(digits):
            complete = shown.startswith("+") or ("+" not in target and not shown.isdigit())
            return Shown.AS_TYPED if complete else Shown.NATIONALLY
    elif shown and _abbreviates(shown, key):
        return Shown.SHORTENED
    return Shown.NOT_AT_ALL


def show_link(words: Text, target: str) -> tuple[Document, bool]:
    """Text in which the address occurs once, and whether the words hid it."""
    text = text_of(words)
    label, end = text.strip(), len(text.rstrip())
    shown = how_shown(label, target)
    link = Link(target, _own_words(words), hidden=shown in (Shown.SHORTENED, Shown.NOT_AT_ALL))
    if shown is Shown.AS_TYPED:
        whole = joined([words])
        mark = Mark(end - len(label), end, Role.LINK, link)
        return whole._replace(marks=sorted([mark, *whole.marks], key=lambda at: at.start)), False
    if shown is Shown.EXACTLY:
        end = (start := text.index(target)) + len(target)
    else:
        start = end if shown is Shown.NOT_AT_ALL else end - len(label)
    space = " " if shown is Shown.NOT_AT_ALL and label else ""
    parts = (sliced(words, 0, start), space, written(link), sliced(words, end, len(text)))
    return joined(parts), link.hidden


def _own_words(words: Text) -> str:
    """Less the address of any picture among them, which a reader has written out."""
    if isinstance(words, str):
        return words.strip()
    return without(words, (mark[:2] for mark in words.marks if mark.role is Role.LINK)).text.strip()


def _abbreviates(shown: str, key: str) -> bool:
    """Words like example.com or example.com/a/very/lo… would be a second, wrong result."""
    start, *ends = re.split(r"…|\.\.\.", shown, maxsplit=1)
    start, key = address_key(start).removeprefix("www."), key.removeprefix("www.")
    if ends:
        return "." in start and key.startswith(start) and key.endswith(ends[0].rstrip("/"))
    return start == key or ("@" in start and key.startswith(f"{start}?"))  # mailto: with a cc
