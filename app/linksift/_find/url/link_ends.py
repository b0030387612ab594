"""What the text at a link's end looks like when the link was cut short or has run on."""

import re

from linksift._context.lines import before
from linksift._find.chars import SENTENCE_MARKS, is_unspaced, unspaced
from linksift._find.hosts import host_span
from linksift._grammar import PAGE_EXTENSION, SURE_TLDS, words

# What a text glues to the end of a link: a dash, a possessive, a symbol, a sentence, a footnote's
# number, or the rule that follows it.
_GLUED = (
    r"—|’s\Z|(?:(?<=/)|(?<=\.\w{3})|(?<=\.html))'s\Z"
    r"|(?<=[A-Za-z0-9/.])[©®²³¹†‡•\u2074-\u2079\u2100-\u2bff\U0001f000-\U0001faff][^/]{0,40}\Z"
    r"|(?<=[a-z]{2})[.!?][A-Z][a-z]++\Z|(?:\[\d{1,3}\]){1,5}\Z|_{5,}+\Z|-{5,}+\Z|={5,}+\Z"
)
MAY_BE_GLUED = r"[.!?][A-Z][a-z]++(?!\.?[\w/#=&?-])|[^\x00-\x7f]|'s|\]|[_=-]{5}"
_GLUED_TO_PATH = re.compile(_GLUED)
# Words after a comma or a bar are not here: they are the link's own as often as not.
_GLUED_OR_LABEL = re.compile(rf"{_GLUED}|\[[a-z]++\]\Z")
_RULE_OR_FOOTNOTE = re.compile(r"[_=-]{10,}+|[²³¹†‡\u2074-\u2079]++|(?:\[\d++\])++")
_OPENS_SENTENCE = words(
    "Also And But For However If In It Let Our Please See Thank Thanks The Then There These They "
    "This We You Your"
)
# Where a program's names are a link's own: "io.Reader".
_DOCUMENTATION = re.compile(r"(?i)[#?]|docs?\b|api|ref|wiki|class|struct|pkg|package|src|blob|git")
_LONGEST_END = 200


def may_be_cut_host(host: str) -> bool:
    """``example.co…`` may have been ``example.com``; ``example.com…`` is a trailing sentence."""
    return host.lower().rpartition(".")[2] not in SURE_TLDS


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


def is_surely_glued(text: str, start: int, end: int) -> bool:
    """Whether what is glued to a path can be nothing but a part of the text."""
    link = text[max(start, end - _LONGEST_END) : end]
    if not (has_glued_end(text, start, end) and (glued := _GLUED_TO_PATH.search(link))):
        return False
    if glued[0][0] not in ".!?":
        return _RULE_OR_FOOTNOTE.fullmatch(glued[0]) is not None
    if glued[0][1:] in _OPENS_SENTENCE or re.search(
        rf"\.{PAGE_EXTENSION}\Z", link[: glued.start()]
    ):
        return True
    is_in_sentence = re.match(r",? [a-z]++(?![:/@])", text[end : end + 30]) and glued[0][0] == "."
    return bool(is_in_sentence) and not _DOCUMENTATION.search(link)


def without_glued(link: str) -> str:
    """A link less the words or marks at its end, where anything shows the place to cut."""
    if glued := _GLUED_OR_LABEL.search(link, max(0, len(link) - _LONGEST_END)):
        return link[: glued.start()].rstrip(SENTENCE_MARKS)
    if is_unspaced(link[-1]):
        start = list(unspaced().finditer(link))[-1].start()
        return link[:start] if link[start - 1].isalnum() else link
    return link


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
