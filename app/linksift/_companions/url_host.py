"""A URL's host as a browser reads it (WHATWG URL Standard, section 3.5)."""

import re
from urllib.parse import quote, unquote

from linksift._find.hosts import to_ascii, to_unicode
from linksift._problems import Problem

_FORBIDDEN = re.compile(r"[\0 #/:<>?@\[\\\]^|]")
_FORBIDDEN_IN_DOMAIN = re.compile(r"[\0- #%/:<>?@\[\\\]^|\x7f]")
_ENDS_IN_NUMBER = re.compile(r"(?:^|\.)(?:[0-9]++|0x[0-9a-f]*+)\.?$")
_NUMBER = re.compile(r"0x0*([0-9a-f]{0,8})|0+([0-7]{0,11})|([1-9][0-9]{0,9})")


def parse_host(host: str, *, web: bool) -> tuple[str, tuple[str, ...]]:
    """The host, and what a browser has against one that text may still hold."""
    if host.startswith("["):
        return _ipv6(host)
    if not web:
        _refuse(_FORBIDDEN.search(host))
        return re.sub(r"[^ -~]+", lambda found: quote(found[0]), host), ()
    host = unquote(host)
    _refuse(_FORBIDDEN_IN_DOMAIN.search(host))
    name = to_ascii(re.sub("[。．｡]", ".", host))
    if not name:
        raise ValueError(Problem.of("no_host"))
    if _FORBIDDEN_IN_DOMAIN.search(name) or not _is_valid_idna(name):
        return name, (Problem.of("bad_idna"),)
    if _ENDS_IN_NUMBER.search(name):
        if address := _ipv4(name):
            return address, ()
        return name, (Problem.of("bad_ipv4"),)
    return name, ()


def _refuse(found: re.Match[str] | None) -> None:
    if found:
        code = "space_in_host" if found[0] == " " else "character_in_host"
        raise ValueError(Problem.of(code, character=repr(found[0])))


def _is_valid_idna(name: str) -> bool:
    """UTS #46, section 4.1, with the options that browsers use."""
    if name.isascii() and "xn--" not in name:
        return True
    import idna

    try:
        for label in to_unicode(name).split("."):
            if label.startswith("xn--"):
                return False
            if label.isascii():
                continue
            if idna.uts46_remap(label, std3_rules=False) != label:
                return False
            idna.check_initial_combiner(label)
            idna.check_bidi(label)
            joiners = re.finditer("[\u200c\u200d]", label)
            if not all(idna.valid_contextj(label, joiner.start()) for joiner in joiners):
                return False
    except ValueError:
        return False
    return name.isascii()


def _ipv4(name: str) -> str | None:
    """Browsers also take hex, octal and fewer than four parts: 0x7f.1 is 127.0.0.1."""
    numbers = []
    for part in name.removesuffix(".").split(".", 4):
        if not (found := _NUMBER.fullmatch(part)):
            return None
        group = found.lastindex or 1
        numbers.append(int(found[group] or "0", (16, 8, 10)[group - 1]))
    *first, last = numbers
    if len(first) > 3 or max(first, default=0) > 255 or last >= 256 ** (4 - len(first)):
        return None
    return ".".join(map(str, bytes(first) + last.to_bytes(4 - len(first))))


def _ipv6(host: str) -> tuple[str, tuple[str, ...]]:
    from ipaddress import IPv6Address

    if not host.endswith("]"):
        raise ValueError(Problem.of("open_bracket"))
    address, percent, zone = host[1:-1].partition("%")
    try:
        number = int(IPv6Address(address))
    except ValueError:
        raise ValueError(Problem.of("bad_ipv6")) from None
    # Not str(): newer Pythons write ::ffff:1.2.3.4, which browsers do not.
    text = ":".join(f"{number >> shift & 0xFFFF:x}" for shift in range(112, -1, -16))
    if zeros := max(re.finditer(r"\b0(?::0)+\b", text), key=lambda run: len(run[0]), default=None):
        text = f"{text[: zeros.start()].rstrip(':')}::{text[zeros.end() :].lstrip(':')}"
    warnings = (Problem.of("ipv6_zone"),) if percent else ()
    return f"[{text}{percent}{zone}]", warnings
