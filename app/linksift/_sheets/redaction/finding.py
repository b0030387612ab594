"""What a redacted copy hides in one chunk. It errs towards hiding.

The finders list only what is an address of its own. So a second reading undoes all percent escapes,
and takes whatever has an address's form, inside links too.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import accumulate, repeat
from operator import itemgetter
from typing import NamedTuple
from urllib.parse import unquote

from linksift._context import Context, escapes
from linksift._context.decoded_text import DecodedText, Span
from linksift._context.escapes.percent import without_percent_escapes
from linksift._context.layout.breaks import BREAK
from linksift._find.hosts import IPV4
from linksift._find.ip.candidates import parsed
from linksift._find.phone.digit_chains import digits_of, fold
from linksift._find.phone.numbering_plans import national_number
from linksift._kinds import KINDS, Options
from linksift._results.values import finder_for
from linksift._sheets.redaction.first_pass import FirstPass, Spelt
from linksift._sheets.redaction.forms import FORMS
from linksift._sheets.redaction.searching import matches_at, starts_before, starts_of
from linksift._sheets.redaction.secrets import secret_cells, secrets_in

DEFAULT_KINDS = ("email", "phone", "ip", "secret")
HIDDEN_KINDS = (*KINDS, "secret")

_DIGITS = re.compile(  # it opens with one class, which is found faster
    r"[+(\d](?<![^\W_].)(?:(?<=\d)|(?<=\()\d|(?<=\+)\(?\d)[\d ().+-]{5,22}\d(?![^\W_])"
)
_DIGITS_ALONE = re.compile(r"\d++")
_GROUP = re.compile(r"\+?\(?\d++")
_DASHED_IP = re.compile(rf"(?<!\d){IPV4.replace(chr(92) + '.', '[-.]')}(?!\d)")
_AFTER_FIRST_OCTET = re.compile(r"[-.](?<=\d.)(?=\d{1,3}+[-.]\d{1,3}+[-.]\d)")
_WORD = re.compile(r"(?<![^\W_])[^\W_]++")
_SHORTEST_REPEATED = 4  # characters of a secret that is also hidden where nothing names it
_FEWEST_DIGITS = 7
_TAIL = 6  # digits
_FEW_SECRETS = 50  # a search for each is faster than a look at every word


class Found(NamedTuple):
    """A span of the chunk as written."""

    start: int
    end: int
    kind: str
    identity: str  # what all spellings of its value have in common


class Finder:
    """Remembers the values that it has learnt, and finds them again where nothing marks them."""

    def __init__(
        self,
        kinds: Iterable[str],
        words: Iterable[str],
        keep: Mapping[str, Iterable[str]],
        region: str | None,
    ) -> None:
        self._kinds = {*kinds}
        if unknown := (self._kinds | {*keep}).difference(HIDDEN_KINDS):
            raise ValueError(f"unknown kind {min(unknown)!r}: use {', '.join(HIDDEN_KINDS)}")
        Options("phone", {"region": region})  # which refuses a wrong one
        wanted = {"region": region, "unwrap": False, "any_scheme": True, "bare": True}
        self._options = {
            kind: Options(kind, {k: v for k, v in wanted.items() if Options(kind, {}).takes(k)})
            for kind in KINDS
        }
        self._first_pass = FirstPass()
        self._known: set[tuple[str, str]] = set()  # numbers and IP addresses
        self._tails: dict[int, set[str]] = {}  # the last digits of the numbers, by their count
        self._kept = {(kind, self.identity(kind, each)) for kind in keep for each in keep[kind]}
        spaced = (r"[\s+]++".join(map(re.escape, word.split())) for word in words if word.strip())
        choices = "|".join(sorted(spaced, key=len, reverse=True))
        # Scripts with no spaces have no word boundaries.
        letter = r"[^\W_\u0e00-\U0010ffff]"
        self._words = choices and re.compile(rf"(?i)(?<!{letter})(?:{choices})(?!{letter})")
        self._secrets: dict[str, set[tuple[int, str]]] = {}  # by their longest word, and its place

    def identity(self, kind: str, spelling: str) -> str:
        """For a value as it is written anywhere."""
        if kind not in KINDS:
            return self._identity(kind, unquote(spelling))
        decoded = escapes.unescaped(spelling, kind, joining=True)
        text = decoded.text if KINDS[kind].is_link else without_percent_escapes(decoded).text
        return self._identity(kind, text)

    def learn(self, context: Context) -> None:
        marked = [*self._marked(context)]
        self._first_pass.add(context.chunk.text, marked)
        for kind, value in dict.fromkeys(each[2:] for each in marked):
            if kind == "secret" and len(value) >= _SHORTEST_REPEATED:
                if word := max(_WORD.finditer(value), key=lambda w: len(w[0]), default=None):
                    self._secrets.setdefault(word[0], set()).add((word.start(), value))
            elif kind in ("phone", "ip"):
                self._known.add((kind, identity := self._identity(kind, value)))
                if kind == "phone" and (tail := identity[-_TAIL:]):
                    self._tails.setdefault(len(tail), set()).add(tail)

    def find(self, context: Context) -> Iterator[Found]:
        """In order. Those that overlap are one, which the first of the longest names."""
        marked = self._first_pass.take(context.chunk.text)
        spelt = [*(self._marked(context) if marked is None else marked), *self._repeated(context)]
        identity = cache(self._identity)
        found = [Found(start, end, kind, identity(kind, each)) for start, end, kind, each in spelt]
        last = None
        for each in sorted(found, key=lambda each: (each.start, -each.end)):
            if last and each.start < last.end:
                if each.end > last.end:
                    text = context.chunk.text[last.start : each.end]
                    last = Found(last.start, each.end, last.kind, text)
                continue
            if last and last[2:] not in self._kept:
                yield last
            last = each
        if last and last[2:] not in self._kept:
            yield last

    def _marked(self, context: Context) -> Iterator[Spelt]:
        """What its own form or its surroundings give away."""
        readings = _readings(context)
        plain = readings[-1]
        secrets = [*self._secrets_in(context, plain)] if "secret" in self._kinds else []
        yield from secrets
        # After a password, "@" and a host are no email address.
        logins = {end for _, end, _, _ in secrets}
        for kind in filter(self._kinds.__contains__, KINDS):
            for each in self._addresses(kind, context, readings):
                start, end, _, value = each
                is_login = context.chunk.text.find("@", start, end) in logins
                if is_login and not KINDS[kind].is_link:
                    continue
                if not (kind == "ip" and _is_loopback(value)):
                    yield each

    def _secrets_in(self, context: Context, plain: DecodedText) -> Iterator[Spelt]:
        """As written, a value ends where its format says, whatever its escapes stand for."""
        written = DecodedText(context.chunk.text)
        as_written = [*secrets_in(written.text)]
        for start, end in as_written:
            yield start, end, "secret", unquote(written.text[start:end])
        if plain.text != written.text:
            yield from _spelt("secret", plain, secrets_in(plain.text))
        yield from _spelt("secret", context.decoded, secret_cells(context))

    def _addresses(
        self, kind: str, context: Context, readings: list[DecodedText]
    ) -> Iterator[Spelt]:
        plain, views = readings[-1], [context.for_kind(kind)]
        if kind not in ("email", "phone", "url") and len(readings) > 1:
            views.append(Context(context.chunk, plain, None))
        for view in views:
            table = finder_for(kind).find(view, self._options[kind])
            spans = [*zip(table.starts, table.ends, strict=True)]
            spans += (miss[:2] for miss in table.near_misses if miss.reason != "file_or_code")
            yield from _spelt(kind, view.decoded, spans)
        if kind in FORMS:
            yield from _spelt(kind, plain, FORMS[kind](plain.text))

    def _repeated(self, context: Context) -> Iterator[Spelt]:
        text = (plain := _readings(context)[-1]).text
        if self._words:
            yield from _spelt("word", plain, (w.span() for w in self._words.finditer(text)))
        if self._secrets:
            yield from _spelt("secret", plain, self._known_secrets(text))
        if self._tails:
            yield from _spelt("phone", plain, self._known_numbers(text))
        if self._known:
            dashed = matches_at(
                _DASHED_IP, text, starts_before(_AFTER_FIRST_OCTET, text, (1, 2, 3))
            )
            spans = (ip.span() for ip in dashed if ("ip", ip[0].replace("-", ".")) in self._known)
            yield from _spelt("ip", plain, spans)

    def _known_secrets(self, text: str) -> Iterator[Span]:
        words = _WORD.finditer(text)
        if len(self._secrets) <= _FEW_SECRETS:
            words = matches_at(_WORD, text, starts_of(self._secrets, text))
        for word in words:
            for offset, secret in self._secrets.get(word[0], ()):
                if text.startswith(secret, start := word.start() - offset) and start >= 0:
                    yield start, start + len(secret)

    def _known_numbers(self, text: str) -> Iterator[Span]:
        """Any groups of a run of digits may be one."""
        for run in filter(self._has_known_tail, _DIGITS.finditer(text)):
            groups = [*_GROUP.finditer(text, *run.span())]
            for at, first in enumerate(groups):
                for last in groups[at:]:
                    number = text[first.start() : last.end()]
                    is_long = len(number) >= _FEWEST_DIGITS
                    if is_long and any(("phone", each) in self._known for each in _ends(number)):
                        yield first.start() + (number[0] == "(" and ")" not in number), last.end()

    def _has_known_tail(self, run: re.Match[str]) -> bool:
        """Whether the digits up to the end of some group end as a known number does."""
        so_far = [*accumulate(_DIGITS_ALONE.findall(fold(run[0])))]
        for count, tails in self._tails.items():
            if not tails.isdisjoint(map(itemgetter(slice(-count, None)), so_far)):
                return True
        return False

    def _identity(self, kind: str, value: str) -> str:
        if kind == "phone":
            return next((e for e in _ends(value) if (kind, e) in self._known), _national(value))
        if kind == "ip" and "-" in value:
            return value  # part of a host's name, which must not come back as the address
        if kind == "email" and "\n" in value:
            value = re.sub(BREAK, "", value)
        if kind in KINDS:
            value = value.lower() if KINDS[kind].lower_case else value
            return finder_for(kind).keys([value], self._options[kind])[0]
        return " ".join(value.replace("+", " ").casefold().split()) if kind == "word" else value


def _spelt(kind: str, decoded: DecodedText, spans: Iterable[Span]) -> Iterator[Spelt]:
    spans = [*spans]
    starts, ends = decoded.restore([span[0] for span in spans], [span[1] for span in spans])
    return zip(starts, ends, repeat(kind), (decoded.text[start:end] for start, end in spans))


def _readings(context: Context) -> list[DecodedText]:
    """The text with its disguises undone, and then its percent escapes if it has any."""
    decoded = context.for_kind("email").decoded
    plain = without_percent_escapes(decoded)
    return [decoded] if plain.text is decoded.text else [decoded, plain]


def _national(number: str) -> str:
    """A number's digits less its country code or trunk prefix, so that both forms are one."""
    digits = digits_of(number := fold(number))
    if number.lstrip("(").startswith(("+", "00")):
        return national_number(digits.removeprefix("00")) or digits
    return digits[1:] if len(digits) == 11 and digits[0] == "1" else digits.lstrip("0")


def _ends(number: str) -> Iterator[str]:
    """What a number may be known as, since a link drops its "+"."""
    yield _national(number)
    if number.isdigit() and len(number) > 10:
        yield national_number(number) or number


def _is_loopback(value: str) -> bool:
    address = parsed(value.partition("/")[0]) if value.startswith("127.") or ":" in value else None
    return address is not None and (getattr(address, "ipv4_mapped", None) or address).is_loopback
