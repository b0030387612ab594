"""Opt-in cleaning of a found link. What is not cleaned stays exactly as written."""

import binascii
import re
from urllib.parse import quote, unquote, unquote_to_bytes

_MOST_WRAPPERS = 16

# A backslash ends the host, as in a browser.
_LINK = re.compile(
    r"(?P<scheme>[A-Za-z][A-Za-z0-9+.-]*+://)?(?P<user>[^/\\?#]*@)?(?P<host>[^/\\?#]*+)"
    r"(?P<path>[^?#]*+)(?:\?(?P<query>[^#]*+))?(?P<fragment>#.*)?",
    re.S,
)
_WHOLE_LINK = re.compile(
    r"(?:https?|ftp)://(?:[^/\\?#]*@)?(?:\[[0-9a-f:.]++\]|\w[^\s/\\?#:@%<>\"]*+)"
    r"(?::[0-9]{1,5})?(?:[/?#].*)?",
    re.I | re.S,
)
_SAFE_LINKS = re.compile(r"(?:[a-z0-9-]+\.)?safelinks\.protection\.(?:outlook\.com|office365\.us)")
_TEAMS_SAFE_LINKS = "statics.teams.cdn.office.net"
_PROOFPOINT = re.compile(r"urldefense\.(?:proofpoint\.com|com|us)")
# The endings in google.com/supported_domains. Any other, like google.co.de, could be anyone's.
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

# Only names that mean tracking on every site: ref, source or id may choose the page.
_TRACKING = re.compile(
    r"utm_\w+|gclid|gclsrc|dclid|gbraid|wbraid|gad_source|gad_campaignid|srsltid|_ga|_gl"  # Google
    r"|fbclid|igshid|igsh|mibextid"  # Meta
    r"|msclkid|twclid|ttclid|yclid|ysclid|li_fat_id|epik|irclickid"  # other advertisers
    r"|mc_cid|mc_eid|mkt_tok|_hsenc|_hsmi|__hssc|__hstc|__hsfp|hsctatracking|_kx"  # mailings
    r"|vero_id|vero_conv|oly_anon_id|oly_enc_id|ml_subscriber|ml_subscriber_hash|__s|s_kwcid"
    r"|(?:mtm|pk)_(?:campaign|cid|content|keyword|kwd|medium|source)",  # Matomo
    re.I,
)


def clean_url(
    url: str, *, unwrap: bool = False, strip_tracking: bool = False, strip_credentials: bool = False
) -> str:
    """Clean a link, offline.

    >>> clean_url("https://example.com/?id=7&utm_source=mail#top", strip_tracking=True)
    'https://example.com/?id=7#top'
    """
    if unwrap:
        for _ in range(_MOST_WRAPPERS):
            if not (target := _wrapped_link(url)):
                break
            url = target
    if strip_tracking and "?" in url:
        url = _without_tracking(url)
    if strip_credentials and "@" in url and (link := _split(url))["user"]:
        url = url[: link.start("user")] + url[link.end("user") :]
    return url


def _split(url: str) -> re.Match[str]:
    link = _LINK.fullmatch(url)
    assert link  # every part of the pattern is optional
    return link


def _without_tracking(url: str) -> str:
    link = _split(url)
    # With `decode` off, a link from HTML still has &amp; between its parameters.
    parts = re.split("(&(?:amp;)?)", "&" + (link["query"] or ""))
    pairs = list(zip(parts[1::2], parts[2::2], strict=True))
    kept = [pair for pair in pairs if not _TRACKING.fullmatch(unquote(pair[1].partition("=")[0]))]
    if len(kept) == len(pairs):
        return url
    query = "".join(part for pair in kept for part in pair).removeprefix(kept[0][0] if kept else "")
    return url[: link.end("path")] + (f"?{query}" if query else "") + (link["fragment"] or "")


def _wrapped_link(url: str) -> str | None:
    link = _split(url)
    host = re.sub(r"\.?(?::(?:443|80))?\Z", "", link["host"].lower(), count=1)
    path, target = link["path"], None
    if _SAFE_LINKS.fullmatch(host) or (host == _TEAMS_SAFE_LINKS and "/safelinks/" in path):
        target = _decoded(_parameter(link, "url"))
    elif _PROOFPOINT.fullmatch(host):
        if path == "/v1/url":
            target = _decoded(_parameter(link, "u"))
        elif path == "/v2/url":
            target = _decoded(_parameter(link, "u").replace("-", "%").replace("_", "/"))
        elif found := _V3.match(url, link.start("path")):
            target = _proofpoint_v3(found[1], found[2])
    elif path == "/url" and _GOOGLE.fullmatch(host):
        targets = (_decoded(_parameter(link, name)) for name in ("url", "q"))
        target = next((t for t in targets if t and _WHOLE_LINK.fullmatch(t)), None)
    if not target or not _WHOLE_LINK.fullmatch(target):
        return None
    # Undoing the wrapper's escapes must not leave what cannot stand in a link.
    return re.sub(r'[\0- "<>\x7f-\xa0\s]', lambda found: quote(found[0]), target)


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
