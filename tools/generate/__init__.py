"""Generators for the tables in ``linksift._data``. Run ``python -m tools.generate``."""
