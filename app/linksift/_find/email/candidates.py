"""The text around one "@", as the grammar reads it."""

import re
from enum import IntEnum, auto
from functools import cached_property

from linksift._context import Context
from linksift._context.evidence import Proof
from linksift._context.lookbehind import Lookbehind
from linksift._context.message_ids import ids_around
from linksift._context.signs import Candidate
from linksift._find.email.local_parts import read_local_part
from linksift._find.hosts import has_tld, host_end, is_tld, is_well_formed
from linksift._find.url.cover import LinkCover
from linksift._grammar import FILE_EXTENSIONS, SYSTEMD_UNITS

# What follows an "@" in the name of a package, a picture or a service. None is a TLD.
VERSION = re.compile(r"(?i:v?\d++\.(?:\d++x?|x)\b|[1-4]x\.(?:mov|zip|\w{3}\.))")
RELEASE_TAG = re.compile(r"(?:latest|next|beta|alpha|canary|stable|main|master|head|dev|rc|lts)")
_NOT_TLDS = FILE_EXTENSIONS | SYSTEMD_UNITS

_TYPING_ERROR = re.compile(r"(?:[,;]|\. |\.\.| \.)([a-z]{2,}+)(?:[.,][a-z]{2}\b)?(?![\w@])")
# "example.co,uk" is no address and a cell, though Colombia has that TLD.
COMMA_IN_SUFFIX = re.compile(r"(?<=\.co|\.ac),(?:uk|nz|za|in|jp|il|kr|id|th|at)\b(?![.@-]\w)")
_STRAY_HOST = re.compile(r"[@ .]?[A-Za-z0-9][\w.-]{1,100}+|\[[\w.:]{2,50}+\]")
_GROUP = Lookbehind(r"""[{\[][\w.+' ,;|-]++[}\]]""", 200)  # "{ana,bo}@example.com"
_WORD = Lookbehind(r'[^\s<>"/]*+')
# Before a space, only what looks like a local part, or fills a field.
_PART_BEFORE_GAP = re.compile(
    r"(?:(?<![\w.@/-])[A-Za-z]\w*[._][\w.]*\w|(?:(?<![^,;:\t<\n])|(?<=[,;:] ))\w++) \Z"
)
_HOST_AFTER_GAP = re.compile(r" ?([\w-]++(?:\.[\w-]++)+)")
_PREFIX = Lookbehind(r"([\w.-]++):")
_ODD_LOCAL_PART = re.compile(r"\d\d?\.|.*--|.*[^\x00-\x7f]")


class Form(IntEnum):
    """What the spelling shows by itself."""

    PLAIN = auto()
    ODD = auto()  # well formed, with an unknown TLD or a local part that may have run on
    BAD_HOST = auto()
    BAD_LOCAL_PART = auto()
    NONE = auto()  # a handle, a package, a picture or a shell's prompt


class Address(Candidate):
    """The candidate around an "@". It starts no earlier than ``floor``."""

    def __init__(self, context: Context, links: LinkCover, at: int, floor: int) -> None:
        text = context.text
        self.context, self._links, self.at = context, links, at
        self.message_ids = ids_around(text, at)
        if self.message_ids:  # an ID need not be well formed, so it is not read
            self.host, self.form, start, end = "", Form.NONE, at, at
        else:
            self.host = text[at + 1 : host_end(text, at + 1)]
            self.form, start, end = _read(text, at, self.host, floor)
        Candidate.__init__(self, text, start, end)
        self.local_part = text[start:at]

    @property
    def in_link(self) -> Proof | None:
        return self._links.proof(self.at)

    @cached_property
    def prefix(self) -> str:
        """The label or the user name before a colon."""
        found = _PREFIX.match(self.text, self.start)
        return found.text if found else ""


def _read(text: str, at: int, host: str, floor: int) -> tuple[Form, int, int]:
    end = at + 1 + len(host)
    name, _, tld = host.rpartition(".")
    if VERSION.match(host) or (name and tld.lower() in _NOT_TLDS):
        return Form.NONE, at, end
    start, is_readable = read_local_part(text, at, floor, end)
    if start == at and text.endswith(("]", "}"), 0, at) and has_tld(host):
        leads = _GROUP.match(text, at), _WORD.match(text, at)
        start, is_readable = max(0, min(lead.start for lead in leads if lead)), False
    if start == at:
        return _across_gap(text, at, floor) or (Form.NONE, at, end)
    if text.endswith("@", 0, start):
        # "@user@instance" is a handle; "a@b@example.com" was reported at its first "@".
        return Form.NONE, start, end
    is_named = is_tld(tld) or (len(tld) > 1 and tld[0].isalpha()) if name else False
    if not (is_named and is_well_formed(host)) or text.startswith("@", end):
        broken_end = _end_of_broken_host(text, host, end)
        return (Form.BAD_HOST, start, broken_end) if broken_end else (Form.NONE, start, end)
    if comma := COMMA_IN_SUFFIX.match(text, end):
        return Form.BAD_HOST, start, comma.end()
    if not is_readable:
        return Form.BAD_LOCAL_PART, start, end
    is_odd = not is_tld(tld) or _ODD_LOCAL_PART.match(text, start, at)
    return Form.ODD if is_odd else Form.PLAIN, start, end


def _across_gap(text: str, at: int, floor: int) -> tuple[Form, int, int] | None:
    """``ana.lima @example.com`` is a near miss, and ``follow us @example.com`` is not."""
    host = _HOST_AFTER_GAP.match(text, at + 1, at + 300)
    if not host or not has_tld(host[1]) or text.startswith("(", host.end()):
        return None
    local = _PART_BEFORE_GAP.search(text, max(floor, at - 70), at)
    return (Form.BAD_LOCAL_PART, local.start(), host.end()) if local else None


def _end_of_broken_host(text: str, host: str, end: int) -> int | None:
    """None for a package, a shell's prompt or a word of the sentence."""
    if not host or text.startswith("@", end):
        stray = _STRAY_HOST.match(text, end)
        if not stray or not (has_tld(name := stray[0].rstrip(".")) or name[0] == "["):
            return None
        return end + len(name)
    if not host[0].isalpha() and not has_tld(host):
        return None
    if (typo := _TYPING_ERROR.match(text, end)) and is_tld(typo[1]):
        return typo.end()
    is_other = RELEASE_TAG.fullmatch(host) or text.startswith((":", "/", " ~"), end)
    return None if is_other or len(host) < 3 else end
