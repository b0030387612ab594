"""What the page shows about a search besides its list: the flagged, near misses and hints."""

from collections import Counter
from collections.abc import Sequence
from itertools import filterfalse

from linksift._bridge.replies import Reply
from linksift._bridge.search import Search, Unticked, View
from linksift._results.defanging import is_defanged
from linksift._results.matches import NearMissRow

_NEAR_MISSES_SHOWN = 200


def assessment(search: Search, browser_region: str | None) -> Reply:
    """For a search that has been assessed."""
    misses = search.tally.near_misses
    hints: Reply = {
        "suggestions": len(with_suggestions(search)),
        "defanged": len(with_suggestions(search, defanged=True)),
        "other_schemes": search.tally.other_schemes,
        "wrapped": search.findings.wrapped,
        "national": 0,
        "region": None,
    }
    if search.options.takes("region"):
        hints["national"], hints["region"] = search.region_hint(browser_region)
    return {
        "flagged": sum(map(search.selection.is_ticked, search.findings.flagged)),
        "hints": hints,
        "near_miss_total": len(misses),
        "near_misses": [*map(_near_miss, misses[:_NEAR_MISSES_SHOWN])],
    }


def account(searches: Sequence[Search], view: View, unticked: Unticked) -> Reply:
    """What an export of assessed searches leaves out, and what it holds that needs a look."""
    counts: Counter[str] = Counter()
    for search in searches:
        tally, comparison = search.tally, search.comparison
        selection = search.select(view, unticked.get(search.options.kind, []))
        passing = len([*comparison.passing(tally)]) if comparison else tally.found
        flagged = [*filter(selection.is_ticked, search.findings.flagged)]
        counts.update(
            compared=tally.found - passing,
            filtered=passing - len(selection.shown),
            unticked=len(selection.shown) - len(selection.ticked),
            unread=len(tally.near_misses),
            flagged=len(flagged),
            passwords=sum("credentials" in tally.notes(item) for item in flagged),
        )
    return dict(counts)


def with_suggestions(search: Search, *, defanged: bool = False) -> list[str]:
    """The ticked results and the near misses that have one.

    That of a defanged result makes it live, which is asked for apart.
    """
    tally, findings = search.tally, search.findings
    items = filter(search.selection.is_ticked, findings.defanged if defanged else findings.flagged)
    values = [tally.values[item] for item in items if tally.suggestions(item)]
    if defanged:
        return values
    values += [miss.value for miss in tally.near_misses if miss.suggestions]
    return [*filterfalse(is_defanged, values)]


def _near_miss(miss: NearMissRow) -> Reply:
    reply = miss._asdict()
    reply["within"] = reply.pop("place")
    return reply
