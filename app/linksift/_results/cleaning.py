"""What the options do to a found value. What is not cleaned stays exactly as it is."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from urllib.parse import unquote

from linksift._find.hosts import host_of, registrable
from linksift._kinds import Options
from linksift._results.link_parts import split_link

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


def cleaner(options: Options) -> Callable[[str], str] | None:
    """The function that cleans a decoded value, unless the options ask for none."""
    steps: list[Callable[[str], str]] = []
    if options.unwrap:
        from linksift._results.wrappers import unwrapped

        steps += (unwrapped, host_of) if options.kind == "domain" else (unwrapped,)
    if options.strip_tracking:
        steps.append(_without_tracking)
    if options.strip_credentials:
        steps.append(_without_credentials)
    if options.registrable:
        steps.append(registrable)
    elif options.strip_www:
        steps.append(_without_www)
    if options.e164:
        steps.append(partial(_in_e164, region=options.region))

    @lru_cache(maxsize=4096)
    def clean(value: str) -> str:
        for step in steps:
            value = step(value)
        return value

    return clean if steps else None


def _without_tracking(url: str) -> str:
    link = split_link(url)
    # A link that was escaped twice still has &amp; between its parameters.
    parts = re.split("(&(?:amp;)?)", "&" + (link["query"] or ""))
    pairs = list(zip(parts[1::2], parts[2::2], strict=True))
    kept = [pair for pair in pairs if not _TRACKING.fullmatch(unquote(pair[1].partition("=")[0]))]
    if len(kept) == len(pairs):
        return url
    query = "".join(part for pair in kept for part in pair).removeprefix(kept[0][0] if kept else "")
    return url[: link.end("path")] + (f"?{query}" if query else "") + (link["fragment"] or "")


def _without_credentials(url: str) -> str:
    link = split_link(url)
    return url[: link.start("user")] + url[link.end("user") :] if link["user"] else url


def _without_www(host: str) -> str:
    """``www.com`` and ``www.co.uk`` have nothing left without it."""
    rest = host[len("www.") :] if host.lower().startswith("www.") else host
    return rest if "." in rest and (rest.count(".") > 1 or registrable(host) != host) else host


def _in_e164(value: str, region: str | None) -> str:
    from linksift._find.phone.e164 import in_e164

    return in_e164(value, region) or value
