"""A redacted copy beside the peers' copies. They hide different things, so that is counted too."""

from collections.abc import Mapping

from playwright.sync_api import Browser

from bench import report
from bench.peers import peers_page
from bench.speed import time_in_turn

_ROUNDS = 3
_RUNNERS = ("linksift", "@redactpii/node", "OpenRedaction")
_KINDS = {"EMAIL": "emails", "PHONE": "phones", "IP": "IP addresses", "SECRET": "secrets"}


def run(browser: Browser, texts: Mapping[str, str]) -> None:
    """Print each runner's median, and how many placeholders of each kind it wrote."""
    rows = []
    with peers_page(browser) as page:
        for name, text in texts.items():
            times = time_in_turn(page, text, _RUNNERS, _ROUNDS, job="redact")
            for runner, (milliseconds, counts) in times.items():
                hidden = (str(counts.get(kind, 0)) for kind in _KINDS)
                rows.append([name, runner, f"{milliseconds:.0f} ms", *hidden])
    report.table("A redacted copy", ["text", "redactor", "time", *_KINDS.values()], rows)
