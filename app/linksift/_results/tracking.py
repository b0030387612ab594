"""Drop the query parameters that only say who clicked, or where."""

import re
from urllib.parse import unquote

from linksift._data.trackers import NAMES
from linksift._results.link_parts import split_link
from linksift._results.wrappers import is_wrapper

_LISTED = frozenset(NAMES.split())
# What the list lacks. Only names that one vendor owns: ref, source or id may choose the page.
_UNLISTED = re.compile(
    r"utm_(?:ad|adgroup|adset|campaignid|channel|creative|expid|keyword|placement|referrer)"
    r"|dclid|gbraid|wbraid|gad_source|gad_campaignid|srsltid|_ga|_gl"  # Google
    r"|igshid|igsh|mibextid|fb_action_(?:ids|types)"  # Meta
    r"|msclkid|twclid|ttclid|yclid|ysclid|ymclid|li_fat_id|epik|rb_clickid"  # advertisers
    r"|irclickid|irgwc|cjevent|wickedid|_openstat|guce_referrer(?:_sig)?"  # affiliates, analytics
    r"|s_kwcid|_branch_(?:match_id|referrer)"  # Adobe, Branch
    r"|matomo_(?:campaign|cid|content|group|keyword|medium|placement|source)"
    r"|_bhlid|_kx|ml_subscriber(?:_hash)?"  # beehiiv, Klaviyo, MailerLite
)
# These name a mailing's reader, whom its unsubscribe page and web view need to know.
_READER = re.compile(
    r"mkt_tok|elq(?:aid|at|campaignid|track|trackid)?"  # Marketo, Eloqua
    r"|sfmc_(?:id|activityid)|et_rid"  # Salesforce
    r"|bsft_(?:clkid|uid)|ck_subscriber_id|vgo_ee"  # Blueshift, Kit, ActiveCampaign
    r"|dm_i|_ke|ss_email_id"  # Dotdigital, Klaviyo, Squarespace
)
_READERS_PAGE = re.compile(
    r"unsub(?:scri|(?![a-z]))|(?<![a-z])opt[-_]?out|emailwebview"
    r"|/e/(?:er|es|u)(?:\.aspx)?(?:\?|\Z)",  # Eloqua's redirect, web view and unsubscribe page
    re.I,
)
# Here si names who shared the link. Elsewhere it may be a site's or a session's ID.
_SHARING_SITE = re.compile(r"(?:.*\.)?(?:youtube\.com|youtu\.be|spotify\.com)", re.I)

# These services put the ID and the key of a download under the names of a campaign.
_DOWNLOAD_SITE = re.compile(r"(?:.*\.)?(?:transfernow\.net|sendgb\.com)", re.I)


def without_tracking(url: str) -> str:
    """A wrapper stays whole: it may be signed, and Proofpoint's ends after its target's query."""
    if "?" not in url or is_wrapper(url):
        return url
    link = split_link(url)
    # A link that was escaped twice still has &amp; between its parameters.
    parts = re.split("(&(?:amp;)?)", "&" + (link["query"] or ""))
    pairs = list(zip(parts[1::2], parts[2::2], strict=True))
    names = [unquote(parameter.partition("=")[0]).lower() for _, parameter in pairs]
    dropped = {name for name in set(names) if _is_tracking(name, link["host"])}
    if not dropped:
        return url

    def without(unwanted: set[str]) -> str:
        kept = [pair for pair, name in zip(pairs, names, strict=True) if name not in unwanted]
        query = "".join(part for pair in kept for part in pair)[len(kept[0][0]) :] if kept else ""
        return url[: link.end("path")] + (f"?{query}" if query else "") + (link["fragment"] or "")

    cleaned = without(dropped)
    readers = set(filter(_READER.fullmatch, dropped))
    # Judged by what stays, so that cleaning twice changes nothing more.
    return without(dropped - readers) if readers and _READERS_PAGE.search(cleaned) else cleaned


def _is_tracking(name: str, host: str) -> bool:
    if name == "si":
        return bool(_SHARING_SITE.fullmatch(host))
    if name in ("utm_source", "utm_medium") and _DOWNLOAD_SITE.fullmatch(host):
        return False
    return name in _LISTED or bool(_UNLISTED.fullmatch(name) or _READER.fullmatch(name))
