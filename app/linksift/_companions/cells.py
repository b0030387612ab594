"""A URL's parts as cells that a spreadsheet keeps as text."""

from linksift._export.table import NOT_KEPT_AS_TEXT, printable


def guarded(text: str) -> str:
    """On one line with no tab, and marked as text wherever a CSV export would mark it."""
    text = printable(text)
    return "'" + text if NOT_KEPT_AS_TEXT.match(text) else text


def pasted_cell(text: str) -> str:
    """A quote at the start of a pasted cell would hide a formula, or take in the next cells."""
    text = guarded(text)
    return '"' + text.replace('"', '""') + '"' if text.lstrip().startswith('"') else text
