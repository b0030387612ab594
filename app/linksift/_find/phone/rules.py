"""Whether digits are a phone number. The less their shape stands out, the more must speak for them.

Digits that no rule fits have neither a phone's shape nor a label, and are nothing.
"""

import re

from linksift._context import addresses, logs, prose
from linksift._context.evidence import proof_of
from linksift._context.signs import Sign
from linksift._find.phone import labels, lists
from linksift._find.phone import numbering_plans as plans
from linksift._find.phone.american import (
    DIGITS,
    GROUPED,
    has_nanp_punctuation,
    is_american,
    reads_american,
)
from linksift._find.phone.candidates import Form, Number
from linksift._find.phone.columns import Holds
from linksift._find.phone.digit_chains import (
    digits_of,
    follows_word,
    is_round_or_date,
    precedes_word,
)
from linksift._find.phone.groupings import is_distinctive, is_printed, is_something_else
from linksift._find.phone.shapes import Shape, has_usual_groups, shape_of
from linksift._find.rules import LISTED, Drop, Rule, RuleTable, Trigger, near_miss, noted
from linksift._find.url import cover

REFERENCE = noted("reference")
_MAY_BE_ID = near_miss("reference")

_ROUND_THOUSANDS = re.compile(r"[1-9]\d?(?:[ .]\d{3})*[ .]000|[1-9]\d\d(?:[ .]000){2,}")
_LETTER_KEY = Sign(before=r"(?<![^\W_])[A-Za-z]: ?")
_PAGES = Sign(before=r"[Pp]\. ?", inside=r"(?<![\d(])[1-9]\d{2,4} ?[-–] ?\d{3,5}\Z")
_CALL = Sign(before=r"[A-Za-z]\(")
# The rest of a bank account's number, or of a row of bytes.
_IN_CODE = Sign(before=r"\b(?:[A-Z]{2}\d\d [A-Z]{4}|\d[a-fA-F]|[a-fA-F]\d|ff|FF) ") | Sign(
    after=r" (?:\d[a-fA-F]|[a-fA-F]\d|[a-fA-F]{2} [\da-fA-F]{2})\b"
)
_BESIDE_FIGURE = Sign(before=r"[\d%=][ ]{1,3}[-+−]?") | Sign(after=r"[ ]{1,3}[-+−]?\d|\.\d")
_FEWEST_IN_CODE = 9  # digits; a shorter number with a leading zero may be octal

_Rule = Rule[Number, Form]


def _of(*forms: Form, sign: Sign | None = None) -> Trigger[Form]:
    return Trigger(forms.__contains__, sign)


def _in_need_of_context(sign: Sign | None = None) -> Trigger[Form]:
    return Trigger(lambda form: form is not Form.WHOLE_INTERNATIONAL, sign)


_NATIONAL = _of(Form.GROUPED, Form.UNBROKEN)
_SHAPED = _of(Form.GROUPED, Form.UNBROKEN, Form.INTERNATIONAL)


def _is_labelled(number: Number) -> bool:
    """Programs call, dial and ring too, and "p." is also a page. A phone's name leaves no doubt."""
    if not number.follows_phone_word:
        return False
    if not number.lead.isascii() or labels.PHONE_NAME.search(number.lead):
        return True
    written = number.number
    is_figure = (
        _ROUND_THOUSANDS.fullmatch(written)
        or is_round_or_date(written)
        or (logs.UNIX_TIME.fullmatch(written) and _LETTER_KEY.is_at(number))
        or (written.isdigit() and _CALL.is_at(number))
        or _PAGES.is_at(number)
    )
    return not is_figure and (not number.log_line or is_american(written))


def _is_among_phones(number: Number) -> bool:
    if number.column.holds is not Holds.PHONES or number.is_reference:
        return False
    # A log's columns hold ids, and where numbers are short most ids are valid.
    is_short = number.end - number.start < 10
    return not (number.log_line if is_short else proof_of(number.log_line))


def _is_unmistakable(number: Number) -> bool:
    """Such a number is listed even on a log's line."""
    written, region = number.number, number.region
    if written[0] == "+":
        return plans.is_valid(written)
    if has_nanp_punctuation(written):
        return not number.has_trunk
    if number.has_trunk and number.follows_phone_word:
        return True
    is_grouped = written[0] in "0(" and not written.isdigit() and len(digits_of(written)) > 8
    return is_grouped and region is not None and has_usual_groups(written, region)


def _may_be_any_figure(number: Number) -> bool:
    """A leading zero speaks for a phone, unless the region allows nearly any digits after it."""
    if not number.has_trunk:
        return True
    is_loose = number.region is not None and plans.is_loose(number.region)
    return is_loose or len(digits_of(number.number)) < _FEWEST_IN_CODE


def _may_be_id(number: Number) -> bool:
    if number.shape is not Shape.PHONE or number.has_own_line:
        return False
    is_unbroken = number.number.isdigit()
    if is_unbroken and (number.is_reference or number.column.holds is Holds.OTHER_NUMBERS):
        return True
    is_doubted = number.in_code or number.log_line
    return bool(is_doubted) and _may_be_any_figure(number) and not _is_unmistakable(number)


def _is_glued_to_word(number: Number) -> bool:
    return follows_word(number.text, number.start) or precedes_word(number.text, number.end)


def _is_row_of_figures(number: Number) -> bool:
    if not number.number.replace(" ", "").isdigit():
        return False
    return _BESIDE_FIGURE.is_at(number) or lists.is_among_figures(number)


def _is_worth_a_look(number: Number) -> bool:
    """With no leading zero, an unconfirmed shape says less than a label such as "id" does."""
    if number.has_trunk:
        return True
    if number.number.isdigit():
        is_other = number.column.holds is Holds.OTHER_NUMBERS or _is_glued_to_word(number)
    else:
        is_other = not is_american(number.number) and _is_row_of_figures(number)
    return not (_IN_CODE.is_at(number) or number.is_reference or is_other)


def _has_american_shape(number: Number) -> bool:
    """Such numbers have rules of their own."""
    written = number.number
    if number.has_trunk or not GROUPED.fullmatch(written):
        return False
    return has_nanp_punctuation(written) or (
        reads_american(number.region) and DIGITS.fullmatch(digits_of(written)) is not None
    )


def _may_be_national(number: Number) -> bool:
    """This never depends on the region, so that none hides a number."""
    if number.is_reference or _IN_CODE.is_at(number):
        return False
    return not (proof_of(number.log_line) if number.has_trunk else number.log_line)


def _is_as_printed(number: Number) -> bool:
    written = number.number
    if _has_american_shape(number) or not is_distinctive(written) or not _may_be_national(number):
        return False
    # Figures have no leading zero, unless they are all padded to two digits.
    return bool(number.has_trunk and written[2::3].strip()) or not _is_row_of_figures(number)


def _is_in_list(number: Number) -> bool:
    written = number.number
    if number.has_trunk:
        is_possible = shape_of(written, None, False) is Shape.NEEDS_REGION
    else:
        is_possible = not _has_american_shape(number) and is_printed(written)
    if not is_possible or is_something_else(written) or not _may_be_national(number):
        return False
    if is_printed(written) and number.column_name is None and lists.is_beside_email(number):
        return True
    return lists.is_in_list(number) and (number.has_trunk or not _is_row_of_figures(number))


IN_PHONE_COLUMN: _Rule = Rule(
    "in a phone column",
    LISTED,
    trigger=_in_need_of_context(),
    test=lambda number: labels.names_phone_column(number.column_name),
    example="name,tel\nAna,⟦55501234⟧ or ask",
    counter_example="name,call time\nAna,⟦55501234⟧",
)
# A number that one of these lists speaks for the next of its list.
_LABELS_BEFORE: tuple[_Rule, ...] = (
    IN_PHONE_COLUMN,
    Rule(
        "a card's TEL",
        LISTED,
        trigger=_in_need_of_context(labels.CARD_PROPERTY),
        example="TEL;X-LINE=2:⟦55501234⟧",
        counter_example="UID;X-LINE=2:⟦55501234⟧",
    ),
    Rule(
        "after a phone word",
        LISTED,
        trigger=_in_need_of_context(),
        test=_is_labelled,
        example="Call ⟦2025550143⟧ Ms Lee",
        counter_example="on mobile ⟦12 000 000⟧ visits",
    ),
)
_LABELS_BESIDE: tuple[_Rule, ...] = (
    Rule(
        "the next in a list of phones",
        LISTED,
        trigger=_in_need_of_context(),
        test=lambda number: number.continues_list and not number.follows_reference,
        example="Call 2025550143 or ⟦2025550144⟧",
        counter_example="Call 2025550143 about ⟦2025550144⟧",
    ),
    Rule(
        "beside a label with more words",
        LISTED,
        trigger=_in_need_of_context(labels.QUALIFIED_LABEL | labels.PHONE_WORD_AFTER),
        test=lambda number: not number.is_reference,
        example="Telefon (Zentrale): ⟦030 23125 042⟧",
        counter_example="Phone order: ⟦030 23125 042⟧",
    ),
    Rule(
        "in a column whose values are phones",
        LISTED,
        trigger=_in_need_of_context(),
        test=_is_among_phones,
        example="Ana,⟦2025550143⟧\nBo,2025550188\nCy,4155550117",
        counter_example="Ana,⟦2025550143⟧\nBo,1025550188\nCy,1155550117",
    ),
)
LABELS = frozenset([*_LABELS_BEFORE, *_LABELS_BESIDE])

RULES = RuleTable[Number, Form](
    Drop(
        "a part of a link",
        lambda number: number.in_link,
        trigger=Trigger(sign=cover.MAY_BE_IN_LINK),
        example="example.com/?to=⟦202-555-0143⟧",
        counter_example="Ana/⟦202-555-0143⟧",
    ),
    Drop(
        "a part of a DOI, or a postcode",
        addresses.DOI | addresses.POSTCODE,
        trigger=_in_need_of_context(),
        example="DOI 10.1016/j.cell.⟦2014.03.054⟧",
        counter_example="DOI 10.1016/j.x, cell ⟦2014.03.054⟧",
    ),
    Drop(
        "an ISSN",
        addresses.issn,
        trigger=_of(Form.GROUPED, Form.OTHER, sign=addresses.MAY_BE_ISSN),
        example="ISSN ⟦0378-5955⟧",
        counter_example="ISSN by tel. ⟦0378-5956⟧",
    ),
    Drop(
        "a price",
        prose.PRICE,
        trigger=_in_need_of_context(),
        example="$ ⟦202 555 0143⟧",
        counter_example="20 $ ⟦202 555 0143⟧",
    ),
    *_LABELS_BEFORE,
    Drop(
        "a quantity and its unit",
        prose.quantity,
        trigger=_in_need_of_context(prose.UNIT),
        example="It took ⟦2025550143⟧ ns",
        counter_example="Walks ⟦(202) 555-0143⟧ $20/hr",
    ),
    *_LABELS_BESIDE,
    Drop(
        "a number in a program",
        lambda number: proof_of(number.in_code),
        trigger=_of(Form.UNBROKEN, Form.INTERNATIONAL),
        test=lambda number: number.shape and not number.has_trunk,
        example="x = [⟦2025550143⟧]",
        counter_example="to = '⟦00442079460958⟧'",
    ),
    Drop(
        "on a log's line",
        lambda number: proof_of(number.log_line),
        trigger=_SHAPED,
        test=lambda number: number.shape and number.log_line and not _is_unmistakable(number),
        example="INFO sent ⟦202 555 0143⟧",
        counter_example="INFO sent to ⟦202-555-0143⟧",
    ),
    Drop(
        "in a column of figures",
        lambda number: number.column.figures,
        trigger=_of(Form.UNBROKEN),
        test=lambda number: number.shape and not number.has_trunk,
        example="a,⟦2025550143⟧\nb,1200345\nc,98004511\nd,310077",
        counter_example="a,⟦2025550143⟧\nb,1200345",
    ),
    # From here on nothing is proven.
    Rule(
        "grouped as a plan prints it",
        LISTED,
        trigger=_of(Form.GROUPED),
        test=_is_as_printed,
        example="It is ⟦020 7946 0958⟧ now",
        counter_example="It is ⟦0207 94 609 58⟧ now",
    ),
    Rule(
        "in a list of national numbers",
        LISTED,
        trigger=_NATIONAL,
        test=_is_in_list,
        example="Ana 020 7946 0958\nBo ⟦07400123456⟧",
        counter_example="Ana 020 7946 0958\nBo,⟦07400123456⟧",
    ),
    Rule(
        "placed as an id or a figure is",
        _MAY_BE_ID,
        trigger=_SHAPED,
        test=_may_be_id,
        example="10:15:22 Ann ⟦202 555 0143⟧",
        counter_example="10:15:22 Ann ⟦202-555-0143⟧",
    ),
    Rule(
        "called a reference",
        REFERENCE,
        trigger=_SHAPED,
        test=lambda number: number.shape is Shape.PHONE and number.is_reference,
        example="Invoice ⟦202-555-0143⟧",
        counter_example="For an invoice, ask at ⟦202-555-0143⟧",
    ),
    Rule(
        "glued to a word",
        noted("partial"),
        trigger=_of(Form.UNBROKEN),
        test=lambda number: number.shape is Shape.PHONE and _is_glued_to_word(number),
        example="⟦00442079460958⟧reception",
        counter_example="⟦00442079460958⟧ reception",
    ),
    Rule(
        "a North American shape that does not exist there, among figures",
        noted("invalid_number"),
        trigger=_of(Form.GROUPED),
        test=lambda number: (
            number.shape is Shape.PHONE
            and not (number.region or number.has_trunk or is_american(number.number))
            and _is_row_of_figures(number)
        ),
        example="A ⟦299 234 0143⟧\nB 13 22 456",
        counter_example="It is ⟦299 234 0143⟧ now",
    ),
    Rule(
        "a phone's shape",
        LISTED,
        trigger=_SHAPED,
        test=lambda number: number.shape is Shape.PHONE,
        example="It is ⟦202-555-0143⟧ now",
        counter_example="It is ⟦+51.5007292⟧ north",
    ),
    Rule(
        "the shape of some region's numbers",
        near_miss("needs_region"),
        trigger=_NATIONAL,
        test=lambda number: number.shape is Shape.NEEDS_REGION and _is_worth_a_look(number),
        example="It is ⟦02079460958⟧ now",
        counter_example="The id is ⟦2025550143⟧",
    ),
    Rule(
        "in a list of what may be figures or some region's numbers",
        near_miss("needs_region"),
        trigger=_of(Form.GROUPED),
        test=lambda number: (
            not _has_american_shape(number)
            and is_printed(number.number)
            and not is_something_else(number.number)
            and _may_be_national(number)
            and lists.is_in_even_list(number)
        ),
        example="Ana ⟦32 12 34 56⟧\nBo 34 41 23 45\nCy 20 12 87 65",
        counter_example="Ana ⟦32 12 34 56⟧\nBo 34 41 23 45\nCy 20 12 87 6",
    ),
    Rule(
        "a digit too few or too many",
        near_miss("bad_number"),
        trigger=_NATIONAL,
        test=lambda number: number.shape is Shape.ONE_DIGIT_OFF and _is_worth_a_look(number),
        example="Ana ⟦202-555-014⟧",
        counter_example="Order ⟦202-555-014⟧",
    ),
    Rule(
        "a country code and its groups",
        LISTED,
        trigger=_of(Form.WHOLE_INTERNATIONAL),
        example="Order ⟦+44 20 7946 0958⟧",
        counter_example="Order ⟦+442079460958⟧",
    ),
)
