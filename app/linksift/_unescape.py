"""A working copy of a text with its source format's escapes undone, and the map back.

Formats nest (HTML in JSON in a mail), so each kind of escape is one layer, undone in turn.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate, repeat
from operator import add, sub

_ENTITY = re.compile(r"(&(?:[A-Za-z][A-Za-z0-9]{1,30}+|#[0-9]{1,7}+|#[xX][0-9A-Fa-f]{1,6}+);)")
_COMMON_ENTITIES = {"&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&nbsp;": "\xa0"}

_HEX = "[0-9A-Fa-f]"
# A string inside a string doubles its backslashes, so a run of them is one escape.
_BACKSLASH = re.compile(
    rf"(\\(?:\\{{0,7}}+(?:u[dD][89abAB]{_HEX}{{2}}\\{{1,8}}+u[dD][c-fC-F]{_HEX}{{2}}"
    rf"|u{_HEX}{{4}}|U000{_HEX}{{5}}|033|e(?=\[)|[nrt]|[!-/:-@\[\]-`{{-~])"
    rf"|x{_HEX}{{2}}(?>(?:(?<=[89a-fA-F].)\\x[89abAB]{_HEX}){{0,3}})|\\))"
)
# "CORP\nancy" and "C:\temp" hold no line break or tab.
_WINDOWS_NAME = re.compile(r"\\(?<=[A-Z0-9:]\\)\\?(?=[nrt][a-z])")
_WINDOWS_PREFIX = re.compile(r"(?:^|[\s\"'(=,;])(?:[A-Z][A-Z0-9-]{1,14}|[A-Z]:)$")
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t", "e": "\x1b", "033": "\x1b"}

_TERMINAL_CODE = re.compile(r"(\x1b(?:\[[0-9;:?]{0,40}+[@-~]|\(B|\\|\]8;[^;\s]{0,80}+;))")
_SOFT_BREAK_OR_BYTES = re.compile(
    r"(=(?:[ \t]{0,8}+\r?\n|\r|[0-7][0-9A-F]|[89A-F][0-9A-F]"
    r"(?>(?:(?:=\r?\n)?=[89AB][0-9A-F]){0,3})))"
)
_ENCODING_HEADER = re.compile(r"-(?i:transfer-encoding:[ \t]*+([a-z0-9-]++))")
_BLANK_LINE = re.compile(r"\n\r?\n|\r\r")
_PART_END = re.compile(r"\n(?:--[!-~]{4,}+\r?\n(?:Content-|\r?\n|\Z)|From \S++ \w{3} \w{3} )")
# A body pasted without its headers still shows what it is.
_HEADERLESS = re.compile(r'=3D(?:"|[^\r\n]{0,76}=\r?\n)')
_FOLD = re.compile(r"(\r\n[ \t]|\n[ \t]|\r[ \t])")
_CONTACT_LINK = re.compile(r"""(:(?:(?<=(?i:mailto):)|(?<=\b(?i:tel|sms):))[^\s"<>]++)""")
_PERCENT = re.compile(rf"(%(?:[0-7]{_HEX}|{_HEX}{{2}}(?>(?:%[89abAB]{_HEX}){{0,3}})))")


class _Layer:
    """One kind of escape undone. Even parts are untouched text; odd parts are escapes."""

    def __init__(self, parts: list[str], decode: Callable[[str], str]) -> None:
        self._written = parts
        self._decoded = parts.copy()
        self._decoded[1::2] = map(decode, parts[1::2])
        self.text = "".join(self._decoded)

    def restore(self, starts: Sequence[int], ends: Sequence[int]) -> tuple[list[int], list[int]]:
        """Map spans to the text before this layer. A span takes in an escape at its edge."""
        old = accumulate(map(len, self._written), initial=0)
        edges = list(accumulate(map(len, self._decoded), initial=0))
        shifts = list(map(sub, old, edges))
        # A start moves as the edge before it does, and an end as the edge after it.
        before = map([0, *shifts].__getitem__, map(bisect_right, repeat(edges), starts))
        after = map(shifts.__getitem__, map(bisect_left, repeat(edges), ends))
        return list(map(add, starts, before)), list(map(add, ends, after))


class WorkingCopy:
    """A piece of text as its author meant it."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._layers: list[_Layer] = []

    def undo(self, parts: list[str], decode: Callable[[str], str]) -> None:
        """Decode the odd parts of the text."""
        if len(parts) > 1:
            self._layers.append(_Layer(parts, decode))
            self.text = self._layers[-1].text

    def restore(self, starts: list[int], ends: list[int]) -> tuple[list[int], list[int]]:
        """Map spans in the working copy to the piece as written."""
        for layer in reversed(self._layers if starts else ()):
            starts, ends = layer.restore(starts, ends)
        return starts, ends


class Unescaper:
    """Makes working copies of one text's pieces, in order.

    With ``joining`` off it leaves alone what joins an address across lines or colour codes,
    since such an address cannot be listed as written.
    """

    def __init__(self, *, joining: bool, contact_links: bool) -> None:
        self._joining = joining
        self._contact_links = contact_links
        self._in_quoted_printable = False
        self._in_card = False

    def copy(self, piece: str) -> WorkingCopy:
        """The working copy of the next piece."""
        copy = WorkingCopy(piece)
        if self._joining:
            self._unfold(copy)
            copy.undo(_split_within(piece := copy.text, self._mail_bodies(piece)), _quoted_bytes)
        if "\\" in copy.text:
            copy.undo(_split_backslashes(copy.text), _backslash)
        if "\x1b" in copy.text:
            copy.undo(_TERMINAL_CODE.split(copy.text), _colour if self._joining else _space)
        if "&" in copy.text:
            copy.undo(_ENTITY.split(copy.text), _entity)
        if self._contact_links and "%" in copy.text:
            links = [found.span() for found in _CONTACT_LINK.finditer(copy.text)]
            copy.undo(_split_within(copy.text, links, _PERCENT), _quoted_bytes)
        return copy

    def _unfold(self, copy: WorkingCopy) -> None:
        """Join the folded lines of a vCard or a calendar (RFC 6350, section 3.2)."""
        self._in_card = self._in_card or "BEGIN:VC" in copy.text[:2000]
        if self._in_card:
            copy.undo(_FOLD.split(copy.text), lambda _: "")

    def _mail_bodies(self, text: str) -> list[tuple[int, int]]:
        """The spans that are quoted-printable (RFC 2045, section 6.7)."""
        may_have_headers = "ncoding:" in text or "NCODING:" in text
        headers = list(_ENCODING_HEADER.finditer(text)) if may_have_headers else []
        limits = [*(header.start() for header in headers), len(text)]
        if not headers and not self._in_quoted_printable:
            return [(0, len(text))] if "=3D" in text and _HEADERLESS.search(text) else []
        bodies = [(0, limits[0])] if self._in_quoted_printable else []
        for header, limit in zip(headers, limits[1:], strict=True):
            if header[1].lower() == "quoted-printable":
                blank = _BLANK_LINE.search(text, header.end(), limit)
                bodies.append((blank.end() if blank else header.end(), limit))
        bodies = [
            (start, found.start() if (found := _PART_END.search(text, start, end)) else end)
            for start, end in bodies
        ]
        self._in_quoted_printable = bool(bodies) and bodies[-1][1] == len(text)
        return bodies


def unescaped(value: str) -> str:
    """A value that was listed as written, as its author meant it."""
    return Unescaper(joining=False, contact_links=False).copy(value).text


def _split_within(
    text: str, spans: list[tuple[int, int]], escape: re.Pattern[str] = _SOFT_BREAK_OR_BYTES
) -> list[str]:
    """Like ``escape.split(text)``, but only inside the spans."""
    parts: list[str] = []
    position = 0
    for start, end in spans:
        for found in escape.finditer(text, start, end):
            parts += text[position : found.start()], found[0]
            position = found.end()
    return [*parts, text[position:]]


def _split_backslashes(text: str) -> list[str]:
    names = [
        found.span()
        for found in _WINDOWS_NAME.finditer(text)
        if _is_windows_name(text, found.start())
    ]
    if not names:
        return _BACKSLASH.split(text)
    edges = [0, *(edge for span in names for edge in span), len(text)]
    return _split_within(text, list(zip(edges[::2], edges[1::2], strict=True)), _BACKSLASH)


def _is_windows_name(text: str, backslash: int) -> bool:
    prefix = _WINDOWS_PREFIX.search(text, max(0, backslash - 16), backslash)
    if prefix is None:
        return False
    # Inside a string a lone backslash is an escape, whatever stands before it.
    line = text[max(0, backslash - 200) : backslash].rpartition("\n")[2]
    return text.startswith("\\\\", backslash) or line.count('"') % 2 == 0


@lru_cache(maxsize=1024)
def _backslash(escape: str) -> str:
    body = escape.lstrip("\\")
    if body in _CONTROLS:
        return _CONTROLS[body]
    if len(body) <= 1:
        return body or "\\"
    digits = re.sub(r"[\\uUx]", "", body)
    if body[0] == "x":
        return _characters(bytes.fromhex(digits))
    encoding = "utf-16-be" if body[0] == "u" else "utf-32-be"
    return bytes.fromhex(digits).decode(encoding, "replace")


@lru_cache(maxsize=1024)
def _entity(escape: str) -> str:
    if escape in _COMMON_ENTITIES:
        return _COMMON_ENTITIES[escape]
    import html
    from html.entities import html5

    # html.unescape would also read "&copy" out of "&copyright;".
    if escape[1] != "#":
        return html5.get(escape[1:], escape)
    return html.unescape(escape) or " "


@lru_cache(maxsize=1024)
def _quoted_bytes(escape: str) -> str:
    return _characters(bytes.fromhex(escape.replace("=", "").replace("%", "")))


def _characters(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def _colour(code: str) -> str:
    """Colours take no room, and may change inside an address. Other codes part words."""
    return "" if code[-1] in "mK" or code == "\x1b(B" else " "


def _space(_: str) -> str:
    return " "
