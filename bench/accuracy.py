"""How many cases of each set linksift and the peers get exactly right."""

import re
from typing import Any

from playwright.sync_api import Browser

import linksift
from bench import report
from bench.peers import FLOOR, LIBRARIES, PHONE_LIBRARY, peers_page
from linksift._kinds import KINDS
from tools.shared import SHARED, Case, case_files, read_cases

_PEERS_OF = {"url": (*LIBRARIES, FLOOR), "email": LIBRARIES, "phone": (PHONE_LIBRARY,)}
_PEERS = (*LIBRARIES, FLOOR, PHONE_LIBRARY)


def run(browser: Browser) -> None:
    """Print a row for each kind in each set."""
    if not SHARED.is_dir():
        print("\nNo scores: the folder ../shared is absent.")
        return
    rows = []
    with peers_page(browser) as page:
        for path in case_files():
            for kind in KINDS:
                if not (cases := [case for case in read_cases(path) if case["kind"] == kind]):
                    continue
                scores = dict.fromkeys(_PEERS, "")
                for peer in _PEERS_OF.get(kind, ()):
                    found = page.evaluate("args => bench.find(...args)", [peer, cases])
                    scores[peer] = str(sum(map(_peer_is_right, cases, found)))
                ours = sum(map(_we_are_right, cases))
                rows.append([path.stem, kind, str(len(cases)), str(ours), *scores.values()])
    report.table("Cases exactly right", ["set", "kind", "cases", "linksift", *_PEERS], rows)


def _we_are_right(case: Case) -> bool:
    matches = linksift.find(case["text"], kind=case["kind"], **case.get("options", {}))
    return bool([match.value for match in matches] == case["expect"])


def _peer_is_right(case: Case, found: list[dict[str, Any]]) -> bool:
    """Peers lack our options, so results that the options leave out are not held against them."""
    options = case.get("options", {})
    values = [match["value"] for match in found if match["kind"] == case["kind"]]
    if case["kind"] == "email":
        values = [re.sub("(?i)^mailto:", "", value) for value in values]
    if case["kind"] == "url" and not options.get("bare"):
        start = r"(?:https?|ftp)://|www\." if options.get("www", True) else "(?:https?|ftp)://"
        values = [value for value in values if re.match(start, value, re.IGNORECASE)]
    return bool(values == case["expect"])
