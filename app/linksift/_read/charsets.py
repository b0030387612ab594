"""The codec for an encoding's name, and chardet's guess where nothing names it."""

import codecs
import re
from collections.abc import Sequence
from functools import lru_cache

# What chardet chooses among. With all that it knows, it takes a short list for the likes of EBCDIC.
# These are the code pages of Windows, and those of DOS, Mac and Unix in which people still save.
TEXT_CODECS = (
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp1258"),
    *("cp874", "cp932", "gb18030", "cp949", "big5hkscs"),
    *("cp850", "cp852", "cp866", "mac-roman", "iso8859-2", "koi8-r", "koi8-u", "euc_jis_2004"),
)
WIDE_CODECS = ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
DOS_CODECS = ("cp850", "cp866", "cp932", "gb18030", "cp949", "big5hkscs")

_BYTE_ORDER_MARKS = (  # UTF-32 first: its little-endian mark starts with UTF-16's
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
_NOT_CHARSETS = {"idna", "punycode", "unicode-escape", "raw-unicode-escape", "undefined", "charmap"}
_DECLARED = re.compile(
    rb"""<\?xml[^<>]{0,200}?encoding\s*=\s*["']([\w.:-]+)"""
    rb"""|<meta\b[^<>]{0,200}?charset\s*=\s*["']?([\w.:-]+)""",
    re.I,
)


def check_encoding(label: str) -> str:
    """The codec for a name that the user gives. Raise ValueError if there is none."""
    codec = _find_codec(label)
    if codec is None:
        raise ValueError(f"unknown encoding {label!r}: use a name such as utf-8 or windows-1251")
    return codec


def declared_codec(label: str | None) -> str | None:
    """The codec for a name that a file gives. UTF-7 could hide an address in plain ASCII."""
    codec = _find_codec(label) if label else None
    return None if codec == "utf-7" else codec


def charset_in_markup(head: bytes) -> str | None:
    """The name that HTML or XML gives for its own encoding."""
    declared = _DECLARED.search(head)
    return (declared[1] or declared[2]).decode() if declared else None


def marked_codec(head: bytes) -> str | None:
    """The codec that a byte order mark names."""
    return next((codec for mark, codec in _BYTE_ORDER_MARKS if head.startswith(mark)), None)


def guessed_codec(sample: bytes, among: Sequence[str]) -> str:
    """The likeliest of some codecs, of which the commonest comes first."""
    import chardet

    guess = chardet.detect(
        sample,
        include_encodings=among,
        no_match_encoding=among[0],
        empty_input_encoding=among[0],
        compat_names=False,
    )
    return declared_codec(guess["encoding"]) or among[0]


def is_wide(codec: str | None) -> bool:
    return codec is not None and codec.startswith(("utf-16", "utf-32"))


@lru_cache(maxsize=64)
def _find_codec(label: str) -> str | None:
    label = label.strip().lower()
    name = _python_name(label) or _python_name(label.removeprefix("x-").replace("windows-", "cp"))
    if name is None or not name.startswith("utf-"):
        import webencodings

        # Files that name ASCII, Latin-1 or GB2312 are written in a superset, as browsers know.
        standard = webencodings.lookup(label) or webencodings.lookup((name or "").replace("_", "-"))
        if standard and standard.name not in ("replacement", "x-user-defined"):
            name = "gb18030" if standard.name == "gbk" else standard.codec_info.name
    if name is None or name in _NOT_CHARSETS:
        return None
    return "utf-8" if name == "utf-8-sig" else re.sub(r"^cp(?=125\d$)", "windows-", name)


def _python_name(label: str) -> str | None:
    try:
        b"text".decode(label, "replace")  # refuses codecs such as hex and zlib
        return codecs.lookup(label).name
    except (LookupError, ValueError):
        return None
