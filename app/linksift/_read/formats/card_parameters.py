"""The names and addresses that a property of a card or a calendar has in its parameters."""

import re
from urllib.parse import unquote

from linksift._context.card_properties import ATTENDEES, Property
from linksift._document import Person, Role
from linksift._read.compose import Text, joined, lightest, marked, text_of
from linksift._read.formats.mail_headers import mailbox

_ITEM = re.compile(r'"([^"]*+)"|([^",]++)')
# RFC 5545, section 3.2. EMAIL is from RFC 7986, section 6.2.
_WITH_ADDRESSES = ("EMAIL", "SENT-BY", "DELEGATED-FROM", "DELEGATED-TO", "MEMBER", "ALTREP", "DIR")
_ADDRESS = re.compile(r"(?i)https?://|(?:mailto:)?[^\s:@]++@")
_MAILTO = re.compile(r"(?i)\Amailto:")


def with_parameters(line: Property, value: str) -> Text:
    """The value, and each other address once. An attendee is written as in a mail's header."""
    is_attendee = line.name in ATTENDEES
    items = _named(line, value) if is_attendee else {_key(value): value}
    for parameter in _WITH_ADDRESSES:
        for item in map("".join, _ITEM.findall(line.parameter(parameter))):
            if _ADDRESS.match(item):
                items.setdefault(_key(item), item)
    shown = map(_as_mailbox, items.values()) if is_attendee else items.values()
    return lightest(joined(filter(text_of, shown), ", "))


def _named(attendee: Property, value: str) -> dict[str, Text]:
    """Where EMAIL gives the address, the value is a relay's, or an account's id on its server."""
    given = attendee.parameter("EMAIL").strip('"'), value
    emails = {_key(email): email for email in given if _is_email(email)}
    name = attendee.common_name
    is_name = name and name.strip("\"'").lower() not in emails
    items = {
        key: mailbox(name, _bare(email)) if is_name else email for key, email in emails.items()
    }
    if not items or _ADDRESS.match(value):
        items.setdefault(_key(value), value)
    return items


def _as_mailbox(item: Text) -> Text:
    is_unnamed = isinstance(item, str) and _is_email(item)
    return marked(item, Role.MAILBOX, Person()) if is_unnamed else item


def _key(item: str) -> str:
    return _bare(item).lower()


def _is_email(item: str) -> bool:
    return bool(_ADDRESS.match(item)) and "//" not in item and "?" not in item


def _bare(item: str) -> str:
    return unquote(_MAILTO.sub("", item.strip()))
