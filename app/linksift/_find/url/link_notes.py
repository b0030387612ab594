"""Signs in the text around a link that it was cut short or has run on."""

import re

from linksift._find.chars import before, is_unspaced, line_after, line_before, unspaced
from linksift._find.hosts import has_tld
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
# The next line opens with something that reads as the rest of a path or query, and not as a
# new link, a date or a list item.
NEXT_LINE_GOES_ON = (
    rf"\.?{BREAK}(?!www\.|//|\d{{1,4}}[-/.:]\d|[-_=*/\#]++\s|[\w-]{{1,40}}+:"
    r"|[\w/-]{1,40}+:[ ])"
    r"(?:[\w.+~-]{0,80}+[/=&%?][\w/=&%]|[a-z0-9]*+-[a-z0-9]++-[a-z0-9]++-"
    r"|(?:(?<=[-=&%_]\n)|(?<=[-=&%_]\r\n))[a-z0-9]|(?<=\.\n)[a-z]++\.\d"
    rf"|[\w-]{{0,80}}+\.{PAGE_EXTENSION}\b)"
)
_NEXT_LINE_GOES_ON = re.compile(NEXT_LINE_GOES_ON)
_ELLIPSES = ("…", "...", "[…]", "[...]")
_TRIMMED = re.compile(r"[.,;:!?]++[>)]")
_OWN_ADDRESS = re.compile(r"[^\s/]*?(?:@|://|\.[a-z]{2,}/)")
_SETTING = re.compile(r"[\w.-]++=")
_SHORTEST_WRAPPED_LINE = 30
# An attribute's value that was not taken whole, and Markdown with a space in its destination.
_ATTRIBUTE = re.compile(r"""(?i:href|src|action)=(["'])\Z""")
_REST_OF_DESTINATION = re.compile(r"""(?:[ ][^\s()"'=]++){1,8}\)""")
_BROKEN_AND_INDENTED = re.compile(r"\n[ \t]*?[ ]|[ ]\r?\n")
_MORE_MARKUP = re.compile(r" [\w-]++=\Z|</[a-z]")  # a closing quote was forgotten
_GLUED_TO_PATH = re.compile(GLUED_TO_PATH)
# A link seldom ends in these, so here a quoted or indented word will do.
_WORD_AFTER_MARGIN = re.compile(
    rf"(?:(?<=[-=&%_])\r?\n(?:>[ ]?){{1,5}}|(?<=\w-){BREAK}[ \t]{{1,40}})"
    r"(?![\w-]{1,40}+[:=])[a-z0-9]"
)
_REST_OF_HOST = re.compile(rf"([.-]?){BREAK}([a-z\d.-]++)")


def context_notes(text: str, start: int, end: int, *, whole_host: bool) -> tuple[str, ...]:
    """Notes for the link at a span. ``whole_host``: it is just a host with a real ending."""
    if text.startswith(_ELLIPSES, end):
        return ("cut",) if not whole_host or may_be_cut_host(text[start:end]) else ()
    if before(text, start) == "<" and REST_IN_ANGLES.match(text, end):
        return ("wrapped",)
    if whole_host:
        return ()
    if goes_on_in_next_line(text, end) or _host_goes_on(text, start, end):
        return ("wrapped",)
    if text.startswith(("<", "("), start - 1, start) and _TRIMMED.match(text, end):
        enclosed = text[start - 1] == "<" or before(text, start, 2) == "]("
        return ("partial",) if enclosed else ()
    following = text[end : end + 2]
    attribute = _ATTRIBUTE.search(before(text, start, 8))
    if attribute and line_after(text, end).lstrip()[:1] != attribute[1]:
        return ("partial",)
    if text.endswith("](", 0, start) and _REST_OF_DESTINATION.match(text, end):
        return ("partial",)
    if following[:1] == "\\" and following[1:].isalnum():
        return ("partial",)
    last = text[max(start, end - 200) : end]
    if (glued := _GLUED_TO_PATH.search(last)) and not _is_own(last, glued[0]):
        return ("run_on",)
    return ("run_on",) if _ends_in_sentence(text, start, last) else ()


def target_notes(target: str) -> tuple[str, ...]:
    """Notes for a target that markup delimits, and that its author may not have meant so."""
    if _BROKEN_AND_INDENTED.search(target):
        return ("wrapped",)
    return ("run_on",) if _MORE_MARKUP.search(target) else ()


def may_be_cut_host(host: str) -> bool:
    """``example.co…`` may have been ``example.com``; ``example.com…`` is a trailing sentence."""
    return host.lower().rpartition(".")[2] not in SURE_TLDS


def goes_on_in_next_line(text: str, end: int) -> bool:
    """Whether a link that ends its line seems to have its rest on the next."""
    if not (_NEXT_LINE_GOES_ON.match(text, end) or _WORD_AFTER_MARGIN.match(text, end)):
        return False
    line = line_before(text, end)
    next_line = text[end : end + 200].lstrip(".\r\n\t> ")
    # Lines of a log or a list start alike.
    alike = next_line[:3] == line.lstrip("> ")[:3] or (
        _SETTING.match(line) and _SETTING.match(next_line)
    )
    return len(line) >= _SHORTEST_WRAPPED_LINE and not alike and not _OWN_ADDRESS.match(next_line)


def _host_goes_on(text: str, start: int, end: int) -> bool:
    """``https://www.exam`` and then ``ple.com/a`` on the next line."""
    rest = _NEXT_LINE_GOES_ON.match(text, end) and _REST_OF_HOST.match(text, end)
    host = text[start:end].rpartition("://")[2] if rest else "/"
    return bool(rest and "/" not in host and ":" not in host and has_tld(host + rest[1] + rest[2]))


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


def _ends_in_sentence(text: str, start: int, link: str) -> bool:
    """``详见https://example.com/join谢谢``: nothing tells the path from the words after it."""
    if not is_unspaced(link[-1]):
        return False
    run = list(unspaced().finditer(link))[-1]
    glued = before(link, run.start())
    return glued.isalnum() or (is_unspaced(before(text, start)) and len(run[0]) > 6)
