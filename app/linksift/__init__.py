"""linksift."""
