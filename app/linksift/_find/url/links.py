"""Links of every sort: jump to "://" or a host, then read outwards."""

import re
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate, repeat
from operator import add

from linksift._find import bare_names
from linksift._find.chars import (
    ALNUM,
    COMMON_STOPS,
    HAN,
    before,
    is_unspaced,
    is_word,
    skip,
)
from linksift._find.hits import Hits
from linksift._find.hosts import (
    PLAIN_HOST,
    has_tld,
    host_end,
    is_ip,
    is_ipv6,
    is_tld,
    is_well_formed,
)
from linksift._find.url.boundary import Tail
from linksift._find.url.link_notes import NEXT_LINE_GOES_ON, context_notes
from linksift._structure.tables import Tables

# Read backwards from a position: no path, query or fragment has begun since the last stop.
NO_PATH_BACKWARDS = rf"[^/?#{COMMON_STOPS}]*+[{COMMON_STOPS}]"

_PLAIN = rf"[{ALNUM}/?\#=&%+@$~_-]"
# Most links are ASCII, hold no brackets and have plain punctuation after them. This takes
# those in one step; a test checks that it agrees with the full reading.
_PLAIN_LINK = rf"""
    {PLAIN_HOST}
    (?>(?:
      /{_PLAIN}*+
      (?: \.(?![A-Z]){_PLAIN}++
        | \([{ALNUM}_%]++\){_PLAIN}*+
        | (?<=[/=])[{HAN}]{{1,6}}+{_PLAIN}*+
      ){{0,20}}
      (?<![?_~=+$-])
    )?)
    (?=(?!:<)[.,;:!?)\]]{{0,2}}+(?:[{COMMON_STOPS}]|\Z))(?!{NEXT_LINE_GOES_ON})
"""
# A link that stops short of the mark that encloses it is not plain.
_STOPS_SHORT = r"""
    (?<=="http)(?![^\s"()]*+(?:\([^\s"()]*+\))?(?<![.,;:!?\]])")
    | (?:(?<=<http)|(?<=\]\(http))[^\s<>()]*+(?<=[.,;:!?])
"""
_PLAIN_WITH_SCHEME = re.compile(rf"""(http(?!{_STOPS_SHORT})s?://{_PLAIN_LINK})""", re.VERBOSE)
_PLAIN_WITHOUT_SCHEME = re.compile(
    rf"(?<!=\")(?<![<(]) (?!(?i:www)\.[\w-]++(?!\.\w)) {_PLAIN_LINK}", re.VERBOSE
)
_SCHEME = re.compile(r"(?i:https?|(?<!\b[st])ftp)\Z", re.ASCII)
_ANY_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+]*+\Z")
_SEPARATOR = re.compile("://")
_WWW = {w: re.compile(rf"{w}\.(?<=[wW]{{3}}\.)(?![\s.])") for w in "wW"}
# RFC 3986 allows more, but commas, quotes and brackets here are nearly always the text's.
_USER = re.compile(r"(?:[\w.~%!$&*+=-]*+(?::[\w.~%!$&*+=:^-]*+)?@){1,3}")
_IPV6 = re.compile(r"\[([0-9A-Fa-f:.]{2,45}+)(?:%[\w%.-]{1,30}+)?\]")
_PORT = re.compile(r":([0-9]++)(?![A-Za-z0-9])")
# A host that stops at one of these is a template, a defanged name or a typing error.
_BROKEN_OFF = re.compile(r"[._-]*+(?:[{$%@]|[\[(](?:\.|dot)[\])])|[._-]++[*\[(]|[._-]<[a-z_-]++>\.")
_NOT_A_PORT = re.compile(
    r":(?:[0-9]|[{$%<\[]++(?i:\w*port|[sd]\b|\})|[\w!#$%&*+=.:~^?-]{0,80}+[/@](?!/))"
)
_COMMA_FOR_DOT = re.compile(r",([a-z]{2,}+)(?![\w@:])")
_TOKEN = re.compile(r"(?:(?!(?i:https?|ftp)://)[^\s\"'`<>]){0,200}")
_NO_PATH_BACKWARDS = re.compile(NO_PATH_BACKWARDS)
_LIST_NUMBER = re.compile(r"(?:^|\s)\d\d?\.\Z")
_PLACEHOLDER = re.compile(r"[<\[{$]")


class _Reader:
    """Reads the links of one piece into ``hits``, left to right."""

    def __init__(self, text: str, tables: Tables, *, www: bool, any_scheme: bool) -> None:
        self.hits = Hits()
        self._text = text
        self._tables = tables
        self._www = www
        self._any_scheme = any_scheme

    def read_all(self, *, bare: bool) -> None:
        """Take the plain links wholesale, and read around each trigger between them."""
        text = self._text
        parts = _PLAIN_WITH_SCHEME.split(text)
        edges = list(accumulate(map(len, parts)))
        plain = Hits(parts[1::2], edges[:-1:2], edges[1::2])
        between = "\0".join(parts[::2])
        triggers = _triggers(between, www=self._www, bare=bare)
        if not triggers:
            self.hits = plain
            return
        gap_ends = list(accumulate(map(add, map(len, parts[::2]), repeat(1))))
        done = 0
        for trigger in triggers:
            gap = bisect_right(gap_ends, trigger)
            position = trigger + edges[2 * gap] + 1 - gap_ends[gap]
            done = self.hits.take(plain, done, position)
            if position >= done:
                read = self._read_scheme if text[position] == ":" else self._read_name
                done = read(position, done)
        self.hits.take(plain, done, len(text))

    def _read_name(self, dot: int, done: int) -> int:
        """Read a link with no scheme, given the dot after its "www" or before its ending."""
        text = self._text
        notes: tuple[str, ...] = ()
        if dot - 3 >= done and _is_www(text, dot - 3):
            start = dot - 3
            if not self._www:
                return done
        else:
            start, end, verdict = bare_names.read(text, dot, done, after_at=self._any_scheme)
            if verdict == bare_names.UNLIKELY:
                self.hits.unread.append((start, end, "file_or_code"))
            if verdict is None or verdict == bare_names.UNLIKELY:
                # What is passed over must not hold the scheme of a link glued to it.
                return dot if text.startswith("://", end) else max(end, dot)
            if not self._www and text[start : start + 4].lower() == "www.":
                return end
            notes = verdict
        if plain := _PLAIN_WITHOUT_SCHEME.match(text, start):
            self.hits.add(plain[0], start, plain.end(), notes)
            return plain.end()
        return self._read(start, start, notes, has_scheme=False)

    def _read_scheme(self, colon: int, done: int) -> int:
        text = self._text
        scheme = _SCHEME.search(text, max(done, colon - 5), colon)
        if not scheme and self._any_scheme:
            scheme = _ANY_SCHEME.search(text, max(done, colon - 20), colon)
        if not scheme:
            return done
        return self._read(scheme.start(), skip(_USER, text, colon + 3), (), has_scheme=True)

    def _read(self, start: int, host_start: int, notes: tuple[str, ...], has_scheme: bool) -> int:
        """Read a link from its host on, and return where it or its near miss ends."""
        text = self._text
        position = self._host_end(host_start, has_scheme)
        if position is None:
            return self._miss(start, host_start, "bad_host")
        named = has_tld(text[host_start:position])
        if text.startswith(("./", ".:"), position) and not text.startswith(".: ", position):
            position += 1  # the root dot
        if port := _PORT.match(text, position):
            if len(port[1]) > 5 or int(port[1]) > 65535:
                return self._miss(start, host_start, "bad_port")
            position = port.end()
        elif has_scheme and _NOT_A_PORT.match(text, position):
            if not named or _PLACEHOLDER.match(text, position + 1):
                return self._miss(start, host_start, "bad_port")
            notes += ("partial",)
        end = position
        if text.startswith(("/", "?", "#"), position):
            tail = Tail(text, start, self._tables)
            end = tail.end(position)
            notes += tail.notes
        end -= text[end - 1] == "."
        notes += context_notes(text, start, end, whole_host=named and end <= position)
        self.hits.add(text[start:end], start, end, notes)
        return end

    def _host_end(self, start: int, has_scheme: bool) -> int | None:
        """Where a link's host ends, or None when it cannot be read."""
        text = self._text
        if literal := _IPV6.match(text, start):
            return literal.end() if is_ipv6(literal[1]) else None
        end = host_end(text, start)
        if text.startswith("://", end) and (
            glued := _SCHEME.search(text, max(start, end - 5), end)
        ):
            end = start + host_end(text[start : glued.start()], 0)
        host = text[start:end]
        if not is_well_formed(host):
            return None
        if has_tld(host) or is_ip(host) or host.lower() == "localhost":
            goes_on = text.startswith((".{", ".$", "[.]", "(.)"), end)
            return None if goes_on else end
        if _BROKEN_OFF.match(text, end) or (not has_scheme and host.count(".") < 2):
            return None
        if (comma := _COMMA_FOR_DOT.match(text, end)) and is_tld(comma[1]):
            return None
        following = text[end : end + 1]
        if "." not in host and (_is_symbol(following) or is_unspaced(host[0])):
            return None  # "https://i❤.ws" is not "https://i"; "http://开头的" is a sentence
        return end

    def _miss(self, start: int, host_start: int, reason: str) -> int:
        token = self._text[host_start : skip(_TOKEN, self._text, host_start)]
        token = token.rstrip(".,;:!?)]*")
        # A scheme by itself is talk about links, not a broken one.
        if any(map(is_word, token.removeprefix("www"))):
            self.hits.unread.append((start, host_start + len(token), reason))
            return host_start + len(token)
        return host_start


def _is_symbol(character: str) -> bool:
    return "\u2600" <= character <= "\u2bff" or character >= "\U0001f000"


def find_links(
    text: str, tables: Tables, *, www: bool, bare: bool, any_scheme: bool = False
) -> Hits:
    """The links in a text. ``any_scheme`` adds those like ``ssh://``, which hold hosts too."""
    reader = _Reader(text, tables, www=www, any_scheme=any_scheme)
    reader.read_all(bare=bare)
    return reader.hits


def _triggers(text: str, *, www: bool, bare: bool) -> list[int]:
    """Where each "://" is, and each dot that may belong to a link with no scheme."""
    triggers = [found.start() for found in _SEPARATOR.finditer(text)]
    if bare:
        triggers += bare_names.last_dots(text)
    for letter, pattern in _WWW.items():
        if www and letter in text:
            dots = (found.end() - 1 for found in pattern.finditer(text))
            triggers += (dot for dot in dots if _is_www(text, dot - 3))
    return sorted(triggers)


def _is_www(text: str, start: int) -> bool:
    """Whether "www." starts a host here, as it does not in ``my.www.example.com``."""
    if text[start : start + 3].lower() != "www":
        return False
    lead = before(text, start, 4)
    inside = lead.endswith(("/", "\\", "@")) or is_word(lead[-2:].rstrip("._-")[-1:])
    if inside and not _LIST_NUMBER.search(lead):
        return False
    return not bare_names.is_local_part(text, start)


class LinkCover:
    """Says whether a position is inside a link. The links are found on the first need."""

    def __init__(self, text: str, tables: Tables) -> None:
        self._text = text
        self._tables = tables

    def covers(self, position: int) -> bool:
        """Whether a link, or a link that could not be read, starts before here and goes on."""
        edge = "\n" if position <= 200 else ""  # the start of the text is a stop too
        if _NO_PATH_BACKWARDS.match(before(self._text, position, 200)[::-1] + edge):
            return False
        at = bisect_right(self._spans, (position, 0)) - 1
        return at >= 0 and position < self._spans[at][1]

    @cached_property
    def _spans(self) -> list[tuple[int, int]]:
        links = find_links(self._text, self._tables, www=True, bare=True, any_scheme=True)
        spans = [*zip(links.starts, links.ends, strict=True), *(at[:2] for at in links.unread)]
        # A host after "@" belongs to an email, whatever follows it.
        return sorted(span for span in spans if before(self._text, span[0]) != "@")
