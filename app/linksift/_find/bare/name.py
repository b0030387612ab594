"""A name with no scheme, and what its own line says of it."""

import re
from functools import cached_property

from linksift._context import Context
from linksift._context.regions import Region
from linksift._find.bare.evidence import Evidence
from linksift._find.bare.labels import PACKAGE_ROOTS, RECEIVERS_OF_CLASSES, USUAL_VARIABLES
from linksift._find.chars import line_after, line_before
from linksift._grammar import (
    AMBIGUOUS_TLDS,
    CODE_TLDS,
    COMMONEST_TLD,
    FILE_TLDS,
    LISTED_SCHEME,
    POPULAR_TLDS,
    SURE_TLDS,
)

CLAUSE = 60  # how much of its line is evidence about a name, on each side
_WORDS_IN_BRACKETS = re.compile(r"\([a-z]++ [a-z]")
_KEY = re.compile(r"[\w-]=\Z")
_PATH = re.compile(r"/\w")
_DOMAIN_WORD = re.compile(
    r"(?i:\b(?:visit|(?:web)?sites?|domains?|hosts?(?:name)?|homepage|url|go to|browse|dns|whois"
    r"|ping|dig|nslookup)\b[\s\"':=]{1,4}(?:(?:is|at) )?)\Z"
)
_FILE_WORD = re.compile(
    r"(?i:\b(?:run|edit|perl|files?|scripts?|attached|attachment|compile|cat|chmod|import"
    r"|package|using|skrypt\w*+|plik\w*+|uruchom)\b[\s\"':=`]{1,4})\Z"
)
_CODE_AFTER = re.compile(
    r"\[|\s?(?:[-+*|&!=]?=|&&|\|\||\?\?)|\)++;|\)*+\s?\}| import\b| is (?:not )?None"
)
_CODE_BEFORE = re.compile(r"(?:\w[(\[]|[-+!=]= ?|=> ?|&& ?|\|\| ?|[{$]\{ ?|[)\]?]\.|[$!]|:`~?)\Z")
# Weaker signs, which prose and settings show too.
CODE_LINE = re.compile(
    r"\w = \Z|\w\([^)]*, \Z|\b(?:SELECT|WHERE) |^\s*+(?:return|import|assert|elif|raise|yield) "
    r"|^\s++(?:if|for|or|and) |^\s*+if not "
)
# Weaker still. It takes a variable's name beside them to prove that a name is code.
_PROGRAM_PUNCTUATION = re.compile(r"\w[(\[]|[{}=`]|;\S|;\Z|\S\?\S|\A(?:\t| {4})")
_IMPORT = re.compile(r"\b(?:import|using|package)(?: static)? \Z")
_MISTYPED_SCHEME = re.compile(rf"\b{LISTED_SCHEME}:(?:\\{{1,2}}/?|/\\?)\Z")
_SURE_DOMAIN = re.compile(rf"\.{COMMONEST_TLD}\b")


class Name:
    """``after_at`` is set where the hosts of emails and of paths are wanted too."""

    def __init__(
        self, text: str, context: Context, start: int, end: int, *, after_at: bool
    ) -> None:
        self._context = context
        self.text, self.start, self.end = text, start, end
        self.after_at = after_at
        self.host = text[start:end]
        *self.labels, self.ending = self.host.lower().split(".")
        self.line = line_before(text, start, CLAUSE)
        self.rest = line_after(text, end, CLAUSE)
        self.has_path = _PATH.match(self.rest) is not None

    @cached_property
    def region(self) -> Region:
        return self._context.region(self.start, self.end)

    @cached_property
    def evidence(self) -> Evidence:
        return Evidence(self._context, self.start, self.end)

    @property
    def has_sure_ending(self) -> bool:
        ending = self.ending
        return ending in SURE_TLDS or not ending.isascii() or ending.startswith("xn--")

    @property
    def has_common_ending(self) -> bool:
        """A country's or a popular one, and not as often something else."""
        ending = self.ending
        return (len(ending) == 2 or ending in POPULAR_TLDS) and ending not in AMBIGUOUS_TLDS

    @property
    def has_file_or_code_ending(self) -> bool:
        return self.ending in FILE_TLDS or self.ending in CODE_TLDS

    @property
    def follows_slashes(self) -> bool:
        """As a link's host does: ``"//cdn.example.de``, or after a scheme with the wrong ones."""
        if self.line.endswith("//"):
            return self.has_path or self.line[-3:-2] in ('"', "'")
        return self.line.endswith(("/", "\\")) and _MISTYPED_SCHEME.search(self.line) is not None

    @property
    def follows_lone_slash(self) -> bool:
        """Which separates words as often as it starts a path."""
        return self.after_at and self.line[-2:].lstrip() == "/" and not self.has_path

    @property
    def follows_word_and_slash(self) -> bool:
        return self.line.endswith("/") and self.line[:-1].rpartition(" ")[2].isalpha()

    @property
    def is_in_path(self) -> bool:
        """But not ``//cdn.example.com``, or a sure name after a word: ``site/example.com``."""
        if not self.line.endswith(("/", "\\", "%")):
            return False
        token = self.line.rpartition(" ")[2]
        if token.endswith("//"):
            opens_path = not token.endswith(("://", "///"))
        else:
            after_word = self.follows_word_and_slash
            is_share = token == "\\\\"
            opens_path = (
                is_share or self.follows_slashes or (after_word and self.ending in SURE_TLDS)
            )
        return not (self.after_at and opens_path)

    @property
    def is_call(self) -> bool:
        """``logger.info("x")``, but not ``example.com(our site)``."""
        return self.rest.startswith("(") and not _WORDS_IN_BRACKETS.match(self.rest)

    @property
    def is_imported(self) -> bool:
        statement = self.rest.startswith((";", ".*")) or self.reads_backwards
        return statement and _IMPORT.search(self.line) is not None

    @property
    def reads_backwards(self) -> bool:
        """As packages are named: ``com.example.app``."""
        return self.labels[0] in PACKAGE_ROOTS and len(self.labels) > 1 and self.ending != "com"

    @property
    def starts_with_variable(self) -> bool:
        first, several = self.labels[0], len(self.labels) > 1
        if first in RECEIVERS_OF_CLASSES:
            return True
        if self.has_common_ending or (self.ending in AMBIGUOUS_TLDS and self.ending != "id"):
            return first in USUAL_VARIABLES and not several
        return first in USUAL_VARIABLES or (len(first) == 1 and several)

    @cached_property
    def is_quoted(self) -> bool:
        return self.line[-1:] in ('"', "'") and self.rest[:1] in (self.line[-1:], "/", ":")

    @cached_property
    def is_data(self) -> bool:
        """In a string, or in "key=value", a name is not code."""
        return self.is_quoted or (self.has_common_ending and _KEY.search(self.line) is not None)

    @cached_property
    def is_operand(self) -> bool:
        """Whether an operator or a bracket of a program touches it."""
        return not self.is_data and bool(
            _CODE_BEFORE.search(self.line) or _CODE_AFTER.match(self.rest)
        )

    @cached_property
    def is_in_statement(self) -> bool:
        ends_statement = self.rest.startswith(";") and not self.has_common_ending
        return not self.is_data and bool(ends_statement or CODE_LINE.search(self.line))

    @property
    def is_in_program(self) -> bool:
        if self.is_operand or self.is_in_statement:
            return True
        return not self.is_quoted and bool(_PROGRAM_PUNCTUATION.search(f"{self.line} {self.rest}"))

    @property
    def may_be_assigned_code(self) -> bool:
        """``host = url.host`` is code, but ``host = example.de`` is a setting."""
        is_wordy = self.starts_with_variable or not (
            len(self.ending) == 2 or self.has_common_ending
        )
        return is_wordy and self.line.endswith("= ")

    @property
    def follows_domain_word(self) -> bool:
        return _DOMAIN_WORD.search(self.line) is not None and not self.may_be_assigned_code

    @property
    def follows_file_word(self) -> bool:
        return _FILE_WORD.search(self.line) is not None

    @property
    def has_capital_ending(self) -> bool:
        return not (self.host[-len(self.ending) :].islower() or self.host.isupper())

    @property
    def has_own_line(self) -> bool:
        return not (self.line.strip() or self.rest.strip())

    @property
    def is_beside_domain(self) -> bool:
        return _SURE_DOMAIN.search(self.line + self.rest) is not None
