"""Counts, locations, cleaning, views and exports of what was found."""
