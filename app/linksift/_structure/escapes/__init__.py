"""A working copy of a text with its source format's escapes undone, and the map back.

Formats nest (HTML in JSON in a mail), so each kind of escape is one layer, undone in turn.
"""

from linksift._structure.escapes import backslashes as strings
from linksift._structure.escapes import character_references as markup
from linksift._structure.escapes import control_codes as terminal
from linksift._structure.escapes import transfer as mail
from linksift._structure.working_copy import WorkingCopy


class Unescaper:
    """Makes working copies of one text's pieces, in order.

    With ``joining`` off it leaves alone what joins an address across lines, tags or colour
    codes, since such an address cannot be listed as written.
    """

    def __init__(self, *, joining: bool, contact_links: bool) -> None:
        self._joining = joining
        self._contact_links = contact_links
        self._mail = mail.MailText()

    def copy(self, piece: str) -> WorkingCopy:
        """The working copy of the next piece."""
        copy = WorkingCopy(piece)
        if self._joining:
            self._mail.undo(copy)
            terminal.undo_spellings(copy)
        strings.undo(copy)
        terminal.undo_codes(copy, joining=self._joining)
        if self._joining:
            markup.undo_inner_tags(copy)
        markup.undo_entities(copy)
        if self._contact_links:
            mail.undo_contact_links(copy)
        return copy


def unescaped(value: str) -> str:
    """A value that was listed as written, as its author meant it."""
    return Unescaper(joining=False, contact_links=False).copy(value).text
