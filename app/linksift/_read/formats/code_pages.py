"""The codec for a Windows code page's number, and the code page for a Windows locale."""

from locale import windows_locale

from linksift._read.charsets import declared_codec

ANSI = "windows-1252"  # in RTF and old workbooks that name no code page

# The others are known to Python as "cp" and their number.
_NAMES = {
    1200: "utf-16-le",
    10000: "macintosh",
    32768: "macintosh",
    32769: "windows-1252",
    20127: "ascii",
    20866: "koi8-r",
    21866: "koi8-u",
    38598: "iso-8859-8",
    54936: "gb18030",
    20932: "euc-jp",
    51932: "euc-jp",
    51936: "gbk",
    51949: "euc-kr",
    **dict.fromkeys((50220, 50221, 50222), "iso-2022-jp"),
    **{28590 + part: f"iso-8859-{part}" for part in range(1, 16)},
}
# By language or locale. The others have 1252, or no code page at all.
_LOCALES = {
    874: "th",
    932: "ja",
    936: "zh_CN zh_SG",
    949: "ko",
    950: "zh",
    1250: "bs cs hr hu pl ro sk sl sq tk",
    1251: "ba be bg kk ky mk mn ru tg tt uk",
    1253: "el",
    1254: "az tr uz",
    1255: "he",
    1256: "ar fa ug ur",
    1257: "et lt lv",
    1258: "vi",
}
_CODE_PAGES = {name: number for number, names in _LOCALES.items() for name in names.split()}
# Serbian, Bosnian, Azerbaijani and Uzbek have two scripts, which Python's names do not tell apart.
_BY_SCRIPT = {
    **dict.fromkeys((0x081A, 0x181A, 0x241A, 0x2C1A), 1250),
    **dict.fromkeys((0x0C1A, 0x1C1A, 0x201A, 0x281A, 0x301A, 0x082C, 0x0843), 1251),
}


def locale_code_page(locale_id: int | None) -> int | None:
    if locale_id not in windows_locale or locale_id in _BY_SCRIPT:
        return _BY_SCRIPT.get(locale_id or 0)
    name = windows_locale[locale_id]
    return _CODE_PAGES.get(name) or _CODE_PAGES.get(name.partition("_")[0], 1252)


def code_page_codec(number: int | None) -> str | None:
    return declared_codec(_NAMES.get(number, f"cp{number}")) if number else None
