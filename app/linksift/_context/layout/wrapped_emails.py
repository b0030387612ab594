"""Whether an email address goes on across a line break."""

import re

from linksift._context.layout.breaks import Break, Join
from linksift._context.lines import line_before
from linksift._grammar import any_of, words

_HOST_AFTER_AT = re.compile(r"@[\w-]++(?:\.[\w-]++)+")
_INTRODUCES = re.compile(r"(?i)(?:\b(?:at|to|via|e?mail|contact|an|unter|à)|[:,;]) \Z|[<(:]\Z")
_ENDS_SENTENCE = re.compile(
    any_of(words("us me him her them you it all once home work this that help ask know do date"))
)


def goes_on(gap: Break, start: int) -> Join:
    """For an address that starts at a position."""
    head = gap.head
    local, at, host = head.partition("@")
    if at:
        return gap.host_goes_on(host) if local else Join.NO
    lead = line_before(gap.text, start)
    if gap.is_between_rows:
        return Join.NO
    if gap.word.startswith("@"):
        # A handle may open a line too.
        is_local = re.search(r"\w[._]\w", head) or (gap.is_full and _INTRODUCES.search(lead))
        is_address = _HOST_AFTER_AT.fullmatch(gap.rest) and head[-1].isalnum()
        return Join.YES if is_local and is_address else Join.NO
    if not re.fullmatch(r"[\w.+'-]*[^\W_][._+-]", head) or not re.match(r"[^\W_]", gap.word):
        return Join.NO
    if head[-1] != ".":
        return Join.YES if gap.is_full or lead.strip() else Join.MAYBE
    # A sentence ends so too, and a signature has an address under it.
    if not (gap.is_full and _INTRODUCES.search(lead)) or _ENDS_SENTENCE.fullmatch(head[:-1]):
        return Join.NO
    if head.count(".") > 1 or head[0].isupper() != gap.word[0].isupper():
        return Join.NO
    is_in_sentence = re.match(r"[>),;.]|[ ][a-z(]", gap.after)
    return Join.YES if is_in_sentence or lead.endswith(": ") else Join.NO
