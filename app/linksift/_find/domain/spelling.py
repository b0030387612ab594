"""What a name's labels suggest by themselves. These lists only ever give a note or a near miss."""

import re
from enum import IntEnum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from linksift import _grammar as grammar
from linksift._find.hosts import fits_dns, has_tld, is_well_formed
from linksift._grammar import FILE_EXTENSIONS, FILE_TLDS, SOURCE_TLDS, any_of, words

PACKAGE_ROOTS = words("com org io java javax")
_RECEIVERS = words("self this")
_USUAL_VARIABLES = words(
    "cls os sys window document console process logger logging log math np pd plt df obj "
    "object item el elem element node event err error e req res request response ctx context "
    "props state args opts options config settings params user row record model result data "
    "file path string str array list values java android system module daemon kern"
)

# Labels that programs and files have and hosts do not: "my_notes", "page.html.in".
_ODD_LABEL = re.compile(r"Makefile|.*_(?<=[A-Za-z0-9.]_)|.*\.(?:html|js|h|c)\.[a-z]++$")
_TEMPLATE_OF = any_of(FILE_EXTENSIONS | FILE_TLDS | words("pc cmake conf cfg ini spec toml"))
# As a project's files are named: "THANKS.in", "zlib.pc.in", "setup.pl".
_PROJECT_FILE = re.compile(
    rf"^[A-Z]{{5,}}+\.[a-z]++$|\.{_TEMPLATE_OF}\.in$"
    r"|^(?:[a-z]++-)?(?:requirements|constraints|config(?:ure)?|setup|install|main|index|script"
    r"|tests?|utils?)(?:-[a-z]++)?\.[a-z]++$"
)


class Tld(IntEnum):
    """How far a name's last labels speak for a domain."""

    SURE = auto()  # also with "www." in front, or a suffix like "co.uk"
    COMMON = auto()  # a country code or a popular TLD
    AMBIGUOUS = auto()  # as often a source file's extension or a word
    FILE = auto()  # more often an extension
    ATTRIBUTE = auto()  # more often a word in a program
    RARE = auto()


_TLDS = {
    **dict.fromkeys(grammar.POPULAR_TLDS, Tld.COMMON),
    **dict.fromkeys(grammar.AMBIGUOUS_TLDS, Tld.AMBIGUOUS),
    **dict.fromkeys(grammar.CODE_TLDS, Tld.ATTRIBUTE),
    **dict.fromkeys(FILE_TLDS, Tld.FILE),
    **dict.fromkeys(grammar.SURE_TLDS, Tld.SURE),
}


class Form(NamedTuple):
    """What selects the rules for a name. Few forms occur, so the choice is cached."""

    tld: Tld
    is_member: bool  # of a class, or of a package, which is named backwards: "com.example.app"
    is_variable: bool  # by its first label
    has_capitals: bool
    is_ascii: bool
    # The rest is only worked out if the TLD is not sure.
    tld_is_word: bool = False
    may_be_source: bool = False  # a program's file may have this TLD as its extension
    is_short: bool = False  # one letter or a small number before the TLD, or only digits
    has_odd_label: bool = False
    is_project_file: bool = False

    @property
    def is_unsure(self) -> bool:
        return self.tld is not Tld.SURE

    @property
    def is_file_name(self) -> bool:
        return self.has_odd_label or self.is_project_file


_shared_form = cache(Form)  # quicker than making one


@lru_cache(maxsize=4096)
def form_of(host: str) -> Form | None:
    """None unless it is a well-formed name with a real TLD."""
    if not (has_tld(host) and is_well_formed(host) and fits_dns(host)):
        return None
    *labels, last = host.lower().split(".")
    first, is_nested = labels[0], len(labels) > 1
    tld = _TLDS.get(last) or (Tld.COMMON if len(last) == 2 else Tld.RARE)
    has_suffix = is_nested and labels[-1] in grammar.SECOND_LEVEL_SUFFIXES
    if has_suffix or first == "www" or not last.isascii() or last.startswith("xn--"):
        tld = Tld.SURE
    is_member = first in _RECEIVERS or (first in PACKAGE_ROOTS and is_nested and last != "com")
    # Under a country code, "data.example.de" and "e.example.de" are hosts.
    may_be_attribute = last == "id" or tld in (Tld.ATTRIBUTE, Tld.RARE)
    is_variable = (first in _USUAL_VARIABLES and (may_be_attribute or not is_nested)) or (
        may_be_attribute and is_nested and len(first) == 1
    )
    if tld is Tld.SURE:
        is_variable = is_variable and last in ("net", "org")
        return _shared_form(tld, is_member, is_variable, not host.islower(), host.isascii())
    may_be_source = last in SOURCE_TLDS
    is_letter = len(first) == 1 and last not in grammar.ONE_LETTER_TLDS
    return _shared_form(
        *(tld, is_member, is_variable, not host.islower(), host.isascii()),
        tld_is_word=len(last) > 2 or last in grammar.WORD_TLDS,
        may_be_source=may_be_source,
        is_short=(
            all(map(str.isdigit, labels))
            if is_nested
            else is_letter or (len(first) == 2 and first.isdigit())
        ),
        has_odd_label=bool(_ODD_LABEL.match(host)),
        is_project_file=(may_be_source or tld is Tld.FILE) and bool(_PROJECT_FILE.search(host)),
    )
