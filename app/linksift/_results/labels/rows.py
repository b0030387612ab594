"""The owner of a value in a table's row, by the names of the columns."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from linksift._context.column_names import folded_words
from linksift._context.person_names import as_name
from linksift._context.tables import Record, Tables
from linksift._document import Person
from linksift._find.phone.labels import PHONE_COLUMN
from linksift._grammar import words
from linksift._results.labels import details
from linksift._results.labels.opt_out_columns import names_opt_out
from linksift._results.labels.owners import Owner

# What a column holds, by its name as `folded_words` spells it. The first that fits wins.
_ROLES = {
    role: re.compile(rf"(?<!\S)(?:{names})(?!\S)")
    for role, names in {
        "email": r"e ?mails?\w*|mail(?:adresse)?|courriel|correo(?: electronico)?"
        r"|邮箱|电子邮件|メール\w*",
        "fax": r"(?:tele)?fax\w*|telecopie|传真",
        "website": r"web ?(?:site|page|seite)?|home ?page|url|www|site(?: web| internet)|sitio web"
        r"|网站|网址",
        "given": r"(?:first|given|fore) ?name|\Afirst\Z|fname|vorname|prenom|voornaam|名",
        "suffix": r"\A(?:name )?suffix\Z",
        "middle": r"(?:middle|additional) ?name",
        "family": r"(?:last|family|sur) ?name|\Alast\Z|lname|nachname|familienname|nom de famille"
        r"|apellidos?|cognome|sobrenome|achternaam|姓",
        "organisation": r"(?:company|organi[sz]ation|org|employer|institution|agency|school)"
        r"(?: \d)?(?: ?name)?|(?:account|business) ?name|firma|firmenname|unternehmen|societe"
        r"|entreprise|empresa|azienda|bedrijf|公司|单位|会社名?",
        "name": r"(?:full ?|display ?)?name|nom(?: complet)?|nombre(?: completo)?"
        r"|nome(?: completo)?|naam|姓名|名前|氏名|联系人|имя",
    }.items()
}
# These say which of one person's addresses it is, or nothing at all.
_NEUTRAL = words(
    "address adresse direccion number no nr num nummer numero value contact kontakt contacto "
    "primary secondary main other alt alternate alternative preferred personal private home work "
    "business office direct company mobile cell day daytime evening official full s de du der of "
    "what is your privat geschaftlich dienstlich firma buro mobil prive professionnel bureau "
    "fixe fijo default car radio pager tty tdd"
)
# These are the row's own person's, unless they have a name of their own.
_PURPOSES = words("billing shipping mailing delivery postal")
# In a table of one of these, that is whom "Email" belongs to.
_PEOPLE = words(
    "person customer client member employee student attendee participant guest lead subscriber "
    "recipient author applicant candidate donor patient staff ansprechpartner kunde cliente"
)
_NAME_BY_ITSELF = words("contact kontakt contacto person ansprechpartner")
_NAMES = ("name", "given", "family")
_TYPED = ("email", "phone")
_VALUES = ("email", "phone", "fax", "website", "contact")
# Under any heading, as "Profile" or "Who", a cell that is only a link or a mailbox is the row's.
_WHOLE_CELL = re.compile(r"(?:[a-z]++://|www\.)\S++|[^<>]++<[^<>\s]++>")
_WEBSITE = re.compile(r"(?:https?://|www\.)\S++|\A[\w-]++(?:\.[\w-]++)+(?:/\S*+)?\Z")
# More than "n/a" or a dash.
_MEANT_AS = {
    "email": re.compile(r"\w.{0,80}(?:@| at ).*\w.*|[\w-]{2,}+(?:\.[\w-]++)+"),
    "phone": re.compile(r"(?:\D{0,8}+\d){5,30}+\D{0,20}"),
}
# As in "T: 020 7946 0000 | M: 07700 900123". A table has such words in its header.
_LABELLED = re.compile(
    r"(?i)(?:[tmpfedowc]|tel|ph|(?:tele)?phone|telefon|mob(?:ile?)?|cell|fax|direct|office|e-?mail)"
    r"(?:\.? ?:\s*+\S|\.?\s++[+(\d])"
)
_ROLES_OF_KIND = {"email": ("email",), "phone": ("phone", "fax")}

_Column = tuple[str, frozenset[str]]  # its role, and its qualifier


class _PersonColumns(NamedTuple):
    """The columns about one of a row's people."""

    qualifier: frozenset[str]  # as in "Manager name" and "Manager email"
    columns: dict[str, int]  # by role


def row_owner(record: Record, position: int) -> Owner | None:
    """None where the value may be anyone's, as in a column of remarks."""
    row, _, cells = record
    _, owners = _layout(names := tuple(row.names))
    column = row.column(position)
    if is_signature(record):
        return None
    if column not in owners and not _WHOLE_CELL.fullmatch(cells[column]):
        return None
    nth, role = owners.get(column, (0, ""))
    person = _person(names, nth, cells)
    if nth and person.name and (main := _person(names, 0, cells)).name == person.name:
        nth, person = 0, main  # as where an order is shipped to its buyer
    offset = position - (row.cuts[column - 1] if column else row.start)
    type = details.type_at(names, cells, column, offset) if role in _TYPED else ""
    if type == "fax":
        role, type = "fax" if role == "phone" else role, ""
    return Owner(row.start, person, nth, role, "" if role == "fax" else type)


def is_signature(record: Record) -> bool:
    """Whether a line only looks like a row, since each number has its label beside it."""
    row, _, cells = record
    if row.delimiter == "|" and not names_values(tuple(row.names)):
        return any(map(_LABELLED.match, cells))
    return row.delimiter == "|" and all(map(_LABELLED.match, filter(None, cells[:2])))


@lru_cache(maxsize=64)
def names_values(names: Sequence[str]) -> bool:
    """Whether any column is named for addresses or numbers."""
    return any(role in _VALUES for role, _ in map(column_role, names))


def person_in(record: Record, nth: int) -> Person:
    """One of a row's people."""
    return _person(tuple(record.row.names), nth, record.cells)


def _person(names: Sequence[str], nth: int, cells: list[str]) -> Person:
    columns = _layout(names)[0][nth].columns
    part = {each: details.first_value(cells, at) for each, at in columns.items()}
    name, given, middle, family, suffix, organisation = (
        as_name(part[each]) if each in part else ""
        for each in ("name", "given", "middle", "family", "suffix", "organisation")
    )
    # Beside "Vorname", "Name" is the family's. Beside "Apellidos", "Nombre" is the given one.
    if given and "family" not in part and given not in name:
        name, family = "", name
    elif family and "given" not in part and family not in name:
        name, given = "", name
    name = name or " ".join(filter(None, (given, middle, family)))
    if name and suffix and not name.endswith(suffix):
        name += f" {suffix}"
    website = _WEBSITE.search(part.get("website", ""))
    more = _details(names, nth)
    title, address = details.title_in(cells, more), details.address_in(cells, more)
    return Person(name, given, family, organisation, website[0] if website else "", title, address)


@lru_cache(maxsize=64)
def _details(names: Sequence[str], nth: int) -> details.Details:
    """The columns of a person's job title and addresses."""
    people, _ = _layout(names)
    qualifier, columns = people[nth]
    named = {each.qualifier for each in people[1:] if each.columns.keys() & _NAMES}
    # "Card City" goes with "Card Name", where that is the main person's.
    main = _PEOPLE.union(
        _PURPOSES, *(column_role(names[at])[1] for role, at in columns.items() if role in _NAMES)
    )
    own = {}
    for at, name in enumerate(names):
        if column_role(name)[0] not in _VALUES and (found := details.detail(name)):
            whose = frozenset(word for word in found.rest - _NEUTRAL if not word.isdigit())
            is_main = whose <= main and (not whose or whose not in named)
            if whose == qualifier if nth else is_main:
                own[at] = found
    first = min((columns[role] for role in _NAMES if role in columns), default=len(names))
    return details.details(own, first)


def cells_meant_as(kind: str, tables: Tables, part: range) -> Iterator[tuple[int, int, str]]:
    """The span and text of each cell in a part of a chunk that should hold a value of a kind."""
    if not any(_columns_of(kind, tuple(names)) for names in tables.names()):
        return
    for row, end, cells in tables.records(part):
        edges = [row.start - 1, *row.cuts, end]
        for at in _columns_of(kind, tuple(row.names)):
            is_meant = at < len(cells) and _MEANT_AS[kind].fullmatch(cells[at])
            if is_meant and edges[at] + 1 in part and edges[at + 1] <= part.stop:
                yield edges[at] + 1, edges[at + 1], " ".join(cells[at].split())


@lru_cache(maxsize=64)
def _columns_of(kind: str, names: Sequence[str]) -> list[int]:
    """Not the likes of "Email domain" or "Last call"."""
    roles = _ROLES_OF_KIND[kind]
    return [at for at, (role, rest) in enumerate(_columns(names)) if role in roles and not rest]


@lru_cache(maxsize=64)
def _layout(names: Sequence[str]) -> tuple[list[_PersonColumns], dict[int, tuple[int, str]]]:
    """A table's people and, for each column of addresses, whose they are and of what kind."""
    columns = _columns(names)
    people = [_PersonColumns(frozenset(), {})]
    for at, (role, qualifier) in enumerate(columns):
        if role and role not in _VALUES:
            alike = [person for person in people if person.qualifier == qualifier]
            if not alike or role in alike[-1].columns:
                alike.append(_PersonColumns(qualifier, {}))
                people.append(alike[-1])
            alike[-1].columns[role] = at
    owners: dict[int, tuple[int, str]] = {}
    has_values = any(role in _VALUES for role, _ in columns)
    for at, (role, qualifier) in enumerate(columns):
        if role in _VALUES:
            is_only = (role, frozenset()) not in columns and role not in people[0].columns
            owners[at] = _whose(people, qualifier, at, is_only=is_only), role
            people[owners[at][0]].columns.setdefault(role, at)
        elif at in people[0].columns.values() or not has_values:
            owners[at] = 0, role
    return people, owners


def _columns(names: Sequence[str]) -> list[_Column]:
    """Each column's role and qualifier, as the others show them. The main person has none."""
    columns = [column_role(name) for name in names]
    valued = {qualifier for role, qualifier in columns if role in _VALUES and qualifier}
    has_names = any(role in _NAMES for role, _ in columns)
    for at, (role, rest) in enumerate(columns):
        # "Manager" is a name beside "Manager email". "Contact" or "Customer" is, beside no other.
        is_person = role == "contact" or (not role and rest and rest <= _PEOPLE)
        if (not role and rest in valued) or (is_person and not has_names):
            columns[at] = "name", rest
    named = [*dict.fromkeys(qualifier for role, qualifier in columns if role in _NAMES)]
    main = _PEOPLE | {"billing"}
    likely = [each for each in named if each <= main] or [*set(named) - valued]
    if frozenset() in named or not likely or (len(likely) > 1 and not likely[0] <= main):
        return columns
    return [(role, frozenset() if rest == likely[0] else rest) for role, rest in columns]


def _whose(
    people: list[_PersonColumns], qualifier: frozenset[str], column: int, *, is_only: bool
) -> int:
    """Of two people who are named alike, it is the one to the left."""
    alike = [nth for nth, person in enumerate(people) if person.qualifier == qualifier]
    if alike:
        before = (nth for nth in alike[1:] if min(people[nth].columns.values()) < column)
        return max(before, default=alike[0])
    if is_only or qualifier <= _PURPOSES:
        return 0
    people.append(_PersonColumns(qualifier, {}))
    return len(people) - 1


@lru_cache(maxsize=1024)
def column_role(name: str) -> _Column:
    """What a column holds, and the words that say whose that is."""
    text = " ".join(folded_words(name))
    # "Email Opt Out" and "Email Type" hold no address.
    if names_opt_out(name) or details.NAMES_TYPE.search(text):
        return "", frozenset(text.split())
    found = next(
        ((role, each) for role, names in _ROLES.items() if (each := names.search(text))), None
    )
    is_settled = found and (found[0] in _VALUES or text.endswith("name"))
    if not is_settled and (phone := PHONE_COLUMN.search(text)):
        found = "phone", phone
    if not found:
        is_name = bool(text) and _NAME_BY_ITSELF.issuperset(text.split())
        return ("contact", frozenset()) if is_name else ("", frozenset(text.split()) - _NEUTRAL)
    role, named = found
    rest = (text[: named.start()] + text[named.end() :]).split()
    others = (word for word in rest if not word.isdigit() and not PHONE_COLUMN.fullmatch(word))
    return role, frozenset(others) - _NEUTRAL
