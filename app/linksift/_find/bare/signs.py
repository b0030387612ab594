"""The tests of the name rules that take more than a line."""

import re

from linksift._context.regions import Region
from linksift._find.bare.labels import RECEIVERS_OF_CLASSES, is_file_name, is_variable
from linksift._find.bare.name import Name
from linksift._grammar import (
    AMBIGUOUS_TLDS,
    FILE_TLDS,
    ONE_LETTER_TLDS,
    SOURCE_TLDS,
    WORD_TLDS,
    words,
)

# Products, namespaces and degrees: "ASP.NET", "System.Net", "Safari.app", "B.Com".
_TECHNICAL_NAME = re.compile(r"[A-Z]{2,3}\.NET|System\.Net|[A-Z][a-z]++\.app|[BM]\.Com")
_GLUED_WORD = re.compile(r"-[^\W\d_A-Z]")
_MIXED_CASE = re.compile(r"^[a-z]++[A-Z]|\.[a-z]*+[A-Z][a-z]")
_SENTENCE_GOES_ON = re.compile(r"\.(?:[,:;]| [a-zß-öø-ÿąćęłńśźżčšž])")
_URL_KEY = re.compile(r"(?i:url)[\"']? ?[:=] ?[\"']?\Z")
_SECTION = re.compile(r"\]\]?[ \t]*+\r?\n\s*+(?:[\w\"'.-]++ ?=|\[|#)")
_SETTING_WORD = re.compile(
    r"(?i:\b(?:propert(?:y|ies)|key|config(?:uration)?|setting|option|parameter|attribute|variable"
    r"|field|metric|logger)[ :]{1,2}[\"'`]?)\Z"
)
_SELECTING_CALL = re.compile(r"(?:\$|jQuery|querySelector(?:All)?|closest)\([\"'][^\"'\[]*+\Z")
_IDENTIFIER_KEY = re.compile(
    r"(?:(?<![\w:])(?:name|id|class|className|for)|-(?:id|label|key))=[\"']\Z|[\w\]]\[[\"']\Z"
)
_FILE_TALK = re.compile(
    r"(?i:\b(?:files?|scripts?|(?:re)?compil\w++|packages?|templates?|director(?:y|ies)|folders?"
    r"|edit|commit|pip|perl|autoconf|dependenc\w++)\b)"
)
_PLACE_WORD = re.compile(r"(?i:\b(?:on|via|(?<!look )at|auf|bei|unter|sur) )\Z")
_LOG_LEVEL = re.compile(r"\b(?:TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR|FATAL)\b\]?:? ++\[?\Z")
_OBJECT_KEY = re.compile(r"\s++\w++: ")
_ARITHMETIC = re.compile(r" [+*] \w| [<>] \d")
_INDONESIAN_SUFFIXES = words("go or my web sch biz desa")


def _ends_in_word(name: Name) -> bool:
    return len(name.ending) > 2 or name.ending in WORD_TLDS


def may_follow_separator(name: Name) -> bool:
    """``Phone/example.de`` is no path, as ``src/main.cc`` is."""
    if name.follows_lone_slash:
        return name.has_common_ending
    if not (name.after_at and name.follows_word_and_slash) or name.has_path:
        return False
    if starts_longer_word(name):
        return False  # "application/vnd.ms-excel"
    is_file = name.ending in FILE_TLDS or name.ending in SOURCE_TLDS
    return not (is_file or _ends_in_word(name) or is_variable(name.labels[0]))


def is_package_or_member(name: Name) -> bool:
    return name.reads_backwards or name.labels[0] in RECEIVERS_OF_CLASSES


def is_technical_name(name: Name) -> bool:
    return _TECHNICAL_NAME.fullmatch(name.host) is not None and not name.line[-20:].isupper()


def is_unlisted_code(name: Name) -> bool:
    """Lists and fields have a program's punctuation too."""
    if not name.is_in_program:
        return False
    if name.may_be_assigned_code or name.region is Region.EXPRESSION:
        return True
    return not (name.evidence.is_in_field_of_domains or name.evidence.domains_beside)


def is_attribute_in_code(name: Name) -> bool:
    """A row's semicolons or an indent prove nothing against a country's domain."""
    if not name.starts_with_variable or name.ending in FILE_TLDS:
        return False
    is_proven = _ends_in_word(name) or name.is_operand or name.region is not Region.TEXT
    return is_proven and is_unlisted_code(name)


def is_expression(name: Name) -> bool:
    """But not a shell's ``HOST=example.de``, or a name with a path."""
    if name.region is not Region.EXPRESSION or name.has_path:
        return False
    is_setting = name.line.endswith("=") and name.has_common_ending
    return not (is_setting and (name.evidence.key.isupper() or name.follows_domain_word))


def is_surely_expression(name: Name) -> bool:
    """Settings that hold a country's domain can look like code, so that takes a second sign."""
    if not is_expression(name) or (name.has_common_ending and name.evidence.has_domain_key):
        return False
    return (
        len(name.ending) > 2
        or name.ending == "id"
        or len(name.labels[0]) <= 2
        or name.starts_with_variable
        or name.evidence.first_label_is_code
    )


def may_be_expression(name: Name) -> bool:
    """A line of code that is pasted by itself, or a property that opens a log's message."""
    if name.has_path or not _ends_in_word(name):
        return False
    if name.rest == "," and _OBJECT_KEY.fullmatch(name.line):
        return True
    return bool(_ARITHMETIC.match(name.rest) or (name.labels[1:] and _LOG_LEVEL.search(name.line)))


def is_sure_ending_in_code(name: Name) -> bool:
    """The fast path leaves the names that follow these marks to the full reading."""
    return (
        name.line.endswith(("=", "(", "[", "= ", "return "))
        and name.ending in ("net", "org")
        and name.region is Region.EXPRESSION
        and (name.starts_with_variable or name.evidence.first_label_is_code)
    )


def is_called_a_site(name: Name) -> bool:
    """But a site has files too, and the value of a key "url" may be a relative one."""
    if not name.follows_domain_word:
        return False
    return not (
        name.ending in FILE_TLDS and (_URL_KEY.search(name.line) or is_file_name(name.host))
    )


def is_member_in_code(name: Name) -> bool:
    """In a program or as a key, its first label has other members nearby."""
    if name.has_path or name.ending in FILE_TLDS:
        return False
    is_key = name.rest.startswith(": ") and not name.line.strip()
    return (is_key or name.region is Region.PROGRAM) and name.evidence.first_label_is_code


def is_member_in_text(name: Name) -> bool:
    """Only for an ending that is a word: ``shop.de`` may stand beside ``shop.cfg``."""
    return _ends_in_word(name) and not name.has_path and name.evidence.first_label_is_code


def is_key(name: Name) -> bool:
    """The head of a section in TOML, or a name that the text calls a setting."""
    if name.line.strip() in ("[", "[["):
        return _SECTION.match(name.text[name.end : name.end + 200]) is not None
    return _ends_in_word(name) and not name.has_path and bool(_SETTING_WORD.search(name.line))


def is_selector_argument(name: Name) -> bool:
    return "(" in name.line and _SELECTING_CALL.search(name.line) is not None


def is_identifier(name: Name) -> bool:
    """The value of an attribute that names an element, or a subscript."""
    return name.line.endswith(('"', "'")) and _IDENTIFIER_KEY.search(name.line) is not None


def _is_one_letter(name: Name) -> bool:
    letter = name.labels[0]
    is_letter = len(name.labels) == len(letter) == 1 and letter.isalpha()
    return is_letter and name.ending not in ONE_LETTER_TLDS


def is_abbreviation(name: Name) -> bool:
    """A dot after it that ends no sentence is its own."""
    return _is_one_letter(name) and _SENTENCE_GOES_ON.match(name.rest) is not None


def may_be_abbreviation(name: Name) -> bool:
    if not _is_one_letter(name) or name.has_path:
        return False
    return name.rest.startswith(".") or name.ending in WORD_TLDS


def is_short_before_dot(name: Name) -> bool:
    is_short = len(name.host) <= len("et.al") and name.ending not in ONE_LETTER_TLDS
    return is_short and _SENTENCE_GOES_ON.match(name.rest) is not None


def is_code_in_capitals(name: Name) -> bool:
    """``Example.DE`` starts no sentence, as ``done.IT`` may."""
    is_country = len(name.ending) == 2 and name.ending not in WORD_TLDS
    is_whole = len(name.labels[0]) > 2 and not name.rest.startswith("_")
    return is_country and is_whole and name.host[-2:].isupper()


def has_mixed_case(name: Name) -> bool:
    return not (name.host.islower() or name.has_path) and bool(_MIXED_CASE.search(name.host))


def starts_longer_word(name: Name) -> bool:
    return _GLUED_WORD.match(name.rest) is not None


def is_in_talk_of_files(name: Name) -> bool:
    if name.ending not in SOURCE_TLDS or name.has_path or len(name.labels) > 1:
        return False
    return bool(_FILE_TALK.search(f"{name.line} {name.rest}")) and not _PLACE_WORD.search(name.line)


def is_supported(name: Name) -> bool:
    """Whether anything speaks for a name whose ending does not."""
    if name.has_path or name.line.endswith("@"):
        return True
    if name.ending not in AMBIGUOUS_TLDS:
        return not name.is_quoted and (name.has_own_line or "-" in name.host)
    if name.ending == "id":  # "batch.job.id" has several labels too
        return name.labels[-1] in _INDONESIAN_SUFFIXES or _PLACE_WORD.search(name.line) is not None
    if len(name.labels) > 1 or name.is_beside_domain or _PLACE_WORD.search(name.line):
        return True
    if name.ending != "pl":
        return False
    return name.host[0].isupper() or (not name.has_own_line and name.evidence.is_in_polish)
