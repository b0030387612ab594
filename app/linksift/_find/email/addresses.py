"""Email addresses: jump to an "@", then read the host after it and the local part before it."""

import re

from linksift._context import Context
from linksift._context.decoded_text import Span, span_at
from linksift._find.chars import before, is_beside_disguised_dot
from linksift._find.email import fast_path
from linksift._find.email.local_parts import read_local_part
from linksift._find.email.login_rules import RULES, Address
from linksift._find.email.message_ids import ids_around
from linksift._find.email.not_hosts import RELEASE_TAG, is_version_or_file
from linksift._find.hosts import has_tld, host_end, is_tld, is_well_formed
from linksift._find.rules import Fate, first_fitting
from linksift._find.url.cover import LinkCover
from linksift._find.url.link_notes import BREAK, may_be_cut_host
from linksift._matches import MatchTable

_TYPING_ERROR = re.compile(r"(?:[,;]|\. |\.\.| \.)([a-z]{2,}+)(?![\w@])")
_STRAY_HOST = re.compile(rf"(?:[@ .]|{BREAK})?[A-Za-z0-9][\w.-]{{1,100}}+|\[[\w.:]{{2,50}}+\]")
_GROUP = re.compile(r"[{\[][\w.+' ,;|-]++[}\]]\Z")
# Before a space or a line break, only what looks like a local part, or fills a field.
_PART_BEFORE_GAP = re.compile(
    rf"(?:(?<![\w.@/-])[A-Za-z]\w*[._][\w.]*\w|(?:(?<![^,;:\t<\n])|(?<=[,;:] ))\w++)(?: |{BREAK})\Z"
)
_HOST_AFTER_GAP = re.compile(r" ?([\w-]++(?:\.[\w-]++)+)")
_REST_OF_HOST = re.compile(rf"[.-]?{BREAK}[a-z][a-z\d.-]*+")


def read_addresses(context: Context) -> tuple[MatchTable, list[Span]]:
    """The addresses in a text, and the spans of its Message-IDs."""
    reader = _AddressReader(context)
    reader.read_all()
    return reader.hits, reader.message_ids


class _AddressReader:
    """Reads the addresses of one chunk into ``hits``, left to right."""

    def __init__(self, context: Context) -> None:
        self.hits = MatchTable()
        self.message_ids: list[Span] = []
        self._text = context.text
        self._links = LinkCover(context)

    def read_all(self) -> None:
        """Take the plain addresses wholesale, and read around each other "@"."""
        text, hits = self._text, self.hits
        plain, others = fast_path.split(text)
        done = 0
        for at in others:
            if at < done:
                continue
            done = hits.take(plain, done, at)
            if ids := ids_around(text, at):
                self.message_ids.append((max(done, ids[0]), ids[1]))
                done = ids[1]
            else:
                done = self._read(at, done)
        hits.take(plain, done, len(text))
        hits.near_misses += (
            miss for miss in plain.near_misses if not span_at(self.message_ids, miss.start)
        )

    def _read(self, at: int, done: int) -> int:
        """Read around one "@". Return where the last address ends."""
        text = self._text
        end = host_end(text, at + 1)
        if is_version_or_file(host := text[at + 1 : end]):
            return done
        start, notes, readable = read_local_part(text, at, done, end)
        if start == at and before(text, at) in ("]", "}") and has_tld(host):
            # "{ana,bo}@example.com", "bot[1]@example.com"
            group = _GROUP.search(before(text, at, 200))
            word = re.split(r"[\s<>\"]", before(text, at, 64))[-1]
            start, readable = at - max(len(word), len(group[0]) if group else 0), False
        if start == at:
            self._report_gap(at, done)
        if is_beside_disguised_dot(text, start, end):
            return done  # it is reported whole, with its disguise
        if start == at or self._links.covers(at):
            return done
        if before(text, start) == "@":
            # "@user@instance" is a handle; "a@b@example.com" was reported at its first "@".
            return done
        if not self._is_mail_host(host) or text.startswith("@", end):
            self._report_host(start, at, end)
            return done
        if not readable:
            self.hits.add_near_miss(start, end, "bad_local_part")
            return done
        address = Address(text, start, at, end)
        outcome = first_fitting(RULES, address).outcome
        if outcome.fate is Fate.NEAR_MISS:
            user = f"{address.prefix}:" if address.prefix else ""
            self.hits.add_near_miss(start - len(user), end, outcome.code)
        if not outcome.is_listed:
            return done
        if text.startswith(("…", "..."), end) and may_be_cut_host(host):
            notes += ("cut",)
        elif not has_tld(host) and (rest := _REST_OF_HOST.match(text, end)):
            notes += ("wrapped",) * has_tld(host + re.sub(BREAK, "", rest[0]).rstrip("."))
        self.hits.add(text[start:end], start, end, notes + outcome.notes)
        return end

    def _report_gap(self, at: int, done: int) -> None:
        """List ``ana.lima @example.com``, but not ``follow us @example.com``."""
        text = self._text
        host = _HOST_AFTER_GAP.match(text, at + 1, at + 300)
        if host and has_tld(host[1]) and not text.startswith("(", host.end()):
            local = _PART_BEFORE_GAP.search(text, max(done, at - 70), at)
            if local:
                self.hits.add_near_miss(local.start(), host.end(), "bad_local_part")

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
        elif RELEASE_TAG.fullmatch(host) or text.startswith((":", "/", " ~"), end) or len(host) < 3:
            return
        self.hits.add_near_miss(start, end, "bad_host")
