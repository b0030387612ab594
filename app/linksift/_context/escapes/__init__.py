"""Undo a text's escapes.

Formats nest (HTML in JSON in a mail), so each kind of escape is one layer, undone in turn.
"""

from linksift._context.decoded_text import DecodedText, Undo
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


def undo(decoded: DecodedText) -> None:
    """Undo the layers that all kinds have in common.

    With ``joining`` off, what joins an address across lines, tags or colour codes stays, since
    such an address cannot be listed as written.
    """
    if decoded.marks:
        decoded.apply(reader_marks.undo_aliases, reader_marks.bridge_damage, wrapping.undo)
    if decoded.joining:
        decoded.apply(control_codes.undo_spellings)
    decoded.apply(typesetting.undo_tex, backslashes.undo, control_codes.undo_codes)
    if decoded.joining:
        decoded.apply(character_references.undo_inner_tags)
    decoded.keep_as_markup()
    decoded.apply(character_references.undo_entities, typesetting.undo, line_joins.undo_in_links)


def last_layers(kind: Kind) -> tuple[Undo, ...]:
    """Those that are undone for one kind only."""
    if not kind.in_contact_links:
        return disguises.undo_bracketed, reader_marks.restore_targets
    if kind.has_host:
        return (_undo_for_hosts,)
    if kind.is_numeric:
        return (disguises.undo_bracketed,)
    return percent.undo_in_contact_links, reader_marks.drop_hidden_targets


def _undo_for_hosts(decoded: DecodedText) -> None:
    decoded.apply(line_joins.undo_in_emails)
    if decoded.joining:
        decoded.apply(shorthands.undo_groups)
    decoded.apply(disguises.undo_bracketed, disguises.undo_spelled_out, shorthands.undo_protection)
    decoded.apply(percent.undo_in_contact_links, percent.undo_in_parameters)


def unescaped(value: str, kind: str, *, joining: bool = False) -> DecodedText:
    """A value that was listed as written, as its author meant it."""
    undo(decoded := DecodedText(value, joining=joining))
    decoded.apply(*last_layers(KINDS[kind]))
    return decoded
