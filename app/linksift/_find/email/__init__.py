"""The kind "email": jump to an "@", then read the host after it and the local part before it."""

import re
from collections.abc import Callable

from linksift._find.chars import ALNUM, COMMON_STOPS, HAN, before, line_before
from linksift._find.email.local_parts import read_local_part
from linksift._find.hits import Hits
from linksift._find.host_notes import character_notes, host_notes, mixes_scripts
from linksift._find.hosts import (
    PLAIN_HOST,
    TLDS,
    has_tld,
    host_end,
    is_tld,
    is_well_formed,
    to_unicode,
)
from linksift._find.url.link_notes import may_be_cut_host
from linksift._find.url.links import NO_PATH_BACKWARDS, LinkCover
from linksift._kinds import Options
from linksift._structure.tables import Tables

_MAX_ADDRESS = 254  # RFC 5321, section 4.5.3.1.3

# Most addresses are ASCII, with a space before them and plain punctuation after them. These
# take those in one step; a test checks that they agree with the full reading.
_TRIGGER = re.compile(
    rf"@(?![1-4]x\.(?:png|jpg|webp)\b)(?:(?=[A-Za-z][A-Za-z-]){PLAIN_HOST}"
    rf"(?=[.,;!?)]{{0,2}}+(?:[{COMMON_STOPS}]|\Z)|[,;][\w\"]|(?<!www\....)(?<=\.com)[{HAN}]))?"
)
_PLAIN_LOCAL_BACKWARDS = re.compile(
    rf"""((?>[{ALNUM}]++(?:[._+-][{ALNUM}]++){{0,9}}))
    (?: \n(?!\r?-) | [\t>"] | [ ](?!hss|ptfs|hsom|(?:\S++[ ])?\w++-[ ])
      | =[a-z]++[ ] | :otliam["'(<] | <[ ][a-z"] | <=(?:ot|morf)[ ]
      | (?=[,;(\[，：{HAN}]){NO_PATH_BACKWARDS}
    )""",
    re.VERBOSE,
)

# Unknown endings that mark a file or a system unit, as in "logo@2x.png" or "getty@tty1.service".
_NOT_A_HOST = re.compile(
    r"(?i)\.(?:png|jpe?g|gif|svg|webp|avif|ico|bmp|tiff?|heic"
    r"|css|[cm]?jsx?|tsx?|json|html?|xml|txt|pdf|docx?|xlsx?|csv|log|mp[34]|tgz|gz|patch|ya?ml"
    r"|service|socket|timer|slice|mount)$"
)
_VERSION = re.compile(r"(?i)v?\d++\.(?:\d++x?|x)\b|[1-4]x\.(?:mov|zip|\w{3}\.)")
# A list's number, or a Hebrew or Arabic preposition, which takes no space.
_GLUED_PREFIX = re.compile(r"\d\d?\.[^\W\d]|[\u0590-\u06ff]++-?[A-Za-z]")
_RELEASE_TAG = re.compile(r"latest|next|beta|alpha|canary|stable|main|master|head|dev|rc|lts")
_TYPING_ERROR = re.compile(r"(?:[,;]|\. |\.\.| \.)([a-z]{2,}+)(?![\w@])")
_STRAY_HOST = re.compile(r"[@ .]?[A-Za-z0-9][\w.-]{1,100}+|\[[\w.:]{2,50}+\]")
_REMOTE_PATH = re.compile(r":(?:/(?!/)|~|\.\.?/|[A-Za-z_][\w.-]{0,100}+(?:/(?!/)|(?<=\.git)))")
_PORT_OR_PATH = re.compile(r":\d{2,5}\b|/")
_MESSAGE_ID = re.compile(
    r"(?i:(?:message[-_]?id|msgid|in-reply-to|references|content-id)[\"']?[:=]\s*+\"?<|\b[cu]id:)\Z"
)
_LOGIN_COMMAND = re.compile(r"\b(?:ssh|sftp|mosh)(?: -\w++(?: \S++)??)* \Z")
_WORD_AND_COLON = re.compile(r"([\w.-]++):\Z")
_LABEL = re.compile(
    r"(?i).*mail.*|.*contact.*|to|from|b?cc|reply.*|se?nder|smtp|user|group|member|id|author|[a-z]"
)
_ACCOUNT = re.compile(r"admin|root|guest|username|login|postgres|anonymous")
_PASSWORD = re.compile(
    r"(?i)(?:my|your|top)?_?(?:p[a@]ss(?:w[o0]?r?d)?|pwd?|s[e3]cr[e3]t|token)\d*"
)


class _Reader:
    """Reads the addresses of one piece into ``hits``, left to right."""

    def __init__(self, text: str, tables: Tables) -> None:
        self.hits = Hits()
        self.message_ids: list[tuple[int, int]] = []
        self._text = text
        self._links = LinkCover(text, tables)

    def read_all(self) -> None:
        text, hits = self._text, self.hits
        done = 0
        for found in _TRIGGER.finditer(text):
            at, end = found.span()
            if at > 64 and found[0].rpartition(".")[2] in TLDS:
                local = _PLAIN_LOCAL_BACKWARDS.match(text[at - 1 : at - 65 : -1])
                if local and (start := at - local.end(1)) > done:
                    hits.add(text[start:end], start, done := end)
                    continue
            if at >= done:
                done = self._read(at, done)

    def _read(self, at: int, done: int) -> int:
        """Read around one "@". Return where the last address ends."""
        text = self._text
        end = host_end(text, at + 1)
        host = text[at + 1 : end]
        if _VERSION.match(host) or _NOT_A_HOST.search(host):
            return done
        start, notes, readable = read_local_part(text, at, done, end)
        if start == at and before(text, at) in ("]", "}") and has_tld(host):
            # "{ana,bo}@example.com", "bot[1]@example.com"
            start, readable = at - len(re.split(r"[\s<>\"]", before(text, at, 64))[-1]), False
        if start == at or self._links.covers(at) or self._is_message_id(start, end):
            return done
        if before(text, start) == "@":
            # "@user@instance" is a handle; "a@b@example.com" was reported at its first "@".
            return done
        if not self._is_mail_host(host) or text.startswith("@", end):
            self._report_host(start, at, end)
            return done
        if not readable:
            self.hits.unread.append((start, end, "bad_local_part"))
            return done
        if (login := self._login_notes(start, at, end)) is None:
            return done
        if text.startswith(("…", "..."), end) and may_be_cut_host(host):
            notes += ("cut",)
        self.hits.add(text[start:end], start, end, notes + login)
        return end

    def _is_mail_host(self, host: str) -> bool:
        name, _, last = host.rpartition(".")
        if not name or not is_well_formed(host):
            return False
        return is_tld(last) or (len(last) > 1 and last[0].isalpha())

    def _report_host(self, start: int, at: int, end: int) -> None:
        """List a near miss, unless it is a package, a shell prompt or a word of the sentence."""
        text = self._text
        host = text[at + 1 : end]
        if not host or text.startswith("@", end):
            stray = _STRAY_HOST.match(text, end)
            if not stray or not (has_tld(name := stray[0].rstrip(".")) or name[0] == "["):
                return
            end += len(name)
        elif not host[0].isalpha() and not has_tld(host):
            return
        elif (typo := _TYPING_ERROR.match(text, end)) and is_tld(typo[1]):
            end = typo.end()
        elif (
            _RELEASE_TAG.fullmatch(host) or text.startswith((":", "/", " ~"), end) or len(host) < 3
        ):
            return
        self.hits.unread.append((start, end, "bad_host"))

    def _is_message_id(self, start: int, end: int) -> bool:
        """Message-IDs and ``cid:`` names have an address's form (RFC 5322, section 3.6.4)."""
        text = self._text
        lead = before(text, start, 24)
        last_end = self.message_ids[-1][1] if self.message_ids else -1
        in_list = start - last_end < 16 and re.fullmatch(
            r">,?(?:\r?\n(?=[ \t]))?[ \t]*<", text[max(0, last_end) : start]
        )
        if not in_list and not (lead.endswith(("<", ":")) and _MESSAGE_ID.search(lead)):
            return False
        self.message_ids.append((start, end))
        return True

    def _login_notes(self, start: int, at: int, end: int) -> tuple[str, ...] | None:
        """None for ``git@host:path`` and ``user:password@host``; a note where it may be either."""
        text = self._text
        lead = line_before(text, start, 60)
        if _REMOTE_PATH.match(text, end) and not lead.lower().endswith("mailto:"):
            return None
        if (
            text[start:at] == "git"
            and text.startswith(":", end)
            and text[end + 1 : end + 2].strip()
        ):
            return None
        if lead.endswith(":") and (word := _WORD_AND_COLON.search(lead)):
            if _PASSWORD.fullmatch(text, start, at) and "mail" not in word[1].lower():
                return None
            if _LABEL.fullmatch(word[1]) or not word[1].islower():
                return ()
            sure = _ACCOUNT.fullmatch(word[1]) or _PORT_OR_PATH.match(text, end)
            if sure:
                self.hits.unread.append((start - len(word[0]), end, "login"))
                return None
            return () if text[start:at].replace(".", "").isalpha() else ("login",)
        if lead.endswith("/") and _PORT_OR_PATH.match(text, end) and text[end] == ":":
            return None  # "scott/tiger@db.example.com:1521"
        copied_to = text.startswith(":", end) and re.search(r"\b(?:scp|rsync) ", lead)
        return ("login",) if copied_to or _LOGIN_COMMAND.search(lead) else ()


def find(text: str, tables: Tables, options: Options) -> Hits:
    """The email addresses in a text."""
    return read_addresses(text, tables)[0]


def read_addresses(text: str, tables: Tables) -> tuple[Hits, list[tuple[int, int]]]:
    """The addresses in a text, and the spans of its Message-IDs."""
    reader = _Reader(text, tables)
    reader.read_all()
    return reader.hits, reader.message_ids


def reshaper(options: Options) -> Callable[[str], str] | None:
    """No option changes an address."""
    return None


def keys(values: list[str], options: Options) -> list[str]:
    """Addresses are repeats when equal but for letter case and the host's IDNA spelling."""
    return [
        key if key.isascii() and "xn--" not in key else _international_key(key)
        for key in map(str.lower, values)
    ]


def _international_key(address: str) -> str:
    local, _, host = address.rpartition("@")
    return f"{local}@{to_unicode(host)}"


def notes(value: str, options: Options) -> list[str]:
    """The doubts about an address."""
    local, _, host = value.rpartition("@")
    found = host_notes(host) + character_notes(value)
    if len(value) > _MAX_ADDRESS or (local[:1] != '"' and re.search(r"[!$%*’]|''", local)):
        found.append("unusual")
    if _GLUED_PREFIX.match(local):
        found.append("run_on")
    if not local.isascii() and any(map(mixes_scripts, re.split(r"[._+-]", local))):
        found.append("lookalike")
    return found
