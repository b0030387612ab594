"""Markdown tables, ready for docs/benchmark.md."""

from collections.abc import Iterable, Sequence

Measurement = tuple[str, float, float, str]  # what, measured, at-most target, unit


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Print one table."""
    print(f"\n### {title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(row) + " |", flush=True)


def verdict(met: bool) -> str:
    """The word beside a target."""
    return "met" if met else "**missed**"


def at_least(ratio: float, target: float) -> str:
    """A ratio, and whether it reaches its target."""
    return f"{ratio:.2f} {verdict(ratio >= target)}"


def limits(title: str, measurements: Iterable[Measurement]) -> None:
    """Print figures beside the most they may be."""
    rows = [
        (what, f"{figure:.3g} {unit}", f"{most:g} {unit}", verdict(figure <= most))
        for what, figure, most, unit in measurements
    ]
    table(title, ["what", "measured", "at most", "target"], rows)
