"""A tally of some texts, for the tests of its views."""

from linksift import Document
from linksift._kinds import Options
from linksift._results.scan import Scanner
from linksift._results.sources import Source
from linksift._results.tally import Tally


def tally_of(*texts, kind="url", **options):
    """Each text or document is a file, named by its number."""
    tally = Tally(Options(kind, options))
    scanner = Scanner(tally.options)
    for number, text in enumerate(texts):
        document = Document(text) if isinstance(text, str) else text
        for matches in scanner.scan_document(Source(f"file {number}", number), document):
            tally.add(matches)
    return tally
