"""What the text at a link's end looks like when the link was cut short or has run on."""

import re

from linksift._context.lines import before, line_before
from linksift._find.chars import is_unspaced, unspaced
from linksift._find.hosts import has_tld, host_span
from linksift._grammar import PAGE_EXTENSION, SURE_TLDS

# A line's end, and the marks of a quoted reply at the start of the next.
BREAK = r"\r?\n(?:>[ ]?){0,5}"
REST_IN_ANGLES = re.compile(rf"[.?:,]?(?:[ ]?{BREAK}[ ]*+[^\s<>]{{1,500}}+){{1,6}}>")
# What a text glues to the end of a link: a dash, a possessive, a symbol, a sentence, a footnote's
# number, or the rule that follows it.
GLUED_TO_PATH = (
    r"—|’s\Z|(?:(?<=/)|(?<=\.\w{3})|(?<=\.html))'s\Z"
    r"|(?<=[A-Za-z0-9/.])[©®²³¹†‡•\u2074-\u2079\u2100-\u2bff\U0001f000-\U0001faff][^/]{0,40}\Z"
    r"|(?<=[a-z]{2})[.!?][A-Z][a-z]++\Z|(?:\[\d{1,3}\]){1,5}\Z|_{5,}+\Z|-{5,}+\Z|={5,}+\Z"
)
MAY_BE_GLUED = r"[.!?][A-Z][a-z]++(?!\.?[\w/#=&?-])|[^\x00-\x7f]|'s|\]|[_=-]{5}"
# The next line opens with something that reads as the rest of a path or query, and not as a
# new link, a date or a list item. A link seldom ends in one of "-=&%_", so after these a quoted
# or indented word will do.
REST_IN_NEXT_LINE = (
    rf"(?=[.\r\n])(?:\.?{BREAK}(?!www\.|//|\d{{1,4}}[-/.:]\d|[-_=*/\#]++\s|[\w-]{{1,40}}+:"
    r"|[\w/-]{1,40}+:[ ])"
    r"(?:[\w.+~-]{0,80}+[/=&%?][\w/=&%]|[a-z0-9]*+-[a-z0-9]++-[a-z0-9]++-"
    r"|(?:(?<=[-=&%_]\n)|(?<=[-=&%_]\r\n))[a-z0-9]|(?<=\.\n)[a-z]++\.\d"
    rf"|[\w-]{{0,80}}+\.{PAGE_EXTENSION}\b)"
    rf"|(?:(?<=[-=&%_])\r?\n(?:>[ ]?){{1,5}}|(?<=\w-){BREAK}[ \t]{{1,40}})"
    r"(?![\w-]{1,40}+[:=])[a-z0-9])"
)
_REST_IN_NEXT_LINE = re.compile(REST_IN_NEXT_LINE)
_GLUED_TO_PATH = re.compile(GLUED_TO_PATH)
_OWN_ADDRESS = re.compile(r"[^\s/]*?(?:@|://|\.[a-z]{2,}/)")
_SETTING = re.compile(r"[\w.-]++=")
_SHORTEST_WRAPPED_LINE = 30
_REST_OF_HOST = re.compile(rf"([.-]?){BREAK}([a-z\d.-]++)")
_LONGEST_END = 200


def may_be_cut_host(host: str) -> bool:
    """``example.co…`` may have been ``example.com``; ``example.com…`` is a trailing sentence."""
    return host.lower().rpartition(".")[2] not in SURE_TLDS


def goes_on_in_next_line(text: str, end: int) -> bool:
    """Whether a link that ends its line seems to have its rest on the next."""
    if not _REST_IN_NEXT_LINE.match(text, end):
        return False
    line = line_before(text, end)
    next_line = text[end : end + 200].lstrip(".\r\n\t> ")
    # Lines of a log or a list start alike.
    alike = next_line[:3] == line.lstrip("> ")[:3] or (
        _SETTING.match(line) and _SETTING.match(next_line)
    )
    return len(line) >= _SHORTEST_WRAPPED_LINE and not alike and not _OWN_ADDRESS.match(next_line)


def host_goes_on(text: str, start: int, end: int) -> bool:
    """``https://www.exam`` and then ``ple.com/a`` on the next line."""
    rest = _REST_OF_HOST.match(text, end)
    host = text[start:end].rpartition("://")[2] if rest else "/"
    return bool(rest and "/" not in host and ":" not in host and has_tld(host + rest[1] + rest[2]))


def has_glued_end(text: str, start: int, end: int) -> bool:
    """Whether a path ends in words or marks of the text around it."""
    last = text[max(start, end - _LONGEST_END) : end]
    glued = _GLUED_TO_PATH.search(last)
    if glued and not _is_own(last, glued[0]):
        # A host that runs on shows that by its TLD.
        return glued[0][0] != "." or host_span(text[start:end])[1] < end - start
    if not is_unspaced(last[-1]):
        return False
    # In "详见https://example.com/join谢谢", nothing tells the path from the words after it.
    run = list(unspaced().finditer(last))[-1]
    is_in_sentence = is_unspaced(before(text, start)) and len(run[0]) > 6
    return before(last, run.start()).isalnum() or is_in_sentence


def _is_own(link: str, glued: str) -> bool:
    """Whether what looks glued on is a part of a name, or an index in a query."""
    if glued.startswith("["):
        return "?" in link or "#" in link
    return glued[0] in ".!?" and _is_name(link)


def _is_name(link: str) -> bool:
    """``/api/System.Text`` and ``#java.lang.String`` are names; ``/page.Then`` is a sentence."""
    segment = re.split("[/#=]", link)[-1]
    if re.search(rf"\.{PAGE_EXTENSION}\.", segment):
        return False
    return segment.isascii() and (segment.count(".") > 1 or not segment[:1].islower())
