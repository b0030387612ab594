"""Text to matches: one package per kind, on one grammar for hosts."""
