"""The names of the columns that mark who asked not to be written to."""

import re

from linksift._context.column_names import folded_words

# That someone asked not to be written to, as `folded_words` spells it.
OPT_OUT = (
    r"unsub(?:scri\w++|bed)?|opt(?:ed)? ?out|(?:do ?not|don ?t) ?(?:allow )?(?:bulk )?"
    r"(?:contact|e ?mail|mail|call|phone|text|sms|solicit|market)(?:s|ing)?"
    r"|abgemeldet|abbestellt|werbesperre|keine werbung|nicht kontaktieren|desabonnee?|desinscrite?"
    r"|ne pas contacter|dad[oa] de baja|no contactar|disiscritt[oa]|non contattare"
    r"|descadastrad[oa]|nao contatar|uitgeschreven|afgemeld|已?退订"
)

_OPT_OUT = re.compile(rf"(?<!\S)(?:{OPT_OUT}|dnc|suppressed)(?!\S)")
# Every row has its unsubscribe link.
_NO_MARK = re.compile(r"(?<!\S)(?:link|url|token|key|hash|id|page|not opt|can|may)(?!\S)")


def names_opt_out(name: str) -> bool:
    """Whether a column is like "Unsubscribed", "Email Opt Out" or "Do not contact"."""
    text = " ".join(folded_words(name))
    return bool(_OPT_OUT.search(text)) and not _NO_MARK.search(text)
