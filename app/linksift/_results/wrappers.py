"""Take a link out of the redirects that mail filters and search engines wrap it in, offline."""

import binascii
import re
from typing import Literal
from urllib.parse import quote, unquote_to_bytes

from linksift._find.hosts import has_tld
from linksift._grammar import LISTED_SCHEMES
from linksift._results.link_parts import split_link

_MOST_WRAPPERS = 16

_HOST_AND_PORT = re.compile(r"(?:\[[0-9a-f:.]++\]|\w[^\s:%<>\"]*+)(?::[0-9]{1,5})?", re.I)
_SAFE_LINKS = re.compile(
    r"(?:[a-z0-9-]+\.)?safelinks\.protection\."
    r"(?:outlook\.com|office365\.us|apps\.mil|(?:partner\.)?outlook\.cn)"
)
# These hosts serve other files too.
_TEAMS = re.compile(
    r"statics(?:int)?\.teams\.cdn\.office\.net|teams\.public\.onecdn\.static\.microsoft"
    r"|statics\.(?:gov|dod)\.teams\.microsoft\.us"
)
_PROOFPOINT = re.compile(r"urldefense\.(?:proofpoint\.com|com|us)")
# The suffixes in google.com/supported_domains. Any other, like google.co.de, could be anyone's.
_GOOGLE = re.compile(
    r"(?:www\.)?google\.(?:com|cat"
    r"|a[delmstz]|b[aefgijsty]|c[adfghilmnvz]|d[ejkmz]|e[es]|f[imr]|g[aeglmry]|h[nrtu]|i[emqst]"
    r"|j[eo]|k[giz]|l[aiktuv]|m[degklnuvw]|n[eloru]|p[lnst]|r[osuw]|s[cehikmnort]|t[dglmnot]|vu|ws"
    r"|co\.(?:ao|bw|c[kr]|i[dln]|jp|k[er]|ls|m[az]|nz|t[hz]|u[gkz]|v[ei]|z[amw])"
    r"|com\.(?:a[fgru]|b[dhnorz]|c[ouy]|do|e[cgt]|fj|g[hit]|hk|jm|k[hw]|l[by]|m[mtxy]|n[agip]|om"
    r"|p[aeghkry]|qa|s[abglv]|t[jrw]|u[ay]|v[cn]))"
)
_V3 = re.compile(r"/v3/__(.+)__;([\w-]*+)=*+(?:!|\$|\Z)", re.S)
_V3_STARS = re.compile(r"\*(?:\*([A-Za-z0-9_-]))?")
_V3_RUNS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"


def unwrapped(url: str) -> str:
    """The link inside any number of wrappers. A wrapper that is in doubt stays on."""
    for _ in range(_MOST_WRAPPERS):
        if not (target := _wrapped_link(url)):
            break
        url = target
    return url


def is_wrapped(url: str) -> bool:
    """Whether unwrapping would change the link."""
    return _may_be_wrapper(url) and _wrapped_link(url) is not None


def is_wrapper(url: str) -> bool:
    """Whether the link is a service's redirect, even one that is in doubt and stays on."""
    return _may_be_wrapper(url) and _service(split_link(url)) is not None


def _may_be_wrapper(url: str) -> bool:
    """Every wrapper has one of these in its path or query, and few other links do."""
    return "url" in url or "/v3/__" in url


def _service(link: re.Match[str]) -> Literal["microsoft", "proofpoint", "google"] | None:
    host = re.sub(r"\.?(?::(?:443|80))?\Z", "", link["host"].lower(), count=1)
    path = link["path"]
    if _SAFE_LINKS.fullmatch(host) or ("/safelinks/" in path and _TEAMS.fullmatch(host)):
        return "microsoft"
    if path.startswith(("/v1/", "/v2/", "/v3/")) and _PROOFPOINT.fullmatch(host):
        return "proofpoint"
    return "google" if path == "/url" and _GOOGLE.fullmatch(host) else None


def _wrapped_link(url: str) -> str | None:
    link = split_link(url)
    service, path, target = _service(link), link["path"], None
    if service == "microsoft":
        target = _decoded(_parameter(link, "url"))
    elif service == "proofpoint":
        if path == "/v1/url":
            target = _decoded(_parameter(link, "u"))
        elif path == "/v2/url":
            target = _decoded(_parameter(link, "u").replace("-", "%").replace("_", "/"))
        elif found := _V3.match(url, link.start("path")):
            target = _proofpoint_v3(found[1], found[2])
    elif service == "google":
        targets = (_decoded(_parameter(link, name)) for name in ("url", "q"))
        target = next((t for t in targets if t and _is_whole(t)), None)
    # Safe Links wraps an address that was written with no scheme as it is.
    if not target or not (_is_whole(target) or (service == "microsoft" and _is_named(target))):
        return None
    # Undoing the wrapper's escapes must not leave what cannot stand in a link.
    return re.sub(r'[\0- "<>\x7f-\xa0\s]', lambda found: quote(found[0]), target)


def _is_whole(url: str) -> bool:
    link = split_link(url)
    is_listed = (link["scheme"] or "").lower().removesuffix("://") in LISTED_SCHEMES
    return is_listed and link["path"][:1] != "\\" and bool(_HOST_AND_PORT.fullmatch(link["host"]))


def _is_named(url: str) -> bool:
    link = split_link(url)
    return (
        not (link["scheme"] or link["user"])
        and _is_whole(f"http://{url}")
        and has_tld(link["host"])
    )


def _parameter(link: re.Match[str], name: str) -> str:
    found = re.search(f"(?:^|&(?:amp;)?){name}=([^&]*)", link["query"] or "")
    return found[1] if found else ""


def _decoded(value: str) -> str | None:
    """None if an escape is cut short or is not UTF-8: the link would be a guess."""
    if re.search(r"%(?![0-9A-Fa-f]{2})", value):
        return None
    try:
        return unquote_to_bytes(value).decode()
    except UnicodeError:
        return None


def _proofpoint_v3(masked: str, encoded: str) -> str | None:
    """Each * stands for a character that is kept, in base64, after the link; **A for two."""
    try:
        standard = encoded.replace("-", "+").replace("_", "/")
        removed = binascii.a2b_base64(standard + "==")
        parts = _V3_STARS.split(masked)
        sizes = [_V3_RUNS.index(run) + 2 if run else 1 for run in parts[1::2]]
        # Runs count bytes or characters, by the service's version. Only one count can fit.
        units = removed.decode("latin-1" if sum(sizes) == len(removed) else "utf-8")
        if sum(sizes) != len(units):
            return None
        codec, position = "latin-1" if len(units) == len(removed) else "utf-8", 0
        whole = [parts[0].encode()]
        for size, following in zip(sizes, parts[2::2], strict=True):
            whole += [units[position : position + size].encode(codec), following.encode()]
            position += size
        target = b"".join(whole).decode()
    except ValueError:
        return None
    return re.sub(r"\A([A-Za-z]+:/)(?!/)", r"\1/", target)  # the service may drop one slash
