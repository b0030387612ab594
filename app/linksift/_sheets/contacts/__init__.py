"""A contact sheet: a row for each table row, card, sender and recipient."""
