"""Escapes that spell bytes in hexadecimal."""

from functools import lru_cache

HEX = "[0-9A-Fa-f]"


def characters(data: bytes) -> str:
    """What escaped bytes stand for, when nothing names their encoding."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


@lru_cache(maxsize=1024)
def unquoted(escape: str) -> str:
    """The character of ``=C3=A9`` or ``%C3%A9``. A soft line break gives none."""
    return characters(bytes.fromhex(escape.replace("=", "").replace("%", "")))
