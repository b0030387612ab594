"""What lifts a doubt about a name. These look further, so only a doubted name pays for them."""

from linksift._find.bare.labels import is_file_name
from linksift._find.bare.name import Name
from linksift._find.bare.name_rules import FILE_LIKE, FILE_OR_CODE
from linksift._find.bare.signs import is_technical_name
from linksift._find.rules import LISTED, Rule, always
from linksift._grammar import MOSTLY_FILE_TLDS

DOUBTS = (FILE_LIKE, FILE_OR_CODE)


def _is_in_field_of_domains(name: Name) -> bool:
    return not name.may_be_assigned_code and name.evidence.is_in_field_of_domains


def _is_among_domains(name: Name, least: int) -> bool:
    is_odd = name.reads_backwards or name.has_capital_ending or is_file_name(name.host)
    return not (is_odd or is_technical_name(name)) and name.evidence.domains_beside >= least


def _is_in_list_of_domains(name: Name) -> bool:
    least = 2 if name.has_file_or_code_ending else 1
    return name.ending not in MOSTLY_FILE_TLDS and _is_among_domains(name, least)


SUPPORT: tuple[Rule[Name], ...] = (
    Rule("in a list of domains", _is_in_list_of_domains, LISTED, "one.com, two.de, ⟦example.md⟧"),
    Rule(
        "in a field of domains",
        lambda name: _is_in_field_of_domains(name) and not is_file_name(name.host),
        LISTED,
        '{"domains": ["⟦example.md⟧"]}',
    ),
    Rule(
        "the host of a link or an email nearby",
        lambda name: name.evidence.is_host_elsewhere,
        LISTED,
        "⟦example.rs⟧ is at https://example.rs",
    ),
    Rule(
        "a file's name in a field of domains",
        _is_in_field_of_domains,
        FILE_LIKE,
        "site: ⟦index.md⟧",
    ),
    Rule(
        "beside a domain in a list",
        lambda name: _is_among_domains(name, 1),
        FILE_LIKE,
        "a.com\n⟦example.zip⟧",
    ),
    Rule("nothing lifts the doubt", always, FILE_OR_CODE, "Open ⟦notes.md⟧"),
)
