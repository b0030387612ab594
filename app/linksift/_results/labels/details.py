"""What a row says besides names: a job title, a postal address, and the type of each value."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from linksift._context.column_names import folded_words
from linksift._document import PostalAddress

SEPARATOR = ":::"  # between the values that Google puts in one cell
NAMES_TYPE = re.compile(r"(?<!\S)(?:type|label|typ)\Z")


def _patterns(names: dict[str, str]) -> dict[str, re.Pattern[str]]:
    return {key: re.compile(rf"(?<!\S)(?:{each})(?!\S)") for key, each in names.items()}


# By a column's name as `folded_words` spells it. The first that fits wins.
_PARTS = _patterns(
    {
        "title": r"(?:job|organi[sz]ation(?: \d)?|company) ?title|position|occupation|designation"
        r"|funktion|berufsbezeichnung|fonction|poste|cargo|puesto|functie|职位|职务",
        "bare title": r"title",
        "postcode": r"(?:zip|post(?:al)?)(?: postal)? ?code|zip|plz|postleitzahl|code postal"
        r"|codigo postal|cep|邮编",
        "country": r"country(?: region)?(?: code| name)?|land(?: region)?|pays|pais|国家",
        "region": r"(?:state|province|region|county)(?: province| region)?(?: code)?|bundesland"
        r"|provincia|省",
        "city": r"city|town|locality|ort|stadt|wohnort|ville|ciudad|cidade|citta|plaats|城市",
        "street": r"street(?: ?address)?(?: line)?(?: \d)?|(?:address )?line \d|extended address"
        r"|address \d(?: \d)?(?=\Z| billing| shipping)|strasse|hausnummer|rue|calle|straat",
        "whole": r"formatted|address|adresse|anschrift|direccion|indirizzo|地址",
    }
)
_TYPES = _patterns(
    {
        "fax": r"(?:tele)?fax\w*|telecopie|传真",
        "mobile": r"mobi(?:le?|el)(?:phone|telefon|nummer)?|cell(?:phone|ular)?|iphone|handy\w*"
        r"|portable|movil|cel+ulare?|手机",
        "work": r"work|business|office|company|geschaftlich|dienstlich|buro|firma|bureau"
        r"|professionnel|travail|trabajo",
        "home": r"home|personal|private?|domicile|casa",
    }
)
_HONORIFIC = re.compile(r"(?i)(?:(?:mrs?|m[sx]|miss|dr|prof|sir|rev|herr|frau|mme)\b\.? ?)++")
_GUARD = re.compile(r"\A'(?=[\d=+@-])")  # which keeps a spreadsheet from reading a formula


class Detail(NamedTuple):
    """What a column holds, and the other words of its name."""

    part: str
    rest: frozenset[str]


class Details(NamedTuple):
    """The columns of one person's job title and addresses."""

    titles: list[int]
    addresses: list[dict[str, list[int]]]  # the columns of each part


def detail(name: str) -> Detail | None:
    """What a column of that name holds, if it is a title or a part of an address."""
    text = " ".join(folded_words(name))
    for part, pattern in _PARTS.items() if not NAMES_TYPE.search(text) else ():
        if found := pattern.search(text):
            rest = (text[: found.start()] + text[found.end() :]).split()
            return Detail(part, frozenset(rest) - {"address"})
    return None


def details(columns: dict[int, Detail], first_name_column: int) -> Details:
    """A bare "Title" before the name is a salutation, or the title of a work."""
    titles = [at for at, each in columns.items() if each.part == "title"] or [
        at for at, each in columns.items() if each.part == "bare title" and at > first_name_column
    ]
    addresses: dict[frozenset[str], dict[str, list[int]]] = {}
    for at, (part, rest) in columns.items():
        if not part.endswith("title"):
            addresses.setdefault(rest, {}).setdefault(part, []).append(at)
    # An address with a street is the better one, and "State" by itself may be a status.
    ranked = sorted(addresses.values(), key=lambda parts: not parts.keys() & {"street", "whole"})
    return Details(titles, [parts for parts in ranked if parts.keys() != {"region"}])


def first_value(cells: Sequence[str], column: int) -> str:
    """A cell's text, or the first of its several values."""
    cell = cells[column].partition(SEPARATOR)[0].strip() if column < len(cells) else ""
    return _GUARD.sub("", cell) if cell[:1] == "'" else cell


def title_in(cells: Sequence[str], columns: Details) -> str:
    titles = (" ".join(first_value(cells, at).split()) for at in columns.titles)
    return next(
        (each for each in titles if _is_worded(each) and not _HONORIFIC.fullmatch(each)), ""
    )


def address_in(cells: Sequence[str], columns: Details) -> PostalAddress:
    """The first that is filled in."""
    for parts in columns.addresses:
        texts = {part: [first_value(cells, at) for at in each] for part, each in parts.items()}
        streets, wholes = texts.pop("street", []), texts.pop("whole", [])
        filled = {part: next(filter(None, each), "") for part, each in texts.items()}
        if not _is_worded(filled.get("country", "")):
            filled["country"] = ""  # a calling code
        # "Address" is the first line, unless it repeats the parts.
        known = [*filter(_is_worded, streets)]
        whole = next((each for each in wholes if " " in each or not each.isascii()), "")
        is_repeat = "@" in whole or any(each in whole for each in known[:1])
        lines = streets if is_repeat and any(streets) else [whole * ("@" not in whole), *streets]
        street = ", ".join(filter(None, map(str.strip, "\n".join(lines).splitlines())))
        if any(address := PostalAddress(street, **filled)):
            return address
    return PostalAddress()


def type_at(names: Sequence[str], cells: Sequence[str], column: int, offset: int) -> str:
    """ "fax", "mobile", "work", "home" or "" for the value at an offset in a cell."""
    if column >= len(names):
        return ""
    at = _type_columns(names).get(column, len(cells))
    labels = cells[at].split(SEPARATOR) if at < len(cells) else [""]
    nth = min(cells[column].count(SEPARATOR, 0, max(0, offset)), len(labels) - 1)
    named, labelled = _type_named(names[column]), _type_named(labels[nth])
    return named if named == "fax" else labelled or named


@lru_cache(maxsize=256)
def _type_named(name: str) -> str:
    text = " ".join(folded_words(name))
    return next((each for each, pattern in _TYPES.items() if pattern.search(text)), "")


@lru_cache(maxsize=64)
def _type_columns(names: Sequence[str]) -> dict[int, int]:
    """ "Phone 1 - Type" goes with "Phone 1 - Value", and "phone type" with "phone"."""
    texts = [" ".join(folded_words(name)) for name in names]
    stems = [frozenset(NAMES_TYPE.sub("", each).split()) - {"value", "number"} for each in texts]
    types = {stems[at]: at for at, text in enumerate(texts) if NAMES_TYPE.search(text)}
    return {at: types[stem] for at, stem in enumerate(stems) if stem and stem in types}


def _is_worded(text: str) -> bool:
    return any(map(str.isalpha, text))
