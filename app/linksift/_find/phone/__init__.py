"""The kind "phone"."""

import re
from collections.abc import Callable
from functools import partial

from linksift._find.hits import Hits
from linksift._find.host_notes import character_notes
from linksift._find.phone.digit_chains import chains, digits_of, fold
from linksift._find.phone.national_numbers import is_foreign_shape
from linksift._find.phone.numbers import EXTENSION, PhoneReader
from linksift._kinds import Options
from linksift._structure.tables import Tables


def find(text: str, tables: Tables, options: Options) -> Hits:
    """The phone numbers in a text."""
    reader = PhoneReader(text, tables, options.region)
    for chain in chains(text):
        reader.read(chain)
    return reader.hits


def _parts(value: str) -> tuple[str, str]:
    """A listed value's number, folded to ASCII, and its extension."""
    value = fold(value)
    extension = EXTENSION.search(value)
    number = value[: extension.start()] if extension else value
    return "+" + digits_of(number) if "+" in number else number, extension[1] if extension else ""


def _international(number: str, region: str | None) -> str | None:
    """A number in E.164, if that can be known."""
    if number[0] != "+" and region is None and re.fullmatch(r"1?[1-9]\d{9}", digits_of(number)):
        return "+1" + digits_of(number)[-10:]
    from linksift._find.phone import numbering_plans as plans

    if number[0] == "+":
        return plans.e164(number, None) or number
    if is_foreign_shape(number, region):
        return None
    return plans.e164(plans.dials_abroad(digits_of(number), region) or number, region or "US")


def _in_e164(value: str, region: str | None) -> str | None:
    number, extension = _parts(value)
    whole = _international(number, region)
    return whole and (f"{whole};ext={extension}" if extension else whole)


def _reshaped(value: str, region: str | None) -> str:
    return _in_e164(value, region) or value


def reshaper(options: Options) -> Callable[[str], str] | None:
    """E.164 on request, with an extension as RFC 3966 writes it."""
    return partial(_reshaped, region=options.region) if options.e164 else None


def keys(values: list[str], options: Options) -> list[str]:
    """Numbers are repeats with the same E.164 number and extension, else the same digits."""
    known = {
        value: _in_e164(value, options.region) or digits_of(fold(value)) for value in set(values)
    }
    return [known[value] for value in values]


def notes(value: str, options: Options) -> list[str]:
    """The doubts about a number."""
    from linksift._find.phone import numbering_plans as plans

    found = character_notes(value)
    number = _parts(value)[0]
    if is_foreign_shape(number, options.region):
        return [*found, "other_region"]
    if whole := _international(number, options.region):
        return found if plans.is_valid(whole) else [*found, "invalid_number"]
    local = len(digits_of(number)) <= 8
    return [*found, "no_area_code" if local else "invalid_number"]
