"""What markup says of its links: which are relative, which are loaded, and which mislead."""

from linksift._context import Context
from linksift._kinds import Options
from linksift._matches import MatchTable
from linksift._results.sources import BaseOf, Source

RESOLVED = "relative link"  # the rule of a match that a base has made whole


class Audit:
    """Amends the links of each chunk. Each step loads when a text needs it."""

    def __init__(self, options: Options, base_of: BaseOf) -> None:
        self._keeps_assets = options.assets
        self._resolver = None
        if options.base:
            from linksift._results.audit.relative import Resolver

            self._resolver = Resolver(options.base, base_of, RESOLVED)

    def apply(self, table: MatchTable, context: Context, source: Source) -> MatchTable:
        if self._resolver:
            table = self._resolver.apply(table, context, source)
        if not self._keeps_assets:
            from linksift._results.audit.assets import without_assets

            table = without_assets(table, context)
        if table.values and (
            context.decoded.marks or context.has_anchors or context.has_inline_links
        ):
            from linksift._results.audit.misleading import with_misleading_noted

            table = with_misleading_noted(table, context)
        return table
