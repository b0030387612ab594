"""Whose an address is."""

from typing import NamedTuple

from linksift._document import Person


class Owner(NamedTuple):
    """A person as one row, card or mailbox has them."""

    start: int  # of that record in the decoded text; negative if it is in an earlier chunk
    person: Person = Person()
    nth: int = 0  # a row may be about several people
    field: str = ""  # what the record calls the value that was asked about, such as "fax"
    type: str = ""  # as a `Cell` has it
