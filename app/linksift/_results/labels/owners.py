"""Whose an address is."""

import re
from typing import NamedTuple

# A link's target, which a reader has written beside its words.
_TARGET = re.compile(r"(?<!\S)(?:[a-z]++://|mailto:|tel:)\S*+")


class Owner(NamedTuple):
    """A person as one row, card or mailbox has them."""

    start: int  # of that record, in the decoded text
    name: str = ""
    given: str = ""  # where the record keeps the parts of the name apart
    family: str = ""
    organisation: str = ""
    website: str = ""
    nth: int = 0  # a row may be about several people
    is_fax: bool = False  # said of the value that was asked about


def as_name(text: str) -> str:
    """A name on one line. An address or a number is none."""
    name = " ".join((_TARGET.sub("", text) if ":" in text else text).split())
    return "" if ("@" in name and " " not in name) or not any(map(str.isalpha, name)) else name
