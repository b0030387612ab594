"""Whether a name with a real ending is a domain, a file's name or code."""

from linksift._context.regions import Region
from linksift._find.bare import signs
from linksift._find.bare.labels import has_odd_label, is_file_name
from linksift._find.bare.name import Name
from linksift._find.chars import is_beside_disguised_dot, is_local_part, may_open_with_sentence
from linksift._find.rules import LISTED, NOT_AN_ADDRESS, Rule, always, near_miss, noted
from linksift._grammar import SECOND_LEVEL_SUFFIXES, SOURCE_TLDS, WORD_TLDS

FILE_LIKE = noted("file_like")
FILE_OR_CODE = near_miss("file_or_code")

RULES: tuple[Rule[Name], ...] = (
    Rule(
        "the local part of an email",
        lambda name: is_local_part(name.text, name.end),
        NOT_AN_ADDRESS,
        "⟦paula.de⟧@example",
    ),
    Rule(
        "a part of a disguised name, which is reported whole",
        lambda name: is_beside_disguised_dot(name.text, name.start, name.end),
        NOT_AN_ADDRESS,
        "shop[.]⟦example.com⟧",
    ),
    Rule(
        "the host of an email",
        lambda name: name.line.endswith("@") and not name.after_at,
        NOT_AN_ADDRESS,
        "ana@⟦example.de⟧",
    ),
    Rule(
        "a sure ending after a lone slash",
        lambda name: name.follows_lone_slash and name.has_sure_ending,
        FILE_LIKE,
        "Best in town /⟦example.com⟧",
    ),
    Rule(
        "a common ending after a slash between words",
        signs.may_follow_separator,
        FILE_OR_CODE,
        "Best in town /⟦example.de⟧",
    ),
    Rule("a part of a path", lambda name: name.is_in_path, NOT_AN_ADDRESS, "src/⟦main.rs⟧"),
    Rule("a call", lambda name: name.is_call, NOT_AN_ADDRESS, '⟦logger.info⟧("x")'),
    Rule("an import", lambda name: name.is_imported, NOT_AN_ADDRESS, "using ⟦Microsoft.Net⟧;"),
    Rule(
        "a package or a member, in a program",
        lambda name: signs.is_package_or_member(name) and signs.is_unlisted_code(name),
        NOT_AN_ADDRESS,
        "return ⟦self.net⟧",
    ),
    Rule(
        "a package or a member",
        lambda name: signs.is_package_or_member(name) and not name.follows_domain_word,
        FILE_OR_CODE,
        "Get ⟦com.example.app⟧",
    ),
    Rule(
        "a variable's attribute with a sure ending",
        signs.is_sure_ending_in_code,
        FILE_OR_CODE,
        "const owner = ⟦user.org⟧;",
    ),
    Rule(
        "a product or a degree",
        signs.is_technical_name,
        FILE_LIKE,
        "Skills: ⟦ASP.NET⟧",
    ),
    Rule(
        "a sure ending after words with no spaces",
        lambda name: name.has_sure_ending and may_open_with_sentence(name.text, name.start),
        noted("run_on"),
        "⟦请访问我们的网站.com⟧",
    ),
    Rule("a sure ending", lambda name: name.has_sure_ending, LISTED, "See ⟦EXAMPLE.edu⟧"),
    Rule("starts with www", lambda name: name.labels[0] == "www", LISTED, "//⟦www.example.md⟧"),
    Rule(
        "a second-level ending",
        lambda name: len(name.labels) > 1 and name.labels[-1] in SECOND_LEVEL_SUFFIXES,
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
    Rule("after a link's slashes", lambda name: name.follows_slashes, LISTED, '"//⟦a.sh⟧/x"'),
    Rule(
        "a selector",
        lambda name: name.region is Region.SELECTOR,
        NOT_AN_ADDRESS,
        "⟦body.blog⟧ p { margin: 0 }",
    ),
    Rule(
        "in a program's expression",
        signs.is_surely_expression,
        NOT_AN_ADDRESS,
        "move(x, ⟦rect.top⟧);",
    ),
    Rule(
        "a country's ending in an expression",
        signs.is_expression,
        FILE_OR_CODE,
        "show(x, ⟦labels.fr⟧);",
    ),
    Rule("after a word for a site", signs.is_called_a_site, LISTED, "Visit ⟦a.sh⟧"),
    Rule(
        "a variable's attribute, in a program",
        signs.is_attribute_in_code,
        NOT_AN_ADDRESS,
        "edge = ⟦window.top⟧",
    ),
    Rule(
        "a variable's attribute",
        lambda name: name.starts_with_variable,
        FILE_OR_CODE,
        "Set ⟦user.email⟧ first",
    ),
    Rule(
        "an operand with a rare ending",
        lambda name: (
            name.is_operand and not name.has_common_ending and signs.is_unlisted_code(name)
        ),
        NOT_AN_ADDRESS,
        "⟦order.id⟧ == 1",
    ),
    Rule("an operand", lambda name: name.is_operand, FILE_OR_CODE, "x += ⟦box.top⟧"),
    Rule(
        "in a statement, with a rare ending",
        lambda name: name.is_in_statement and not name.has_common_ending,
        FILE_OR_CODE,
        "return ⟦page.link⟧",
    ),
    Rule(
        "a member, in a program or as a key",
        signs.is_member_in_code,
        FILE_OR_CODE,
        "⟦title.fr⟧: Salut\ntitle.en: Hi",
    ),
    Rule("a key in settings", signs.is_key, FILE_OR_CODE, "[⟦languages.fr⟧]\nweight = 2"),
    Rule("a selector in a string", signs.is_selector_argument, FILE_OR_CODE, '$("⟦div.top⟧")'),
    Rule(
        "an abbreviation whose sentence goes on",
        signs.is_abbreviation,
        NOT_AN_ADDRESS,
        "Sprzedaje ⟦m.in⟧. chleb",
    ),
    Rule(
        "an abbreviation with a capital",
        lambda name: (
            name.has_capital_ending
            and len(name.labels[0]) <= 2
            and not signs.is_code_in_capitals(name)
        ),
        NOT_AN_ADDRESS,
        "an ⟦M.Sc⟧ degree",
    ),
    Rule(
        "two sentences with no space",
        lambda name: name.has_capital_ending and not signs.is_code_in_capitals(name),
        FILE_OR_CODE,
        "It was ⟦done.It⟧ is over",
    ),
    Rule(
        "as short as an abbreviation", signs.may_be_abbreviation, FILE_OR_CODE, "Zna ⟦m.in⟧. Kraków"
    ),
    Rule(
        "a file's ending, used like a domain",
        lambda name: (
            name.has_file_or_code_ending
            and (name.has_path or name.line.endswith("@") or name.follows_domain_word)
        ),
        FILE_LIKE,
        "See ⟦docs.rs⟧/regex",
    ),
    Rule(
        "a file's ending", lambda name: name.has_file_or_code_ending, FILE_OR_CODE, "⟦backup.zip⟧"
    ),
    Rule(
        "a label that hosts do not have",
        lambda name: has_odd_label(name.host) and not name.has_path,
        FILE_OR_CODE,
        "Open ⟦my_notes.ai⟧",
    ),
    Rule(
        "mixed case, and no country's ending",
        lambda name: (
            signs.has_mixed_case(name)
            and not (len(name.ending) == 2 and name.region is Region.TEXT)
        ),
        FILE_OR_CODE,
        "Use ⟦clientRect.top⟧",
    ),
    Rule(
        "a file in a path nearby",
        lambda name: (
            name.ending in SOURCE_TLDS and not name.has_path and name.evidence.is_file_elsewhere
        ),
        FILE_OR_CODE,
        "Try ⟦sync.pl⟧ in bin/sync.pl",
    ),
    Rule(
        "after a word for a file",
        lambda name: not (name.has_path or name.has_common_ending) and name.follows_file_word,
        FILE_OR_CODE,
        "run ⟦script.pl⟧",
    ),
    Rule("in a statement", lambda name: name.is_in_statement, FILE_LIKE, "x = ⟦box.top⟧"),
    Rule(
        "named like a project's file",
        lambda name: is_file_name(name.host) and not name.has_path,
        FILE_LIKE,
        "See ⟦THANKS.in⟧",
    ),
    Rule(
        "in a sentence about files",
        signs.is_in_talk_of_files,
        FILE_LIKE,
        "Compile the list in ⟦dev.in⟧",
    ),
    Rule("the start of a longer word", signs.starts_longer_word, FILE_LIKE, "See ⟦span.at⟧-icon"),
    Rule(
        "mixed case, and an ending that is a word",
        lambda name: name.ending in WORD_TLDS and signs.has_mixed_case(name),
        FILE_LIKE,
        "See ⟦dateRange.to⟧",
    ),
    Rule("a member, in text", signs.is_member_in_text, FILE_LIKE, "Add ⟦rect.top⟧ to rect.height"),
    Rule("placed as code is", signs.may_be_expression, FILE_LIKE, "  top: ⟦rect.top⟧,"),
    Rule(
        "short, before a dot that ends no sentence",
        signs.is_short_before_dot,
        FILE_LIKE,
        "Li ⟦et.al⟧. say",
    ),
    Rule("named as an identifier", signs.is_identifier, FILE_LIKE, '<a name="⟦menu.shop⟧">'),
    Rule(
        "a rare ending and no other sign",
        lambda name: not (name.has_common_ending or signs.is_supported(name)),
        FILE_LIKE,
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
