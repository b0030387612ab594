"""Generated tables. Change their generators, not these files."""
