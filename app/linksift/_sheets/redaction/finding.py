"""What a redacted copy hides in one chunk. It errs towards hiding.

The finders list only what is an address of its own. So a second reading undoes all percent escapes,
and takes whatever has an address's form, inside links too.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple
from urllib.parse import unquote

from linksift._context import Context, escapes
from linksift._context.decoded_text import DecodedText, Span
from linksift._context.escapes.percent import without_percent_escapes
from linksift._find.hosts import IPV4
from linksift._find.ip.candidates import parsed
from linksift._find.phone.digit_chains import digits_of, fold
from linksift._find.phone.numbering_plans import national_number
from linksift._kinds import KINDS, Options
from linksift._results.values import finder_for
from linksift._sheets.redaction.secrets import secret_cells, secrets_in

DEFAULT_KINDS = ("email", "phone", "ip", "secret")
HIDDEN_KINDS = (*KINDS, "secret")

_AT_HOST = re.compile(r"@(?:[\w-]++\.)+[^\W\d_]{2,}+")
_LOCAL_PART = re.compile(r"[\w.+'%$-]{0,200}(?<=[^\W_])|")  # it is read backwards
# Each has its address in its group.
_FORMS = {
    "phone": re.compile(
        r"(?=[+(\d])(?<![\w.+-])(?<!\d:\d\d )"
        r"(\+[1-9]\d{7,14}|(?:\(\d{3}\)[ +]?|\d{3}[-.])\d{3}[-.]\d{4})(?![-.]?\d|\w)"
        r"|(?=[MPTWFmptwf])(?i:\b(?:tel|phone|mobile|msisdn|fax)(?:_?n(?:o|umber))?[=/]|wa\.me/)"
        r"(\+?\d[\d+()-]{5,20}\d)"
    ),
    "ip": re.compile(rf"(?=\d)(?<!\d)(?<!\d\.)({IPV4})(?=\.[A-Za-z][\w-]*+\.[\w.-]*[a-z]{{2}})"),
}
_DIGITS = re.compile(r"(?<![^\W_])\+?\(?\d[\d ().+-]{5,22}\d(?![^\W_])")
_GROUP = re.compile(r"\+?\(?\d++")
_DASHED_IP = re.compile(rf"(?=\d)(?<!\d){IPV4.replace(chr(92) + '.', '[-.]')}(?!\d)")
_WORD = re.compile(r"[^\W_]++")
_SHORTEST_REPEATED = 4  # characters of a secret that is also hidden where nothing names it
_FEWEST_DIGITS = 7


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
        self._known: set[tuple[str, str]] = set()  # numbers and IP addresses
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
        decoded = DecodedText(spelling, joining=True)
        escapes.undo(decoded)
        for layer in escapes.last_layers(KINDS[kind]):
            layer(decoded)
        text = decoded.text if KINDS[kind].is_link else without_percent_escapes(decoded).text
        return self._identity(kind, text)

    def learn(self, context: Context) -> None:
        for _, _, kind, identity in self._marked(context, _readings(context)):
            if kind == "secret" and len(identity) >= _SHORTEST_REPEATED:
                if word := max(_WORD.finditer(identity), key=lambda w: len(w[0]), default=None):
                    self._secrets.setdefault(word[0], set()).add((word.start(), identity))
            elif kind in _FORMS:
                self._known.add((kind, identity))

    def find(self, context: Context) -> Iterator[Found]:
        """In order. Those that overlap are one, which the first of the longest names."""
        readings = _readings(context)
        found = [*self._marked(context, readings), *self._repeated(readings[-1])]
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

    def _marked(self, context: Context, readings: list[DecodedText]) -> Iterator[Found]:
        """What its own form or its surroundings give away."""
        plain = readings[-1]
        secrets = [*self._secrets_in(context, plain)] if "secret" in self._kinds else []
        yield from secrets
        # After a password, "@" and a host are no email address.
        logins = {each.end for each in secrets}
        for kind in filter(self._kinds.__contains__, KINDS):
            for each in self._addresses(kind, context, readings):
                at = context.chunk.text.find("@", each.start, each.end)
                is_login = at in logins and not KINDS[kind].is_link
                if not (is_login or (kind == "ip" and _is_loopback(each.identity))):
                    yield each

    def _secrets_in(self, context: Context, plain: DecodedText) -> Iterator[Found]:
        """As written, a value ends where its format says, whatever its escapes stand for."""
        written = DecodedText(context.chunk.text)
        as_written = [*secrets_in(written.text)]
        for start, end in as_written:
            yield Found(start, end, "secret", unquote(written.text[start:end]))
        if plain.text != written.text:
            yield from self._found("secret", plain, secrets_in(plain.text))
        yield from self._found("secret", context.decoded, secret_cells(context))

    def _addresses(
        self, kind: str, context: Context, readings: list[DecodedText]
    ) -> Iterator[Found]:
        plain, views = readings[-1], [context.for_kind(kind)]
        if kind not in ("email", "phone", "url") and len(readings) > 1:
            views.append(Context(context.chunk, plain, None))
        for view in views:
            table = finder_for(kind).find(view, self._options[kind])
            spans = [*zip(table.starts, table.ends, strict=True)]
            spans += (miss[:2] for miss in table.near_misses if miss.reason != "file_or_code")
            yield from self._found(kind, view.decoded, spans)
        if kind == "email":
            yield from self._found(kind, plain, _email_forms(plain.text))
        elif kind in _FORMS:
            forms = _FORMS[kind].finditer(plain.text)
            yield from self._found(kind, plain, (each.span(each.lastindex or 0) for each in forms))

    def _repeated(self, plain: DecodedText) -> Iterator[Found]:
        text = plain.text
        if self._words:
            yield from self._found("word", plain, (w.span() for w in self._words.finditer(text)))
        if self._secrets and not self._secrets.keys().isdisjoint(_WORD.findall(text)):
            yield from self._found("secret", plain, self._known_secrets(text))
        if self._known:
            yield from self._found("phone", plain, self._known_numbers(text))
            dashed = _DASHED_IP.finditer(text)
            spans = (ip.span() for ip in dashed if ("ip", ip[0].replace("-", ".")) in self._known)
            yield from self._found("ip", plain, spans)

    def _known_secrets(self, text: str) -> Iterator[Span]:
        for word in _WORD.finditer(text):
            for offset, secret in self._secrets.get(word[0], ()):
                if text.startswith(secret, start := word.start() - offset) and start >= 0:
                    yield start, start + len(secret)

    def _known_numbers(self, text: str) -> Iterator[Span]:
        """Any groups of a run of digits may be one."""
        for run in _DIGITS.finditer(text):
            groups = [*_GROUP.finditer(text, *run.span())]
            for at, first in enumerate(groups):
                for last in groups[at:]:
                    number = text[first.start() : last.end()]
                    is_long = len(number) >= _FEWEST_DIGITS
                    if is_long and any(("phone", each) in self._known for each in _ends(number)):
                        yield first.start() + (number[0] == "(" and ")" not in number), last.end()

    def _found(self, kind: str, decoded: DecodedText, spans: Iterable[Span]) -> Iterator[Found]:
        spans = [*spans]
        starts, ends = decoded.restore([span[0] for span in spans], [span[1] for span in spans])
        for (first, last), start, end in zip(spans, starts, ends, strict=True):
            yield Found(start, end, kind, self._identity(kind, decoded.text[first:last]))

    def _identity(self, kind: str, value: str) -> str:
        if kind == "phone":
            return next((e for e in _ends(value) if (kind, e) in self._known), _national(value))
        if kind == "ip" and "-" in value:
            return value  # part of a host's name, which must not come back as the address
        if kind in KINDS:
            value = value.lower() if KINDS[kind].lower_case else value
            return finder_for(kind).keys([value], self._options[kind])[0]
        return " ".join(value.replace("+", " ").casefold().split()) if kind == "word" else value


def _readings(context: Context) -> list[DecodedText]:
    """The text with its disguises undone, and then its percent escapes if it has any."""
    decoded = context.for_kind("email").decoded
    plain = without_percent_escapes(decoded)
    return [decoded] if plain.text is decoded.text else [decoded, plain]


def _email_forms(text: str) -> Iterator[Span]:
    for host in _AT_HOST.finditer(text):
        at = host.start()
        local = _LOCAL_PART.match(text[max(0, at - 200) : at][::-1])
        if local and local[0]:
            yield at - local.end(), host.end()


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
    address = parsed(value.partition("/")[0])
    return address is not None and (getattr(address, "ipv4_mapped", None) or address).is_loopback
