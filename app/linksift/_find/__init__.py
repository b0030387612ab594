"""Text to matches: one module per kind, on one grammar for hosts."""
