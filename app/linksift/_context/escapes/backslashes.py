"""Backslash escapes, as JSON, programs, Markdown and LaTeX write them."""

import re
from collections.abc import Iterator
from functools import lru_cache

from linksift._context.decoded_text import DecodedText, split_within
from linksift._context.escapes.escaped_bytes import HEX, characters
from linksift._context.rare import Rare
from linksift._document import Escapes

# A string inside a string doubles its backslashes, so a run of them is one escape.
_BACKSLASH = re.compile(
    rf"(\\(?:\\{{0,7}}+(?:u[dD][89abAB]{HEX}{{2}}\\{{1,8}}+u[dD][c-fC-F]{HEX}{{2}}"
    rf"|u{HEX}{{4}}|U000{HEX}{{5}}|033|e(?=\[)|[nrt]|[!-/:-@\[\]-`{{-~])"
    rf"|x{HEX}{{2}}(?>(?:(?<=[89a-fA-F].)\\x[89abAB]{HEX}){{0,3}})|\\))"
)
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t", "e": "\x1b", "033": "\x1b"}

# Windows names hold no escapes, although "CORP\nancy" and "C:\temp" seem to.
_WINDOWS_NAME = Rare(
    "\\",
    r"""(?:(?<=:\\)|(?=\\|[nrt][a-z]))(?:                              # turns most away sooner
      (?<=\b[A-Za-z]:\\)(?: \\[^\s"\\]*+(?>(?:\\\\[^\s"\\]*+){0,40})  # a path in a string
                          | (?![\\"])[^\s"]{0,300}+ )
      | (?<![^\s(=]\\)\\[\w-]++[.\\][^\s"]*+                          # a share
      | (?:(?<=http:\\)|(?<=https:\\))\\[\w-]++\.[^\s"]*+             # a link, typed as a share
      | (?<=\w\\)(?P<login>\\?(?=[nrt][a-z]))
    )""",
    re.VERBOSE,
)
_LOGIN_DOMAIN = re.compile(r"(?<![\w.@/\\-])[A-Z][\w-]*[A-Z][\w-]*+\Z")


def undo(decoded: DecodedText) -> None:
    """Undo the backslash escapes."""
    text = decoded.text
    if "\\" not in text:
        return
    edges = [0, *_windows_names(text), len(text)]
    if len(edges) == 2:
        parts = _BACKSLASH.split(text)
    else:
        parts = split_within(text, zip(edges[::2], edges[1::2], strict=True), _BACKSLASH)
    decoded.undo(parts, _backslash, Escapes.BACKSLASHES)


def _windows_names(text: str) -> Iterator[int]:
    """The start and the end of each."""
    position = 0
    while found := _WINDOWS_NAME.search(text, position):
        position = found.start() + 1
        if _is_windows_name(text, found):
            yield from found.span()
            position = found.end()


def _is_windows_name(text: str, found: re.Match[str]) -> bool:
    start = found.start()
    if found["login"] is not None and not _LOGIN_DOMAIN.search(text, max(0, start - 20), start):
        return False
    if text.startswith("\\\\", start) or not _BACKSLASH.match(text, start):
        return True
    # Inside a string, a lone backslash is an escape whatever stands before it.
    return text[max(0, start - 200) : start].rpartition("\n")[2].count('"') % 2 == 0


@lru_cache(maxsize=1024)
def _backslash(escape: str) -> str:
    body = escape.lstrip("\\")
    if body in _CONTROLS:
        return _CONTROLS[body]
    if len(body) <= 1:
        return body or "\\"
    digits = re.sub(r"[\\uUx]", "", body)
    if body[0] == "x":
        return characters(bytes.fromhex(digits))
    encoding = "utf-16-be" if body[0] == "u" else "utf-32-be"
    return bytes.fromhex(digits).decode(encoding, "replace")
