"""Scanning speed beside the peers, in one page of one browser."""

from collections.abc import Mapping, Sequence
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Page

from bench import report
from bench.peers import FLOOR, IP_LIBRARY, LIBRARIES, PHONE_LIBRARY, peers_page

ROUNDS = 7
# How many times as fast as the fastest library we mean to be, on every text.
_TARGETS = {"url": 3, "email": 2, "domain": 1.25, "phone": 1.5}
_KINDS = (*_TARGETS, "ip")  # whose peer is a bare pattern, and sets no target
_OWN_PEERS = {"phone": PHONE_LIBRARY, "ip": IP_LIBRARY}
_RUNNERS = (*_KINDS, *LIBRARIES, *_OWN_PEERS.values(), FLOOR)
# A library that finds less than this share of what the middle one does has not done the job.
_LEAST_SHARE = 0.25

Times = Mapping[str, tuple[float, int]]  # milliseconds and matches, by runner


def run(browser: Browser, texts: Mapping[str, str]) -> None:
    """Print the times, and each ratio beside its target."""
    with peers_page(browser) as page:
        results = {name: time_in_turn(page, text, _RUNNERS) for name, text in texts.items()}
    rows = [
        [f"linksift, {runner}" if runner in _KINDS else runner]
        + [_figures(runner, times) for times in results.values()]
        for runner in _RUNNERS
    ]
    report.table("Milliseconds (and matches)", ["extractor", *results], rows)
    rows = [
        [
            kind,
            str(_TARGETS.get(kind, "none")),
            *(_ratio(kind, times) for times in results.values()),
        ]
        for kind in _KINDS
    ]
    report.table("Times as fast as the fastest library", ["kind", "target", *results], rows)


def time_in_turn(
    page: Page, text: str, runners: Sequence[str], rounds: int = ROUNDS, job: str = "time"
) -> dict[str, tuple[float, Any]]:
    """Each runner's median, and what it counted. ``job`` names a function of the page's `bench`.

    They take turns, so that a busy moment hits them alike.
    """
    page.evaluate("text => bench.load(text)", text)
    _warm_up, *timed = (
        {runner: _time(page, runner, job) for runner in runners} for _ in range(1 + rounds)
    )
    return {
        runner: (median(times[runner][0] for times in timed), timed[0][runner][1])
        for runner in runners
    }


def fastest_library(times: Times) -> float:
    """Its milliseconds."""
    return min(times[library][0] for library in LIBRARIES if _is_compared(library, times))


def _is_compared(library: str, times: Times) -> bool:
    return times[library][1] >= _LEAST_SHARE * median(times[each][1] for each in LIBRARIES)


def _time(page: Page, runner: str, job: str) -> tuple[float, Any]:
    # A pause lets the last runner's garbage be collected. Forcing that slows the peers down.
    page.wait_for_timeout(150)
    milliseconds, counted = page.evaluate(f"name => bench.{job}(name)", runner)
    return milliseconds, counted


def _figures(runner: str, times: Times) -> str:
    milliseconds, matches = times[runner]
    is_left_out = runner in LIBRARIES and not _is_compared(runner, times)
    return f"{milliseconds:.0f} ({matches}{', left out' * is_left_out})"


def _ratio(kind: str, times: Times) -> str:
    peer = times[_OWN_PEERS[kind]][0] if kind in _OWN_PEERS else fastest_library(times)
    ratio = peer / times[kind][0]
    return report.at_least(ratio, _TARGETS[kind]) if kind in _TARGETS else f"{ratio:.2f}"
