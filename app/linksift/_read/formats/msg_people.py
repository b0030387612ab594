"""The people of an Outlook item: a message's header lines, and a contact's card."""

import re
from collections.abc import Iterator
from email.parser import HeaderParser
from typing import NamedTuple
from uuid import UUID

from linksift._context.card_properties import Property, person_of
from linksift._document import Document, Role
from linksift._read.compose import Text, joined, marked, text_of
from linksift._read.formats.mail_headers import mailbox, shown_headers
from linksift._read.formats.msg_properties import Properties, Tag
from linksift._read.grid import one_line
from linksift._read.reading import Reading


class _Entry(NamedTuple):
    """Someone as Outlook's address book has them."""

    name: str
    address: str  # for SMTP
    path: str = ""  # by which an Exchange server knows them, in lower case


class _Tags(NamedTuple):
    name: int
    own_address: int  # of any type
    smtp_addresses: tuple[int, ...]
    search_key: int


_AUTHOR = _Tags(0x0042, 0x0065, (0x5D02,), 0x003B)
_SENDER = _Tags(0x0C1A, 0x0C1F, (0x5D01,), 0x0C1D)
_RECIPIENT = _Tags(0x3001, 0x3003, (0x39FE, 0x403E), 0x300B)
_CREATOR, _LAST_EDITOR = (0x3FF9, 0x5D0A, 0x3FF8), (0x3FFB, 0x5D0B, 0x3FFA)  # id, address, name
_SENDING_ACCOUNT = 0x0E28
_RECIPIENT_HEADERS = {0: "From", 1: "To", 2: "Cc", 3: "Bcc"}

_IN_WORD = r'[^\s<>",;:()@]'
_ADDRESS = re.compile(rf'(?:(?<!{_IN_WORD}){_IN_WORD}++|"[^"]{{0,64}}+")@{_IN_WORD}++')
# An X.500 path, which may hold an @, and the same wrapped up as an address.
_PATH = re.compile(r"/o=|IMCEA\w+-", re.I)
_ONE_OFF = bytes.fromhex("812b1fa4bea310199d6e00dd010f5402")  # starts a person, MS-OXCDATA 2.2.5.1

_CONTACT = UUID("00062004-0000-0000-c000-000000000046")
_APPOINTMENT = UUID("00062002-0000-0000-c000-000000000046")
_LOCATION = 0x8208
_MEMBERS = 0x8054
_EMAILS = ((0x8083, 0x8084), (0x8093, 0x8094), (0x80A3, 0x80A4))  # as used, and as typed
_CARD_TAGS = {
    "ORG": (0x3A16,),
    "TITLE": (0x3A17,),
    "TEL;WORK": (0x3A08, 0x3A1B),
    "TEL;HOME": (0x3A09, 0x3A2F),
    "TEL;CELL": (0x3A1C,),
    "TEL": (0x3A1A, 0x3A57, 0x3A1F, 0x3A02, 0x3A1D, 0x3A1E, 0x3A21, 0x3A2D, 0x3A4B),
    "TEL;FAX": (0x3A23, 0x3A24, 0x3A25),
    "X-ASSISTANT-TEL": (0x3A2E,),  # listed, but not as this person's
    "URL": (0x3A51, 0x3A50),
}
# In the order of vCard's components. The mailing address comes before the one at home.
_STRUCTURED_TAGS = (
    ("N", (0x3A11, 0x3A06, 0x3A44)),
    ("ADR", (0x3A2B, 0, 0x3A29, 0x3A27, 0x3A28, 0x3A2A, 0x3A26)),
    ("ADR", (0x3A5E, 0, 0x3A5D, 0x3A59, 0x3A5C, 0x3A5B, 0x3A5A)),
)


def header_lines(message: Properties, reading: Reading) -> Document:
    """The headers that the message came with, and whatever only Outlook's own fields say."""
    source = message.text(Tag.INTERNET_HEADERS).lstrip()
    source = re.sub(r"\AMicrosoft Mail Internet Headers.*\n", "", source)
    headers = HeaderParser().parsestr(source).raw_items()
    lines: list[Text] = []
    shown: dict[str, set[str]] = {}  # the addresses in each header
    for header, line in shown_headers(headers, reading, is_surely_mail=True):
        lines.append(line)
        addresses = (each.strip("'").lower() for each in _ADDRESS.findall(text_of(line)))
        shown.setdefault(header.lower(), set()).update(addresses)
    for header, people in _people(message).items():
        listed = shown.get(header.lower())
        if listed and header in ("From", "Sender"):
            continue
        if not listed and any(person.path and not person.address for person in people):
            reading.warn("exchange_addresses")
        if listed is not None:
            known = listed | {""}
            people = [person for person in people if person.address.lower() not in known]
        mailboxes = (mailbox(_name(person), person.address) for person in people)
        if (written := joined(filter(text_of, mailboxes), ", ")).text:
            lines += [f"{header}: ", written, "\n"]
    location = message.text(message.named(_APPOINTMENT, _LOCATION))
    for header, value in (("Subject", message.text(Tag.SUBJECT)), ("Location", location)):
        if value.strip() and header.lower() not in shown:
            lines.append(f"{header}: {' '.join(value.split())}\n")
    return joined(lines)


def _people(message: Properties) -> dict[str, list[_Entry]]:
    author, sender = _person(message, _AUTHOR), _person(message, _SENDER)
    people: dict[str, list[_Entry]] = {"From": [author], "Sender": [sender], "To": [], "Cc": []}
    for recipient in message.recipients():
        kind = (recipient.number(Tag.RECIPIENT_TYPE) or 1) & 3
        people.setdefault(_RECIPIENT_HEADERS[kind], []).append(_person(recipient, _RECIPIENT))
    people["Reply-To"] = list(_one_offs(message.binary(Tag.REPLY_TO), message))
    # One mention of a person may have the address that another lacks.
    everyone = [person for group in people.values() for person in group]
    known = {
        person.path: person.address
        for person in (*_account_holders(message), *everyone)
        if person.path and person.address
    }
    for group in people.values():
        group[:] = (
            each._replace(address=each.address or known.get(each.path, "")) for each in group
        )
    (author, *_), (sender,) = people["From"], people["Sender"]
    if not any(author) or (author.name == sender.name and not author.address):
        author = people["From"][0] = sender
    # A sender is named only if they sent the mail on the author's behalf.
    if sender.address.lower() == author.address.lower() or not sender.address:
        del people["Sender"]
    return people


def _account_holders(message: Properties) -> Iterator[_Entry]:
    """In sent mail, the author's address is often only beside the account that was used."""
    _, path, name = (*message.text(_SENDING_ACCOUNT).split("\x01"), "", "")[:3]
    _, start, rest = path.lower().partition("/o=")  # the server's name may come first
    yield _Entry("", _smtp(name), start + rest)
    for entry, *tags in (_CREATOR, _LAST_EDITOR):
        # An address book's id ends with the path (MS-OXCDATA 2.2.5.2).
        path = message.binary(entry)[28:].partition(b"\0")[0].decode("latin-1")
        yield _Entry("", _smtp(*map(message.text, tags)), path.lower())


def _person(owner: Properties, tags: _Tags) -> _Entry:
    name, own = owner.text(tags.name), owner.text(tags.own_address)
    key = owner.binary(tags.search_key).decode("latin-1").rstrip("\0")
    from_key = key[5:].lower() if key.startswith("SMTP:") else ""
    path = own.lower() if _PATH.match(own) else ""
    return _Entry(name, _smtp(own, *map(owner.text, tags.smtp_addresses), from_key), path)


def _smtp(*candidates: str) -> str:
    addresses = (re.sub(r"(?i)\Asmtp:", "", each.strip("'<> ")) for each in candidates)
    valid = (each for each in addresses if _ADDRESS.fullmatch(each) and not _PATH.match(each))
    return next(valid, "")


def _one_offs(entries: bytes, owner: Properties) -> Iterator[_Entry]:
    for entry in entries.split(_ONE_OFF)[1:]:
        if entry[3:4] >= b"\x80":
            fields = entry[4:].decode("utf-16-le", "replace").split("\0")[:3]
        else:
            fields = [owner.decoded(field) for field in entry[4:].split(b"\0")[:3]]
        name, _type, address = (*fields, "", "")[:3]
        yield _Entry(name, _smtp(address), address.lower() if _PATH.match(address) else "")


def _name(person: _Entry) -> str:
    """Outlook shows an address as "Ann (ann@example.com)", or by itself in single quotes."""
    name = " ".join(person.name.split()).strip("'")
    for repeat in (f" ({person.address})", f" <{person.address}>"):
        if name.lower().endswith(repeat.lower()):
            name = name[: -len(repeat)]
    return "" if name.lower() == person.address.lower() or _PATH.match(name) else name


def cards(item: Properties, reading: Reading) -> Document | None:
    """A contact, or each member of a group, as a vCard's reader gives it. None for other items."""
    kind = item.text(Tag.MESSAGE_CLASS).lower()
    structured: list[Property] = []
    if kind.startswith("ipm.contact"):
        people = [list(_contact(item, reading))]
        structured = [Property(name, [*map(item.text, tags)]) for name, tags in _STRUCTURED_TAGS]
    elif kind.startswith("ipm.distlist"):
        entries = item.binaries(item.named(_CONTACT, _MEMBERS))
        members = [member for entry in entries for member in _one_offs(entry, item)]
        if not entries or any(member.path for member in members):
            reading.warn("exchange_addresses" if entries else "unread_members")
        people = [[("FN", _name(member)), ("EMAIL", member.address)] for member in members]
    else:
        return None
    lines: list[Text] = []
    for fields in people:
        properties = [
            Property(head.partition(";")[0], [value], head.partition(";")[2])
            for head, value in fields
            if value.strip()
        ]
        values = (
            joined([f"{each.name}: ", marked(one_line(each.components[0]), Role.CELL, each.cell)])
            for each in properties
        )
        card = joined(["BEGIN: VCARD", *values, "END: VCARD\n"], "\n")
        lines.append(marked(card, Role.CARD, person_of(properties + structured)))
    return joined(lines)


def _contact(item: Properties, reading: Reading) -> Iterator[tuple[str, str]]:
    yield "FN", item.text(Tag.DISPLAY_NAME) or item.text(Tag.SUBJECT)
    for numbers in _EMAILS:
        used, typed = (item.text(item.named(_CONTACT, number)) for number in numbers)
        if not (address := _smtp(used, typed)) and _PATH.match(used):
            reading.warn("exchange_addresses")
        yield "EMAIL", address
    for name, tags in _CARD_TAGS.items():
        yield from ((name, item.text(tag)) for tag in tags)
