"""Email addresses: jump to an "@", read the candidate around it, and ask the rules."""

from linksift._context import Context
from linksift._context.decoded_text import Span, span_at
from linksift._find.email import fast_path
from linksift._find.email.candidates import Address
from linksift._find.email.rules import LOGIN, MESSAGE_ID, RULES
from linksift._find.rules import Rule
from linksift._find.url.cover import LinkCover
from linksift._matches import MatchTable


def read_addresses(context: Context) -> tuple[MatchTable, list[Span]]:
    """The addresses in a chunk, and the spans of its Message-IDs."""
    matches, links = MatchTable(), LinkCover(context)
    message_ids: list[Span] = []
    plain, others = fast_path.split(context.text)
    done = 0
    for at in others:
        if at < done:
            continue
        done = matches.take(plain, done, at)
        address = Address(context, links, at, done)
        rule = RULES.decide(address, address.form)
        if rule is MESSAGE_ID and address.message_ids:
            start, end = address.message_ids[1]
            message_ids.append((max(done, start), end))
            done = end
        elif isinstance(rule, Rule):
            start, end = address.start, address.end
            if rule.decision is LOGIN and address.prefix:
                start -= len(address.prefix) + 1
            done = end if rule.add_to(matches, context.text, start, end) else done
    matches.take(plain, done, len(context.text))
    matches.near_misses += (
        miss for miss in plain.near_misses if not span_at(message_ids, miss.start)
    )
    return matches, message_ids
