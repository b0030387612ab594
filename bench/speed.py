"""Scanning speed beside the peers, in one page of one browser."""

from statistics import median

from playwright.sync_api import Browser, Page

from bench import report
from bench.corpora import corpora
from bench.peers import FLOOR, LIBRARIES, PHONE_LIBRARY, peers_page
from linksift._kinds import KINDS

ROUNDS = 7
_RUNNERS = (*KINDS, *LIBRARIES, PHONE_LIBRARY, FLOOR)
# How many times as fast as the peer we mean to be.
_TARGETS = {"url": 2, "email": 2, "domain": 1}
_PHONE_TARGETS = {"log": 5, "prose": 1}


def run(browser: Browser) -> None:
    """Print the times, and each ratio beside its target."""
    with peers_page(browser) as page:
        results = {name: _time_all(page, text) for name, text in corpora().items()}
    rows = [
        [f"linksift, {runner}" if runner in KINDS else runner]
        + [f"{times[runner][0]:.0f} ({times[runner][1]})" for times in results.values()]
        for runner in _RUNNERS
    ]
    report.table("Milliseconds for 2 MB (and matches)", ["extractor", *results], rows)
    rows = [[kind, *(_ratio(kind, *result) for result in results.items())] for kind in KINDS]
    report.table("Times as fast as the fastest library", ["kind", *results], rows)


def _time_all(page: Page, text: str) -> dict[str, tuple[float, int]]:
    page.evaluate("text => bench.load(text)", text)
    # Runners take turns, so that a busy moment hits them alike. The first round warms up.
    rounds = [{runner: _time(page, runner) for runner in _RUNNERS} for _ in range(1 + ROUNDS)][1:]
    return {
        runner: (median(times[runner][0] for times in rounds), rounds[0][runner][1])
        for runner in _RUNNERS
    }


def _time(page: Page, runner: str) -> tuple[float, int]:
    # A pause lets the last runner's garbage be collected. Forcing that slows the peers down.
    page.wait_for_timeout(150)
    milliseconds, matches = page.evaluate("name => bench.time(name)", runner)
    return milliseconds, matches


def _ratio(kind: str, corpus: str, times: dict[str, tuple[float, int]]) -> str:
    peers = [PHONE_LIBRARY] if kind == "phone" else LIBRARIES
    ratio = min(times[peer][0] for peer in peers) / times[kind][0]
    target = _PHONE_TARGETS.get(corpus) if kind == "phone" else _TARGETS[kind]
    if target is None:
        return f"{ratio:.2f} (no target)"
    return f"{ratio:.2f} (target {target}: {report.verdict(ratio >= target)})"
