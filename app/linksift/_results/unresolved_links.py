"""The relative links that are not listed for want of a base."""

from linksift._document import Role
from linksift._kinds import KINDS
from linksift._results.audit import RESOLVED
from linksift._results.matches import Matches


def unresolved_links(matches: Matches) -> tuple[set[str], dict[str, str]]:
    """Their references, and the addresses that the page gives itself."""
    options = matches.options
    if not KINDS[options.kind].is_link:
        return set(), {}
    context = matches.context
    if not (context.may_have_markup or context.decoded.spans(Role.LINK)):
        return set(), {}
    from linksift._results.audit.relative import relative_behind_words, relative_links

    links, stated = [*relative_behind_words(context)], {}
    if context.may_have_markup:
        markup, stated = context.markup, context.markup.addresses
        links += (
            link
            for link in relative_links(context)
            if options.assets or not markup.is_loaded(link[0])
        )
    if options.base and RESOLVED in matches.table.rules.values():
        return set(), stated
    return {reference for start, _, reference in links if start in matches.own}, stated
