"""The kind "phone"."""

from linksift._find.hits import Hits
from linksift._find.host_notes import character_notes
from linksift._find.phone.digit_chains import chains, digits_of, fold
from linksift._find.phone.e164 import in_e164, international, split_extension
from linksift._find.phone.national_numbers import is_foreign_shape
from linksift._find.phone.numbers import PhoneReader
from linksift._kinds import Options
from linksift._structure import Structure


def find(structure: Structure, options: Options) -> Hits:
    """The phone numbers in a text."""
    reader = PhoneReader(structure, options.region)
    for chain in chains(structure.text):
        reader.read(chain)
    return reader.hits


def keys(values: list[str], options: Options) -> list[str]:
    """Numbers are repeats with the same E.164 number and extension, else the same digits."""
    known = {
        value: in_e164(value, options.region) or digits_of(fold(value)) for value in set(values)
    }
    return [known[value] for value in values]


def notes(value: str, options: Options) -> list[str]:
    """The doubts about a number."""
    from linksift._find.phone import numbering_plans as plans

    found = character_notes(value)
    number = split_extension(value)[0]
    if is_foreign_shape(number, options.region):
        return [*found, "other_region"]
    if whole := international(number, options.region):
        return found if plans.is_valid(whole) else [*found, "invalid_number"]
    local = len(digits_of(number)) <= 8
    return [*found, "no_area_code" if local else "invalid_number"]
