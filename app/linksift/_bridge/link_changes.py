"""The links that were lost and added, with what is compared with as the old version."""

from collections.abc import Sequence

from linksift._bridge.replies import Reply
from linksift._bridge.search import Query, base_of
from linksift._bridge.source import Source
from linksift._export.changes import export_changes
from linksift._results.scan import Scanner
from linksift._sheets.link_changes import LinkSets, changes, with_base


def exported_changes(sources: Sequence[Source], query: Query) -> Reply:
    if query.base_is_stated:  # the files that state no address have relative links too
        query = query._replace(options=query.options.changed(base=None), base_is_stated=False)
    old = _links([source for source in sources if source.id in query.others], query)
    new = _links([source for source in sources if source.id not in query.others], query)
    found = [*changes(old, new)]
    return {"count": len(found), "data": b"".join(export_changes(found, "csv", to_file=True))}


def _links(sources: Sequence[Source], query: Query) -> LinkSets:
    links, scanner = LinkSets(), Scanner(with_base(query.options), base_of(sources, query))
    for source in sources:
        file = source.identity
        for matches in scanner.scan_document(file, source.document):
            links.add(matches, file.path if file.in_folder or len(sources) > 1 else "")
    return links
