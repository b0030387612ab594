"""Join the addresses that a mail program or a page's margin has broken across lines."""

import re
from collections.abc import Iterator

from linksift._context.decoded_text import DecodedText, Span, span_at
from linksift._context.layout import Restoration, restore, wrapped_emails, wrapped_links
from linksift._context.layout.breaks import BREAK, Break, Join
from linksift._context.lookbehind import Lookbehind
from linksift._document import Mark, Role, Wrapping
from linksift._grammar import LISTED_SCHEME

_LONGEST = 3000  # within a chunk's overlap

# Each search opens with a literal and ends at a break. It passes over the commonest lines that
# start anew, so that a list costs no more than the search.
_ANEW = r"https?://|[A-Z][a-z]*+[ ,:]|[<\[\r\n]|\d{4}-\d\d-\d\d[ T]"
_TO_LINE_END = rf"[!#-;=?-~∼˜–]*+(?={BREAK}(?:(?!{_ANEW})|(?<=[-_=]\n)(?![\r\n])))"
_LINK_ENDS = (
    (re.compile(f"://{_TO_LINE_END}"), Lookbehind(LISTED_SCHEME)),
    (re.compile(rf"ww\.(?<![\w/.@-]www\.)(?<=www\.){_TO_LINE_END}"), Lookbehind("w")),
    (
        re.compile(rf"10\.(?<![\w.]10\.)(?=\d{{4,9}}/|\d{{0,5}}\s){_TO_LINE_END}"),
        Lookbehind(r"(?<=(?i:doi)(?:\.org/|[:\s]{1,3}))"),
    ),
)
_HOST_END = re.compile(
    rf"@[A-Za-z0-9.-]*+(?<!\.com)(?<!\.org)(?={BREAK}[.-]?[A-Za-z0-9][A-Za-z0-9.-]*+(?![_+@]))"
)
# The rest of a scheme, or an address after what may be the start of its local part.
_REST_BELOW = re.compile(
    r"\n(?:(?<=[-._+:/thps]\n)|(?<=[-._+:/thps][\r ]\n)|(?=[>@]))[> ]{0,12}+"
    r"(?:(?P<scheme>(?:t{0,2}p)?s?:?//?\w)|[A-Za-z0-9._+'-]*+@\w)"
)
_LAST_WORD = Lookbehind(r"[\w.+'-]++")
_SCHEME_SO_FAR = Lookbehind(r"\b(?:(?:https?|ftp):/?|https?|htt?|h)")


def undo(decoded: DecodedText, *, joining: bool) -> None:
    """Join what is sure. Mark the rest, and with ``joining`` off all, with its joined text."""
    text, done = decoded.text, 0
    joins: list[Restoration] = []
    unsure: list[Mark] = []
    heads = sorted(_heads(text))
    records = _records(decoded) if heads else []
    for start, end, is_link in heads:
        if start < done or span_at(records, start):
            continue
        gaps = [*_breaks(text, start, end, is_link)]
        if not gaps:
            continue
        sure = [gap for gap, join in gaps if join is Join.YES and joining]
        last = gaps[-1][0]
        done = last.end + len(last.rest)
        if sure:
            edits = [(gap.start, gap.end, "") for gap in sure]
            joins.append(Restoration(start, sure[-1].end + 1, edits))
        if len(sure) < len(gaps):
            unsure.append(Mark(start, done, Role.MAY_GO_ON, last.head + last.word))
    decoded.marks += unsure
    restore(decoded, joins)


def _records(decoded: DecodedText) -> list[Span]:
    """In a card or a reader's table, each line ends its value."""
    folded = decoded.spans(Role.ESCAPED, Wrapping.FOLDED)
    return sorted(folded + decoded.spans(Role.TABLE) + decoded.spans(Role.CELL))


def _heads(text: str) -> Iterator[tuple[int, int, bool]]:
    """The span of each line's last word that may be an address's start, and if it is a link's."""
    for pattern, opening in _LINK_ENDS:
        for found in pattern.finditer(text):
            if head := opening.match(text, found.start()):
                yield head.start, found.end(), True
    for found in _HOST_END.finditer(text):
        if local := _LAST_WORD.match(text, found.start()):
            yield local.start, found.end(), False
    for found in _REST_BELOW.finditer(text):
        end = found.start()
        end -= text.endswith("\r", 0, end)
        end -= text.endswith(" ", 0, end)
        is_link = bool(found["scheme"])
        head = (_SCHEME_SO_FAR if is_link else _LAST_WORD).match(text, end)
        if head and not text.endswith(("@", "/"), 0, head.start):
            yield head.start, end, is_link


def _breaks(text: str, start: int, end: int, is_link: bool) -> Iterator[tuple[Break, Join]]:
    """The breaks in one address. An unsure one is the last."""
    head = text[start:end]
    while end - start < _LONGEST and (gap := Break.at(text, end, head)):
        join = wrapped_links.goes_on(gap, start) if is_link else wrapped_emails.goes_on(gap)
        if join is not Join.NO:
            yield gap, join
        if join is not Join.YES:
            return
        head, end = head + gap.word, gap.end + len(gap.word)
