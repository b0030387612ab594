"""What becomes of a number that is written like a phone's, given what stands beside it.

Each rule also says how much it vouches for a number whose shape alone would not do.
"""

from enum import Enum, auto
from typing import NamedTuple

from linksift._find.phone.context import Surroundings
from linksift._find.rules import LISTED, NOT_AN_ADDRESS, Outcome, Rule, always, first_fitting, noted

REFERENCE = noted("reference")


class Evidence(Enum):
    """How strongly the surroundings say that digits are a phone number."""

    PHONE_WORD = auto()  # or a phone column
    OWN_LINE = auto()
    NONE = auto()
    REFERENCE = auto()  # a word says that they are something else
    CODE = auto()  # unbroken digits among a program's punctuation
    WORD_OF_LOG = auto()
    MACHINE_LINE = auto()


class Verdict(NamedTuple):
    outcome: Outcome
    evidence: Evidence


NO_CONTEXT = Verdict(LISTED, Evidence.NONE)

_TABLE: tuple[tuple[Rule[Surroundings], Evidence], ...] = (
    (
        Rule("a US postcode", Surroundings.is_postcode, NOT_AN_ADDRESS, "Boston, MA ⟦02110-1301⟧"),
        Evidence.NONE,
    ),
    (Rule("an ISSN", Surroundings.is_issn, NOT_AN_ADDRESS, "ISSN ⟦0378-5955⟧"), Evidence.NONE),
    (
        Rule("beside a currency sign", Surroundings.has_sign, NOT_AN_ADDRESS, "$ ⟦202 555 0143⟧"),
        Evidence.NONE,
    ),
    (
        Rule(
            "a quantity and its unit", Surroundings.is_quantity, NOT_AN_ADDRESS, "⟦2025550143⟧ ns"
        ),
        Evidence.NONE,
    ),
    (
        Rule("a card's TEL", Surroundings.is_card_property, LISTED, "TEL;X-LINE=2:⟦55501234⟧"),
        Evidence.PHONE_WORD,
    ),
    (
        Rule(
            "in a phone column", Surroundings.in_phone_column, LISTED, "name,tel\nAna,⟦2025550143⟧"
        ),
        Evidence.PHONE_WORD,
    ),
    (
        Rule(
            "in a column of references",
            Surroundings.in_reference_column,
            REFERENCE,
            "name,order\nAna,⟦202-555-0143⟧",
        ),
        Evidence.REFERENCE,
    ),
    (
        Rule(
            "the next in a list of phones",
            lambda number: number.continues_list and not number.after_reference,
            LISTED,
            "Call 2025550143 or ⟦2025550144⟧",
        ),
        Evidence.PHONE_WORD,
    ),
    (
        Rule(
            "the next in a list of references",
            lambda number: number.continues_list,
            REFERENCE,
            "Orders 202-555-0143 and ⟦202-555-0144⟧",
        ),
        Evidence.REFERENCE,
    ),
    (
        Rule(
            "a figure after an everyday phone word",
            Surroundings.is_figure_after_word,
            NOT_AN_ADDRESS,
            "on mobile ⟦12 000 000⟧ visits",
        ),
        Evidence.NONE,
    ),
    (
        Rule(
            "after an everyday phone word on a log's line",
            Surroundings.follows_word_of_log,
            LISTED,
            "INFO calling ⟦2025550143⟧",
        ),
        Evidence.WORD_OF_LOG,
    ),
    (
        Rule(
            "after a phone word",
            lambda number: number.follows_phone_word,
            LISTED,
            "Tel. ⟦2025550143⟧",
        ),
        Evidence.PHONE_WORD,
    ),
    (
        Rule(
            "after a word for a reference",
            Surroundings.follows_reference_word,
            REFERENCE,
            "Invoice ⟦202-555-0143⟧",
        ),
        Evidence.REFERENCE,
    ),
    (
        Rule(
            "after a label that starts with a phone's name",
            Surroundings.follows_qualified_label,
            LISTED,
            "Telefon (Zentrale): ⟦030 23125 042⟧",
        ),
        Evidence.PHONE_WORD,
    ),
    (
        Rule(
            "in a column whose values are phones",
            Surroundings.among_phones,
            LISTED,
            "Ana,⟦2025550143⟧\nBo,2025550188\nCy,4155550117",
        ),
        Evidence.PHONE_WORD,
    ),
    (
        Rule(
            "before a phone word", Surroundings.precedes_phone_word, LISTED, "⟦2025550143⟧ (mobile)"
        ),
        Evidence.PHONE_WORD,
    ),
    (
        Rule("on a line of its own", Surroundings.has_own_line, LISTED, "Ana\n⟦2025550143⟧\n"),
        Evidence.OWN_LINE,
    ),
    (
        Rule(
            "in a column of numbers with a leading zero, whatever times stand beside it",
            Surroundings.among_leading_zeros,
            LISTED,
            "10:12:01,⟦0044 20 7946 0958⟧\n10:12:02,020 7946 0959",
        ),
        Evidence.NONE,
    ),
    (
        Rule("on a log's line", Surroundings.is_on_machine_line, LISTED, "INFO to ⟦202-555-0143⟧"),
        Evidence.MACHINE_LINE,
    ),
    (
        Rule(
            "in a column of other numbers",
            Surroundings.among_other_numbers,
            NOT_AN_ADDRESS,
            "a,⟦2025550143⟧\nb,1200345\nc,98004511\nd,310077",
        ),
        Evidence.NONE,
    ),
    (Rule("in code", Surroundings.is_in_code, LISTED, "to = '⟦00442079460958⟧'"), Evidence.CODE),
    (Rule("anywhere else", always, LISTED, "It is ⟦202-555-0143⟧ now"), Evidence.NONE),
)
RULES = tuple(rule for rule, _ in _TABLE)
_VERDICTS = {rule.name: Verdict(rule.outcome, evidence) for rule, evidence in _TABLE}
_LAST_LABEL = max(at for at, (_, evidence) in enumerate(_TABLE) if evidence is Evidence.PHONE_WORD)
_UP_TO_LAST_LABEL = (*RULES[: _LAST_LABEL + 1], RULES[-1])


def verdict(number: Surroundings) -> Verdict:
    """What the first rule that fits says."""
    return _VERDICTS[first_fitting(RULES, number).name]


def verdict_on_figure(number: Surroundings) -> Verdict:
    """The same for digits that are nothing without a label, which spares the later rules."""
    rule = first_fitting(_UP_TO_LAST_LABEL, number)
    return Verdict(NOT_AN_ADDRESS, Evidence.NONE) if rule is RULES[-1] else _VERDICTS[rule.name]
