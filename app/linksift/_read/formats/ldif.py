"""LDIF (RFC 2849), in which address books and directories are exported. Each entry is a card."""

import re
from base64 import b64decode
from functools import partial

from linksift._context.card_properties import Property, person_of
from linksift._document import Document, Escapes, Role
from linksift._grammar import words
from linksift._read.compose import Text, cut_after, joined, marked
from linksift._read.decoding import Decoder
from linksift._read.formats.cards import shown_value
from linksift._read.reading import CHUNK, BinaryFile, Parts, Reading

_FOLDED_LINE = re.compile(r"(?!\Z)(?:[^\n]++(?:\n [^\n]*+)*+)?\n?")
_ATTRIBUTE = re.compile(r"(?P<name>[\w-]++)(?:;[\w-]++)*+:(?!//)(?P<base64>:)? *+", re.ASCII)
_ENTRY_END = re.compile(r"(?<=\n\n)|(?<=\n)(?=dn:)")
# vCard's names for the attributes of LDAP, Thunderbird and Active Directory.
_PROPERTIES = {
    attribute: name
    for name, attributes in {
        "FN": "cn commonname",
        "ORG": "o company",
        "TITLE": "title",
        "EMAIL": "mail mozillasecondemail xmozillasecondemail othermailbox mailalternateaddress",
        "TEL": "telephonenumber homephone mobile cellphone pager othertelephone othermobile "
        "facsimiletelephonenumber fax",
        "URL": "mozillaworkurl mozillahomeurl workurl homeurl labeleduri wwwhomepage url",
    }.items()
    for attribute in words(attributes)
}
_TYPES = {
    attribute: parameters
    for parameters, attributes in {
        ";CELL": "mobile cellphone othermobile",
        ";WORK": "telephonenumber othertelephone",
        ";HOME": "homephone",
        ";FAX": "facsimiletelephonenumber fax",
    }.items()
    for attribute in words(attributes)
}
# The attributes for each of vCard's components, at work and at home.
_ADDRESSES = (
    (
        "postofficebox",
        "mozillaworkstreet2",
        "street streetaddress postaladdress",
        "l",
        "st",
        "postalcode",
        "co c",
    ),
    (
        "",
        "mozillahomestreet2",
        "mozillahomestreet homepostaladdress",
        "mozillahomelocalityname",
        "mozillahomestate",
        "mozillahomepostalcode",
        "mozillahomecountryname",
    ),
)


def read_ldif(file: BinaryFile, codec: str | None, reading: Reading) -> Parts:
    texts = Decoder(codec, reading).stream(iter(partial(file.read, CHUNK), b""))
    for text in cut_after("\n\n", texts):
        yield marked(joined(map(_entry, _ENTRY_END.split(text))), Role.DECODED, Escapes.WRAPPING)


def _entry(source: str) -> Document:
    """Each attribute is put on the line where it starts."""
    if not re.search(r"\S\n", source):  # something has padded every line, those at a fold too
        source = re.sub(r"(?<![ \t])[ \t]++\n", "\n", source)
    parts: list[Text] = []
    properties = []
    values: dict[str, str] = {}
    for folded in _FOLDED_LINE.findall(source):
        line = folded.replace("\n ", "").rstrip("\n")
        if head := _ATTRIBUTE.match(line):
            name, value = head["name"].lower(), line[head.end() :]
            if head["base64"]:
                value = "" if "password" in name else _decoded(value)
            values.setdefault(name, value)
            if name in _PROPERTIES:
                read = Property(_PROPERTIES[name], [value], _TYPES.get(name, ""))
                properties.append(read)
                cell = read.cell._replace(column=head["name"])
                shown: Text = marked(shown_value(read.name, value), Role.CELL, cell)
            else:
                shown = shown_value("", value)
            parts += f"{head['name']}: ", shown
        else:
            parts.append(line)
        parts.append("\n" * folded.count("\n"))
    if "dn" not in values:
        return joined(parts)
    name_parts = Property("N", [values.get("sn", ""), values.get("givenname", "")])
    for address in _ADDRESSES:
        parts_of = (next(filter(None, map(values.get, each.split())), "") for each in address)
        properties.append(Property("ADR", [each.replace("$", "\n") for each in parts_of]))
    # In a directory, cn may be a login.
    shown_name = [Property("FN", [values["displayname"]])] if values.get("displayname") else []
    return marked(joined(parts), Role.CARD, person_of([*shown_name, *properties, name_parts]))


def _decoded(value: str) -> str:
    """Nothing for a photo, a certificate or an id."""
    try:
        data = b64decode(value + "==")
    except ValueError:
        return value
    return "" if re.search(rb"[\0-\x08]", data) else data.decode(errors="replace")
