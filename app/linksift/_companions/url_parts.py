"""Split a URL as a browser does (WHATWG URL Standard, section 4.4)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import quote, unquote_plus

from linksift._companions.url_host import parse_host
from linksift._find.hosts import to_unicode
from linksift._grammar import DEFAULT_PORTS, IGNORED_IN_URL
from linksift._problems import Problem

_CONTROLS_AND_SPACE = "".join(map(chr, range(0x21)))
_SCHEME = re.compile(r"([A-Za-z][A-Za-z0-9+.-]*+):")
# In example.com:8080 and localhost:3000 the colon starts a port, not the rest of a URL.
_HOST_AND_PORT = re.compile(r"(?:localhost|[^:.]*+\.[^:]*+):(?!//)", re.I)

_NOT_PRINTABLE = r"\0-\x1f\x7f-\U0010ffff"
_IN_OPAQUE = re.compile(f"[{_NOT_PRINTABLE}]+")
_IN_FRAGMENT = re.compile(f'[{_NOT_PRINTABLE} "<>`]+')
_IN_QUERY = re.compile(f'[{_NOT_PRINTABLE} "<>]+')
_IN_WEB_QUERY = re.compile(f"[{_NOT_PRINTABLE} \"<>']+")
_IN_PATH = re.compile(f'[{_NOT_PRINTABLE} "<>^`{{}}]+')
_IN_USER = re.compile(rf'[{_NOT_PRINTABLE} "<>^`{{}}/:;=@\[\\\]|]+')


@dataclass(frozen=True)
class UrlParts:
    """The parts of a URL as a browser would send them, without their delimiters.

    A part that is absent is "", or None for the port. So is the scheme's default port.
    """

    scheme: str
    username: str
    password: str
    host: str  # in ASCII, with punycode
    port: int | None
    path: str
    query: str
    fragment: str
    unicode_host: str
    query_pairs: Sequence[tuple[str, str]]  # decoded, in order, repeated names included
    warnings: Sequence[str]  # why a browser may refuse it all the same


def parse_url(url: str) -> UrlParts:
    """Split a URL, or raise ValueError to say what is wrong with it.

    >>> parts = parse_url("https://bücher.example:8443/a?q=caf%C3%A9")
    >>> parts.host, parts.port, parts.query_pairs
    ('xn--bcher-kva.example', 8443, (('q', 'café'),))
    """
    if not isinstance(url, str):
        raise TypeError(f"url must be a str, not {type(url).__name__}")
    url = IGNORED_IN_URL.sub("", url.strip(_CONTROLS_AND_SPACE))
    url = re.sub("[\ud800-\udfff]", "\ufffd", url)
    if not url:
        raise ValueError(Problem.of("empty_url"))
    found = None if _HOST_AND_PORT.match(url) else _SCHEME.match(url)
    scheme, rest = (found[1].lower(), url[found.end() :]) if found else ("", url)
    rest, _, fragment = rest.partition("#")
    rest, _, query = rest.partition("?")
    web = not scheme or scheme in DEFAULT_PORTS
    authority, path = _authority_and_path(scheme, rest, web)
    user, _, place = authority.rpartition("@")
    username, _, password = user.partition(":")
    host, port = _host_and_port(place)
    if not host and (web or authority):
        raise ValueError(Problem.of("no_host"))
    if not scheme and not re.search(r"[^.][.。．｡][^.]|^\[|^localhost$", host, re.I):
        raise ValueError(Problem.of("no_scheme"))
    host, warnings = parse_host(host, web=web or scheme == "file")
    pairs = (pair.partition("=") for pair in query.split("&") if pair)
    return UrlParts(
        scheme=scheme,
        username=_escape(_IN_USER, username),
        password=_escape(_IN_USER, password),
        host=host,
        port=None if port == DEFAULT_PORTS.get(scheme) else port,
        path=path,
        query=_escape(_IN_WEB_QUERY if web or scheme == "file" else _IN_QUERY, query),
        fragment=_escape(_IN_FRAGMENT, fragment),
        unicode_host=to_unicode(host) if "xn--" in host else host,
        query_pairs=tuple((unquote_plus(name), unquote_plus(value)) for name, _, value in pairs),
        warnings=warnings,
    )


def _authority_and_path(scheme: str, rest: str, web: bool) -> tuple[str, str]:
    if web or scheme == "file":
        rest = rest.replace("\\", "/")
    if web:
        if not scheme and re.match(r"\.{0,2}/(?!/)", rest):
            raise ValueError(Problem.of("relative_link"))
        authority, _, path = rest.lstrip("/").partition("/")
        return authority, _resolved(path)
    if rest.startswith("//"):
        authority, slash, path = rest[2:].partition("/")
        return authority, _resolved(path) if slash or scheme == "file" else ""
    if rest.startswith("/") or scheme == "file":
        return "", _resolved(rest.removeprefix("/"))
    return "", _escape(_IN_OPAQUE, rest)


def _resolved(path: str) -> str:
    """Apply the segments . and .., which may be percent-encoded."""
    kept: list[str] = []
    dots = ""
    for segment in path.split("/"):
        dots = segment.lower().replace("%2e", ".")
        if dots == "..":
            del kept[-1:]
        elif dots != ".":
            kept.append(segment)
    if dots in (".", ".."):
        kept.append("")
    return _escape(_IN_PATH, "/" + "/".join(kept))


def _host_and_port(place: str) -> tuple[str, int | None]:
    colon = place.find(":", place.find("]") + 1 if place.startswith("[") else 0)
    if colon < 0 or (place.startswith("[") and "]" not in place):
        return place, None
    host, port = place[:colon], place[colon + 1 :]
    if not port:
        return host, None
    digits = port.lstrip("0") or "0"
    if not re.fullmatch(r"[0-9]{1,5}", digits) or int(digits) > 65535:
        raise ValueError(Problem.of("bad_port", port=repr(port[:20])))
    return host, int(digits)


def _escape(unsafe: re.Pattern[str], text: str) -> str:
    return unsafe.sub(lambda found: quote(found[0], safe=""), text)
