"""Links whose words name another host than their target."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from linksift import _grammar as grammar
from linksift._context import Context
from linksift._context.decoded_text import Span
from linksift._context.rare import Rare
from linksift._document import Role
from linksift._find.hosts import has_tld, host_of, registrable
from linksift._find.url.near_repeats import without_www
from linksift._matches import MatchTable

# Links whose words have a dot and two letters in them. The groups end at the target and the words.
_IN_HTML = Rare(
    "<",
    r"""[aA]\s(?=[^<>]*+>(?>(?:[^<.]*+(?:<(?!/?[aA]\b)[^<>]*+>|\.(?![^\W\d]{2})))){0,12}[^<.]*+\.)
    [^<>]*?(?i:\bhref)\s*+=\s*+["']?\s*+(?P<target>)[^<>]*+>
    (?P<words>(?>(?:[^<]++|<(?!/?[aA]\b)){0,60}))</""",
    re.VERBOSE,
)
_IN_MARKDOWN = Rare(
    "[",
    r"(?=[^\[\].]*+\.)(?<!!\[)(?=(?>(?:[^\[\].]*+\.(?![^\W\d]{2})){0,999})[^\[\].]*+\.)"
    r"(?P<words>[^\[\]]{1,999}+)\]\(<?(?P<target>)",
)
_NAME = r"[^\W_][\w-]*+(?:\.[\w-]++)+"
_LINK = re.compile(
    rf"(?:{grammar.LISTED_SCHEME}://|(?<![\w@./-])(?=(?i:www)\.))({_NAME})(…|\.\.\.)?"
)
_BARE = re.compile(rf"({_NAME})(/\S*+)?")
_OTHER_USES = grammar.FILE_TLDS | grammar.SOURCE_TLDS | grammar.AMBIGUOUS_TLDS
_FURTHEST_WORDS = 1 << 14  # before a marked target: those of a PDF's link are anywhere on its page


def with_misleading_noted(table: MatchTable, context: Context) -> MatchTable:
    """Each such link gets a note. An address in its words stays a match, unless it is cut."""
    dropped = []
    for target, words, span in _links_with_dotted_words(context):
        at = bisect_left(table.starts, target)
        if table.starts[at : at + 1] == [target] and _misleads(words, table.values[at]):
            table.notes[target] = (*table.notes.get(target, ()), "misleading")
            if words.rstrip().endswith(("…", "...")):
                dropped.append(span)
    return table.without(sorted(dropped)) if dropped else table


def _links_with_dotted_words(context: Context) -> Iterator[tuple[int, str, Span]]:
    """Where each one's target starts, its words, and their span."""
    text = context.text
    for start, _, role, link in context.decoded.marks:
        if role is Role.LINK and link.hidden and "." in link.words:
            at = text.rfind(link.words, max(0, start - _FURTHEST_WORDS), start)
            yield start, link.words, (at, at + len(link.words)) if at >= 0 else (0, 0)
    for link in _IN_HTML.finditer(text) if context.has_anchors else ():
        yield link.start("target"), re.sub("<[^<>]*+>", "", link["words"]), link.span("words")
    for link in _IN_MARKDOWN.finditer(text) if context.has_inline_links else ():
        yield link.start("target"), link["words"].strip("*_`"), link.span("words")


def _misleads(words: str, target: str) -> bool:
    if not (named := _hosts_in(words.strip())):
        return False
    from linksift._results.wrappers import unwrapped

    host = without_www(host_of(unwrapped(target)))
    for name, is_cut in named:
        name = without_www(name)
        if name == host or (is_cut and _may_go_on(name, host)):
            return False
        if registrable(name) == registrable(host) or name == without_www(host_of(target)):
            return False
    return True


def _may_go_on(name: str, host: str) -> bool:
    """``example.com…`` may stand for example.com.au, but not for example.com.example.net."""
    is_whole = name.rpartition(".")[2] in grammar.SURE_TLDS
    return host.startswith(name) and (
        not is_whole or registrable(host).startswith(registrable(name))
    )


def _hosts_in(words: str) -> list[tuple[str, bool]]:
    """The hosts that words name, each with whether it is cut short."""
    if links := _LINK.findall(words):
        return [(name, bool(dots)) for name, dots in links if dots or has_tld(name)]
    if not (bare := _BARE.fullmatch(words)) or not has_tld(name := bare[1]):
        return []
    tld = name.rpartition(".")[2]
    is_country = len(tld) == 2 and name.islower() and tld not in _OTHER_USES
    return [(name, False)] if tld in grammar.SURE_TLDS or is_country else []
