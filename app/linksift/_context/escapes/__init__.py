"""Undo a text's escapes.

Formats nest (HTML in JSON in a mail), so each kind of escape is one layer, undone in turn.
"""

from collections.abc import Callable

from linksift._context.decoded_text import DecodedText
from linksift._context.escapes import (
    backslashes,
    character_references,
    control_codes,
    percent,
    reader_marks,
    wrapping,
)
from linksift._context.layout import disguises, line_joins, shorthands, typesetting
from linksift._kinds import KINDS, Kind

Layer = Callable[[DecodedText], None]


def undo(decoded: DecodedText) -> None:
    """Undo the layers that all kinds have in common.

    With ``joining`` off, what joins an address across lines, tags or colour codes stays, since
    such an address cannot be listed as written.
    """
    joining = decoded.joining
    if decoded.marks:
        reader_marks.undo_aliases(decoded)
        reader_marks.bridge_damage(decoded)
        wrapping.undo(decoded)
    if joining:
        control_codes.undo_spellings(decoded)
    typesetting.undo_tex(decoded)
    backslashes.undo(decoded)
    control_codes.undo_codes(decoded, joining=joining)
    if joining:
        character_references.undo_inner_tags(decoded)
    decoded.keep_as_markup()
    character_references.undo_entities(decoded)
    typesetting.undo(decoded)
    line_joins.undo_in_links(decoded)


def last_layers(kind: Kind) -> tuple[Layer, ...]:
    """Those that are undone for one kind only."""
    if not kind.in_contact_links:
        return disguises.undo_bracketed, reader_marks.restore_targets
    if kind.has_host:
        return (_undo_for_hosts,)
    if kind.is_numeric:
        return (disguises.undo_bracketed,)
    return percent.undo_in_contact_links, reader_marks.drop_hidden_targets


def _undo_for_hosts(decoded: DecodedText) -> None:
    line_joins.undo_in_emails(decoded)
    if decoded.joining:
        shorthands.undo_groups(decoded)
    disguises.undo_bracketed(decoded)
    disguises.undo_spelled_out(decoded)
    shorthands.undo_protection(decoded)
    percent.undo_in_contact_links(decoded)
    percent.undo_in_parameters(decoded)


def unescaped(value: str, kind: str) -> str:
    """A value that was listed as written, as its author meant it."""
    undo(decoded := DecodedText(value))
    for layer in last_layers(KINDS[kind]):
        layer(decoded)
    return decoded.text
