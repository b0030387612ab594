"""Links of every sort: jump to "://" or a host, then read outwards."""

import re
from bisect import bisect_right
from enum import Enum, auto
from itertools import accumulate, repeat
from operator import add, sub

from linksift._context import Context
from linksift._context.addresses import UP_TO_AT
from linksift._context.lines import before
from linksift._find.chars import is_unspaced, is_word, skip
from linksift._find.hosts import has_tld, host_end, is_ip, is_ipv6, is_tld, is_well_formed
from linksift._find.rules import Rule
from linksift._find.url import fast_path
from linksift._find.url.boundary import Tail
from linksift._find.url.candidates import End, Link
from linksift._find.url.rules import RULES
from linksift._grammar import IGNORED_IN_URL, LISTED_SCHEME, LISTED_SCHEMES, LONGEST_SCHEME, SCHEMES
from linksift._matches import MatchTable

# A word may be glued to a scheme, but "sftp" is not "ftp".
_NOT_IN_LONGER_SCHEME = "".join(
    rf"(?<!\b{scheme.name})"
    for scheme in SCHEMES
    if not scheme.listed and scheme.name.endswith(LISTED_SCHEMES)
)
_SCHEME = re.compile(rf"{LISTED_SCHEME}{_NOT_IN_LONGER_SCHEME}\Z", re.ASCII | re.IGNORECASE)
_ANY_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+]*+\Z")
_WHOLE_SCHEME = re.compile(r"(?<![\w+])[a-z][a-z0-9]*+(?:[+-][a-z0-9]++)*\Z", re.I)
_LONGEST_OTHER_SCHEME = 20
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
_TOKEN = re.compile(rf"(?:(?!{LISTED_SCHEME}://)[^\s\"'`<>]){{0,200}}")
_LIST_NUMBER = re.compile(r"(?:^|\s)\d\d?\.\Z|(?:^|\n)\d\d?\Z")  # or a footnote's
_UP_TO_AT = re.compile(UP_TO_AT)
_PLACEHOLDER = re.compile(r"[<\[{$]")
_BEFORE_WORD = (" ", "\n", "\t", ",", ";", '"', "(")
_WHOLE = slice(None)


class Schemes(Enum):
    """Which links are wanted."""

    LISTED = auto()
    ANY = auto()
    ANY_WITH_HOST = auto()  # for the hosts alone, also those after an "@"


class _LinkReader:
    """Reads the links of one chunk into ``matches``, left to right."""

    def __init__(
        self, text: str, context: Context, *, www: bool, bare: bool, schemes: Schemes
    ) -> None:
        self.matches = MatchTable()
        self._text = text
        self._context = context
        self._www = www
        self._schemes = schemes
        self._any_scheme = schemes is Schemes.ANY_WITH_HOST
        self._may_be_cut = bool(context.marked_targets or context.decoded.has_escaped_quotes)
        self._read_bare = None
        if bare:  # its rules are many, and a search for links starts sooner without them
            from linksift._find.domain.names import read_name

            self._read_bare = read_name

    def read_all(self, part: slice) -> None:
        """Take the plain links wholesale, and read around each trigger between them."""
        text, shift = self._text, part.start or 0
        plain, gaps = fast_path.split_plain_links(text[part], shift)
        triggers = _triggers("\0".join(gaps), www=self._www, bare=bool(self._read_bare))
        if triggers:
            # Each gap has moved by the length of the links before it.
            gap_starts = list(accumulate(map(add, map(len, gaps), repeat(1)), initial=0))
            moves = [0, *map(sub, [shift, *plain.ends], gap_starts)]
            gaps_of = map(bisect_right, repeat(gap_starts), triggers)
            triggers = list(map(add, triggers, map(moves.__getitem__, gaps_of)))
        cut = self._context.cut_targets(plain.starts, plain.ends)
        if cut:
            triggers = sorted(triggers + cut)
        if not triggers:
            self.matches = plain
            return
        done = 0
        for trigger in triggers:
            done = self.matches.take(plain, done, trigger)
            if trigger < done:
                continue
            if text[trigger] == ".":
                done = self._read_name(trigger, done)
            else:
                done = self._read_scheme(text.index(":", trigger), done)
        self.matches.take(plain, done, len(text))

    def _read_name(self, dot: int, done: int) -> int:
        """Read a link with no scheme, given the dot after its "www" or before its TLD."""
        text = self._text
        notes: tuple[str, ...] = ()
        decided_by = ""
        if text[dot - 1] in "wW" and dot - 3 >= done and _is_www(text, dot - 3):
            start = dot - 3
            if not self._www:
                return done
        elif self._read_bare:
            start, end, rule = self._read_bare(text, self._context, dot, done, self._any_scheme)
            if not rule or rule.decision.reason:
                if rule:
                    rule.add_to(self.matches, text, start, end)
                # What is passed over must not hold the scheme of a link glued to it.
                return dot if text.startswith("://", end) else max(end, dot)
            if not self._www and text[start : start + 4].lower() == "www.":
                return end
            notes, decided_by = rule.decision.notes, rule.on_record
        else:
            return done
        plain_end = fast_path.plain_end(text, start)
        if plain_end and not (self._may_be_cut and self._context.cut_targets([start], [plain_end])):
            self.matches.add(text[start:plain_end], start, plain_end, notes, (), decided_by)
            return plain_end
        return self._read(start, start, notes, has_scheme=False, decided_by=decided_by)

    def _read_scheme(self, colon: int, done: int) -> int:
        text = self._text
        scheme = _SCHEME.search(text, max(done, colon - LONGEST_SCHEME), colon)
        if not scheme and self._any_scheme:
            scheme = _ANY_SCHEME.search(text, max(done, colon - _LONGEST_OTHER_SCHEME), colon)
        elif not scheme and (other := self._other_scheme(colon, done)):
            if self._schemes is Schemes.ANY:
                return self._read_other(other.start(), colon + 3)
            self.matches.other_schemes.append(other.start())
        if not scheme:
            return done
        return self._read(scheme.start(), skip(_USER, text, colon + 3), (), has_scheme=True)

    def _other_scheme(self, colon: int, done: int) -> re.Match[str] | None:
        text = self._text
        scheme = _WHOLE_SCHEME.search(text, max(done, colon - _LONGEST_OTHER_SCHEME), colon)
        has_more = text[colon + 3 : colon + 5].lstrip("/")[:1].isalnum()
        return scheme if scheme and has_more else None

    def _read_other(self, start: int, host_start: int) -> int:
        text = self._text
        # "jdbc:postgresql://" is more than this.
        notes = ("partial",) if before(text, start, 5) == "jdbc:" else ()
        if text[host_start] != "/":
            return self._read(start, skip(_USER, text, host_start), notes, has_scheme=True)
        end = self._context.target_end(start) or Tail(text, start, self._context).end(host_start)
        self.matches.add(text[start:end], start, end, notes)
        return end

    def _read(
        self,
        start: int,
        host_start: int,
        notes: tuple[str, ...],
        *,
        has_scheme: bool,
        decided_by: str = "",
    ) -> int:
        """Read a link from its host on, and return where it or its near miss ends."""
        text = self._text
        position = self._host_end(host_start, has_scheme)
        if position is None:
            return self._near_miss(start, host_start, "bad_host")
        named = has_tld(text[host_start:position])
        if text.startswith(("./", ".:"), position) and not text.startswith(".: ", position):
            position += 1  # the root dot
        if port := _PORT.match(text, position):
            if len(port[1]) > 5 or int(port[1]) > 65535:
                return self._near_miss(start, host_start, "bad_port")
            position = port.end()
        elif has_scheme and _NOT_A_PORT.match(text, position):
            if not named or _PLACEHOLDER.match(text, position + 1):
                return self._near_miss(start, host_start, "bad_port")
            notes += ("partial",)
        end = position
        if (target_end := self._context.target_end(start) or 0) > position:
            rest = text[position:target_end]
            if rest == "." or rest.startswith(("/", "?", "#")):
                return self._add(start, target_end, End.TARGET, notes, decided_by)
            if named:
                notes += ("partial",)
            elif start in self._context.marked_targets:
                self.matches.add_near_miss(start, target_end, "bad_host")
                return target_end
        if text.startswith(("/", "?", "#"), position):
            tail = Tail(text, start, self._context)
            end = tail.end(position)
            notes, decided_by = notes + tail.notes, tail.rule or decided_by
        end -= text[end - 1] == "."
        form = End.HOST if named and end <= position else End.PATH
        return self._add(start, end, form, notes, decided_by)

    def _add(self, start: int, end: int, form: End, notes: tuple[str, ...], decided_by: str) -> int:
        """List a link with what the rules say of its end, and return that end."""
        rule = RULES.decide(Link(self._text, self._context, start, end), form)
        assert isinstance(rule, Rule)  # only the rules for a delimiter cut
        value = self._text[start:end]
        value = (
            IGNORED_IN_URL.sub("", value) if form is End.TARGET else rule.decision.restore(value)
        )
        notes += rule.decision.notes
        self.matches.add(value, start, end, notes, (), rule.on_record or decided_by)
        return end

    def _host_end(self, start: int, has_scheme: bool) -> int | None:
        """Where a link's host ends, or None when it cannot be read."""
        text = self._text
        if literal := _IPV6.match(text, start):
            return literal.end() if is_ipv6(literal[1]) else None
        end = host_end(text, start)
        if text.startswith("://", end) and (
            glued := _SCHEME.search(text, max(start, end - LONGEST_SCHEME), end)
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

    def _near_miss(self, start: int, host_start: int, reason: str) -> int:
        token = self._text[host_start : skip(_TOKEN, self._text, host_start)]
        token = token.rstrip(".,;:!?)]*")
        # A scheme by itself is talk about links, not a broken one.
        if any(map(is_word, token.removeprefix("www"))):
            self.matches.add_near_miss(start, host_start + len(token), reason)
            return host_start + len(token)
        return host_start


def _is_symbol(character: str) -> bool:
    return "\u2600" <= character <= "\u2bff" or character >= "\U0001f000"


def find_links(
    text: str,
    context: Context,
    *,
    www: bool,
    bare: bool,
    schemes: Schemes,
    part: slice = _WHOLE,
) -> MatchTable:
    """The links in a text, or those that start in a part of it."""
    reader = _LinkReader(text, context, www=www, bare=bare, schemes=schemes)
    reader.read_all(part)
    return reader.matches


def _triggers(text: str, *, www: bool, bare: bool) -> list[int]:
    """Where each "://" is, and each dot that may belong to a link with no scheme."""
    triggers = [found.start() for found in _SEPARATOR.finditer(text)]
    if bare:
        from linksift._find.domain.names import last_dots

        triggers += last_dots(text)
    for letter, pattern in _WWW.items():
        if www and letter in text:
            dots = (found.end() - 1 for found in pattern.finditer(text))
            # The reader asks again, but would take any other dot for a bare name's.
            triggers += (dot for dot in dots if not bare or _is_www(text, dot - 3))
    return sorted(triggers)


def _is_www(text: str, start: int) -> bool:
    """Whether "www." starts a host here, as it does not in ``my.www.example.com``."""
    if text[start : start + 3].lower() != "www":
        return False
    if text.endswith(_BEFORE_WORD, 0, start):  # most do, and need no closer look
        return not _UP_TO_AT.match(text, start)
    lead = before(text, start, 4)
    last = lead[-2:].rstrip("._-")[-1:]
    # No host goes on from another script, and "@www.example.com" is no email address.
    inside = lead.endswith(("/", "\\")) or (is_word(last) and last < "\u0370")
    inside |= lead.endswith("@") and lead[-2:-1].strip() != ""
    if inside and not _LIST_NUMBER.search(lead):
        return False
    return not _UP_TO_AT.match(text, start)
