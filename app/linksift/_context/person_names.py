"""What counts as the name of a person or an organisation."""

import re

# A link's target, which a reader has written beside its words.
_TARGET = re.compile(r"(?<!\S)(?:[a-z]++://|mailto:|tel:)\S*+")


def as_name(text: str) -> str:
    """A name on one line. An address or a number is none."""
    name = " ".join((_TARGET.sub("", text) if ":" in text else text).split())
    return "" if ("@" in name and " " not in name) or not any(map(str.isalpha, name)) else name
