"""Sheets that are made from the matches and the records of a text."""
