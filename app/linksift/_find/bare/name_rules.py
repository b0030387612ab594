"""Whether a name with a real ending is a domain, a file's name or code."""

import re

from linksift._find.bare.name import RECEIVERS_OF_CLASSES, Name, is_local_part
from linksift._find.chars import may_open_with_sentence
from linksift._find.rules import LISTED, NOT_AN_ADDRESS, Rule, always, near_miss, noted
from linksift._grammar import AMBIGUOUS_ENDINGS, FILE_ENDINGS, SECOND_LEVEL_ENDINGS

_FILE_LIKE = noted("file_like")
_FILE_OR_CODE = near_miss("file_or_code")

_TEMPLATE_FILE = re.compile(r"^[A-Z]{5,}+\.[a-z]|\.[\w-]++\.in$")  # "THANKS.in", "a.pc.in"
# Products, namespaces and degrees: "ASP.NET", "System.Net", "Safari.app", "B.Com".
_TECHNICAL_NAME = re.compile(r"[A-Z]{2,3}\.NET|System\.Net|[A-Z][a-z]++\.app|[BM]\.Com")
_GLUED_WORD = re.compile(r"-[^\W\d_A-Z]")


def _is_package_or_member(name: Name) -> bool:
    return name.reads_backwards or name.labels[0] in RECEIVERS_OF_CLASSES


def _is_supported(name: Name) -> bool:
    """Whether anything speaks for a name whose ending does not."""
    if name.ending in AMBIGUOUS_ENDINGS:
        return name.has_path or len(name.labels) > 1 or name.is_beside_domain
    return name.has_path or name.line.endswith("@") or name.has_own_line or "-" in name.host


RULES: tuple[Rule[Name], ...] = (
    Rule(
        "the local part of an email",
        lambda name: is_local_part(name.text, name.end),
        NOT_AN_ADDRESS,
        "⟦paula.de⟧@example",
    ),
    Rule(
        "the host of an email",
        lambda name: name.line.endswith("@") and not name.after_at,
        NOT_AN_ADDRESS,
        "ana@⟦example.de⟧",
    ),
    Rule("a part of a path", lambda name: name.is_in_path, NOT_AN_ADDRESS, "src/⟦main.rs⟧"),
    Rule("a call", lambda name: name.is_call, NOT_AN_ADDRESS, '⟦logger.info⟧("x")'),
    Rule("an import", lambda name: name.is_imported, NOT_AN_ADDRESS, "using ⟦Microsoft.Net⟧;"),
    Rule(
        "a package or a member, in a program",
        lambda name: _is_package_or_member(name) and name.is_in_program,
        NOT_AN_ADDRESS,
        "return ⟦self.net⟧",
    ),
    Rule("a package or a member", _is_package_or_member, _FILE_OR_CODE, "Get ⟦com.example.app⟧"),
    Rule(
        "a product or a degree",
        lambda name: _TECHNICAL_NAME.fullmatch(name.host) and not name.line[-20:].isupper(),
        _FILE_LIKE,
        "Skills: ⟦ASP.NET⟧",
    ),
    Rule(
        "a sure ending after words with no spaces",
        lambda name: name.has_sure_ending and may_open_with_sentence(name.text, name.start),
        noted("run_on"),
        "⟦请访问我们的网站.com⟧",
    ),
    Rule("a sure ending", lambda name: name.has_sure_ending, LISTED, "See ⟦Example.edu⟧"),
    Rule("starts with www", lambda name: name.labels[0] == "www", LISTED, "//⟦www.example.md⟧"),
    Rule(
        "a second-level ending",
        lambda name: len(name.labels) > 1 and name.labels[-1] in SECOND_LEVEL_ENDINGS,
        LISTED,
        "See ⟦example.com.py⟧",
    ),
    # From here on, the ending is also a word, a file's extension or an attribute.
    Rule(
        "a number with its unit",
        lambda name: all(map(str.isdigit, name.labels)),
        NOT_AN_ADDRESS,
        "It is ⟦2.5.in⟧ wide",
    ),
    Rule(
        "a CSS class, or a member of something else",
        lambda name: name.line.endswith(".") and not name.line.endswith(("...", "*.")),
        NOT_AN_ADDRESS,
        "{} .⟦nav.top⟧",
    ),
    Rule("after a word for a site", lambda name: name.follows_domain_word, LISTED, "Visit ⟦a.sh⟧"),
    Rule(
        "a variable's attribute, in a program",
        lambda name: (
            name.starts_with_variable and name.is_in_program and name.ending not in FILE_ENDINGS
        ),
        NOT_AN_ADDRESS,
        "const edge = ⟦window.top⟧",
    ),
    Rule(
        "a variable's attribute",
        lambda name: name.starts_with_variable,
        _FILE_OR_CODE,
        "Set ⟦user.email⟧ first",
    ),
    Rule(
        "an operand with a rare ending",
        lambda name: name.is_operand and not name.has_common_ending,
        NOT_AN_ADDRESS,
        "if (⟦order.id⟧ == 1)",
    ),
    Rule("an operand", lambda name: name.is_operand, _FILE_OR_CODE, "x += ⟦box.top⟧"),
    Rule(
        "in a statement, with a rare ending",
        lambda name: name.is_in_statement and not name.has_common_ending,
        _FILE_OR_CODE,
        "return ⟦page.link⟧",
    ),
    Rule(
        "an abbreviation",
        lambda name: name.has_capital_ending and len(name.labels[0]) <= 2,
        NOT_AN_ADDRESS,
        "an ⟦M.Sc⟧ degree",
    ),
    Rule(
        "two sentences with no space",
        lambda name: name.has_capital_ending,
        _FILE_OR_CODE,
        "It was ⟦done.It⟧ is over",
    ),
    Rule(
        "a file's ending, used like a domain",
        lambda name: (
            name.has_file_or_code_ending
            and (name.has_path or name.line.endswith("@") or name.is_in_list_of_domains)
        ),
        _FILE_LIKE,
        "See ⟦docs.rs⟧/regex",
    ),
    Rule(
        "a file's ending", lambda name: name.has_file_or_code_ending, _FILE_OR_CODE, "⟦backup.zip⟧"
    ),
    Rule(
        "a label that hosts do not have",
        lambda name: name.has_odd_label and not name.has_path,
        _FILE_OR_CODE,
        "Open ⟦my_notes.ai⟧",
    ),
    Rule(
        "after a word for a file",
        lambda name: not (name.has_path or name.has_common_ending) and name.follows_file_word,
        _FILE_OR_CODE,
        "run ⟦script.pl⟧",
    ),
    Rule("in a statement", lambda name: name.is_in_statement, _FILE_LIKE, "x = ⟦box.top⟧"),
    Rule(
        "a template's name, or the start of a longer word",
        lambda name: _TEMPLATE_FILE.search(name.host) or _GLUED_WORD.match(name.rest),
        _FILE_LIKE,
        "See ⟦THANKS.in⟧",
    ),
    Rule(
        "a rare ending and no other sign",
        lambda name: not (name.has_common_ending or _is_supported(name)),
        _FILE_LIKE,
        "See ⟦hatchling.build⟧",
    ),
    Rule(
        "after words with no spaces",
        lambda name: may_open_with_sentence(name.text, name.start),
        noted("run_on"),
        "⟦请访问我们的网站.cn⟧",
    ),
    Rule("any other name", always, LISTED, "See ⟦example.de⟧"),
)
