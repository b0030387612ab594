"""Join the addresses that a mail program or a page's margin has broken across lines."""

import re
from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter

from linksift._context.decoded_text import DecodedText, Span, span_at
from linksift._context.layout import Restoration, restore
from linksift._context.layout.breaks import BREAK, Break, Join
from linksift._context.lookbehind import Lookbehind
from linksift._context.rare import Rare
from linksift._document import Mark, Role, Wrapping

_LONGEST = 3000  # within a chunk's overlap

# Each search opens with a literal and ends at a break. It passes over the commonest lines that
# start anew, so that a list costs no more than the search.
_ANEW = (
    r"(?:https?|ftp)://|[A-Z][a-z]*+(?:[ ,:]|[A-Z-][A-Za-z-]*+: )|[<\[\r\n]|[-_+*]++\s"
    r"|\d{4}-\d\d-\d\d[ T]"
)
# The word is passed even where no break follows, so that it is read only once.
_TO_LINE_END = (
    r"[!#-;=?-~]*+(?:(?=[ ]?[\r\n])(?<![\],;`])(?<!\D\))(?<!\)[.:])"
    rf"(?={BREAK}(?:(?!{_ANEW})|(?<=[-_=]\n)(?![\r\n])))()|)"
)
_LINK_ENDS = (
    re.compile(rf"ht(?:tps?://{_TO_LINE_END}|(?<!\wht)(?:tp?|tps?:?/?)?(?=[ ]?[\r\n])())"),
    re.compile(rf"ftp://{_TO_LINE_END}"),
    re.compile(rf"www\.(?<![\w/.@-]www\.){_TO_LINE_END}"),
)
_DOI_END = re.compile(rf"10\.(?<![\w.]10\.)(?=\d{{4,9}}/|\d{{0,5}}\s){_TO_LINE_END}")
_DOI_LABEL = Lookbehind(r"(?i:doi)(?:\.org/|[:\s]{1,3})")
_CAPITALISED = r"[A-Z]-?[A-Z]?[a-z][A-Za-z-]*+[ ,:]"  # a word or a header, and so no TLD
_HOST_END = Rare(
    "@",
    r"[A-Za-z0-9.-]*+(?=[ ]?[\r\n])(?<!\.com)(?<!\.org)"
    rf"(?={BREAK}(?!{_CAPITALISED}|https?://)[.-]?[A-Za-z0-9][A-Za-z0-9.-]*+(?![_+@]))",
)
# An address under what may be the start of its local part.
_REST_BELOW = re.compile(
    r"\n(?:@|(?<=[-._+\r ]\n)(?:(?<![\r ]\n)|(?<=[-._+].\n)|(?=[> ]*+@))"
    r"[> ]{0,12}+[A-Za-z0-9._+'-]*+@)\w"
)
_LAST_WORD = Lookbehind(r"[\w.+'-]++")

_GoesOn = Callable[[Break, int], Join]


def undo_in_links(decoded: DecodedText) -> None:
    """Join links and DOIs."""
    if heads := sorted(_link_heads(decoded.text)):
        from linksift._context.layout import wrapped_links

        _join(decoded, heads, wrapped_links.goes_on)


def undo_in_emails(decoded: DecodedText) -> None:
    """Join email addresses."""
    if "@" in decoded.text and (heads := sorted(_email_heads(decoded.text))):
        from linksift._context.layout import wrapped_emails

        _join(decoded, heads, wrapped_emails.goes_on)


def _link_heads(text: str) -> Iterator[Span]:
    """The last word of each line that may be the start of a link."""
    at_line_end = attrgetter("lastindex")
    for pattern in _LINK_ENDS:
        yield from (found.span() for found in filter(at_line_end, pattern.finditer(text)))
    for found in filter(at_line_end, _DOI_END.finditer(text)):
        if _DOI_LABEL.is_at(text, found.start()):
            yield found.span()


def _email_heads(text: str) -> Iterator[Span]:
    for found in _HOST_END.finditer(text):
        if local := _LAST_WORD.match(text, found.start()):
            yield local.start, found.end()
    for found in _REST_BELOW.finditer(text):
        end = found.start()
        end -= text.endswith("\r", 0, end)
        end -= text.endswith(" ", 0, end)
        if (head := _LAST_WORD.match(text, end)) and not text.endswith(("@", "/"), 0, head.start):
            yield head.start, end


def _join(decoded: DecodedText, heads: Iterable[Span], goes_on: _GoesOn) -> None:
    """Join what is sure. Mark the rest, and without ``joining`` all, with its joined text."""
    # In a card or a reader's table, each line ends its value.
    records = decoded.spans(Role.ESCAPED, Wrapping.FOLDED)
    records = sorted(records + decoded.spans(Role.TABLE) + decoded.spans(Role.CELL))
    joins: list[Restoration] = []
    unsure: list[Mark] = []
    done = 0
    for start, end in heads:
        if start < done or span_at(records, start):
            continue
        if not (gaps := [*_breaks(decoded.text, start, end, goes_on)]):
            continue
        sure = [gap for gap, join in gaps if join is Join.YES and decoded.joining]
        last = gaps[-1][0]
        done = last.end + len(last.rest)
        if sure:
            edits = [(gap.start, gap.end, "") for gap in sure]
            joins.append(Restoration(start, sure[-1].end + 1, edits))
        if len(sure) < len(gaps):
            unsure.append(Mark(start, done, Role.MAY_GO_ON, last.head + last.word))
    decoded.marks = decoded.marks + unsure  # copies share the list
    restore(decoded, joins)


def _breaks(text: str, start: int, end: int, goes_on: _GoesOn) -> Iterator[tuple[Break, Join]]:
    """The breaks in one address. An unsure one is the last."""
    head = text[start:end]
    while end - start < _LONGEST and (gap := Break.at(text, end, head)):
        if (join := goes_on(gap, start)) is not Join.NO:
            yield gap, join
        if join is not Join.YES:
            return
        head, end = head + gap.word, gap.end + len(gap.word)
