"""What the rest of the text says of a name: its field, its list and its other uses."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache

from linksift._context import Context
from linksift._find.bare.labels import PACKAGE_ROOTS, is_file_name, is_variable
from linksift._find.chars import before
from linksift._find.hosts import TLDS
from linksift._grammar import (
    AMBIGUOUS_TLDS,
    FILE_EXTENSIONS,
    FILE_TLDS,
    SECOND_LEVEL_SUFFIXES,
    SURE_TLDS,
)

_MOST_USES = 8  # bounds the work on a text that repeats one word
_CLOSE = 400

# The last word of a key or a column's name: "domains", "allowedHosts", "server_name".
_DOMAIN_KEY = re.compile(
    r"(?:(?<![^\W\d_])|(?<=[a-z])(?=[A-Z]))(?i:(?:sub)?dom(?:ain|aine|[ií]nio|än|en|ein)[aeny]?"
    r"|host|(?:web)?site|webseite|homepage|fqdn|dns|server(?=[ _-]?name)|домены?|域名)"
    r"(?i:[ _-]?(?:name|list))?(?i:s)?\Z"
)
_AS_HOST = re.compile(r"(?:https?:(?:\\?/){2}|\w@|\bwww\.)(?:[\w-]++\.)*\Z")
_IN_PATH = re.compile(r"(?<![^\s\"'`(=])(?:[\w~-]*+/|\.\.?/)(?:[\w-]++/)*\Z")
_GOES_ON = re.compile(r"\.?[\w-]")
_MEMBER = re.compile(r"\.([A-Za-z_]\w*+)(?![\w.-]*+[@/])(?:\.(\w++))*(\()?| :?= ")
_LINK = re.compile(r"https?://|www\.")
_POLISH = re.compile(
    r"[ąćęłńśźż]|(?<![\w.-])(?i:na|w|z|jest|oraz|lub|dla|nie|przez|albo|czy|od|ze|się) [^\W\d]"
)


class Evidence:
    """Each part is worked out when a rule first asks for it."""

    def __init__(self, context: Context, start: int, end: int) -> None:
        self._context = context
        self._start, self._end = start, end
        self._host = context.text[start:end]

    @cached_property
    def key(self) -> str:
        return self._context.field_name(self._start)

    @property
    def has_domain_key(self) -> bool:
        return _DOMAIN_KEY.search(self.key) is not None

    @cached_property
    def is_in_field_of_domains(self) -> bool:
        if self.has_domain_key:
            return True
        return _DOMAIN_KEY.search(self._context.list_name(self._start, self._end)) is not None

    @cached_property
    def domains_beside(self) -> int:
        """How many of the nearest values in its list are domains. 0 if many are files or code."""
        values = self._context.values_beside(self._start, self._end)
        verdicts = [_is_domain(value) for value in values]
        domains = verdicts.count(True)
        return domains if domains > 3 * verdicts.count(False) else 0

    @property
    def is_host_elsewhere(self) -> bool:
        return any(map(_AS_HOST.search, self._before_other_uses))

    @property
    def is_file_elsewhere(self) -> bool:
        return any(map(_IN_PATH.search, self._before_other_uses))

    @cached_property
    def first_label_is_code(self) -> bool:
        """Whether it is assigned to, or has members that no domain has: ``rect.left``."""
        text, label = self._close_text, self._host.partition(".")[0]
        for at in _places(text, label + ".", label + " ="):
            lead = before(text, at)
            if lead.isalnum() or lead in "._-/@":
                continue
            if member := _MEMBER.match(text, at + len(label)):
                last = (member[2] or member[1] or "").lower()
                if member[3] or (last not in TLDS and last not in FILE_EXTENSIONS):
                    return True
        return False

    @property
    def is_in_polish(self) -> bool:
        return _POLISH.search(self._close_text) is not None

    @cached_property
    def _close_text(self) -> str:
        text = self._context.text
        return f" {before(text, self._start, _CLOSE)} {text[self._end : self._end + _CLOSE]}"

    @cached_property
    def _before_other_uses(self) -> list[str]:
        above, below = self._context.written_around(self._start, self._end)
        text, host = f"{above} {below}".lower(), self._host.lower()
        return [
            before(text, at, 60)
            for at in _places(text, host)
            if not _GOES_ON.match(text, at + len(host))
        ]


def _places(text: str, *parts: str) -> Iterator[int]:
    for part in parts:
        at = -1
        for _ in range(_MOST_USES):
            if (at := text.find(part, at + 1)) < 0:
                break
            yield at


@lru_cache(maxsize=256)  # a list's values are asked about by each of their neighbours
def _is_domain(value: str) -> bool | None:
    """By its spelling alone. None if it could be either."""
    if _LINK.match(value):
        return True
    *labels, ending = value.lower().split(".")
    if not (labels and ending[:1].isalpha()):
        return None
    if ending not in TLDS or is_file_name(value):
        return False
    if labels[0] in PACKAGE_ROOTS:
        return None
    if ending in SURE_TLDS or (len(labels) > 1 and labels[-1] in SECOND_LEVEL_SUFFIXES):
        return True
    # Lists of Polish sites are far more common than lists of nothing but Perl scripts.
    is_country = len(ending) == 2 and (ending == "pl" or ending not in AMBIGUOUS_TLDS)
    return (is_country and ending not in FILE_TLDS and not is_variable(labels[0])) or None
