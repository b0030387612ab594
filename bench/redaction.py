"""A redacted copy beside the peers' copies. They hide different things, so that is counted too."""

from collections.abc import Mapping
from statistics import median

from playwright.sync_api import Browser, Page

from bench import report
from bench.peers import peers_page

_ROUNDS = 3
_RUNNERS = ("linksift", "@redactpii/node", "OpenRedaction")
_KINDS = {"EMAIL": "emails", "PHONE": "phones", "IP": "IP addresses", "SECRET": "secrets"}


def run(browser: Browser, texts: Mapping[str, str]) -> None:
    """Print each runner's median, and how many placeholders of each kind it wrote."""
    rows = []
    with peers_page(browser) as page:
        for name, text in texts.items():
            page.evaluate("text => bench.load(text)", text)
            _warm_up, *rounds = (
                [_time(page, runner) for runner in _RUNNERS] for _ in range(1 + _ROUNDS)
            )
            for runner, runs in zip(_RUNNERS, zip(*rounds, strict=True), strict=True):
                times, (counts, *_) = zip(*runs, strict=True)
                hidden = (str(counts.get(kind, 0)) for kind in _KINDS)
                rows.append([name, runner, f"{median(times):.0f} ms", *hidden])
    report.table("A redacted copy", ["text", "redactor", "time", *_KINDS.values()], rows)


def _time(page: Page, runner: str) -> tuple[float, dict[str, int]]:
    page.wait_for_timeout(150)  # for the last runner's garbage
    milliseconds, counts = page.evaluate("name => bench.redact(name)", runner)
    return milliseconds, counts
